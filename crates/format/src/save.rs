//! The entry points for saving, which choose the writer for a format.

use crate::losses::Losses;
use crate::{Document, Format, SaveError, SaveOptions, files, native, paths};
use std::io::Write;
use std::path::{Path, PathBuf};
use tilewright_autotile::{TerrainKind, Terrains};

/// Checks that a path has an ending that [`save`] accepts.
pub fn check_save_name(path: impl AsRef<Path>) -> Result<(), SaveError> {
    writable(path.as_ref()).map(drop).map_err(|cause| cause.in_file(path.as_ref()))
}

fn writable(path: &Path) -> Result<Format, SaveError> {
    let format = Format::of(path).ok().filter(|format| !format.is_read_only());
    let cause = "the name of a map to write must end in .tilemap.json, .tmx, .tmj or .json";
    format.ok_or_else(|| files::invalid(cause).into())
}

/// Saves a document, with its map's committed cells, in the format that the path's ending names.
/// The file is replaced in one step. If the format would lose anything, the save fails and leaves
/// the file alone, unless [`SaveOptions::lossy`] is set. It then returns descriptions of what was
/// left out.
///
/// When a native map is saved, its atlas image is put in its images folder if it came from
/// elsewhere.
pub fn save(
    path: impl AsRef<Path>,
    document: &Document,
    options: &SaveOptions,
) -> Result<Vec<String>, SaveError> {
    let (path, mut losses) = (path.as_ref(), Losses::default());
    let saved = files::replace_file(path, |out| {
        let atlas = write(out, path, document, options, &mut losses)?;
        atlas.map_or(Ok(()), native::AtlasFile::write)
    });
    saved.map(|()| losses.into_descriptions()).map_err(|cause| cause.in_file(path))
}

/// Lists the image files that [`save`] would copy or pack into a native map's images folder.
pub fn copied_pictures(
    path: impl AsRef<Path>,
    document: &Document,
    options: &SaveOptions,
) -> Vec<PathBuf> {
    let is_native = writable(path.as_ref()).is_ok_and(|format| format == Format::Native);
    if is_native { native::copied_pictures(document, path.as_ref(), options) } else { Vec::new() }
}

/// Returns the bytes that [`save`] would write to `path`, without writing any file.
pub fn to_bytes(
    path: impl AsRef<Path>,
    document: &Document,
    options: &SaveOptions,
) -> Result<Vec<u8>, SaveError> {
    let (path, mut bytes) = (path.as_ref(), Vec::new());
    let written = write(&mut bytes, path, document, options, &mut Losses::default());
    written.map(|_| bytes).map_err(|cause| cause.in_file(path))
}

fn write(
    out: &mut dyn Write,
    path: &Path,
    document: &Document,
    options: &SaveOptions,
    losses: &mut Losses,
) -> Result<Option<native::AtlasFile>, SaveError> {
    let (map, terrains) =
        (document.map.with_object_edits_applied(), storable_terrains(document, losses));
    let document = &Document { map, terrains, ..document.clone() };
    options.unwritten.iter().for_each(|what| losses.add(what));
    match writable(path)? {
        Format::Native => {
            let (converted, atlas) = native::to_native(document, path, options, losses)?;
            native::write(out, &converted).map(|()| atlas)
        }
        #[cfg(feature = "tiled")]
        format @ (Format::Tmx | Format::Tmj) => {
            crate::tiled::write(out, &paths::require_text(path)?, format, document, options, losses)
                .map(|()| None)
        }
        _ => {
            Err(files::invalid("this build lacks the cargo feature that writes such files").into())
        }
    }
}

/// Returns the 16-tile terrains, and reports blob sets and auto-layer rules as lost. Wang colours
/// are saved with their tilesets, so they need no entry here.
fn storable_terrains(document: &Document, losses: &mut Losses) -> Terrains {
    let all = || document.terrains.iter().map(|(_, terrain)| terrain);
    for blob in all().filter(|terrain| terrain.kind() == TerrainKind::Blob) {
        losses.add(format!("the blob set {:?}", blob.name()));
    }
    losses.add_if(!document.terrains.auto_layers().is_empty(), "the rules of auto-layers");
    let kept = all().filter(|terrain| terrain.kind() == TerrainKind::Sides);
    Terrains::new(kept.cloned()).expect("they come from one set")
}
