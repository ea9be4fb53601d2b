//! Handles tiles, tilesets and images that a map refers to but that are gone. Tiled opens such a
//! map all the same.

use super::layers::TileLayer;
use super::missing_file::MissingFile;
use super::reader::Reader;
use crate::LoadErrorKind::OutOfRange;
use crate::json::ParseResult;
use crate::tiled::Element;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use tilewright_grid::{CellPos, Tile};
use tilewright_store::{Extent, Map, Scenery, Shape, TileInfo, Tileset, TilesetInfo};

/// The most ids that a message lists.
const MAX_LISTED: usize = 8;

/// The tile ids that one layer uses. For a tile layer, each comes with the first cell that has it.
struct UsedIds<'a> {
    layer: &'a str,
    ids: BTreeMap<u32, Option<CellPos>>,
}

fn ids_of_objects(layer: &Scenery) -> UsedIds<'_> {
    let id =
        |shape: &Shape| if let Shape::Tile(tile) = shape { Some((tile.id(), None)) } else { None };
    UsedIds {
        layer: &layer.info.name,
        ids: layer.objects().iter().filter_map(|it| id(&it.shape)).collect(),
    }
}

fn ids_of_cells(layer: &TileLayer) -> UsedIds<'_> {
    let (mut ids, mut last) = (BTreeMap::new(), Tile::EMPTY);
    for (chunk, plane) in layer.tiles.planes() {
        for cell in plane.occupied().cells() {
            if std::mem::replace(&mut last, plane.get(cell)) != last {
                ids.entry(last.id()).or_insert(Some(chunk.cell(cell)));
            }
        }
    }
    UsedIds { layer: &layer.info.name, ids }
}

/// Whether an object has a tile that no tileset has.
pub(super) fn has_unknown_object_tiles(scenery: &[Scenery], tilesets: &Map) -> bool {
    let is_unknown =
        |shape: &Shape| matches!(*shape, Shape::Tile(tile) if tilesets.check_tile(tile).is_err());
    scenery.iter().flat_map(Scenery::objects).any(|object| is_unknown(&object.shape))
}

impl Reader<'_, '_> {
    /// Returns `tilesets` with an invisible tile added for each id that is used but is in no
    /// tileset. A cell with such an id then still collides, and is saved unchanged. Fails if a used
    /// tile belongs to a file that could not be read.
    pub(super) fn add_stand_ins(
        &mut self,
        tree: &Element,
        tilesets: &Map,
        layers: &[TileLayer],
        scenery: &[Scenery],
    ) -> ParseResult<Map> {
        let all: Vec<_> =
            layers.iter().map(ids_of_cells).chain(scenery.iter().map(ids_of_objects)).collect();
        for MissingFile { tiles, error } in std::mem::take(&mut self.missing_files) {
            if all.iter().any(|used| used.ids.range(tiles.clone()).next().is_some()) {
                return Err(error);
            }
            self.left_out.push(format!("{}; nothing shows it", error.message()));
        }
        let mut unknown = BTreeSet::new();
        for UsedIds { layer, mut ids } in all {
            ids.retain(|&id, _| tilesets.check_tile(Tile::from_bits(id)).is_err());
            let charged = self.importer.spend_bytes(ids.len() * 2 * size_of::<TileInfo>());
            charged.map_err(|error| tree.error_from(error))?;
            self.left_out.extend((!ids.is_empty()).then(|| message(layer, &ids)));
            unknown.extend(ids.into_keys());
        }
        with_stand_ins(tilesets, &unknown).map_err(|error| tree.error(OutOfRange, error))
    }
}

fn message(layer: &str, ids: &BTreeMap<u32, Option<CellPos>>) -> String {
    let named = ids
        .iter()
        .take(MAX_LISTED)
        .map(|(id, cell)| cell.map_or(id.to_string(), |cell| format!("{id} at {cell}")));
    let (list, more) = (named.collect::<Vec<_>>().join(", "), ids.len().saturating_sub(MAX_LISTED));
    let more = if more > 0 { format!(" and {more} more") } else { String::new() };
    format!(
        "layer {layer:?} has tile ids that are in no tileset, and draw as nothing: {list}{more}"
    )
}

fn with_stand_ins(
    tilesets: &Map,
    unknown: &BTreeSet<u32>,
) -> Result<Map, tilewright_store::BuildError> {
    let blanks = |ids: Range<u32>, first: u32| {
        unknown.range(ids).map(move |id| (id - first, TileInfo::default()))
    };
    let mut info = TilesetInfo::default();
    info.is_stand_in = true;
    let (mut builder, mut free) = (Map::builder(Extent::Unbounded), 1);
    for next in tilesets.tilesets().iter().map(Some).chain([None]) {
        let gap = free..next.map_or(u32::MAX, |set| set.ids().start);
        if let Some(&first) = unknown.range(gap.clone()).next() {
            builder = builder
                .tileset_at(first, Tileset::collection(blanks(gap, first)).with_info(info.clone()));
        }
        if let Some(set) = next {
            // A collection may have gaps of its own.
            builder = builder.tileset_at(
                set.ids().start,
                set.clone().with_tiles(blanks(set.ids(), set.ids().start)),
            );
            free = set.ids().end;
        }
    }
    builder.build()
}
