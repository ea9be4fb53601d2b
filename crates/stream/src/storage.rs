use std::error::Error;
use std::path::PathBuf;
use tilewright_grid::ChunkPos;

/// One of the two states that a [`Storage`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    /// The last save.
    Saved,
    /// What was staged since, laid over the last save.
    Staged,
}

/// What is stored of one chunk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The chunk.
    pub chunk: ChunkPos,
    /// Its bytes, or `None` to store nothing for it.
    pub bytes: Option<Vec<u8>>,
}

/// Where a world's changed chunks are kept. A call that fails has changed nothing.
///
/// Records are *staged* during play, and a save *promotes* them. A storage that is opened again
/// holds only the last save.
pub trait Storage: Send {
    /// A chunk's bytes in a generation.
    fn read(
        &mut self,
        generation: Generation,
        chunk: ChunkPos,
    ) -> Result<Option<Vec<u8>>, StorageError>;

    /// For [`Generation::Saved`], the chunks that the last save has bytes for. For
    /// [`Generation::Staged`], the chunks that were staged since, with bytes or without. They may
    /// come in any order.
    fn chunks(&mut self, generation: Generation) -> Result<Vec<ChunkPos>, StorageError>;

    /// The head that was passed to the last [`Storage::promote`], if there was one.
    fn head(&mut self) -> Result<Option<Vec<u8>>, StorageError>;

    /// Stages all of the records.
    fn stage(&mut self, records: &[Record]) -> Result<(), StorageError>;

    /// Makes the staged generation the saved one, together with a head that describes it.
    fn promote(&mut self, head: &[u8]) -> Result<(), StorageError>;

    /// Forgets what was staged.
    fn discard(&mut self) -> Result<(), StorageError>;

    /// What messages call this storage, such as its file's path.
    fn name(&self) -> String;
}

impl<S: Storage + ?Sized> Storage for Box<S> {
    fn read(
        &mut self,
        generation: Generation,
        chunk: ChunkPos,
    ) -> Result<Option<Vec<u8>>, StorageError> {
        S::read(self, generation, chunk)
    }

    fn chunks(&mut self, generation: Generation) -> Result<Vec<ChunkPos>, StorageError> {
        S::chunks(self, generation)
    }

    fn head(&mut self) -> Result<Option<Vec<u8>>, StorageError> {
        S::head(self)
    }

    fn stage(&mut self, records: &[Record]) -> Result<(), StorageError> {
        S::stage(self, records)
    }

    fn promote(&mut self, head: &[u8]) -> Result<(), StorageError> {
        S::promote(self, head)
    }

    fn discard(&mut self) -> Result<(), StorageError> {
        S::discard(self)
    }

    fn name(&self) -> String {
        S::name(self)
    }
}

/// Why a [`Storage`] could not be opened, read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StorageError {
    /// Another program, or another map of this one, has the file open.
    #[error("{}: this save is in use; close the game that has it open", .0.display())]
    InUse(PathBuf),
    /// The file is not a Tilewright save.
    #[error("{}: this is not a Tilewright save", .0.display())]
    NotASave(PathBuf),
    /// The file is there, but has nothing in it, as after a copy that failed.
    #[error("{}: this save has been emptied; put back a copy of it, or delete it to start anew", .0.display())]
    Emptied(PathBuf),
    /// A later release wrote the file.
    #[error("{}: this save has format version {found}, and this release reads up to {known}", file.display())]
    #[non_exhaustive]
    Newer {
        /// The file.
        file: PathBuf,
        /// Its version.
        found: u32,
        /// The latest version that can be read.
        known: u32,
    },
    /// Anything else, such as a full disk.
    #[error("{storage}: {cause}")]
    #[non_exhaustive]
    Failed {
        /// The storage's name.
        storage: String,
        /// What went wrong.
        #[source]
        cause: Box<dyn Error + Send + Sync>,
    },
}

impl StorageError {
    /// A failure of the storage with this name.
    pub fn failed(storage: impl ToString, cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        StorageError::Failed { storage: storage.to_string(), cause: cause.into() }
    }
}
