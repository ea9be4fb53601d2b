//! Lists the files that a Tiled file refers to.

use super::read::project_files;
use super::syntax;
use crate::import::{FileKind, Importer, Reference};
use crate::paths;

/// Lists the files that a map, a tileset or a template refers to. Returns `None` if the file is
/// damaged or of another kind.
pub(crate) fn references(
    path: &str,
    kind: FileKind,
    bytes: &[u8],
    importer: &Importer<'_>,
) -> Option<Vec<Reference>> {
    let root = match kind {
        FileKind::TiledMap => "map",
        FileKind::TiledTileset => "tileset",
        FileKind::TiledTemplate => "template",
        _ => return None,
    };
    let mut found = Vec::new();
    syntax::parse(path, bytes, root, |tree, _| Ok(tree)).ok()?.visit(&mut |element| {
        let (attribute, kind) = match &*element.name {
            "tileset" => ("source", FileKind::TiledTileset),
            "object" => ("template", FileKind::TiledTemplate),
            "image" => ("source", FileKind::Leaf),
            _ => return,
        };
        let name = element.get(attribute).filter(|name| !paths::is_tiled_resource(name));
        found.extend(name.map(|name| Reference { path: paths::resolve(path, name), kind }));
    });
    if kind == FileKind::TiledMap {
        let projects = project_files(path, importer).into_iter().flatten();
        found.extend(projects.map(|path| Reference { path, kind: FileKind::Leaf }));
    }
    Some(found)
}
