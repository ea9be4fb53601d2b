//! Tiled's worlds: maps that lie side by side, read as one map with a level for each.

mod layers;
mod members;
mod merge;
mod neighbors;

use super::json_file;
use crate::LoadErrorKind::OutOfRange;
use crate::import::{FileKind, Importer, Reference, Refusal};
use crate::{Document, LoadError, paths};
use members::Member;
use merge::Merged;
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
    let blame = |refusal: Refusal| refusal.in_file(Path::new(path));
    read_world(path, &json_file(path, bytes)?, importer, level).map_err(blame)
}

/// The maps of a world, unless its file is damaged.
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
) -> Result<Document, Refusal> {
    let mut members = members::of(path, world, importer)?;
    let mut wanted = 0..members.len();
    if let Some(name) = level {
        let place = place_of(&members, name)?;
        (wanted, members[place].corner) = (place..place + 1, [0, 0]);
    }
    let mut read_map = |member: &Member| {
        let file = paths::resolve(path, &member.file);
        let bytes = importer.read(&file)?;
        Ok::<_, Refusal>(super::read([&file, path], &bytes, importer)?)
    };
    let (mut documents, mut placed) = (Vec::new(), Vec::new());
    for (place, member) in members.iter().enumerate() {
        let pixels = if wanted.contains(&place) {
            pixels_of(&documents.push_mut(read_map(member)?).map)
        } else if let Some(size) = member.size {
            Bounds::from_min_size(Vec2::ZERO, size)
        } else {
            pixels_of(&read_map(member)?.map)
        };
        placed.push(member.covering(pixels));
    }
    let name = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
    let mut merged = Merged::new(&name, &documents);
    for (member, document) in members[wanted.clone()].iter().zip(&documents) {
        let named = |refusal: Refusal| {
            Refusal::new(refusal.kind, format!("{}: {}", member.file, refusal.cause))
        };
        merged.add(member, document, importer).map_err(named)?;
    }
    let map = merged.finish(wanted.map(|place| neighbors(&placed, place)).collect())?;
    Ok(Document::new(map, Default::default()))
}

/// Finds the map with this name or this file.
fn place_of(members: &[Member], name: &str) -> Result<usize, Refusal> {
    let found = members.iter().position(|member| member.name() == name || member.file == name);
    found.ok_or_else(|| {
        let known: Vec<_> = members.iter().map(Member::name).collect();
        Refusal::new(
            OutOfRange,
            format!("unknown level {name:?}; the world has {}", known.join(", ")),
        )
    })
}
