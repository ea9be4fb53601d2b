//! Reads a Tiled world, whose maps lie side by side, as one map with a level for each.

mod layers;
mod members;
mod merge;
mod neighbors;

use super::syntax::json_file;
use crate::LoadErrorKind::OutOfRange;
use crate::import::{FileKind, ImportError, Importer, Reference};
use crate::{Document, LoadError, paths};
use members::Member;
use merge::MergedMap;
use neighbors::{neighbors, pixels_of};
use serde_json::Value;
use std::path::Path;
use tilewright_grid::{Bounds, Vec2};

pub(crate) fn read(
    path: &str,
    bytes: &[u8],
    importer: &mut Importer<'_>,
    level: Option<&str>,
) -> Result<Document, LoadError> {
    let locate = |error: ImportError| error.in_file(Path::new(path));
    read_world(path, &json_file(path, bytes)?, importer, level).map_err(locate)
}

/// Lists the maps of a world. Returns `None` if its file is damaged.
pub(crate) fn references(
    path: &str,
    bytes: &[u8],
    importer: &mut Importer<'_>,
) -> Option<Vec<Reference>> {
    let members = members::of(path, &json_file(path, bytes).ok()?, importer).ok()?;
    let files = members.iter().map(|member| paths::resolve(path, &member.file));
    Some(files.map(|path| Reference { path, kind: FileKind::TiledMap }).collect())
}

fn read_world(
    path: &str,
    world: &Value,
    importer: &mut Importer<'_>,
    level: Option<&str>,
) -> Result<Document, ImportError> {
    let mut members = members::of(path, world, importer)?;
    let mut wanted = 0..members.len();
    if let Some(name) = level {
        let index = index_of(&members, name)?;
        (wanted, members[index].corner) = (index..index + 1, [0, 0]);
    }
    let mut read_map = |member: &Member| {
        let file = paths::resolve(path, &member.file);
        let bytes = importer.read(&file)?;
        Ok::<_, ImportError>(super::read([&file, path], &bytes, importer)?)
    };
    let (mut documents, mut placed) = (Vec::new(), Vec::new());
    for (index, member) in members.iter().enumerate() {
        let pixels = if wanted.contains(&index) {
            pixels_of(&documents.push_mut(read_map(member)?).map)
        } else if let Some(size) = member.size {
            Bounds::from_min_size(Vec2::ZERO, size)
        } else {
            pixels_of(&read_map(member)?.map)
        };
        placed.push(member.covering(pixels));
    }
    let name = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
    let mut merged = MergedMap::new(&name, &documents);
    for (member, document) in members[wanted.clone()].iter().zip(&documents) {
        let named = |error: ImportError| {
            ImportError::new(error.kind, format!("{}: {}", member.file, error.cause))
        };
        merged.add(member, document, importer).map_err(named)?;
    }
    let map = merged.finish(wanted.map(|index| neighbors(&placed, index)).collect())?;
    Ok(Document::new(map, Default::default()))
}

/// Finds the index of the map with this name or this path.
fn index_of(members: &[Member], name: &str) -> Result<usize, ImportError> {
    let found = members.iter().position(|member| member.name() == name || member.file == name);
    found.ok_or_else(|| {
        let known: Vec<_> = members.iter().map(Member::name).collect();
        ImportError::new(
            OutOfRange,
            format!("unknown level {name:?}; the world has {}", known.join(", ")),
        )
    })
}
