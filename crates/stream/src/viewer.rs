use crate::ViewerError;
use crate::limits::{MAX_MARGIN, MAX_VIEW_SIDE};
use tilewright_grid::{CHUNK_SIDE, CellPos, CellRect, ChunkPos};

/// Names a viewer. The numbers are the caller's to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ViewerId(pub u64);

/// How far round a view, in cells, chunks are loaded and how far they are kept.
///
/// A viewer that moves to and fro by no more than the difference loads nothing twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Margins {
    load: u32,
    keep: u32,
}

impl Margins {
    /// `keep` must be more than `load`, and at most 1024.
    pub fn new(load: u32, keep: u32) -> Result<Margins, ViewerError> {
        let is_valid = load < keep && keep <= MAX_MARGIN;
        if is_valid { Ok(Margins { load, keep }) } else { Err(ViewerError::Margins { load, keep }) }
    }

    /// Chunks this near to a view are loaded.
    pub fn load(self) -> u32 {
        self.load
    }

    /// Chunks further than this from every view are evicted.
    pub fn keep(self) -> u32 {
        self.keep
    }
}

/// 32 cells to load and 96 to keep.
impl Default for Margins {
    fn default() -> Margins {
        Margins { load: 32, keep: 96 }
    }
}

/// A view that is small enough to be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View(CellRect);

impl View {
    pub(crate) fn new(cells: CellRect) -> Result<View, ViewerError> {
        let fits = cells.width().max(cells.height()) <= MAX_VIEW_SIDE;
        if fits { Ok(View(cells)) } else { Err(ViewerError::Side(cells)) }
    }

    /// The whole chunks of the world within `margin` cells. An empty view has none.
    pub(crate) fn widened(self, margin: u32) -> CellRect {
        let View(cells) = self;
        let moved =
            |x: i32, y: i32, by: i32| CellPos::new(x.saturating_add(by), y.saturating_add(by));
        let (columns, rows) = (cells.columns(), cells.rows());
        let wide = CellRect::between(
            moved(columns.start, rows.start, -(margin as i32)),
            moved(columns.end, rows.end, margin as i32),
        )
        .intersection(CellRect::WORLD);
        if cells.is_empty() || wide.is_empty() {
            return CellRect::default();
        }
        let last = CellPos::new(wide.columns().end - 1, wide.rows().end - 1);
        CellRect::of_chunk(wide.origin().chunk()).union(CellRect::of_chunk(last.chunk()))
    }

    /// Ranks a chunk near the view: first by its gap to the view, then by its distance from the
    /// view's middle.
    pub(crate) fn distance(self, chunk: ChunkPos) -> Distance {
        // Distances are in half cells, so that middles are whole numbers and the quadrants mirror
        // each other.
        let along = |view: std::ops::Range<i32>, first: i32| {
            let (start, end, side) =
                (i64::from(view.start), i64::from(view.end), CHUNK_SIDE as i64);
            let apart = (2 * i64::from(first) + side - start - end).abs();
            Distance { gap: (apart + 1 - side - (end - start)).max(0).pow(2), middle: apart.pow(2) }
        };
        let x = along(self.0.columns(), chunk.origin().x);
        let y = along(self.0.rows(), chunk.origin().y);
        Distance { gap: x.gap + y.gap, middle: x.middle + y.middle }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Distance {
    gap: i64,
    middle: i64,
}
