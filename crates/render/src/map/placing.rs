//! Builds a [`PlacedBatch`]: where Tiled draws each tile, and in which order.

use super::catalog::{Catalog, Source};
use super::past_halves;
use crate::placed::{Strip, Turn};
use crate::{Look, PlacedBatch, PlacedTile, Quad, Run, Version};
use rustc_hash::FxHashMap;
use tilewright_grid::{
    Axis, Bounds, CellPos, ChunkPos, Flips, Mask, Orientation, Rgba, Tile, Vec2,
};
use tilewright_store::{
    FreeTile, Layer, Map, Property, RenderOrder, RuleTurn, TileFit, Tileset, Trim,
};

/// The row of the first free tiles, which is after that of any cell.
const FIRST_FREE_ROW: i64 = 1 << 40;

/// The property of a tile or an object that says how many pixels lower it stands than it is drawn.
pub(super) const SORT_OFFSET: &str = "y_sort_offset";

/// A tile that is waiting for its turn.
#[derive(Clone, Copy, Debug)]
struct Item {
    turn: Turn,
    tile: Tile,
    tint: Rgba,
    trim: Trim,
    /// Whether it needs a strip of its own, to keep its turn among the tiles of other chunks.
    is_alone: bool,
    foot: Vec2,
}

/// A tile's looks in the batch that is being built.
#[derive(Clone, Copy, Debug)]
struct Entry {
    look: u32,
    /// Round all frames.
    bounds: Bounds,
    animated: Option<u32>,
    /// How far below its foot it stands, where it is sorted by y.
    standing: f64,
}

/// Working memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Placer {
    items: Vec<Item>,
    /// By tile, tint and trim. `None` for a tile without a picture.
    entries: FxHashMap<(Tile, Rgba, Trim), Option<Entry>>,
}

impl Placer {
    /// Places the tiles of `cells`, and over them the chunk's free tiles that lie `within` a mask.
    pub(super) fn build(
        &mut self,
        (map, catalog): (&Map, &Catalog),
        layer: &Layer,
        chunk: ChunkPos,
        [cells, within]: [&Mask; 2],
    ) -> PlacedBatch {
        self.gather(map, layer, chunk, [cells, within]);
        self.entries.clear();
        let (tiles, looks, strips) = (Vec::with_capacity(self.items.len()), Vec::new(), Vec::new());
        let mut batch = PlacedBatch { version: Version::next(), tiles, looks, strips };
        for item in &self.items {
            let entry = self.entries.entry((item.tile, item.tint, item.trim));
            if let Some(entry) =
                entry.or_insert_with(|| add_looks(map, catalog, item, &mut batch.looks))
            {
                let stands_at = layer.info().is_sorted_by_y.then_some(item.foot.y + entry.standing);
                add_tile(&mut batch, item, entry, stands_at);
            }
        }
        batch
    }

    fn gather(&mut self, map: &Map, layer: &Layer, chunk: ChunkPos, [cells, within]: [&Mask; 2]) {
        let is_stretched = map.layout().cell_pixels().is_none();
        let in_cell =
            if is_stretched { Vec2::new(0.0, cell_box(map).y) } else { map.layout().foot_pixels() };
        let to_foot = in_cell - corner(map, chunk.origin());
        let foot = |cell| past_halves(corner(map, cell) + to_foot);
        let has_tints = layer.tints().plane(chunk).is_some();
        let tint_of = |cell| if has_tints { layer.tint(cell) } else { Rgba::WHITE };
        self.items.clear();
        if let Some(plane) = layer.tiles().plane(chunk) {
            self.items.extend(cells.cells().map(|local| {
                let cell = chunk.cell(local);
                let (turn, trim) = (turn(map, cell), Trim::default());
                Item {
                    turn,
                    tile: plane.get(local),
                    tint: tint_of(cell),
                    trim,
                    is_alone: false,
                    foot: foot(cell),
                }
            }));
        }
        let free = layer.free_tiles(chunk).iter().filter(|free| within.get(free.cell.local()));
        self.items.extend(free.map(|free| Item {
            turn: free_turn(free),
            tile: free.tile,
            tint: tint_of(free.cell).times(Rgba { a: free.alpha, ..Rgba::WHITE }),
            trim: free.trim,
            is_alone: free.turn.is_some_and(|turn| turn.strays),
            foot: foot(free.cell) + Vec2::new(free.dx.into(), free.dy.into()),
        }));
        self.items.sort_by_key(|item| item.turn);
    }
}

/// Tiles of one row cover each other only if they lie on one cell, or are alone in their strips.
fn free_turn(free: &FreeTile) -> Turn {
    let of_cell = (i64::from(free.cell.y) << 32) + i64::from(free.cell.x);
    let Some(RuleTurn { rank, origin, nth, strays }) = free.turn else {
        return Turn { row: FIRST_FREE_ROW + i64::from(free.depth), place: of_cell };
    };
    let row = 2 * FIRST_FREE_ROW + (i64::from(rank) << 32);
    match strays {
        true => Turn {
            row: row + i64::from(origin.y),
            place: (i64::from(origin.x) << 16) + i64::from(nth),
        },
        false => Turn { row, place: of_cell },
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
        let whole = quad(map, set, own.rect.size().into(), frame, item.tile.flips());
        let mut quad = trimmed(whole, item.trim);
        quad.tint = item.tint;
        Look::new(quad, frame.texture, frame.coverage)
    }));
    let bounds = looks[first..].iter().map(|look| look.bounds).reduce(Bounds::union)?;
    // Among diamonds and hexagons, what is in front of a cell is below its centre.
    let is_flat =
        matches!(map.layout().orientation(), Orientation::Orthogonal | Orientation::Oblique { .. });
    let own = map
        .tile_property(item.tile, SORT_OFFSET)
        .and_then(Property::as_number)
        .filter(|it| it.is_finite());
    let standing = own.unwrap_or(0.0) - if is_flat { 0.0 } else { cell_box(map).y / 2.0 };
    Some(Entry {
        look: first as u32,
        bounds,
        animated: animation.map(|_| item.tile.id()),
        standing,
    })
}

fn add_tile(batch: &mut PlacedBatch, item: &Item, entry: &Entry, stands_at: Option<f64>) {
    let (next, bounds) = (batch.tiles.len() as u32, entry.bounds.moved(item.foot));
    let texture = |look: u32| batch.looks[look as usize].texture;
    match batch.strips.last_mut().zip(batch.tiles.last()) {
        Some((strip, last))
            if (strip.turn.row, strip.animated) == (item.turn.row, entry.animated)
                && !item.is_alone
                && strip.stands_at == stands_at
                && next - strip.tiles.start < Run::MAX_TILES
                && texture(last.look) == texture(entry.look) =>
        {
            strip.tiles.end += 1;
            strip.bounds = strip.bounds.union(bounds);
        }
        _ => {
            let (turn, animated) = (item.turn, entry.animated);
            batch.strips.push(Strip { turn, tiles: next..next + 1, bounds, stands_at, animated });
        }
    }
    batch
        .tiles
        .push(PlacedTile { foot: [item.foot.x as f32, item.foot.y as f32], look: entry.look });
}

/// At least one texel is left of a picture.
fn trimmed(mut quad: Quad, trim: Trim) -> Quad {
    let Quad { origin, right, down, source, .. } = &mut quad;
    let axes =
        [(right, &mut source.x, &mut source.width), (down, &mut source.y, &mut source.height)];
    for (axis, (edge, first, texels)) in axes.into_iter().enumerate() {
        let before = u32::from(trim.start[axis]).min(*texels - 1);
        let left = (*texels - before).saturating_sub(trim.end[axis].into()).max(1);
        let part = |count: u32| {
            edge.map(|it| (f64::from(it) * f64::from(count) / f64::from(*texels)) as f32)
        };
        let (skipped, kept) = (part(before), part(left));
        *origin = [origin[0] + skipped[0], origin[1] + skipped[1]];
        (*edge, *first, *texels) = (kept, *first + before, left);
    }
    quad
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
