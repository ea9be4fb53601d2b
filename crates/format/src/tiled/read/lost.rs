//! What a map names and that is gone: tiles, tilesets and images. Tiled opens such a map all the same.

use super::Reader;
use super::layers::TileLayer;
use crate::LoadErrorKind::{self, OutOfRange};
use crate::import::Refusal;
use crate::json::{Fault, Parsed};
use crate::tiled::Element;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use tilewright_grid::{CellPos, Tile};
use tilewright_store::{Extent, Map, Scenery, Shape, TileInfo, Tileset, TilesetInfo};

/// The most ids that a message lists.
const LISTED: usize = 8;

/// A file that could not be read. That does harm only if the map shows one of its tiles.
pub(super) struct Lost {
    /// Its tiles: at first by their indices, and once their tileset has a place by their ids.
    pub(super) tiles: Range<u32>,
    pub(super) fault: Fault,
}

/// Whether a file is not there or is no image, which is not the fault of the text that names it.
pub(super) fn is_loss(refusal: &Refusal) -> bool {
    matches!(refusal.kind, LoadErrorKind::Io | LoadErrorKind::Image)
}

/// The ids that one layer uses, and for each the first cell that has it.
struct Uses<'a> {
    layer: &'a str,
    ids: BTreeMap<u32, Option<CellPos>>,
}

fn uses_of_objects(layer: &Scenery) -> Uses<'_> {
    let id =
        |shape: &Shape| if let Shape::Tile(tile) = shape { Some((tile.id(), None)) } else { None };
    Uses {
        layer: &layer.info.name,
        ids: layer.objects().iter().filter_map(|it| id(&it.shape)).collect(),
    }
}

fn uses_of_cells(layer: &TileLayer) -> Uses<'_> {
    let (mut ids, mut last) = (BTreeMap::new(), Tile::EMPTY);
    for (chunk, plane) in layer.tiles.planes() {
        for cell in plane.occupied().cells() {
            if std::mem::replace(&mut last, plane.get(cell)) != last {
                ids.entry(last.id()).or_insert(Some(chunk.cell(cell)));
            }
        }
    }
    Uses { layer: &layer.info.name, ids }
}

/// Whether an object has a tile that no tileset has.
pub(super) fn has_stale_objects(scenery: &[Scenery], tilesets: &Map) -> bool {
    let is_stale =
        |shape: &Shape| matches!(*shape, Shape::Tile(tile) if tilesets.check_tile(tile).is_err());
    scenery.iter().flat_map(Scenery::objects).any(|object| is_stale(&object.shape))
}

impl Reader<'_, '_> {
    /// The map of `tilesets`, with a tile that draws nothing for each id that is used and not there.
    /// So such a cell collides as it did, and is written back as it was.
    pub(super) fn make_up_for_losses(
        &mut self,
        tree: &Element,
        tilesets: &Map,
        layers: &[TileLayer],
        scenery: &[Scenery],
    ) -> Parsed<Map> {
        let all: Vec<_> =
            layers.iter().map(uses_of_cells).chain(scenery.iter().map(uses_of_objects)).collect();
        for Lost { tiles, fault } in std::mem::take(&mut self.lost) {
            if all.iter().any(|uses| uses.ids.range(tiles.clone()).next().is_some()) {
                return Err(fault);
            }
            self.left_out.push(format!("{}; nothing shows it", fault.message()));
        }
        let mut stale = BTreeSet::new();
        for Uses { layer, mut ids } in all {
            ids.retain(|&id, _| tilesets.check_tile(Tile::from_bits(id)).is_err());
            let paid = self.importer.spend_bytes(ids.len() * 2 * size_of::<TileInfo>());
            paid.map_err(|refusal| tree.blame(refusal))?;
            self.left_out.extend((!ids.is_empty()).then(|| message(layer, &ids)));
            stale.extend(ids.into_keys());
        }
        with_stand_ins(tilesets, &stale).map_err(|error| tree.fault(OutOfRange, error))
    }
}

fn message(layer: &str, ids: &BTreeMap<u32, Option<CellPos>>) -> String {
    let named = ids
        .iter()
        .take(LISTED)
        .map(|(id, cell)| cell.map_or(id.to_string(), |cell| format!("{id} at {cell}")));
    let (list, more) = (named.collect::<Vec<_>>().join(", "), ids.len().saturating_sub(LISTED));
    let more = if more > 0 { format!(" and {more} more") } else { String::new() };
    format!(
        "layer {layer:?} has tile ids that are in no tileset, and draw as nothing: {list}{more}"
    )
}

fn with_stand_ins(
    tilesets: &Map,
    stale: &BTreeSet<u32>,
) -> Result<Map, tilewright_store::BuildError> {
    let blanks = |ids: Range<u32>, first: u32| {
        stale.range(ids).map(move |id| (id - first, TileInfo::default()))
    };
    let mut info = TilesetInfo::default();
    info.is_stand_in = true;
    let (mut builder, mut free) = (Map::builder(Extent::Unbounded), 1);
    for next in tilesets.tilesets().iter().map(Some).chain([None]) {
        let gap = free..next.map_or(u32::MAX, |set| set.ids().start);
        if let Some(&first) = stale.range(gap.clone()).next() {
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
