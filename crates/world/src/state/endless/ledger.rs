//! What a streamed map knows about the rest of its world.

use crate::LiveMap;
use crate::state::chunk::{Contents, Entry};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use tilewright_grid::{ChunkMap, ChunkPos, Mask, Plane, StateHasher};
use tilewright_store::Map;
use tilewright_stream::Record;

/// It travels with the map, so a snapshot has it too.
#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    pub(in crate::state) seed: u64,
    /// Added to the digests of the loaded chunks, it gives the sum of every chunk's change. So a
    /// chunk that comes or goes leaves the hash as it is.
    pub(in crate::state) balance: u64,
    pub(in crate::state) residents: ChunkMap<Resident>,
    /// The cells when the terrain was last known to join across the frontier, if there is terrain.
    pub(super) joined: Option<Arc<Map>>,
    pub(super) token: Token,
}

/// A loaded chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::state) struct Resident {
    pub(in crate::state) pristine: u64,
    /// The mark of its record, if it has one.
    stored: Option<u64>,
}

/// Is the same in a map and its streamer while they agree on what is loaded and stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token(u64);

impl Token {
    pub(super) fn new() -> Token {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        Token(ISSUED.fetch_add(1, Ordering::Relaxed))
    }
}

impl Ledger {
    pub(super) fn new(seed: u64, token: Token) -> Ledger {
        Ledger { seed, balance: 0, residents: ChunkMap::new(), joined: None, token }
    }

    /// Counts a loaded chunk's change from other pristine contents: those of an older or newer source.
    pub(in crate::state) fn rebase(&mut self, chunk: ChunkPos, pristine: u64) {
        if let Some(&resident) = self.residents.get(chunk) {
            self.balance = self.balance.wrapping_add(resident.pristine).wrapping_sub(pristine);
            self.residents.insert(chunk, Resident { pristine, ..resident });
        }
    }

    /// The loaded chunks, row by row.
    pub(in crate::state) fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.residents.iter().map(|(chunk, _)| chunk)
    }
}

/// A chunk on its way into the map.
pub(super) enum Arrival {
    Stored(Entry),
    Generated(Contents),
}

/// Tells apart the records of a chunk. A pristine one needs none.
fn mark(entry: &Entry, chunk: ChunkPos) -> Option<u64> {
    let change = Some(entry.change(chunk)).filter(|&change| change != 0)?;
    Some(StateHasher::of(&(change, entry.contents.active)))
}

impl LiveMap {
    pub(super) fn ledger(&mut self) -> &mut Ledger {
        self.ledger.as_mut().expect("a streamer has checked its map")
    }

    /// Loads a chunk at the next commit.
    pub(super) fn admit(&mut self, chunk: ChunkPos, arrival: Arrival) {
        let (stored, Entry { contents, pristine }) = match arrival {
            Arrival::Stored(entry) => (Some(mark(&entry, chunk).unwrap_or_default()), entry),
            Arrival::Generated(contents) => {
                (None, Entry { pristine: contents.digest(chunk), contents })
            }
        };
        let ledger = self.ledger();
        ledger.balance = ledger.balance.wrapping_sub(contents.digest(chunk));
        ledger.residents.insert(chunk, Resident { pristine, stored });
        self.put(chunk, contents);
        self.liquid.wake_border(chunk);
    }

    /// Evicts a loaded chunk at the next commit.
    pub(super) fn dismiss(&mut self, chunk: ChunkPos) {
        let (digest, ledger) = (self.contents(chunk).digest(chunk), self.ledger());
        ledger.balance = ledger.balance.wrapping_add(digest);
        ledger.residents.remove(chunk);
        self.map.evict_chunk(chunk).expect("a loaded chunk is part of a streamed map");
        self.liquid.replace_chunk(chunk, Plane::default(), &Mask::EMPTY);
        self.revealed.set_plane(chunk, Plane::default());
    }

    /// Whether a loaded chunk may go without a write.
    pub(super) fn is_stored(&self, chunk: ChunkPos) -> bool {
        self.outdated(chunk).is_none()
    }

    /// What must be staged before a loaded chunk may go, and what the chunk will be after that.
    pub(super) fn unstored(&self, chunk: ChunkPos) -> Option<(Record, Resident)> {
        let (entry, resident) = self.outdated(chunk)?;
        Some((
            Record { chunk, bytes: resident.stored.map(|_| entry.to_record(self, chunk)) },
            resident,
        ))
    }

    fn outdated(&self, chunk: ChunkPos) -> Option<(Entry, Resident)> {
        let Resident { pristine, stored } = *self.ledger.as_ref()?.residents.get(chunk)?;
        let entry = Entry { contents: self.contents(chunk), pristine };
        let now = mark(&entry, chunk);
        (now != stored).then_some((entry, Resident { pristine, stored: now }))
    }
}
