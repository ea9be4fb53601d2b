use crate::MapError;
use std::collections::{BTreeMap, BTreeSet};
use tilewright_grid::{CellPos, CellRect, ChunkPos, Halo, Mask};

/// Any set of cells, as a mask for each chunk. Collect one from cells, or start from a shape.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// No mask is empty.
    masks: BTreeMap<ChunkPos, Mask>,
}

impl Region {
    /// The most cells that one edit takes.
    pub const MAX_CELLS: u64 = 1 << 22;
    /// The most chunks that the cells of one edit may lie in.
    pub const MAX_CHUNKS: usize = 1 << 14;

    /// Creates an empty region.
    pub fn new() -> Region {
        Region::default()
    }

    /// The number of cells.
    pub fn len(&self) -> u64 {
        self.masks.values().map(|cells| u64::from(cells.count())).sum()
    }

    /// Whether there is no cell.
    pub fn is_empty(&self) -> bool {
        self.masks.is_empty()
    }

    /// Whether a cell is in the region.
    pub fn contains(&self, cell: CellPos) -> bool {
        self.masks.get(&cell.chunk()).is_some_and(|cells| cells.get(cell.local()))
    }

    /// The region's cells in one chunk.
    pub fn mask(&self, chunk: ChunkPos) -> Mask {
        self.masks.get(&chunk).copied().unwrap_or_default()
    }

    /// Adds a cell.
    pub fn insert(&mut self, cell: CellPos) {
        self.masks.entry(cell.chunk()).or_default().set(cell.local(), true);
    }

    /// Adds cells of a chunk.
    pub fn insert_mask(&mut self, chunk: ChunkPos, cells: &Mask) {
        if !cells.is_empty() {
            let held = self.masks.entry(chunk).or_default();
            *held = *held | *cells;
        }
    }

    /// Adds a rectangle of any size.
    pub(crate) fn insert_rect(&mut self, rect: CellRect) {
        rect.chunks().for_each(|chunk| self.insert_mask(chunk, &rect.mask_in(chunk)));
    }

    /// Adds the cells of another region.
    pub(crate) fn add(&mut self, other: &Region) {
        other.masks().for_each(|(chunk, cells)| self.insert_mask(chunk, cells));
    }

    pub(crate) fn from_masks(masks: impl IntoIterator<Item = (ChunkPos, Mask)>) -> Region {
        let mut region = Region::new();
        masks.into_iter().for_each(|(chunk, cells)| region.insert_mask(chunk, &cells));
        region
    }

    /// The chunks with their cells, row by row. No mask is empty.
    pub fn masks(&self) -> impl ExactSizeIterator<Item = (ChunkPos, &Mask)> {
        self.masks.iter().map(|(&chunk, cells)| (chunk, cells))
    }

    /// The cells, chunk by chunk.
    pub fn cells(&self) -> impl Iterator<Item = CellPos> {
        self.masks().flat_map(|(chunk, cells)| cells.cells().map(move |cell| chunk.cell(cell)))
    }

    /// The smallest rectangle with all of the cells.
    pub fn bounds(&self) -> CellRect {
        let parts = self.masks().map(|(chunk, cells)| bounds_in(chunk, cells));
        parts.fold(CellRect::default(), CellRect::union)
    }

    /// The region with every cell that is at most `reach` columns and rows from it.
    pub(crate) fn grown(&self, reach: u32) -> Region {
        (0..reach).fold(self.clone(), |inner, _| {
            let mut outer = Region::new();
            for chunk in inner.chunks_within(1).into_iter().filter(|chunk| chunk.is_in_world()) {
                outer.insert_mask(chunk, &Halo::gather(chunk, |near| inner.mask(near)).spread());
            }
            outer
        })
    }

    /// Makes a region from some cells of one chunk.
    pub(crate) fn in_chunk(chunk: ChunkPos, cells: &Mask) -> Region {
        let mut region = Region::new();
        region.insert_mask(chunk, cells);
        region
    }

    /// Every chunk that has a cell within `margin` of the region, and perhaps a few that touch them.
    pub(super) fn chunks_within(&self, margin: u32) -> BTreeSet<ChunkPos> {
        let near = |(chunk, cells)| bounds_in(chunk, cells).grown(margin).chunks();
        self.masks().flat_map(near).collect()
    }

    pub(crate) fn check_size(&self) -> Result<(), MapError> {
        check_counts(self.len(), self.masks.len())
    }
}

pub(super) fn check_counts(cells: u64, chunks: usize) -> Result<(), MapError> {
    if cells > Region::MAX_CELLS {
        Err(MapError::TooManyCells(cells))
    } else if chunks > Region::MAX_CHUNKS {
        Err(MapError::TooManyChunks)
    } else {
        Ok(())
    }
}

/// The rectangle from `first` to `last`, including both unless `last` is at the very end of the
/// range of coordinates.
pub(super) fn spanning(first: CellPos, last: CellPos) -> CellRect {
    CellRect::between(first, CellPos::new(last.x.saturating_add(1), last.y.saturating_add(1)))
}

fn bounds_in(chunk: ChunkPos, cells: &Mask) -> CellRect {
    let used = |mask: &Mask| mask.rows.iter().fold(0, |all, row| all | row);
    let (columns, rows) = (used(cells), used(&cells.transposed()));
    let cell = |x: u32, y: u32| chunk.origin().offset(x as i32, y as i32);
    let first = cell(columns.trailing_zeros(), rows.trailing_zeros());
    spanning(first, cell(columns.ilog2(), rows.ilog2()))
}

impl Extend<CellPos> for Region {
    fn extend<I: IntoIterator<Item = CellPos>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl FromIterator<CellPos> for Region {
    fn from_iter<I: IntoIterator<Item = CellPos>>(cells: I) -> Region {
        let mut region = Region::new();
        region.extend(cells);
        region
    }
}
