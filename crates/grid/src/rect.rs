use crate::{CHUNK_SIDE, CellPos, ChunkPos, GridError, Mask};
use std::ops::Range;

/// A rectangle of cells. It may be empty, and its exclusive ends always fit in `i32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "crate::conversions::Corners"))]
#[repr(C)]
pub struct CellRect {
    min: CellPos,
    end: CellPos,
}

impl CellRect {
    /// Every cell that a map can hold: 2^30 in each direction. The slack up to the ends of `i32`
    /// lets algorithms look at neighbours and margins without overflow.
    pub const WORLD: CellRect =
        CellRect { min: CellPos::new(-(1 << 30), -(1 << 30)), end: CellPos::new(1 << 30, 1 << 30) };

    /// The rectangle whose top-left cell is `origin`.
    pub fn new(origin: CellPos, width: u32, height: u32) -> Result<Self, GridError> {
        match (origin.x.checked_add_unsigned(width), origin.y.checked_add_unsigned(height)) {
            (Some(x), Some(y)) => Ok(Self { min: origin, end: CellPos::new(x, y) }),
            _ => Err(GridError::Rect { origin, width, height }),
        }
    }

    /// The rectangle whose top-left cell is (0, 0).
    pub const fn sized(width: u16, height: u16) -> Self {
        Self { min: CellPos::new(0, 0), end: CellPos::new(width as i32, height as i32) }
    }

    /// The cells from `min` up to but not including `end`; none if `end` comes first.
    #[inline]
    pub fn between(min: CellPos, end: CellPos) -> Self {
        Self { min, end: CellPos::new(end.x.max(min.x), end.y.max(min.y)) }
    }

    /// The rectangle that holds only `cell`.
    #[inline]
    pub fn of_cell(cell: CellPos) -> Self {
        Self::between(cell, CellPos::new(cell.x.saturating_add(1), cell.y.saturating_add(1)))
    }

    /// The cells of a chunk.
    #[inline]
    pub fn of_chunk(chunk: ChunkPos) -> Self {
        let (min, side) = (chunk.origin(), CHUNK_SIDE as i32);
        Self { min, end: CellPos::new(min.x.saturating_add(side), min.y.saturating_add(side)) }
    }

    /// The top-left cell.
    #[inline]
    pub const fn origin(self) -> CellPos {
        self.min
    }

    /// The columns covered.
    #[inline]
    pub const fn columns(self) -> Range<i32> {
        self.min.x..self.end.x
    }

    /// The rows covered.
    #[inline]
    pub const fn rows(self) -> Range<i32> {
        self.min.y..self.end.y
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> u32 {
        self.end.x.abs_diff(self.min.x)
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> u32 {
        self.end.y.abs_diff(self.min.y)
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> u64 {
        self.width() as u64 * self.height() as u64
    }

    /// Whether there are no cells.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.area() == 0
    }

    /// Whether `cell` lies inside.
    #[inline]
    pub fn contains(self, cell: CellPos) -> bool {
        self.columns().contains(&cell.x) && self.rows().contains(&cell.y)
    }

    /// Whether `other` lies wholly within this rectangle.
    pub fn encloses(self, other: CellRect) -> bool {
        self.min.x <= other.min.x
            && self.min.y <= other.min.y
            && other.end.x <= self.end.x
            && other.end.y <= self.end.y
    }

    /// The cells in both rectangles.
    #[inline]
    pub fn intersection(self, other: CellRect) -> CellRect {
        Self::between(
            CellPos::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            CellPos::new(self.end.x.min(other.end.x), self.end.y.min(other.end.y)),
        )
    }

    /// The smallest rectangle with the cells of both.
    pub fn union(self, other: CellRect) -> CellRect {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self {
            min: CellPos::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            end: CellPos::new(self.end.x.max(other.end.x), self.end.y.max(other.end.y)),
        }
    }

    /// This rectangle with `margin` more cells on every side, clamped to the range of `i32`.
    #[inline]
    pub fn grown(self, margin: u32) -> CellRect {
        let [left, top] = [self.min.x, self.min.y].map(|at| at.saturating_sub_unsigned(margin));
        let [right, bottom] = [self.end.x, self.end.y].map(|at| at.saturating_add_unsigned(margin));
        Self::between(CellPos::new(left, top), CellPos::new(right, bottom))
    }

    /// The row-major index of `cell`, if it lies inside.
    #[inline]
    pub fn index_of(self, cell: CellPos) -> Option<usize> {
        let (x, y) = (cell.x.abs_diff(self.min.x) as usize, cell.y.abs_diff(self.min.y) as usize);
        self.contains(cell).then(|| y * self.width() as usize + x)
    }

    /// The cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = CellPos> {
        self.rows().flat_map(move |y| self.columns().map(move |x| CellPos::new(x, y)))
    }

    /// The chunks that hold any of the cells, row by row.
    pub fn chunks(self) -> impl Iterator<Item = ChunkPos> {
        let chunks = if self.is_empty() {
            Self::default()
        } else {
            let (first, last) = (self.min.chunk(), self.end.offset(-1, -1).chunk());
            Self::between(CellPos::new(first.x, first.y), CellPos::new(last.x + 1, last.y + 1))
        };
        chunks.cells().map(|at| ChunkPos::new(at.x, at.y))
    }

    /// This rectangle cut at the borders between rows of chunks, top first. Working band by band
    /// keeps row-major order and a small buffer.
    pub fn bands(self) -> impl Iterator<Item = CellRect> {
        let next_top = |top: &i32| (top | (CHUNK_SIDE as i32 - 1)).checked_add(1);
        let tops = std::iter::successors(Some(self.min.y), next_top)
            .take_while(move |&top| top < self.end.y);
        tops.map(move |top| {
            let bottom = next_top(&top).map_or(self.end.y, |next| next.min(self.end.y));
            Self { min: CellPos::new(self.min.x, top), end: CellPos::new(self.end.x, bottom) }
        })
    }

    /// The cells of `chunk` that lie inside.
    #[inline]
    pub fn mask_in(self, chunk: ChunkPos) -> Mask {
        let part = self.intersection(Self::of_chunk(chunk));
        let mut mask = Mask::EMPTY;
        if !part.is_empty() {
            let first = part.min.local();
            let row = u32::MAX >> (32 - part.width()) << first.x();
            mask.rows[first.y()..][..part.height() as usize].fill(row);
        }
        mask
    }
}
