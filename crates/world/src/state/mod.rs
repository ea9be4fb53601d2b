//! Snapshots, deltas, saves and streaming.

mod archive;
mod delta;
mod draft;
mod endless;
mod error;
mod format;
mod objects;
mod record;
mod saved;
mod snapshot;
mod source;
mod undo_log;
mod update;

pub(crate) use archive::SharedStorage;
pub(crate) use endless::{ResumedWorld, StreamState};
pub use endless::{StreamOptions, Streamer};
pub use error::StateError;
pub use format::DecodeError;
pub use saved::SavedMap;
pub use snapshot::Snapshot;
pub use source::{ChunkSource, NewChunk, Prefab, Prefabs, SourceError, Workers};
pub use update::{SetAside, SetAsideReason};
