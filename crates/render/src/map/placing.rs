//! Builds a [`PlacedBatch`]: where Tiled draws each tile, and in which order.

use super::catalog::{Catalog, Source};
use super::past_halves;
use crate::placed::{Strip, Turn};
use crate::{Look, PlacedBatch, PlacedTile, Quad, Run, Version};
use rustc_hash::FxHashMap;
use tilewright_grid::{
    Axis, Bounds, CellPos, ChunkPos, Flips, Mask, Orientation, Rgba, Tile, Vec2,
};
use tilewright_store::{Layer, Map, RenderOrder, TileFit, Tileset};

/// The row of the first free tiles, which is after that of any cell.
const FIRST_FREE_ROW: i64 = 1 << 40;

/// A tile that is waiting for its turn.
#[derive(Clone, Copy, Debug)]
struct Item {
    turn: Turn,
    tile: Tile,
    alpha: u8,
    foot: Vec2,
}

/// A tile's looks in the batch that is being built.
#[derive(Clone, Copy, Debug)]
struct Entry {
    look: u32,
    /// Round all frames.
    bounds: Bounds,
    animated: Option<u32>,
}

/// Working memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Placer {
    items: Vec<Item>,
    /// By tile and alpha. `None` for a tile without a picture.
    entries: FxHashMap<(Tile, u8), Option<Entry>>,
}

impl Placer {
    /// Places the tiles of `cells`, and over them the chunk's free tiles.
    pub(super) fn build(
        &mut self,
        (map, catalog): (&Map, &Catalog),
        layer: &Layer,
        chunk: ChunkPos,
        cells: &Mask,
    ) -> PlacedBatch {
        self.gather(map, layer, chunk, cells);
        self.entries.clear();
        let (tiles, looks, strips) = (Vec::with_capacity(self.items.len()), Vec::new(), Vec::new());
        let mut batch = PlacedBatch { version: Version::next(), tiles, looks, strips };
        for item in &self.items {
            let entry = self.entries.entry((item.tile, item.alpha));
            if let Some(entry) =
                entry.or_insert_with(|| add_looks(map, catalog, item, &mut batch.looks))
            {
                add_tile(&mut batch, item, entry);
            }
        }
        batch
    }

    fn gather(&mut self, map: &Map, layer: &Layer, chunk: ChunkPos, cells: &Mask) {
        let to_foot = Vec2::new(0.0, cell_box(map).y) - corner(map, chunk.origin());
        let foot = |cell| past_halves(corner(map, cell) + to_foot);
        self.items.clear();
        if let Some(plane) = layer.tiles().plane(chunk) {
            self.items.extend(cells.cells().map(|local| {
                let cell = chunk.cell(local);
                Item { turn: turn(map, cell), tile: plane.get(local), alpha: 255, foot: foot(cell) }
            }));
        }
        self.items.extend(layer.free_tiles(chunk).iter().map(|free| Item {
            turn: Turn {
                row: FIRST_FREE_ROW + i64::from(free.depth),
                place: (i64::from(free.cell.y) << 32) + i64::from(free.cell.x),
            },
            tile: free.tile,
            alpha: free.alpha,
            foot: foot(free.cell) + Vec2::new(free.dx.into(), free.dy.into()),
        }));
        self.items.sort_by_key(|item| item.turn);
    }
}

/// The box of a cell in map pixels.
pub(super) fn cell_box(map: &Map) -> Vec2 {
    let layout = map.layout();
    layout.cell_pixels().map_or_else(|| map.tile_size().into(), |_| layout.box_pixels())
}

/// The top left of a cell's box in map pixels.
#[inline]
pub(super) fn corner(map: &Map, cell: CellPos) -> Vec2 {
    let corner = map.layout().corner_pixels(cell);
    if map.layout().cell_pixels().is_some() {
        return corner;
    }
    let size = cell_box(map);
    Vec2::new(corner.x * size.x, corner.y * size.y)
}

/// Only an orthogonal map heeds its render order, as in Tiled.
#[inline]
fn turn(map: &Map, cell: CellPos) -> Turn {
    let (x, y, orientation) = (i64::from(cell.x), i64::from(cell.y), map.layout().orientation());
    let (row, place) = match (orientation.stagger(), orientation, map.info().render_order) {
        (Some(stagger), ..) if stagger.axis == Axis::X => {
            (2 * y + i64::from(stagger.shifts(cell.x)), x)
        }
        (_, Orientation::Isometric { .. }, _) => (x + y, x),
        (None, _, RenderOrder::RightUp) => (-y, x),
        (None, _, RenderOrder::LeftDown) => (y, -x),
        (None, _, RenderOrder::LeftUp) => (-y, -x),
        _ => (y, x),
    };
    Turn { row, place }
}

fn add_looks(map: &Map, catalog: &Catalog, item: &Item, looks: &mut Vec<Look>) -> Option<Entry> {
    let (set, own) = catalog.source(map, item.tile)?;
    let (first, animation) = (looks.len(), catalog.animations.get(&item.tile.id()));
    let frames = animation.map_or(std::slice::from_ref(&own), |animation| &animation.frames);
    looks.extend(frames.iter().map(|frame| {
        let mut quad = quad(map, set, own.rect.size().into(), frame, item.tile.flips());
        quad.tint.a = item.alpha;
        Look::new(quad, frame.texture, frame.coverage)
    }));
    let bounds = looks[first..].iter().map(|look| look.bounds).reduce(Bounds::union)?;
    Some(Entry { look: first as u32, bounds, animated: animation.map(|_| item.tile.id()) })
}

fn add_tile(batch: &mut PlacedBatch, item: &Item, entry: &Entry) {
    let (next, bounds) = (batch.tiles.len() as u32, entry.bounds.moved(item.foot));
    let texture = |look: u32| batch.looks[look as usize].texture;
    match batch.strips.last_mut().zip(batch.tiles.last()) {
        Some((strip, last))
            if (strip.turn.row, strip.animated) == (item.turn.row, entry.animated)
                && next - strip.tiles.start < Run::MAX_TILES
                && texture(last.look) == texture(entry.look) =>
        {
            strip.tiles.end += 1;
            strip.bounds = strip.bounds.union(bounds);
        }
        _ => {
            let (turn, animated) = (item.turn, entry.animated);
            batch.strips.push(Strip { turn, tiles: next..next + 1, bounds, animated });
        }
    }
    batch
        .tiles
        .push(PlacedTile { foot: [item.foot.x as f32, item.foot.y as f32], look: entry.look });
}

/// A frame of a tile whose own picture has `own_size`, in map pixels from its foot.
fn quad(map: &Map, set: &Tileset, own_size: Vec2, frame: &Source, flips: Flips) -> Quad {
    let (info, is_stretched) = (set.info(), map.layout().cell_pixels().is_none());
    let mut room =
        if info.fit == TileFit::Own && !is_stretched { own_size } else { map.tile_size().into() };
    let texels = Vec2::from(frame.rect.size());
    let mut scale = Vec2::new(room.x / texels.x, room.y / texels.y);
    if info.fit == TileFit::Contain && !is_stretched {
        scale = Vec2::new(1.0, 1.0) * scale.x.min(scale.y);
    }
    let (mut right, mut down) =
        (Vec2::new(texels.x * scale.x, 0.0), Vec2::new(0.0, texels.y * scale.y));

    let is_hexagonal = matches!(map.layout().orientation(), Orientation::Hexagonal { .. });
    let swapped = |Vec2 { x, y }| Vec2::new(y, x);
    if flips.contains(Flips::DIAGONAL) && is_stretched {
        (right, down) = (down, right);
    } else if flips.contains(Flips::DIAGONAL) && !is_hexagonal {
        (right, down, room) = (swapped(right), swapped(down), swapped(room));
    }
    let sixths =
        u8::from(flips.contains(Flips::DIAGONAL)) + 2 * u8::from(flips.contains(Flips::HEX_TURN));
    let sine = 3f64.sqrt() / 2.0;
    let (cos, sin) = [(1.0, 0.0), (0.5, sine), (-0.5, sine), (-1.0, 0.0)]
        [usize::from(sixths * u8::from(is_hexagonal))];
    let sign = |flip| if flips.contains(flip) { -1.0 } else { 1.0 };
    let [right, down] = [right, down].map(|edge| {
        let (x, y) = (edge.x * sign(Flips::HORIZONTAL), edge.y * sign(Flips::VERTICAL));
        Vec2::new(x * cos - y * sin, x * sin + y * cos)
    });

    let center =
        Vec2::new(room.x / 2.0 + info.offset.x * scale.x, info.offset.y * scale.y - room.y / 2.0);
    let [origin, right, down] =
        [center - (right + down) / 2.0, right, down].map(|v| [v.x as f32, v.y as f32]);
    Quad { origin, right, down, source: frame.rect, tint: Rgba::WHITE }
}
