use crate::ChunkPos;
use rustc_hash::FxHashMap;
use std::sync::Arc;

const PAGE_SIDE: i32 = 8;
const PAGE_AREA: usize = (PAGE_SIDE * PAGE_SIDE) as usize;

type Page<V> = [Option<V>; PAGE_AREA];

/// A sparse table with a value for each chunk and O(1) look-ups.
///
/// Values live in shared pages of 8x8 chunks, so a clone costs one pointer for 64 chunks.
#[derive(Clone, Debug)]
pub struct ChunkMap<V> {
    /// Keyed by the page's top-left chunk. No page is empty.
    pages: FxHashMap<ChunkPos, Arc<Page<V>>>,
}

/// The key of the page that holds a chunk, and the chunk's slot in that page.
#[inline]
fn locate(chunk: ChunkPos) -> (ChunkPos, usize) {
    let (x, y) = (chunk.x.rem_euclid(PAGE_SIDE), chunk.y.rem_euclid(PAGE_SIDE));
    (chunk.offset(-x, -y), (y * PAGE_SIDE + x) as usize)
}

#[inline]
fn chunk_at(corner: ChunkPos, slot: usize) -> ChunkPos {
    corner.offset(slot as i32 % PAGE_SIDE, slot as i32 / PAGE_SIDE)
}

impl<V> Default for ChunkMap<V> {
    fn default() -> Self {
        Self { pages: FxHashMap::default() }
    }
}

impl<V: Clone> ChunkMap<V> {
    /// An empty table.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether no chunk has a value.
    pub fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    /// A chunk's value.
    #[inline]
    pub fn get(&self, chunk: ChunkPos) -> Option<&V> {
        let (page, slot) = locate(chunk);
        self.pages.get(&page)?[slot].as_ref()
    }

    /// A chunk's value, for writing.
    #[inline]
    pub fn get_mut(&mut self, chunk: ChunkPos) -> Option<&mut V> {
        let (page, slot) = locate(chunk);
        Arc::make_mut(self.pages.get_mut(&page)?)[slot].as_mut()
    }

    /// A chunk's value, for writing. If the chunk has none, the default is inserted first.
    #[inline]
    pub fn get_or_default(&mut self, chunk: ChunkPos) -> &mut V
    where
        V: Default,
    {
        self.slot(chunk).get_or_insert_default()
    }

    /// Sets a chunk's value.
    pub fn insert(&mut self, chunk: ChunkPos, value: V) {
        *self.slot(chunk) = Some(value);
    }

    /// Takes a chunk's value out.
    pub fn remove(&mut self, chunk: ChunkPos) -> Option<V> {
        self.get(chunk)?;
        let (key, slot) = locate(chunk);
        let page = Arc::make_mut(self.pages.get_mut(&key)?);
        let value = page[slot].take();
        if page.iter().all(Option::is_none) {
            self.pages.remove(&key);
        }
        value
    }

    /// Every chunk with its value, row by row. This allocates, to keep the order fixed.
    pub fn iter(&self) -> impl Iterator<Item = (ChunkPos, &V)> {
        let mut entries = Vec::new();
        for (corner, page) in &self.pages {
            let slots = page.iter().enumerate();
            entries.extend(
                slots.filter_map(|(slot, value)| Some((chunk_at(*corner, slot), value.as_ref()?))),
            );
        }
        entries.sort_unstable_by_key(|(chunk, _)| *chunk);
        entries.into_iter()
    }

    /// Like [`ChunkMap::iter`], but for writing. Every page that is shared with a clone is copied
    /// first.
    pub(crate) fn entries_mut(&mut self) -> Vec<(ChunkPos, &mut V)> {
        let mut entries = Vec::new();
        for (corner, page) in &mut self.pages {
            let slots = Arc::make_mut(page).iter_mut().enumerate();
            entries.extend(
                slots.filter_map(|(slot, value)| Some((chunk_at(*corner, slot), value.as_mut()?))),
            );
        }
        entries.sort_unstable_by_key(|(chunk, _)| *chunk);
        entries
    }

    /// The chunks that only one of two tables has, or whose values differ, row by row. Pages that
    /// the tables still share are skipped without being compared.
    pub fn differences(&self, other: &Self) -> Vec<ChunkPos>
    where
        V: PartialEq,
    {
        let mut chunks = Vec::new();
        let only_theirs = other.pages.keys().filter(|corner| !self.pages.contains_key(corner));
        for corner in self.pages.keys().chain(only_theirs) {
            let pages = [self, other].map(|table| table.pages.get(corner));
            if matches!(pages, [Some(ours), Some(theirs)] if Arc::ptr_eq(ours, theirs)) {
                continue;
            }
            let differs = |&slot: &usize| {
                let [ours, theirs] = pages.map(|page| page.and_then(|page| page[slot].as_ref()));
                ours != theirs
            };
            chunks.extend((0..PAGE_AREA).filter(differs).map(|slot| chunk_at(*corner, slot)));
        }
        chunks.sort_unstable();
        chunks
    }

    #[inline]
    fn slot(&mut self, chunk: ChunkPos) -> &mut Option<V> {
        let (page, slot) = locate(chunk);
        let page = self.pages.entry(page).or_insert_with(|| Arc::new([const { None }; PAGE_AREA]));
        &mut Arc::make_mut(page)[slot]
    }
}
