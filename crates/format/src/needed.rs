//! Lists the files that a map is made of.

use crate::import::{FileKind, Importer, Reference};
use crate::load::source_path;
use crate::{Format, LoadError, LoadOptions, files, native};
use std::collections::BTreeSet;
use std::path::Path;

/// Lists the map's own file, and then every file that it needs: tilesets, templates, levels, Tiled's
/// project files and images. It reads no cells and no images.
///
/// A file that the source does not have yet is listed too, but the files that it refers to cannot
/// be. So a host that loads asynchronously fetches the new files in the list and asks again, until
/// no file is new. A damaged file adds no further files to the list; [`load`](crate::load())
/// reports what is wrong with it.
///
/// ```
/// use std::collections::BTreeMap;
/// use tilewright_format::{LoadOptions, needed_files};
///
/// let map = br#"<map><tileset firstgid="1" source="../sets/cave.tsx"/></map>"#;
/// let files = BTreeMap::from([("maps/cave.tmx".to_owned(), map.to_vec())]);
/// let needed = needed_files("maps/cave.tmx", &LoadOptions::from_files(files))?;
/// assert_eq!(needed, ["maps/cave.tmx", "sets/cave.tsx"]);
/// # Ok::<(), tilewright_format::LoadError>(())
/// ```
pub fn needed_files(
    path: impl AsRef<Path>,
    options: &LoadOptions,
) -> Result<Vec<String>, LoadError> {
    let kind = match Format::of(&path)? {
        Format::Native => FileKind::NativeMap,
        Format::Tmx | Format::Tmj => FileKind::TiledMap,
        Format::World => FileKind::TiledWorld,
        Format::Ldtk => FileKind::LdtkProject,
    };
    let (source, path) = (options.source(), source_path(path.as_ref())?);
    let importer = &mut Importer::new(&*source);
    let mut seen = BTreeSet::from([path.clone()]);
    let (mut needed, mut next) = (vec![Reference { path, kind }], 0);
    while let Some(file) = needed.get(next) {
        let named = references(file, importer, options).unwrap_or_default();
        needed.extend(named.into_iter().filter(|file| seen.insert(file.path.clone())));
        next += 1;
    }
    Ok(needed.into_iter().map(|file| file.path).collect())
}

/// Lists the files that one file refers to. Returns `None` if it cannot be read or is a leaf.
fn references(
    Reference { path, kind }: &Reference,
    importer: &mut Importer<'_>,
    options: &LoadOptions,
) -> Option<Vec<Reference>> {
    if *kind == FileKind::Leaf {
        return None;
    }
    let bytes = importer.read(path).ok()?;
    match kind {
        FileKind::NativeMap => {
            let text = files::to_text(&bytes, encoding_rs::UTF_8).ok()?;
            let atlas = native::declared_atlas(text.as_bytes()).ok()?;
            let path = options.images_for(path).source_path(atlas.image().path()).ok()?;
            Some(vec![Reference { path, kind: FileKind::Leaf }])
        }
        #[cfg(feature = "ldtk")]
        FileKind::LdtkProject => crate::ldtk::references(path, &bytes),
        #[cfg(feature = "tiled")]
        FileKind::TiledWorld => crate::tiled::world_references(path, &bytes, importer),
        #[cfg(feature = "tiled")]
        kind => crate::tiled::references(path, *kind, &bytes, importer),
        #[cfg(not(feature = "tiled"))]
        _ => None,
    }
}
