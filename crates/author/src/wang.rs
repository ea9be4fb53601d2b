//! Makes a Wang colour show wherever a pen paints it.
//!
//! Framing gives each edge and corner the highest colour of the cells that share it. A high colour
//! thus spreads over the rim of its cell, but a thin line of a low colour would vanish. So the pen
//! also paints the neighbours that would cover its colour, and every colour fills the cells that
//! the pen has touched.

use std::collections::BTreeMap;
use tilewright_autotile::{Paint, TerrainId};
use tilewright_grid::{CellPos, ChunkPos, Mask};
use tilewright_store::{LayerId, WangKind};
use tilewright_world::{LiveMap, Region};

/// One colour of a Wang set.
pub(crate) struct WangColor {
    /// The set's index among the map's Wang sets.
    set: u32,
    number: u8,
    /// Whether the set has colours on corners, which cells share with their diagonal neighbours.
    has_corners: bool,
    /// The colour that each tile of the set stands for, by tile id. It is the tile's lowest.
    tile_colors: BTreeMap<u32, u8>,
}

impl WangColor {
    /// Returns `None` for a terrain that is not a Wang colour.
    pub(crate) fn of(map: &LiveMap, terrain: TerrainId) -> Option<WangColor> {
        let paint = Paint::from_bits(map.terrains().unframed_state(Some(terrain)).paint)?;
        let Paint::Color { set, color: number } = paint else { return None };
        let (name, sample, _) = map.terrains().wang_sets().nth(set as usize)?;
        let (tileset, index) = map.tileset_of(sample)?;
        let mut named = tileset.info().wang_sets.iter().filter(|it| it.name == name);
        let described = named.find(|it| it.tiles.iter().any(|tile| tile.index == index))?;
        let tile_colors = described.tiles.iter().filter_map(|tile| {
            let lowest = tile.colors.into_iter().filter(|&color| color != 0).min()?;
            Some((tileset.ids().start.checked_add(tile.index)?, lowest))
        });
        let has_corners = described.kind != WangKind::Edge;
        Some(WangColor { set, number, has_corners, tile_colors: tile_colors.collect() })
    }

    /// Returns `cells` together with those of their neighbours that would cover this colour.
    pub(crate) fn widened(&self, map: &LiveMap, layer: LayerId, cells: &Region) -> Region {
        const AROUND: [[i32; 2]; 8] =
            [[0, -1], [1, 0], [0, 1], [-1, 0], [1, -1], [1, 1], [-1, 1], [-1, -1]];
        let is_enclosed = |chunk: ChunkPos| {
            AROUND
                .iter()
                .chain(&[[0, 0]])
                .all(|&[dx, dy]| cells.mask(chunk.offset(dx, dy)) == Mask::FULL)
        };
        let (layout, steps) = (map.layout(), &AROUND[..if self.has_corners { 8 } else { 4 }]);
        let mut widened = cells.clone();
        for (chunk, mask) in cells.masks().filter(|&(chunk, _)| !is_enclosed(chunk)) {
            for place in mask.cells().map(|cell| layout.to_axes(chunk.cell(cell))) {
                let beside = steps.iter().map(|&[dx, dy]| layout.from_axes(place.offset(dx, dy)));
                widened.extend(beside.filter(|&cell| {
                    !cells.contains(cell) && self.color_at(map, layer, cell) > Some(self.number)
                }));
            }
        }
        widened
    }

    /// The colour of this set that a cell stands for, if any.
    fn color_at(&self, map: &LiveMap, layer: LayerId, cell: CellPos) -> Option<u8> {
        let shown = map.get_pending(layer, cell).tile()?;
        let tile = match Paint::from_bits(map.paint_pending(layer, cell)) {
            Some(Paint::Color { set, color }) => return (set == self.set).then_some(color),
            Some(Paint::Covered(tile)) => tile,
            None => shown,
        };
        self.tile_colors.get(&tile.id()).copied()
    }
}
