//! The change feed: a log of which cells changed, with a cursor for each reader.

use crate::{LayerId, Map, PlaneId};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use tilewright_grid::{ChunkPos, Mask};

/// The most changes that wait for a slow reader, which is about 2.5 MB.
const MAX_CHANGES: usize = 1 << 14;
/// The log and its index keep room for this many changes, so that a usual tick allocates nothing.
const SPARE_CHANGES: usize = 64;

/// What happened to some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChangeKind {
    /// The cells' contents on this plane were replaced. A chunk that is loaded or evicted gives one
    /// such change for each plane on which it holds anything.
    Cells(PlaneId),
    /// The cells' chunk was loaded or evicted; [`Map::is_loaded`] says which.
    Streamed,
    /// An edit of the cells on this layer was queued or cancelled, so the pending view changed.
    Queued(LayerId),
    /// Terrain was painted in the cells, on this layer of a streamed map.
    Painted(LayerId),
    /// A colliding object moved into the cells, or out of them.
    Objects,
}

/// One entry of the change feed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// What happened.
    pub kind: ChangeKind,
    /// The chunk in which it happened.
    pub chunk: ChunkPos,
    /// The cells, of which there is at least one.
    pub cells: Mask,
}

/// Why a reader gets no list of changes, and must read again all that it needs of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reread {
    /// The cursor is new, or last read another map. A clone of a map is another map.
    NewMap,
    /// What tiles, layers or terrains mean has changed.
    Redefined,
    /// So much has changed since the cursor last read that the oldest changes were dropped.
    FellBehind,
}

/// One reader's position in a map's change feed; see [`Map::changes`].
///
/// The default cursor has read no map yet. A clone is another reader at the same position.
#[derive(Debug, Default)]
pub struct Cursor(Option<Reader>);

#[derive(Debug)]
struct Reader {
    readers: Arc<Readers>,
    /// The number of the next change to read.
    position: Arc<AtomicU64>,
}

/// The readers of one map. The address of this value identifies the map.
#[derive(Debug, Default)]
struct Readers {
    positions: Mutex<Vec<Weak<AtomicU64>>>,
    /// The position of the reader that is furthest ahead. No reader has seen the changes from there
    /// on.
    furthest: AtomicU64,
}

impl Readers {
    fn live_positions(&self) -> MutexGuard<'_, Vec<Weak<AtomicU64>>> {
        let mut positions = self.positions.lock().unwrap_or_else(PoisonError::into_inner);
        positions.retain(|position| position.strong_count() > 0);
        positions
    }

    fn add_reader(self: &Arc<Self>, position: u64) -> Reader {
        let position = Arc::new(AtomicU64::new(position));
        self.live_positions().push(Arc::downgrade(&position));
        Reader { readers: self.clone(), position }
    }

    fn slowest(&self) -> Option<u64> {
        self.live_positions()
            .iter()
            .filter_map(Weak::upgrade)
            .map(|position| position.load(Relaxed))
            .min()
    }
}

impl Clone for Cursor {
    fn clone(&self) -> Cursor {
        Cursor(
            self.0.as_ref().map(|reader| reader.readers.add_reader(reader.position.load(Relaxed))),
        )
    }
}

/// The log of a map's changes, which are numbered from 0 in the order that they happen.
#[derive(Debug, Default)]
pub(crate) struct Feed {
    /// Nothing is logged until there has been a reader.
    readers: OnceLock<Arc<Readers>>,
    log: VecDeque<Change>,
    /// The number of the log's first change.
    first: u64,
    /// A reader whose position is before this number has missed a change of definitions.
    defined_at: u64,
    /// The numbers of the changes from `unread_from` on, by kind and chunk. No reader has seen
    /// these, so a later change of the same kind and chunk is merged into one.
    unread: FxHashMap<(ChangeKind, ChunkPos), u64>,
    unread_from: u64,
}

/// A clone of a map has its own history, and no readers yet.
impl Clone for Feed {
    fn clone(&self) -> Feed {
        Feed::default()
    }
}

impl Feed {
    #[inline]
    pub(crate) fn has_had_reader(&self) -> bool {
        self.readers.get().is_some()
    }

    /// Logs a change, unless it has no cells. `cells` is called only if the map has had a reader.
    #[inline]
    pub(crate) fn record(
        &mut self,
        kind: ChangeKind,
        chunk: ChunkPos,
        cells: impl FnOnce() -> Mask,
    ) {
        if self.has_had_reader() {
            self.append(Change { kind, chunk, cells: cells() });
        }
    }

    /// Logs the changed cells of a layer. `cells` has a mask for each plane of
    /// [`PlaneId::of_layer`].
    pub(crate) fn record_layer(&mut self, layer: LayerId, chunk: ChunkPos, cells: [Mask; 4]) {
        for (plane, cells) in PlaneId::of_layer(layer).into_iter().zip(cells) {
            self.record(ChangeKind::Cells(plane), chunk, || cells);
        }
    }

    /// Tells every reader to read the map again.
    pub(crate) fn redefine(&mut self) {
        // One number is skipped, so that even a reader who had seen everything is behind.
        self.first = self.end() + 1;
        self.defined_at = self.first;
        self.log.clear();
    }

    fn end(&self) -> u64 {
        self.first + self.log.len() as u64
    }

    fn append(&mut self, change: Change) {
        let Some(readers) = self.readers.get().filter(|_| !change.cells.is_empty()) else { return };
        if self.unread_from < readers.furthest.load(Relaxed).max(self.first) {
            self.unread_from = self.end();
            self.unread.clear();
            self.unread.shrink_to(SPARE_CHANGES);
        }
        let end = self.end();
        let number = *self.unread.entry((change.kind, change.chunk)).or_insert(end);
        if let Some(earlier) = self.log.get_mut((number - self.first) as usize) {
            earlier.cells = earlier.cells | change.cells;
            return;
        }
        if self.log.len() >= self.log.capacity().min(MAX_CHANGES) {
            self.make_room(readers.slowest().unwrap_or(end));
        }
        self.log.push_back(change);
    }

    /// Drops the changes that every reader has seen, and the older half if the log is still full.
    fn make_room(&mut self, slowest: u64) {
        let seen = slowest.saturating_sub(self.first) as usize;
        let dropped = if self.log.len() - seen >= MAX_CHANGES { MAX_CHANGES / 2 } else { seen };
        self.log.drain(..dropped);
        self.first += dropped as u64;
        self.log.shrink_to(SPARE_CHANGES.max(4 * self.log.len()));
    }

    fn reader_of<'c>(&self, cursor: &'c Cursor) -> Option<&'c Reader> {
        let readers = self.readers.get()?;
        cursor.0.as_ref().filter(|reader| Arc::ptr_eq(&reader.readers, readers))
    }
}

impl Map {
    /// A cursor at the present, for which [`Map::changes`] will give every later change.
    pub fn cursor(&self) -> Cursor {
        let readers = self.feed.readers.get_or_init(Arc::default);
        readers.furthest.store(self.feed.end(), Relaxed);
        Cursor(Some(readers.add_reader(self.feed.end())))
    }

    /// The changes since `cursor` last read this map, over any number of commits. The cursor moves
    /// on to the present, even if the result is a [`Reread`].
    ///
    /// Every cell that differs from before is listed. A cell that changed and changed back may be
    /// listed too. A cell may come more than once, and the order has no meaning.
    ///
    /// ```
    /// # use tilewright_grid::{CellPos, PixelSize, Tile};
    /// # use tilewright_store::{Atlas, ChangeKind, Extent, Layer, Map, PlaneId};
    /// # let atlas = Atlas::new("tiles.png", 4, 4, PixelSize::new(8, 8))?;
    /// # let mut map = Map::builder(Extent::Unbounded).tileset(atlas).layer(Layer::new("rock")).build()?;
    /// let (rock, mut cursor) = (map.layer_id("rock")?, map.cursor());
    /// map.set_now(rock, CellPos::new(1, 2), Tile::from(7))?;
    /// map.set_now(rock, CellPos::new(90, 2), Tile::from(7))?;
    ///
    /// let changes = map.changes(&mut cursor).expect("this reader is not far behind");
    /// let tiles = changes.filter(|change| change.kind == ChangeKind::Cells(PlaneId::Tiles(rock)));
    /// assert_eq!(tiles.map(|change| change.cells.count()).sum::<u32>(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn changes<'m>(
        &'m self,
        cursor: &mut Cursor,
    ) -> Result<impl ExactSizeIterator<Item = &'m Change> + Clone + use<'m>, Reread> {
        let feed = &self.feed;
        let Some(reader) = feed.reader_of(cursor) else {
            *cursor = self.cursor();
            return Err(Reread::NewMap);
        };
        let position = reader.position.load(Relaxed);
        reader.position.store(feed.end(), Relaxed);
        reader.readers.furthest.store(feed.end(), Relaxed);
        match position.checked_sub(feed.first) {
            Some(seen) => Ok(feed.log.range(seen as usize..)),
            None if position < feed.defined_at => Err(Reread::Redefined),
            None => Err(Reread::FellBehind),
        }
    }

    /// Whether [`Map::changes`] would give this cursor any change, or a [`Reread`].
    #[inline]
    pub fn has_changes(&self, cursor: &Cursor) -> bool {
        let reader = self.feed.reader_of(cursor);
        reader.is_none_or(|reader| reader.position.load(Relaxed) != self.feed.end())
    }

    /// Whether the feed has ever had a reader. Until then it keeps nothing.
    #[inline]
    pub fn is_watched(&self) -> bool {
        self.feed.has_had_reader()
    }

    /// Adds a change to the feed, for code that keeps planes of its own beside the map's layers.
    /// `cells` is called only if the map [is watched](Map::is_watched).
    #[inline]
    pub fn report(&mut self, kind: ChangeKind, chunk: ChunkPos, cells: impl FnOnce() -> Mask) {
        self.feed.record(kind, chunk, cells);
    }

    /// Tells the feed's readers that a definition which is kept beside the map has changed.
    pub fn report_redefined(&mut self) {
        self.feed.redefine();
    }
}
