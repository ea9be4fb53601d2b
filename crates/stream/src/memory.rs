use crate::{Generation, Record, Storage, StorageError};
use std::collections::BTreeMap;
use tilewright_grid::ChunkPos;

/// A [`Storage`] that never fails and lasts as long as the value. It grows with the changed chunks.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage {
    head: Option<Vec<u8>>,
    saved: BTreeMap<ChunkPos, Vec<u8>>,
    staged: BTreeMap<ChunkPos, Option<Vec<u8>>>,
}

impl MemoryStorage {
    /// A storage with no save.
    pub fn new() -> MemoryStorage {
        MemoryStorage::default()
    }
}

impl Storage for MemoryStorage {
    fn read(
        &mut self,
        generation: Generation,
        chunk: ChunkPos,
    ) -> Result<Option<Vec<u8>>, StorageError> {
        let staged = self.staged.get(&chunk).filter(|_| generation == Generation::Staged);
        Ok(staged.map_or(self.saved.get(&chunk), Option::as_ref).cloned())
    }

    fn chunks(&mut self, generation: Generation) -> Result<Vec<ChunkPos>, StorageError> {
        Ok(match generation {
            Generation::Saved => self.saved.keys().copied().collect(),
            Generation::Staged => self.staged.keys().copied().collect(),
        })
    }

    fn head(&mut self) -> Result<Option<Vec<u8>>, StorageError> {
        Ok(self.head.clone())
    }

    fn stage(&mut self, records: &[Record]) -> Result<(), StorageError> {
        self.staged.extend(records.iter().map(|record| (record.chunk, record.bytes.clone())));
        Ok(())
    }

    fn promote(&mut self, head: &[u8]) -> Result<(), StorageError> {
        for (chunk, bytes) in std::mem::take(&mut self.staged) {
            match bytes {
                Some(bytes) => self.saved.insert(chunk, bytes),
                None => self.saved.remove(&chunk),
            };
        }
        self.head = Some(head.to_vec());
        Ok(())
    }

    fn discard(&mut self) -> Result<(), StorageError> {
        self.staged.clear();
        Ok(())
    }

    fn name(&self) -> String {
        "the save in memory".to_owned()
    }
}
