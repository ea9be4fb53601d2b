//! The bytes of chunk records, heads of saves and deltas. `docs/saves.md` describes them.

mod delta;
mod envelope;
mod head;
mod legend;
mod patch;
mod record;
mod trailer;
mod version1;
mod wire;

pub(super) use delta::{DeltaReader, DeltaWriter, Edit, Step};
pub(super) use envelope::Version;
pub(super) use head::{EndlessHead, Head, MAX_DATA};

use envelope::{Envelope, MAX_BODY};
use tilewright_store::EditError;
use wire::{Reader, Writer};

/// Why stored or received bytes were refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The bytes do not start with the signature of what was expected, which this names.
    #[error("it is not {0}")]
    Foreign(&'static str),
    /// A later release wrote the bytes, in this version of the format.
    #[error("it has format version {0}, and this release reads up to {known}", known = Version::LATEST as u8)]
    Newer(u8),
    /// The checksum is wrong, so the bytes were cut short or altered.
    #[error("it is damaged or cut short: its checksum is wrong")]
    Checksum,
    /// The bytes break a rule of the format.
    #[error("it is damaged: expected {expected} at byte {offset} of its body")]
    #[non_exhaustive]
    Malformed {
        /// The offset after decompression, from 0.
        offset: usize,
        /// What the format wants there.
        expected: &'static str,
    },
    /// The bytes describe cells that the map cannot hold.
    #[error(transparent)]
    Cells(#[from] EditError),
    /// A save has lost or gained chunks, or its head, since it was made.
    #[error("it is damaged: its chunks are not the ones that were saved")]
    Incomplete,
    /// The bytes have more kinds of data or liquid that the game has not defined than the map has
    /// room for.
    #[error("it has too many kinds of data or liquid that the game does not define")]
    TooMuchData,
    /// A save is of a bounded map, and an endless world was to resume it.
    #[error("it is of a map that is not endless, and this is an endless world")]
    NotEndless,
    /// A delta was made for a map with another extent, other layers, other tilesets, other objects
    /// or another seed.
    #[error("it is for a map with another extent, other layers, other tilesets or another seed")]
    OtherMap,
    /// A delta starts from a state other than the one that the map is in.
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
