//! Reads all tilesets of a map, and assigns their ranges of ids.

use super::missing_file::{MissingFile, is_missing_file};
use super::reader::Reader;
use crate::LoadErrorKind::{Limit, OutOfRange};
use crate::json::ParseResult;
use crate::paths;
use crate::tiled::Element;
use std::collections::BTreeMap;
use tilewright_grid::Tile;
use tilewright_store::{Extent, Map, Tileset};

const MAX_TILESETS: usize = 4096;

pub(super) struct Tilesets {
    /// A map with nothing but the tilesets.
    pub(super) map: Map,
    /// The first id of each tileset that has a file of its own, by its absolute path.
    pub(super) first_ids: BTreeMap<String, u32>,
}

impl Reader<'_, '_> {
    pub(super) fn tilesets(&mut self, path: &str, map: &mut Element) -> ParseResult<Tilesets> {
        let (mut sets, mut first_ids) = (Vec::<(u32, Tileset)>::new(), BTreeMap::new());
        let check_count = |count: usize, at: &Element| match count {
            ..MAX_TILESETS => Ok(()),
            _ => {
                Err(at.error(Limit, format!("the map passes the limit of {MAX_TILESETS} tilesets")))
            }
        };
        // For each missing file, the first id of the tileset that it belongs to.
        let mut owners = Vec::new();
        for element in map.children_named("tileset") {
            check_count(sets.len(), element)?;
            let first_id = element.required_integer("firstgid", 1..=Tile::MAX_ID)?;
            let set = match element.get("source").map(|source| paths::resolve(path, source)) {
                // This is Tiled's built-in tileset for automapping rules, whose tiles have no
                // picture outside Tiled.
                Some(_) if element.get("source").is_some_and(paths::is_tiled_resource) => {
                    Tileset::collection((0..5).map(|index| (index, Default::default())))
                }
                Some(file) => {
                    first_ids.entry(paths::absolute(&file)).or_insert(first_id);
                    match self.tileset_file(&file, element) {
                        Err(error) if is_missing_file(&error) => {
                            self.missing_files.push(MissingFile {
                                tiles: 0..u32::MAX,
                                error: element.error_from(error),
                            });
                            Tileset::collection([])
                        }
                        set => set.map_err(|error| element.error_from(error))?,
                    }
                }
                None => self.tileset(path, element)?,
            };
            sets.push((first_id, set));
            owners.resize(self.missing_files.len(), first_id);
        }
        sets.sort_by_key(|&(first_id, _)| first_id);

        // As in Tiled, the map gains any tileset that only its templates name.
        let mut added = Vec::new();
        for object in template_instances(map) {
            let template = self.template_of(path, object)?;
            let Some(file) = template.as_ref().and_then(|template| template.tileset.as_ref())
            else {
                continue;
            };
            if !first_ids.contains_key(&file.absolute) {
                check_count(sets.len(), object)?;
                let first_id =
                    sets.last().map_or(1, |(first, set)| first + set.ids().len().max(1) as u32);
                sets.push((
                    first_id,
                    self.tileset_file(&file.path, object)
                        .map_err(|error| object.error_from(error))?,
                ));
                owners.resize(self.missing_files.len(), first_id);
                first_ids.insert(file.absolute.clone(), first_id);
                let source = paths::relative(path, &file.path);
                added.push(
                    Element::new("tileset").with("firstgid", first_id).with("source", source),
                );
            }
            if sets.last().is_some_and(|&(first_id, _)| first_id > Tile::MAX_ID) {
                break;
            }
        }
        map.children.extend(added);

        // An image may have grown since the map was saved. The next tileset keeps its ids, so each
        // tileset ends where the next begins.
        let ends: Vec<_> =
            sets.iter().skip(1).map(|&(first_id, _)| first_id).chain([u32::MAX]).collect();
        for (MissingFile { tiles, .. }, first_id) in self.missing_files.iter_mut().zip(owners) {
            let end = ends[ends.partition_point(|&end| end <= first_id)];
            *tiles = first_id.saturating_add(tiles.start).min(end)
                ..first_id.saturating_add(tiles.end).min(end);
        }
        let builder = sets
            .into_iter()
            .zip(ends)
            .fold(Map::builder(Extent::Unbounded), |all, ((first, set), end)| {
                all.tileset_at(first, set.truncated(end - first))
            });
        Ok(Tilesets {
            map: builder.build().map_err(|error| map.error(OutOfRange, error))?,
            first_ids,
        })
    }
}

/// Lists the objects that have a template, in a map or a group and in the groups below it.
fn template_instances(parent: &Element) -> Vec<&Element> {
    let own = parent
        .grandchildren("objectgroup", "object")
        .filter(|object| object.get("template").is_some());
    own.chain(parent.children_named("group").flat_map(template_instances)).collect()
}
