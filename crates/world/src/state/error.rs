use super::format::MAX_DATA;
use super::{DecodeError, SourceError};
use tilewright_grid::ChunkPos;
use tilewright_store::{BuildError, OtherMap};
use tilewright_stream::{StorageError, ViewerError};

/// Why a map could not be streamed, saved, loaded, restored or given a delta.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StateError {
    /// Something that the game has defined does not fit the newer version of its map.
    #[error(transparent)]
    Definition(#[from] crate::MapError),
    /// The storage could not be opened or read.
    #[error(transparent)]
    Read(#[from] StorageError),
    /// The storage could not be written. Every edit is still in memory, so try again later.
    #[error("{0}; the changes stay in memory")]
    Write(#[source] StorageError),
    /// A stored chunk cannot be read. It stays as it is, and is not generated again.
    #[error("{storage}: chunk {chunk}: {cause}")]
    #[non_exhaustive]
    Chunk {
        /// The storage's name.
        storage: String,
        /// The chunk.
        chunk: ChunkPos,
        /// What is wrong with its record.
        #[source]
        cause: DecodeError,
    },
    /// The save as a whole cannot be read.
    #[error("{storage}: this save cannot be loaded: {cause}")]
    #[non_exhaustive]
    Save {
        /// The storage's name.
        storage: String,
        /// What is wrong with the save.
        #[source]
        cause: DecodeError,
    },
    /// The storage with this name holds an endless world, which needs a [`Streamer`](super::Streamer).
    #[error("{0}: this is the save of an endless world, and the map is not endless")]
    EndlessSave(String),
    /// The map has no room for the kinds of liquid that a snapshot of another map has.
    #[error(transparent)]
    Liquids(#[from] tilewright_liquid::LiquidError),
    /// The game's data for a save has this many bytes, which is more than 16 MiB.
    #[error("the game's data may have {MAX_DATA} bytes at most, found {0}")]
    DataTooLarge(usize),
    /// The source failed to make a chunk, or made one that the map cannot hold.
    #[error("cannot generate chunk {chunk}, whose first cell is {}: {cause}", chunk.origin())]
    #[non_exhaustive]
    Generate {
        /// The chunk.
        chunk: ChunkPos,
        /// What went wrong.
        #[source]
        cause: SourceError,
    },
    /// A delta is damaged, or is for another map or another state.
    #[error("the delta cannot be applied: {0}")]
    Delta(#[from] DecodeError),
    /// Two states differ by more than one delta can hold.
    #[error("the delta would pass the limit of 256 MiB before compression")]
    DeltaTooLarge,
    /// Applying a delta would take more memory than this limit, in bytes.
    #[error("the delta would take more than the {} MiB of memory that there is for it", .0 >> 20)]
    DeltaMemory(usize),
    /// A snapshot or a save belongs to a map that is not like this one, such as one with other
    /// layers.
    #[error("the snapshot cannot be used: {0}")]
    OtherMap(#[from] OtherMap),
    /// The snapshot or the map belongs to an endless world, and the other does not belong to the
    /// same one.
    #[error("the snapshot is of another world; send a delta instead")]
    ForeignSnapshot,
    /// A streamer was given a map other than its own, or an outdated clone of its own.
    /// [`World::switch_to`](crate::World::switch_to) also gives this if only one of the world and
    /// the opened storage is endless.
    #[error("this is not the map that the streamer was opened with, as the streamer left it")]
    ForeignMap,
    /// The call needs a map that is not endless. An endless map holds only part of its world, so
    /// its [`Streamer`](super::Streamer) must do such work.
    #[error("the map is streamed, so this is for its streamer to do")]
    Streamed,
    /// A viewer's view, or an area to wait for, is too large to load.
    #[error(transparent)]
    Area(#[from] ViewerError),
    /// The map's cells are so large that an endless map of them cannot be built.
    #[error(transparent)]
    Build(#[from] BuildError),
}
