use crate::limits::MAX_KEPT_CHUNKS;
use crate::viewer::View;
use crate::{Margins, ViewerError, ViewerId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::hash_map::Entry;
use tilewright_grid::{CHUNK_AREA, CHUNK_SIDE, CellRect, ChunkPos};

/// Follows any number of viewers, and says which chunks should be loaded and evicted.
///
/// Its answers depend only on the present views and on what is loaded, and not on their history.
/// They are cached, and cost nothing while no chunk is missing and no view crosses into other
/// chunks.
#[derive(Clone, Debug, Default)]
pub struct Planner {
    margins: Margins,
    views: FxHashMap<ViewerId, View>,
    /// How many viewers keep each chunk.
    viewer_counts: FxHashMap<ChunkPos, u32>,
    /// The sum of those counts.
    kept: u64,
    loaded: FxHashSet<ChunkPos>,
    /// The cached result of [`Planner::missing`].
    missing: Option<Vec<ChunkPos>>,
    /// The cached result of [`Planner::surplus`].
    surplus: Option<Vec<ChunkPos>>,
}

impl Planner {
    /// A planner with no viewer, and nothing loaded.
    pub fn new(margins: Margins) -> Planner {
        Planner { margins, ..Planner::default() }
    }

    /// Adds a viewer or moves it, by any distance. A view is at most 8192 cells a side.
    pub fn set_viewer(&mut self, viewer: ViewerId, view: CellRect) -> Result<(), ViewerError> {
        let view = View::new(view)?;
        let others = self.kept - self.kept_by(self.views.get(&viewer).copied());
        if others + self.kept_by(Some(view)) > MAX_KEPT_CHUNKS {
            return Err(ViewerError::Total);
        }
        let before = self.views.insert(viewer, view);
        self.update_view(before, Some(view));
        Ok(())
    }

    /// Removes a viewer, and returns whether there was one.
    pub fn remove_viewer(&mut self, viewer: ViewerId) -> bool {
        let before = self.views.remove(&viewer);
        self.update_view(before, None);
        before.is_some()
    }

    /// Whether a chunk is marked as loaded.
    #[inline]
    pub fn is_loaded(&self, chunk: ChunkPos) -> bool {
        self.loaded.contains(&chunk)
    }

    /// Records that a chunk has been loaded.
    pub fn mark_loaded(&mut self, chunk: ChunkPos) {
        self.loaded.insert(chunk);
        (self.missing, self.surplus) = (None, None);
    }

    /// Records that a chunk has been evicted.
    pub fn mark_evicted(&mut self, chunk: ChunkPos) {
        self.loaded.remove(&chunk);
        (self.missing, self.surplus) = (None, None);
    }

    /// The chunks to load, nearest to a view first.
    pub fn missing(&mut self) -> &[ChunkPos] {
        let known = self.missing.take();
        let chunks =
            known.unwrap_or_else(|| self.unloaded_near(self.views.values(), self.margins.load()));
        self.missing.insert(chunks)
    }

    /// The missing chunks, and those up to one chunk further out, nearest first. Use it to prepare
    /// chunks ahead of time.
    pub fn upcoming(&self) -> Vec<ChunkPos> {
        self.unloaded_near(self.views.values(), self.margins.load() + CHUNK_SIDE as u32)
    }

    /// The chunks that a viewer of `area` would find missing, nearest first.
    pub fn missing_around(&self, area: CellRect) -> Result<Vec<ChunkPos>, ViewerError> {
        Ok(self.unloaded_near([&View::new(area)?], self.margins.load()))
    }

    /// The loaded chunks that no viewer keeps, row by row.
    pub fn surplus(&mut self) -> &[ChunkPos] {
        self.surplus.get_or_insert_with(|| {
            let unkept = self.loaded.iter().filter(|chunk| !self.viewer_counts.contains_key(chunk));
            let mut chunks: Vec<_> = unkept.copied().collect();
            chunks.sort_unstable();
            chunks
        })
    }

    fn unloaded_near<'a>(
        &self,
        views: impl IntoIterator<Item = &'a View>,
        margin: u32,
    ) -> Vec<ChunkPos> {
        let mut ranked = Vec::new();
        for view in views {
            let unloaded = view.widened(margin).chunks().filter(|&chunk| !self.is_loaded(chunk));
            ranked.extend(unloaded.map(|chunk| (view.distance(chunk), chunk)));
        }
        ranked.sort_unstable();
        let mut listed = FxHashSet::default();
        ranked.into_iter().map(|(_, chunk)| chunk).filter(|&chunk| listed.insert(chunk)).collect()
    }

    /// The number of chunks that a view keeps loaded.
    fn kept_by(&self, view: Option<View>) -> u64 {
        view.map_or(0, |view| view.widened(self.margins.keep()).area() / CHUNK_AREA as u64)
    }

    /// Updates the counts and the caches for a view that was added, moved or removed.
    fn update_view(&mut self, before: Option<View>, after: Option<View>) {
        self.kept = self.kept + self.kept_by(after) - self.kept_by(before);
        let areas = |margin| {
            [before, after]
                .map(|view| view.map_or_else(CellRect::default, |view| view.widened(margin)))
        };
        let [was_wanted, wanted] = areas(self.margins.load());
        // Any move can change the order of what is missing.
        self.missing.take_if(|missing| was_wanted != wanted || !missing.is_empty());

        let [was_kept, kept] = areas(self.margins.keep());
        if was_kept != kept {
            self.surplus = None;
            kept.chunks().for_each(|chunk| *self.viewer_counts.entry(chunk).or_default() += 1);
            for chunk in was_kept.chunks() {
                match self.viewer_counts.entry(chunk).and_modify(|count| *count -= 1) {
                    Entry::Occupied(count) if *count.get() == 0 => _ = count.remove(),
                    _ => {}
                }
            }
        }
    }
}
