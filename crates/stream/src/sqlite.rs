use crate::{Generation, Record, Storage, StorageError};
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, TransactionBehavior};
use std::path::{Path, PathBuf};
use std::{fs, io, time::Duration};
use tilewright_grid::ChunkPos;

/// "TWLD".
const APPLICATION_ID: u32 = 0x5457_4C44;
const VERSION: u32 = 1;

const CHUNKS: &str =
    "CREATE TABLE chunks (x INTEGER NOT NULL, y INTEGER NOT NULL, record BLOB, PRIMARY KEY (x, y))";
const HEAD: &str =
    "CREATE TABLE head (id INTEGER PRIMARY KEY CHECK (id = 1), record BLOB NOT NULL)";
const PUT: &str = "INSERT OR REPLACE INTO chunks (x, y, record) VALUES (?1, ?2, ?3)";
/// The lock is held until the file is closed, and a small cache keeps memory flat.
const SETTINGS: &str = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cache_size = -128";

/// A [`Storage`] in an SQLite file, which it keeps locked.
///
/// The file is written by saves alone, each in one synced transaction. Records are staged in a
/// second file beside it, which is never synced because it need not outlive the process.
#[derive(Debug)]
pub struct SqliteStorage {
    path: PathBuf,
    // Dropped in this order, so that the staging file is closed and gone before the lock is.
    staged: Connection,
    _staging_file: Scratch,
    saved: Connection,
}

/// A file that is removed with this value.
#[derive(Debug)]
struct Scratch(PathBuf);

impl Drop for Scratch {
    fn drop(&mut self) {
        // The next opening removes one that is left.
        _ = fs::remove_file(&self.0);
    }
}

impl SqliteStorage {
    /// Opens the save at `path`, or starts an empty one there. Its folder must exist.
    pub fn open(path: impl AsRef<Path>) -> Result<SqliteStorage, StorageError> {
        let path = path.as_ref().to_owned();
        let saved = open_save(&path)?;
        let staging = path.with_added_extension("staging");
        match fs::remove_file(&staging) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                return Err(StorageError::failed(staging.display(), error));
            }
            _ => {}
        }
        let (staged, file) = (connect(&staging), Scratch(staging));
        let prepare =
            format!("{SETTINGS}; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; {CHUNKS}");
        let staged = staged.and_then(|staged| staged.execute_batch(&prepare).map(|()| staged));
        let staged = staged.map_err(|error| explain(&file.0, error))?;
        Ok(SqliteStorage { path, staged, _staging_file: file, saved })
    }

    fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> rusqlite::Result<T>,
    ) -> Result<T, StorageError> {
        work(self).map_err(|error| explain(&self.path, error))
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    // The dot keeps a name such as `file:x` or `:memory:` from meaning anything but a file.
    let flags = OpenFlags::default().difference(OpenFlags::SQLITE_OPEN_URI);
    let connection = Connection::open_with_flags(Path::new(".").join(path), flags)?;
    connection.busy_timeout(Duration::ZERO)?;
    Ok(connection)
}

/// Writes nothing to a file that it refuses.
fn open_save(path: &Path) -> Result<Connection, StorageError> {
    let explain = |error| explain(path, error);
    let saved = connect(path).map_err(explain)?;
    saved.execute_batch(&format!("BEGIN EXCLUSIVE; {SETTINGS}")).map_err(explain)?;
    let number = |query| {
        saved.query_row(query, [], |row| row.get::<_, i64>(0)).map(|n| n as u32).map_err(explain)
    };
    let tables = number("SELECT count(*) FROM sqlite_schema")?;
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION_ID, VERSION) => {}
        (APPLICATION_ID, found) if found > VERSION => {
            return Err(StorageError::Newer { file: path.to_owned(), found, known: VERSION });
        }
        (0, 0) if tables == 0 => {
            let marks = format!(
                "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}"
            );
            saved.execute_batch(&format!("{marks}; {CHUNKS}; {HEAD}")).map_err(explain)?;
        }
        _ => return Err(StorageError::NotASave(path.to_owned())),
    }
    // On macOS a plain sync leaves the data in the drive's cache.
    saved
        .execute_batch("COMMIT; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        .map_err(explain)?;
    Ok(saved)
}

fn explain(path: &Path, error: rusqlite::Error) -> StorageError {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => StorageError::InUse(path.to_owned()),
        Some(ErrorCode::NotADatabase) => StorageError::NotASave(path.to_owned()),
        _ => StorageError::failed(path.display(), error),
    }
}

/// The record of a chunk that has a row.
fn row<T: rusqlite::types::FromSql>(
    file: &Connection,
    chunk: ChunkPos,
) -> rusqlite::Result<Option<T>> {
    let mut query = file.prepare_cached("SELECT record FROM chunks WHERE x = ?1 AND y = ?2")?;
    query.query_row((chunk.x, chunk.y), |row| row.get(0)).optional()
}

impl Storage for SqliteStorage {
    fn read(
        &mut self,
        generation: Generation,
        chunk: ChunkPos,
    ) -> Result<Option<Vec<u8>>, StorageError> {
        let staged = match generation {
            Generation::Staged => row(&self.staged, chunk),
            Generation::Saved => Ok(None),
        };
        let found = staged.and_then(|staged| staged.map_or_else(|| row(&self.saved, chunk), Ok));
        found.map_err(|error| StorageError::failed(self.name(), format!("chunk {chunk}: {error}")))
    }

    fn chunks(&mut self, generation: Generation) -> Result<Vec<ChunkPos>, StorageError> {
        self.attempt(|this| {
            let file = if generation == Generation::Saved { &this.saved } else { &this.staged };
            let mut query = file.prepare("SELECT x, y FROM chunks")?;
            query.query_map([], |row| Ok(ChunkPos::new(row.get(0)?, row.get(1)?)))?.collect()
        })
    }

    fn head(&mut self) -> Result<Option<Vec<u8>>, StorageError> {
        self.attempt(|this| {
            this.saved.query_row("SELECT record FROM head", [], |row| row.get(0)).optional()
        })
    }

    fn stage(&mut self, records: &[Record]) -> Result<(), StorageError> {
        self.attempt(|this| {
            let staging = this.staged.transaction()?;
            for Record { chunk, bytes } in records {
                staging.prepare_cached(PUT)?.execute((chunk.x, chunk.y, bytes))?;
            }
            staging.commit()
        })
    }

    fn promote(&mut self, head: &[u8]) -> Result<(), StorageError> {
        self.attempt(|this| {
            let save = this.saved.transaction_with_behavior(TransactionBehavior::Exclusive)?;
            let mut query = this.staged.prepare("SELECT x, y, record FROM chunks")?;
            for row in query.query_map([], |row| <(i32, i32, Option<Vec<u8>>)>::try_from(row))? {
                match row? {
                    (x, y, None) => save
                        .prepare_cached("DELETE FROM chunks WHERE x = ?1 AND y = ?2")?
                        .execute((x, y))?,
                    record => save.prepare_cached(PUT)?.execute(record)?,
                };
            }
            save.execute("INSERT OR REPLACE INTO head (id, record) VALUES (1, ?1)", [head])?;
            save.commit()
        })?;
        // The save is made. Records that stay staged only repeat it.
        _ = self.discard();
        Ok(())
    }

    fn discard(&mut self) -> Result<(), StorageError> {
        self.attempt(|this| this.staged.execute_batch("DELETE FROM chunks"))
    }

    fn name(&self) -> String {
        self.path.display().to_string()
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
        let limit = |file: &Connection, pages: u32| {
            file.pragma_update(None, "max_page_count", pages).unwrap()
        };
        let first = |storage: &mut SqliteStorage, generation| {
            storage.read(generation, ChunkPos::new(0, 0)).unwrap().unwrap()[0]
        };
        storage.stage(&records(1, 1)).unwrap();
        storage.promote(b"one").unwrap();
        storage.stage(&records(1, 2)).unwrap();

        limit(&storage.staged, 20);
        assert!(storage.stage(&records(100, 3)).unwrap_err().to_string().contains("disk is full"));
        assert_eq!(first(&mut storage, Generation::Staged), 2);
        limit(&storage.staged, 1000);
        storage.stage(&records(100, 3)).unwrap();

        limit(&storage.saved, 20);
        assert!(storage.promote(b"two").unwrap_err().to_string().contains("disk is full"));
        assert_eq!(
            [Generation::Saved, Generation::Staged].map(|at| first(&mut storage, at)),
            [1, 3]
        );
        assert_eq!(storage.head().unwrap().unwrap(), b"one");
        limit(&storage.saved, 1000);
        storage.promote(b"two").unwrap();
        assert_eq!(storage.chunks(Generation::Saved).unwrap().len(), 100);
    }
}
