//! A view of the obstacles in map pixels, measured from a base point near the query. The base is a
//! whole pixel, so the same cells give the same numbers anywhere in the world.

use crate::vector::{grown, touch};
use std::ops::Range;
use tilewright_grid::{
    Bounds, CHUNK_SIDE, CellPos, CellRect, ChunkPos, Layout, Mask, Material, Obstacles,
    Orientation, Piece, Vec2,
};

/// The first this many cells of a path are searched step by step. Beyond that, only the stretches
/// near occupied chunks are.
const NEAR: f64 = 256.0;
/// Beyond this many cells, positions are too imprecise to hit anything.
const HORIZON: f64 = 1e14;

pub(crate) struct Space<'a, O> {
    pub(crate) obstacles: &'a O,
    pub(crate) layout: Layout,
    /// The side of a pixel in world units.
    pub(crate) scale: f64,
    /// The size of a cell's bounding box.
    pub(crate) cell: Vec2,
    pub(crate) reach: Option<Bounds>,
    pub(crate) frontier_is_wall: bool,
    /// The map pixel that positions are measured from.
    base: Vec2,
    outline: [Vec2; 6],
    sides: usize,
}

impl<'a, O: Obstacles> Space<'a, O> {
    pub(crate) fn new(obstacles: &'a O, base: Vec2) -> Self {
        let layout = obstacles.layout();
        let (scale, mut outline) = (layout.units_per_pixel(), [Vec2::ZERO; 6]);
        let (cell, reach, mut sides) = (layout.box_pixels(), obstacles.reach(), 4);
        if layout.orientation() == Orientation::Orthogonal {
            outline[..sides].copy_from_slice(&Bounds::from_min_size(Vec2::ZERO, cell).corners());
        } else {
            sides = layout.outline().len();
            for (pixels, corner) in outline.iter_mut().zip(layout.outline()) {
                // Corners are on half pixels, but for the rounding of world units.
                let halves = corner / scale * 2.0;
                *pixels = Vec2::new(halves.x.round(), halves.y.round()) / 2.0;
            }
        }
        Space {
            obstacles,
            layout,
            scale,
            cell,
            reach,
            frontier_is_wall: true,
            base,
            outline,
            sides,
        }
    }

    /// A view whose base is near a world position.
    pub(crate) fn near(obstacles: &'a O, point: Vec2) -> Self {
        let pixel = (point - obstacles.origin()) / obstacles.layout().units_per_pixel();
        Self::new(obstacles, Vec2::new(pixel.x.floor(), pixel.y.floor()))
    }

    pub(crate) fn localize(&self, world: Vec2) -> Vec2 {
        (world - self.obstacles.origin()) / self.scale - self.base
    }

    #[inline]
    pub(crate) fn is_plain(&self, cell: CellPos) -> bool {
        self.obstacles.is_plain(cell)
            || self.frontier_is_wall && !self.obstacles.is_known(cell.chunk())
    }

    /// A plain cell as a piece.
    #[inline]
    pub(crate) fn plain(&self, cell: CellPos) -> Piece<'_> {
        let (place, corners) =
            (self.layout.corner_pixels(cell) - self.base, &self.outline[..self.sides]);
        Piece { cell, place, corners, material: Material::default(), rank: 0 }
    }

    /// The plain cells of a chunk, except for those with plain cells on all eight sides. Such a
    /// cell has no surface on any grid.
    pub(crate) fn rim_of(&self, chunk: ChunkPos) -> Mask {
        let is_plain =
            |x: usize, y: usize| self.is_plain(chunk.origin().offset(x as i32 - 1, y as i32 - 1));
        let halo = self.obstacles.plain_halo(chunk);
        let rows: [u64; CHUNK_SIDE + 2] = std::array::from_fn(|y| match &halo {
            Some(halo) => halo.row(y as i32 - 1),
            None => (0..CHUNK_SIDE + 2).fold(0, |row, x| row | u64::from(is_plain(x, y)) << x),
        });
        Mask::from_rows(|y| {
            let columns = rows[y] & rows[y + 1] & rows[y + 2];
            (rows[y + 1] >> 1 & !(columns & columns >> 1 & columns >> 2)) as u32
        })
    }

    /// A box round the cells of a chunk and their pieces, with a cell to spare.
    pub(crate) fn area_of(&self, chunk: ChunkPos) -> Bounds {
        let Bounds { min, max } = self.layout.bounds(CellRect::of_chunk(chunk));
        let reach = self.reach.unwrap_or_default().union(Bounds::default());
        let pixels =
            Bounds { min: min / self.scale + reach.min, max: max / self.scale + reach.max };
        grown(pixels, self.cell).moved(-self.base)
    }

    pub(crate) fn pieces_of(&self, cells: CellRect, mut visit: impl FnMut(Piece<'a>)) {
        self.obstacles
            .pieces(cells, |piece| visit(Piece { place: piece.place - self.base, ..piece }));
    }

    /// Visits the pieces whose boxes touch an area.
    pub(crate) fn pieces_in(&self, area: Bounds, mut visit: impl FnMut(Piece<'a>)) {
        if self.reach.is_some() {
            let cells = self.layout.cells_reaching(area.moved(self.base), self.reach);
            self.pieces_of(cells, |piece| {
                if touch(piece.bounds(), area) {
                    visit(piece);
                }
            });
        }
    }

    /// Visits the plain cells that touch an area, and perhaps a few more.
    #[inline]
    pub(crate) fn plain_in<'s>(&'s self, area: Bounds, mut visit: impl FnMut(Piece<'s>)) {
        let cells = self.layout.cells_reaching(area.moved(self.base), None).cells();
        cells.filter(|&cell| self.is_plain(cell)).for_each(|cell| visit(self.plain(cell)));
    }

    /// Visits the plain cells and then the pieces that touch an area, and perhaps a few more.
    pub(crate) fn all_in<'s>(&'s self, area: Bounds, mut visit: impl FnMut(Piece<'s>)) {
        self.plain_in(area, &mut visit);
        self.pieces_in(area, visit);
    }

    /// Follows `area` as it moves at `velocity` up to the time `until`, and calls `look` with
    /// successive spans of time until it finds something. In each span the area moves at most
    /// `stride` cells. Spans in which it cannot meet anything may be skipped.
    pub(crate) fn search<T>(
        &self,
        area: Bounds,
        velocity: Vec2,
        until: f64,
        stride: f64,
        mut look: impl FnMut(Range<f64>) -> Option<T>,
    ) -> Option<T> {
        let speed = (velocity.x / self.cell.x).abs().max((velocity.y / self.cell.y).abs());
        let mut step_through = |Range { start, end }: Range<f64>| {
            let strides = (end - start) * speed / stride;
            let steps = if strides > 1.0 { strides.ceil() } else { 1.0 };
            let time = |step: u32| start + (end - start) * (f64::from(step) / steps);
            (0..steps as u32).find_map(|step| look(time(step)..time(step + 1)))
        };
        let mut done = until.min(NEAR / speed);
        let found = step_through(0.0..done);
        if found.is_some() || done == until {
            return found;
        }
        self.times_near_chunks(area, velocity).into_iter().find_map(|pass| {
            let span = done.max(pass.start)..until.min(pass.end).min(HORIZON / speed);
            done = done.max(pass.end);
            (span.start <= span.end).then(|| step_through(span))?
        })
    }

    /// For each occupied chunk that a moving area passes, the span of time in which it is near that
    /// chunk. The earliest comes first.
    fn times_near_chunks(&self, area: Bounds, velocity: Vec2) -> Vec<Range<f64>> {
        let axis = |least: f64, most: f64, speed: f64| match [least / speed, most / speed] {
            _ if speed == 0.0 => (least <= 0.0 && most >= 0.0).then_some(0.0..f64::INFINITY),
            [first, second] => Some(first.min(second)..first.max(second)),
        };
        let pass = |chunk| {
            let near = self.area_of(chunk);
            let (least, most) = (near.min - area.max, near.max - area.min);
            let (x, y) = (axis(least.x, most.x, velocity.x)?, axis(least.y, most.y, velocity.y)?);
            Some(x.start.max(y.start)..x.end.min(y.end)).filter(|span| span.start <= span.end)
        };
        let mut spans: Vec<_> = self.obstacles.chunks().into_iter().filter_map(pass).collect();
        spans.sort_by(|a, b| a.start.total_cmp(&b.start).then(a.end.total_cmp(&b.end)));
        spans
    }
}

/// The bounding box of everything that a moving area covers in a span of time.
#[inline]
pub(crate) fn swept(area: Bounds, velocity: Vec2, span: &Range<f64>) -> Bounds {
    area.moved(velocity * span.start).union(area.moved(velocity * span.end))
}

/// The start and the end of each edge of a piece.
#[inline]
pub(crate) fn edges_of<'a>(piece: &Piece<'a>) -> impl Iterator<Item = [Vec2; 2]> + use<'a> {
    let Piece { corners, place, .. } = *piece;
    let ends = corners.iter().skip(1).chain(corners.first());
    corners.iter().zip(ends).map(move |(&from, &to)| [place + from, place + to])
}
