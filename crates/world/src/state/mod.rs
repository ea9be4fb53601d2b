//! Snapshots, deltas, saves and streaming.

mod archive;
mod chunk;
mod delta;
mod endless;
mod error;
mod format;
mod saved;
mod snapshot;
mod source;

pub(crate) use endless::Ledger;
pub use endless::{StreamOptions, Streamer};
pub use error::StateError;
pub use format::DecodeError;
pub use saved::SavedMap;
pub use snapshot::Snapshot;
pub use source::{ChunkSource, NewChunk, Prefab, PrefabError, Prefabs, SourceError, Workers};
