//! Tiled's worlds: maps that lie side by side, read as one map with a level for each.

mod layers;
mod members;
mod merge;
mod neighbors;

use super::json_file;
use crate::LoadErrorKind::OutOfRange;
use crate::import::{Importer, Refusal};
use crate::{Document, LoadError, paths};
use members::Member;
use merge::Merged;
use std::path::Path;

pub(crate) fn read(
    path: &str,
    bytes: &[u8],
    importer: &mut Importer<'_>,
    level: Option<&str>,
) -> Result<Document, LoadError> {
    let blame = |Refusal { kind, cause }| LoadError::whole_file(Path::new(path), kind, cause);
    let mut members = members::of(path, &json_file(path, bytes)?, importer).map_err(blame)?;
    if let Some(name) = level {
        members = vec![only(members, name).map_err(blame)?];
    }
    let mut read_map = |member: &Member| {
        let file = paths::resolve(path, &member.file);
        let bytes = importer.read(&file)?;
        Ok::<_, Refusal>(super::read([&file, path], &bytes, importer)?)
    };
    let documents =
        members.iter().map(&mut read_map).collect::<Result<Vec<_>, _>>().map_err(blame)?;
    let world = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
    let mut merged = Merged::new(&world, &documents);
    for (member, document) in members.iter().zip(&documents) {
        let named = |refusal: Refusal| {
            Refusal::new(refusal.kind, format!("{}: {}", member.file, refusal.cause))
        };
        merged.add(member, document, importer).map_err(named).map_err(blame)?;
    }
    Ok(Document::new(merged.finish().map_err(blame)?, Default::default()))
}

/// The map with this name or this file, at the origin.
fn only(members: Vec<Member>, name: &str) -> Result<Member, Refusal> {
    let found = members.iter().find(|member| member.name() == name || member.file == name);
    found.map(|member| Member { corner: [0, 0], ..member.clone() }).ok_or_else(|| {
        let known: Vec<_> = members.iter().map(Member::name).collect();
        Refusal::new(
            OutOfRange,
            format!("unknown level {name:?}; the world has {}", known.join(", ")),
        )
    })
}
