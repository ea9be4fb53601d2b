//! A save that is never written. Reloading a map makes one, and opens it with the new map, so that
//! the player's changes are merged exactly as they are after an update.

use super::SharedStorage;
use tilewright_grid::ChunkPos;
use tilewright_stream::{Generation, Record, Storage, StorageError};

/// Shows what is staged in a real storage as if it had been saved. The real save stays as it is.
pub(super) struct Draft {
    real: SharedStorage,
    head: Option<Vec<u8>>,
}

impl Draft {
    pub(super) fn over(real: SharedStorage) -> SharedStorage {
        SharedStorage::new(Draft { real, head: None })
    }
}

impl Storage for Draft {
    fn read(&mut self, _: Generation, chunk: ChunkPos) -> Result<Option<Vec<u8>>, StorageError> {
        self.real.lock().read(Generation::Staged, chunk)
    }

    fn chunks(&mut self, generation: Generation) -> Result<Vec<ChunkPos>, StorageError> {
        if generation == Generation::Staged {
            return Ok(Vec::new());
        }
        let mut real = self.real.lock();
        let mut chunks = std::collections::BTreeSet::from_iter(real.chunks(Generation::Saved)?);
        for chunk in real.chunks(Generation::Staged)? {
            match real.read(Generation::Staged, chunk)? {
                Some(_) => chunks.insert(chunk),
                None => chunks.remove(&chunk),
            };
        }
        Ok(chunks.into_iter().collect())
    }

    fn head(&mut self) -> Result<Option<Vec<u8>>, StorageError> {
        Ok(self.head.clone())
    }

    fn stage(&mut self, records: &[Record]) -> Result<(), StorageError> {
        self.real.lock().stage(records)
    }

    fn promote(&mut self, head: &[u8]) -> Result<(), StorageError> {
        self.head = Some(head.to_vec());
        Ok(())
    }

    fn discard(&mut self) -> Result<(), StorageError> {
        Ok(())
    }

    fn name(&self) -> String {
        self.real.lock().name()
    }
}
