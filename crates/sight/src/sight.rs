//! All that one cell sees.

use crate::bits::BitLines;
use crate::cast::{Branch, SectorRows, cast};
use crate::line::see_each_other;
use crate::sector::{SQUARE_SECTORS, Sector};
use crate::{MAX_RADIUS, SightError, Walls};
use fearless_simd::dispatch;
use tilewright_grid::{CHUNK_SIDE, CellPos, CellRect, ChunkPos, Layout, Mask, machine};

/// The field of view from one cell. It reuses its memory when it is computed again.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    /// The whole chunks that the radius reaches.
    window: CellRect,
    /// The walls, stored by rows and by columns. The second is filled only on grids that are not
    /// staggered, where a sector's rows are the map's rows or columns.
    walls: [BitLines; 2],
    /// The seen cells, stored by rows and by columns. A cell is seen if it is set in either, and
    /// exists.
    seen: [BitLines; 2],
    /// The cells that exist in each chunk of the window.
    known: Vec<Mask>,
    /// For each depth, the furthest column that is within the radius.
    reaches: Vec<i32>,
    reaches_are_for: Option<Reach>,
    waiting: Vec<Branch>,
}

/// How far an eye sees, and in what shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Reach {
    radius: i32,
    is_hexagon: bool,
}

/// A sector whose rows are lines of bits.
struct AlongLines<'a> {
    walls: &'a BitLines,
    seen: &'a mut BitLines,
    /// The index of the eye's bit.
    eye: usize,
    /// How far the index moves from one row to the next.
    outward: isize,
}

impl AlongLines<'_> {
    #[inline(always)]
    fn index(&self, column: i32, depth: i32) -> usize {
        self.eye.wrapping_add_signed(depth as isize * self.outward + column as isize)
    }
}

impl SectorRows for AlongLines<'_> {
    #[inline(always)]
    fn walls(&self, column: i32, depth: i32, _: i32) -> u64 {
        self.walls.read(self.index(column, depth))
    }

    #[inline(always)]
    fn mark_seen(&mut self, column: i32, depth: i32, cells: u64) {
        self.seen.add(self.index(column, depth), cells);
    }
}

/// A sector whose cells have to be found one by one.
struct CellByCell<'a, F> {
    walls: &'a BitLines,
    seen: &'a mut BitLines,
    /// Gives the index of the bit for a column and a depth.
    index: F,
}

impl<F: Fn(i32, i32) -> usize> SectorRows for CellByCell<'_, F> {
    fn walls(&self, column: i32, depth: i32, count: i32) -> u64 {
        (0..count).fold(0, |all, bit| {
            all | (self.walls.read((self.index)(column + bit, depth)) & 1) << bit
        })
    }

    fn mark_seen(&mut self, column: i32, depth: i32, cells: u64) {
        for bit in 0..64 - cells.leading_zeros() as i32 {
            self.seen.add((self.index)(column + bit, depth), cells >> bit & 1);
        }
    }
}

/// The column and the row of a cell in a window.
#[inline]
fn place_in(window: CellRect, cell: CellPos) -> [usize; 2] {
    [(cell.x - window.origin().x) as usize, (cell.y - window.origin().y) as usize]
}

impl Sight {
    /// An empty field of view.
    pub fn new() -> Sight {
        Sight::default()
    }

    /// Replaces this field of view with what `eye` sees within `radius`. On hexagons the radius
    /// counts steps. On other grids it makes a circle, measured along the axes that follow the
    /// cells' edges.
    pub fn compute(
        &mut self,
        layout: Layout,
        walls: &impl Walls,
        eye: CellPos,
        radius: u32,
    ) -> Result<(), SightError> {
        if radius > MAX_RADIUS {
            return Err(SightError::Radius(radius));
        }
        self.window = CellRect::default();
        if !CellRect::WORLD.contains(eye) || !walls.known(eye.chunk()).get(eye.local()) {
            return Ok(());
        }
        let is_staggered = layout.orientation().stagger().is_some();
        // The lines of a staggered map are only half a cell apart, so the radius covers twice as
        // many.
        let cells = CellRect::of_cell(eye).grown(if is_staggered { 2 * radius } else { radius });
        // Dispatching enables the CPU's instructions for shifting and counting bits, and its vectors.
        let level = machine::simd();
        dispatch!(level, _ => self.gather(walls, cells, !is_staggered));
        self.set_reaches(layout, radius as i32);
        let [x, y] = place_in(self.window, eye);
        let index = self.walls[0].index(x, y);
        self.seen[0].add(index, 1);
        if self.walls[0].read(index) & 1 == 1 {
            self.look_from_wall(layout, eye);
        } else if is_staggered {
            self.cast_cell_by_cell(layout, eye);
        } else {
            dispatch!(level, _ => self.cast_along_lines([x, y]));
        }
        Ok(())
    }

    #[inline(always)]
    fn gather(&mut self, walls: &impl Walls, cells: CellRect, needs_columns: bool) {
        let [first, last] =
            [cells.origin(), CellPos::new(cells.columns().end - 1, cells.rows().end - 1)];
        self.window = CellRect::of_chunk(first.chunk()).union(CellRect::of_chunk(last.chunk()));
        let [wide, high] =
            [self.window.width(), self.window.height()].map(|cells| cells as usize / CHUNK_SIDE);
        for [by_rows, by_columns] in [&mut self.walls, &mut self.seen] {
            by_rows.reset([wide, high]);
            by_columns.reset([high, wide]);
        }
        self.known.clear();
        for chunk in self.window.chunks() {
            let ([x, y], own) = (
                place_in(self.window, chunk.origin()).map(|it| it / CHUNK_SIDE),
                walls.walls(chunk),
            );
            self.known.push(if chunk.is_in_world() { walls.known(chunk) } else { Mask::EMPTY });
            if !own.is_empty() {
                self.walls[0].set_mask([x, y], &own);
                if needs_columns {
                    self.walls[1].set_mask([y, x], &own.transposed());
                }
            }
        }
    }

    fn set_reaches(&mut self, layout: Layout, radius: i32) {
        let shape = Some(Reach { radius, is_hexagon: layout.has_hexagons() });
        if std::mem::replace(&mut self.reaches_are_for, shape) == shape {
            return;
        }
        let mut reach = radius;
        self.reaches.clear();
        self.reaches.extend((0..radius + 1).map(|depth| {
            while !layout.has_hexagons() && reach * reach + depth * depth > radius * radius {
                reach -= 1;
            }
            reach
        }));
    }

    #[inline(always)]
    fn cast_along_lines(&mut self, [x, y]: [usize; 2]) {
        for sector in SQUARE_SECTORS {
            let lines = usize::from(sector.outward[1] == 0);
            let (walls, seen) = (&self.walls[lines], &mut self.seen[lines]);
            let eye = if lines == 0 { walls.index(x, y) } else { walls.index(y, x) };
            let outward =
                walls.index(0, 1) as isize * (sector.outward[0] + sector.outward[1]) as isize;
            cast(
                &mut AlongLines { walls, seen, eye, outward },
                sector.whole_beam(),
                &self.reaches,
                &mut self.waiting,
            );
        }
    }

    fn cast_cell_by_cell(&mut self, layout: Layout, eye: CellPos) {
        let (walls, window, eye) = (&self.walls[0], self.window, layout.to_lattice(eye));
        for sector in Sector::all(layout) {
            let index = |column, depth| {
                let [dx, dy] = sector.offset(column, depth);
                let [x, y] = place_in(window, layout.from_lattice(eye.offset(dx, dy)));
                walls.index(x, y)
            };
            let rows = &mut CellByCell { walls, seen: &mut self.seen[0], index };
            cast(rows, sector.whole_beam(), &self.reaches, &mut self.waiting);
        }
    }

    /// Computes the view from inside a wall. A wall sees every cell that sees any part of it, which
    /// shadows cast from its centre cannot show. So each cell is tested on its own.
    fn look_from_wall(&mut self, layout: Layout, eye: CellPos) {
        let index = |cell| {
            let [x, y] = place_in(self.window, cell);
            self.walls[0].index(x, y)
        };
        for sector in Sector::all(layout) {
            for (&reach, depth) in self.reaches.iter().zip(0..).skip(1) {
                let [first, last] = sector.whole_beam().columns(depth);
                for [dx, dy] in
                    (first.max(-reach)..=last.min(reach)).map(|column| sector.offset(column, depth))
                {
                    let cell = layout.from_lattice(layout.to_lattice(eye).offset(dx, dy));
                    let is_seen = see_each_other(layout, [eye, cell], |it| {
                        self.walls[0].read(index(it)) & 1 == 1
                    });
                    self.seen[0].add(index(cell), is_seen.into());
                }
            }
        }
    }

    /// Whether a cell is seen.
    #[inline]
    pub fn sees(&self, cell: CellPos) -> bool {
        self.window.contains(cell) && {
            let ([x, y], [by_rows, by_columns]) = (place_in(self.window, cell), &self.seen);
            (by_rows.read(by_rows.index(x, y)) | by_columns.read(by_columns.index(y, x))) & 1 == 1
                && self.known_in([x / CHUNK_SIDE, y / CHUNK_SIDE]).get(cell.local())
        }
    }

    #[inline]
    fn known_in(&self, [x, y]: [usize; 2]) -> &Mask {
        &self.known[y * (self.window.width() as usize / CHUNK_SIDE) + x]
    }

    /// The cells that are seen, a chunk at a time. A mask may be empty.
    pub fn masks(&self) -> impl Iterator<Item = (ChunkPos, Mask)> {
        self.window.chunks().map(|chunk| {
            let [x, y] = place_in(self.window, chunk.origin()).map(|it| it / CHUNK_SIDE);
            (
                chunk,
                (self.seen[0].mask([x, y]) | self.seen[1].mask([y, x]).transposed())
                    & *self.known_in([x, y]),
            )
        })
    }

    /// The cells that are seen, chunk by chunk.
    pub fn cells(&self) -> impl Iterator<Item = CellPos> {
        self.masks().flat_map(|(chunk, mask)| mask.cells().map(move |cell| chunk.cell(cell)))
    }
}
