//! Builds a [`PlacedBatch`]: where Tiled draws each tile, and in which order.

use super::catalog::{Catalog, Source};
use super::nudge_half_pixels;
use crate::placed::{DrawOrder, Strip};
use crate::{Look, PlacedBatch, PlacedTile, Quad, Run, Version};
use rustc_hash::FxHashMap;
use tilewright_grid::{
    Axis, Bounds, CellPos, ChunkPos, Flips, Mask, Orientation, Rgba, Tile, Vec2,
};
use tilewright_store::{
    FreeTile, Layer, Map, Property, RenderOrder, RuleOrder, TileFit, Tileset, Trim,
};

/// The [`DrawOrder::row`] at which free tiles start, which is after that of any cell.
const FIRST_FREE_ROW: i64 = 1 << 40;

/// The property of a tile or an object that moves the y by which it is sorted down by a number of
/// pixels.
pub(super) const SORT_OFFSET: &str = "y_sort_offset";

/// A tile that has been gathered, and is yet to be sorted and added to the batch.
#[derive(Clone, Copy, Debug)]
struct PendingTile {
    order: DrawOrder,
    tile: Tile,
    tint: Rgba,
    trim: Trim,
    /// Whether the tile must start a new strip, to keep its order among the tiles of other chunks.
    starts_strip: bool,
    foot: Vec2,
}

/// A tile's looks in the batch that is being built.
#[derive(Clone, Copy, Debug)]
struct TileLooks {
    look: u32,
    /// The box round all frames of the tile's animation.
    bounds: Bounds,
    animated: Option<u32>,
    /// What to add to the y of the tile's foot, if its layer is sorted by y.
    sort_offset: f64,
}

/// Builds placed batches, and keeps its buffers from one to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Placer {
    items: Vec<PendingTile>,
    /// The looks that the batch has so far, by tile, tint and trim. `None` is for a tile without a
    /// picture.
    entries: FxHashMap<(Tile, Rgba, Trim), Option<TileLooks>>,
}

impl Placer {
    /// Builds a batch of the tiles in `cells`, and over them the chunk's free tiles whose cells are
    /// in `within`.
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
                let sort_y = layer.info().is_sorted_by_y.then_some(item.foot.y + entry.sort_offset);
                add_tile(&mut batch, item, entry, sort_y);
            }
        }
        batch
    }

    fn gather(&mut self, map: &Map, layer: &Layer, chunk: ChunkPos, [cells, within]: [&Mask; 2]) {
        let is_stretched = map.layout().cell_pixels().is_none();
        let in_cell =
            if is_stretched { Vec2::new(0.0, cell_box(map).y) } else { map.layout().foot_pixels() };
        let to_foot = in_cell - corner(map, chunk.origin());
        let foot = |cell| nudge_half_pixels(corner(map, cell) + to_foot);
        let has_tints = layer.tints().plane(chunk).is_some();
        let tint_of = |cell| if has_tints { layer.tint(cell) } else { Rgba::WHITE };
        self.items.clear();
        if let Some(plane) = layer.tiles().plane(chunk) {
            self.items.extend(cells.cells().map(|local| {
                let cell = chunk.cell(local);
                let (order, trim) = (cell_order(map, cell), Trim::default());
                PendingTile {
                    order,
                    tile: plane.get(local),
                    tint: tint_of(cell),
                    trim,
                    starts_strip: false,
                    foot: foot(cell),
                }
            }));
        }
        let free = layer.free_tiles(chunk).iter().filter(|free| within.get(free.cell.local()));
        self.items.extend(free.map(|free| PendingTile {
            order: free_tile_order(free),
            tile: free.tile,
            tint: tint_of(free.cell).times(Rgba { a: free.alpha, ..Rgba::WHITE }),
            trim: free.trim,
            starts_strip: free.turn.is_some_and(|turn| turn.strays),
            foot: foot(free.cell) + Vec2::new(free.dx.into(), free.dy.into()),
        }));
        self.items.sort_by_key(|item| item.order);
    }
}

/// Returns the drawing order of a free tile. Tiles that get the same row overlap only if they are
/// on one cell, or each start a strip of their own.
fn free_tile_order(free: &FreeTile) -> DrawOrder {
    let of_cell = (i64::from(free.cell.y) << 32) + i64::from(free.cell.x);
    let Some(RuleOrder { rank, origin, nth, strays }) = free.turn else {
        return DrawOrder { row: FIRST_FREE_ROW + i64::from(free.depth), in_row: of_cell };
    };
    let row = 2 * FIRST_FREE_ROW + (i64::from(rank) << 32);
    match strays {
        true => DrawOrder {
            row: row + i64::from(origin.y),
            in_row: (i64::from(origin.x) << 16) + i64::from(nth),
        },
        false => DrawOrder { row, in_row: of_cell },
    }
}

/// The size of a cell's bounding box, in map pixels.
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

/// Returns the drawing order of a cell. As in Tiled, isometric, staggered and hexagonal maps ignore
/// their render order.
#[inline]
fn cell_order(map: &Map, cell: CellPos) -> DrawOrder {
    let (x, y, orientation) = (i64::from(cell.x), i64::from(cell.y), map.layout().orientation());
    let (row, in_row) = match (orientation.stagger(), orientation, map.info().render_order) {
        (Some(stagger), ..) if stagger.axis == Axis::X => {
            (2 * y + i64::from(stagger.shifts(cell.x)), x)
        }
        (_, Orientation::Isometric { .. }, _) => (x + y, x),
        (None, _, RenderOrder::RightUp) => (-y, x),
        (None, _, RenderOrder::LeftDown) => (y, -x),
        (None, _, RenderOrder::LeftUp) => (-y, -x),
        _ => (y, x),
    };
    DrawOrder { row, in_row }
}

fn add_looks(
    map: &Map,
    catalog: &Catalog,
    item: &PendingTile,
    looks: &mut Vec<Look>,
) -> Option<TileLooks> {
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
    // On isometric and hexagonal grids a tile is sorted by its cell's centre, since whatever is
    // below the centre is in front of it.
    let is_flat =
        matches!(map.layout().orientation(), Orientation::Orthogonal | Orientation::Oblique { .. });
    let own = map
        .tile_property(item.tile, SORT_OFFSET)
        .and_then(Property::as_number)
        .filter(|it| it.is_finite());
    let sort_offset = own.unwrap_or(0.0) - if is_flat { 0.0 } else { cell_box(map).y / 2.0 };
    Some(TileLooks {
        look: first as u32,
        bounds,
        animated: animation.map(|_| item.tile.id()),
        sort_offset,
    })
}

fn add_tile(batch: &mut PlacedBatch, item: &PendingTile, entry: &TileLooks, sort_y: Option<f64>) {
    let (next, bounds) = (batch.tiles.len() as u32, entry.bounds.moved(item.foot));
    let texture = |look: u32| batch.looks[look as usize].texture;
    match batch.strips.last_mut().zip(batch.tiles.last()) {
        Some((strip, last))
            if (strip.order.row, strip.animated) == (item.order.row, entry.animated)
                && !item.starts_strip
                && strip.sort_y == sort_y
                && next - strip.tiles.start < Run::MAX_TILES
                && texture(last.look) == texture(entry.look) =>
        {
            strip.tiles.end += 1;
            strip.bounds = strip.bounds.union(bounds);
        }
        _ => {
            let (order, animated) = (item.order, entry.animated);
            batch.strips.push(Strip { order, tiles: next..next + 1, bounds, sort_y, animated });
        }
    }
    batch
        .tiles
        .push(PlacedTile { foot: [item.foot.x as f32, item.foot.y as f32], look: entry.look });
}

/// Cuts `trim` off the sides of a quad, leaving at least one texel.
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

/// Returns the quad of one animation frame of a tile, in map pixels from the tile's foot.
/// `own_size` is the size of the tile's picture without animation.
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
