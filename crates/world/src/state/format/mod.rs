//! The bytes of chunk records, heads of saves and deltas. `docs/saves.md` describes them.

mod envelope;
mod head;
mod patch;
mod shape;
mod wire;

pub(super) use envelope::{Envelope, MAX_BODY};
pub(super) use head::{Head, MAX_DATA, World};
pub(super) use shape::Shape;
pub(super) use wire::{Reader, Writer};

use super::chunk::{Contents, Entry};
use tilewright_grid::ChunkPos;
use tilewright_store::{EditError, Map};

/// Why stored or received bytes were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// They do not start as they should.
    #[error("it is not {0}")]
    Foreign(&'static str),
    /// A later release wrote them, in this version.
    #[error("it has format version {0}, and this release reads up to {known}", known = envelope::VERSION)]
    Newer(u8),
    /// They were cut short or altered.
    #[error("it is damaged or cut short: its checksum is wrong")]
    Checksum,
    /// They break a rule of the format.
    #[error("it is damaged: expected {expected} at byte {offset} of its body")]
    #[non_exhaustive]
    Malformed {
        /// The offset after decompression, from 0.
        offset: usize,
        /// What the format wants there.
        expected: &'static str,
    },
    /// They hold what the map cannot.
    #[error(transparent)]
    Cells(#[from] EditError),
    /// A save has lost or gained chunks, or its head, since it was made.
    #[error("it is damaged: its chunks are not the ones that were saved")]
    Incomplete,
    /// A save is of another kind of map.
    #[error("it is of {found}, and this is {expected}")]
    #[non_exhaustive]
    OtherShape {
        /// The map that was saved, in words.
        found: String,
        /// This one.
        expected: String,
    },
    /// A delta is of another kind of map.
    #[error("it is for a map with another extent, other layers or another seed")]
    OtherMap,
    /// A delta starts from another state.
    #[error("it starts from the state {expected:016x}, and the map is in {found:016x}")]
    #[non_exhaustive]
    OtherState {
        /// The hash that the delta starts from.
        expected: u64,
        /// The map's hash.
        found: u64,
    },
    /// A delta does not lead to the state that it was made from, as when two sources disagree.
    #[error("it does not lead to its sender's state; do both have the same source of chunks?")]
    OtherResult,
}

impl Entry {
    pub(super) fn to_record(&self, map: &Map, chunk: ChunkPos) -> Vec<u8> {
        let mut body = Writer::default();
        body.chunk(chunk);
        body.word(self.pristine);
        body.patch(&Contents::empty(map), &self.contents);
        Envelope::CHUNK.seal(&body.0)
    }

    pub(super) fn from_record(
        bytes: &[u8],
        map: &Map,
        chunk: ChunkPos,
    ) -> Result<Entry, DecodeError> {
        let body = Envelope::CHUNK.open(bytes)?;
        let mut body = Reader::new(&body);
        body.checked(
            "the chunk's own position",
            |body| Ok((body.chunk()? == chunk).then_some(())),
        )?;
        let entry = Entry::read(&mut body, map, chunk)?;
        body.end()?;
        Ok(entry)
    }

    /// Reads a chunk that has changed. One that passed for pristine would be dropped on eviction.
    pub(super) fn read(
        body: &mut Reader<'_>,
        map: &Map,
        chunk: ChunkPos,
    ) -> Result<Entry, DecodeError> {
        body.checked("a chunk that differs from its pristine state", |body| {
            let (pristine, contents) =
                (body.word()?, body.patch(map, chunk, Contents::empty(map))?);
            Ok(Some(Entry { contents, pristine }).filter(|entry| entry.change(chunk) != 0))
        })
    }
}
