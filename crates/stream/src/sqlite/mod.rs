//! Saves in SQLite files.

mod file;
mod folder;
mod staging;

pub use folder::SaveFolder;

use crate::{Generation, Record, Storage, StorageError};
use folder::Files;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};
use std::path::{Path, PathBuf};
use tilewright_grid::ChunkPos;

/// A [`Storage`] in an SQLite file, alone or in a [`SaveFolder`].
///
/// Only a save writes to the file, in one synced transaction. Until then, records are staged in a
/// second file beside it.
#[derive(Debug)]
pub struct SqliteStorage {
    folder: SaveFolder,
    name: PathBuf,
    /// The number that tells this storage's staged records from those of the folder's other saves.
    owner: i64,
    /// The state of the file as this storage last knew it. `None` until it first looks.
    known: Option<FileState>,
}

#[derive(Clone, Copy, Debug)]
struct FileState {
    exists: bool,
    save_count: u64,
}

impl SqliteStorage {
    /// Opens the save at `path`, or starts an empty one there, and keeps it locked. Its folder
    /// must exist. For many saves, use a [`SaveFolder`].
    pub fn open(path: impl AsRef<Path>) -> Result<SqliteStorage, StorageError> {
        let mut storage = SaveFolder::of_one_file(path.as_ref()).storage(path.as_ref());
        storage.create()?;
        storage.with_saved(|_, _| Ok(()))?;
        storage.with_staging(|_| Ok(()))?;
        Ok(storage)
    }

    fn path(&self, files: &Files) -> PathBuf {
        files.path_of(&self.name).unwrap_or_else(|| self.name.clone())
    }

    /// Whether the save file exists. This fails once another storage has saved to the same file.
    fn exists(&mut self) -> Result<bool, StorageError> {
        let files = self.folder.files();
        let save_count = files.save_counts.get(&self.name).copied().unwrap_or_default();
        match self.known {
            Some(known) if known.save_count == save_count => Ok(known.exists),
            Some(_) => Err(StorageError::InUse(self.path(&files))),
            None => {
                let exists = files.path_of(&self.name).map_or(Ok(false), |path| path.try_exists());
                let exists = exists
                    .map_err(|error| StorageError::failed(self.path(&files).display(), error))?;
                Ok(self.known.insert(FileState { exists, save_count }).exists)
            }
        }
    }

    fn create(&mut self) -> Result<(), StorageError> {
        if !self.exists()? {
            file::create(&self.folder.files().prepare_path(&self.name)?)?;
            self.known.iter_mut().for_each(|known| known.exists = true);
        }
        Ok(())
    }

    /// Runs `work` on the save and the staging file. If there is no save, it returns the default
    /// instead.
    fn with_saved<T: Default>(
        &mut self,
        work: impl FnOnce(&mut Connection, Option<&Connection>) -> rusqlite::Result<T>,
    ) -> Result<T, StorageError> {
        if !self.exists()? {
            return Ok(T::default());
        }
        let mut files = self.folder.files();
        let (saved, staging) = files.connect(&self.name)?;
        let outcome = work(saved, staging.map(|staging| &staging.connection));
        outcome.map_err(|error| file::explain(&self.path(&files), error))
    }

    /// Runs `work` on the staging file, which is created if need be.
    fn with_staging<T>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StorageError> {
        let mut files = self.folder.files();
        let outcome = work(&mut files.staging(&self.name)?.connection);
        outcome.map_err(|error| file::explain(&self.path(&files), error))
    }

    /// Runs `work` on the staging file if there is one, and otherwise returns the default.
    fn with_staging_if_any<T: Default>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StorageError> {
        let has_staging = self.folder.files().staging.is_some();
        if has_staging { self.with_staging(work) } else { Ok(T::default()) }
    }
}

fn positions(
    file: &Connection,
    query: &str,
    values: impl rusqlite::Params,
) -> rusqlite::Result<Vec<ChunkPos>> {
    file.prepare(query)?
        .query_map(values, |row| Ok(ChunkPos::new(row.get(0)?, row.get(1)?)))?
        .collect()
}

/// Copies a storage's staged records into its save.
fn copy_staged(staging: &Connection, owner: i64, save: &Connection) -> rusqlite::Result<()> {
    let mut query = staging.prepare_cached("SELECT x, y, record FROM chunks WHERE owner = ?1")?;
    for row in query.query_map([owner], |row| <(i32, i32, Option<Vec<u8>>)>::try_from(row))? {
        match row? {
            (x, y, None) => save
                .prepare_cached("DELETE FROM chunks WHERE x = ?1 AND y = ?2")?
                .execute((x, y))?,
            record => save
                .prepare_cached("INSERT OR REPLACE INTO chunks (x, y, record) VALUES (?1, ?2, ?3)")?
                .execute(record)?,
        };
    }
    Ok(())
}

impl Storage for SqliteStorage {
    fn read(
        &mut self,
        generation: Generation,
        chunk: ChunkPos,
    ) -> Result<Option<Vec<u8>>, StorageError> {
        let staged = |staging: &mut Connection| {
            let mut query = staging.prepare_cached(
                "SELECT record FROM chunks WHERE owner = ?1 AND x = ?2 AND y = ?3",
            )?;
            query.query_row((self.owner, chunk.x, chunk.y), |row| row.get(0)).optional()
        };
        if generation == Generation::Staged
            && let Some(bytes) = self.with_staging_if_any(staged)?
        {
            return Ok(bytes);
        }
        let saved = self.with_saved(|saved, _| {
            let mut query =
                saved.prepare_cached("SELECT record FROM chunks WHERE x = ?1 AND y = ?2")?;
            query.query_row((chunk.x, chunk.y), |row| row.get(0)).optional()
        });
        saved.map_err(|error| match error {
            StorageError::Failed { storage, cause } => {
                StorageError::failed(storage, format!("chunk {chunk}: {cause}"))
            }
            other => other,
        })
    }

    fn chunks(&mut self, generation: Generation) -> Result<Vec<ChunkPos>, StorageError> {
        match generation {
            Generation::Saved => {
                self.with_saved(|saved, _| positions(saved, "SELECT x, y FROM chunks", []))
            }
            Generation::Staged => self.with_staging_if_any(|staging| {
                positions(staging, "SELECT x, y FROM chunks WHERE owner = ?1", [self.owner])
            }),
        }
    }

    fn head(&mut self) -> Result<Option<Vec<u8>>, StorageError> {
        self.with_saved(|saved, _| {
            saved.query_row("SELECT record FROM head", [], |row| row.get(0)).optional()
        })
    }

    fn stage(&mut self, records: &[Record]) -> Result<(), StorageError> {
        self.with_staging(|staging| {
            let staging = staging.transaction()?;
            for Record { chunk, bytes } in records {
                let mut put = staging
                    .prepare_cached("INSERT OR REPLACE INTO chunks VALUES (?1, ?2, ?3, ?4)")?;
                put.execute((self.owner, chunk.x, chunk.y, bytes))?;
            }
            staging.commit()
        })
    }

    fn promote(&mut self, head: &[u8]) -> Result<(), StorageError> {
        self.create()?;
        let owner = self.owner;
        self.with_saved(|saved, staging| {
            let save = saved.transaction_with_behavior(TransactionBehavior::Exclusive)?;
            staging.map_or(Ok(()), |staging| copy_staged(staging, owner, &save))?;
            save.execute("INSERT OR REPLACE INTO head (id, record) VALUES (1, ?1)", [head])?;
            save.pragma_update(None, "user_version", file::VERSION)?;
            save.commit()
        })?;
        if let Some(known) = &mut self.known {
            known.save_count += 1;
            self.folder.files().save_counts.insert(self.name.clone(), known.save_count);
        }
        // The save has succeeded. If discarding fails, the records that stay staged only repeat
        // what was saved.
        _ = self.discard();
        Ok(())
    }

    fn discard(&mut self) -> Result<(), StorageError> {
        self.with_staging_if_any(|staging| {
            staging
                .prepare_cached("DELETE FROM chunks WHERE owner = ?1")?
                .execute([self.owner])
                .map(drop)
        })
    }

    fn name(&self) -> String {
        self.path(&self.folder.files()).display().to_string()
    }
}

impl Drop for SqliteStorage {
    fn drop(&mut self) {
        // If discarding fails, the staged records only take up room until the folder is closed.
        _ = self.discard();
        let mut files = self.folder.files();
        // A single save outside any folder stays locked until its staging file is gone.
        if files.is_folder() {
            files.close(&self.name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn records(count: i32, byte: u8) -> Vec<Record> {
        (0..count)
            .map(|x| Record { chunk: ChunkPos::new(x, 0), bytes: Some(vec![byte; 3000]) })
            .collect()
    }

    #[test]
    fn a_full_disk_changes_neither_generation_and_a_later_try_works() {
        let folder = tempfile::tempdir().unwrap();
        let mut storage = SqliteStorage::open(folder.path().join("a.world")).unwrap();
        let limit = |storage: &SqliteStorage, generation, pages: u32| {
            let mut files = storage.folder.files();
            let (saved, staging) = files.connect(&storage.name).unwrap();
            let file = if generation == Generation::Saved {
                &*saved
            } else {
                &staging.unwrap().connection
            };
            file.pragma_update(None, "max_page_count", pages).unwrap()
        };
        let first = |storage: &mut SqliteStorage, generation| {
            storage.read(generation, ChunkPos::new(0, 0)).unwrap().unwrap()[0]
        };
        storage.stage(&records(1, 1)).unwrap();
        storage.promote(b"one").unwrap();
        storage.stage(&records(1, 2)).unwrap();

        limit(&storage, Generation::Staged, 20);
        assert!(storage.stage(&records(100, 3)).unwrap_err().to_string().contains("disk is full"));
        assert_eq!(first(&mut storage, Generation::Staged), 2);
        limit(&storage, Generation::Staged, 1000);
        storage.stage(&records(100, 3)).unwrap();

        limit(&storage, Generation::Saved, 20);
        assert!(storage.promote(b"two").unwrap_err().to_string().contains("disk is full"));
        assert_eq!(
            [Generation::Saved, Generation::Staged].map(|at| first(&mut storage, at)),
            [1, 3]
        );
        assert_eq!(storage.head().unwrap().unwrap(), b"one");
        limit(&storage, Generation::Saved, 1000);
        storage.promote(b"two").unwrap();
        assert_eq!(storage.chunks(Generation::Saved).unwrap().len(), 100);
    }
}
