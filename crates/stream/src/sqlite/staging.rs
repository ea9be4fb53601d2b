//! The file that holds the staged records between saves. It is never synced, since it need not
//! outlive the process.

use super::file::{SETTINGS, connect, explain, remove_if_there};
use crate::StorageError;
use rusqlite::Connection;
use std::path::PathBuf;

/// The staged records of any number of storages. The column `owner` holds the number of each
/// record's storage.
#[derive(Debug)]
pub(super) struct Staging {
    // The fields are dropped in this order, so that the file is closed before it is removed.
    pub(super) connection: Connection,
    _file: TemporaryFile,
}

/// A file that is removed with this value.
#[derive(Debug)]
struct TemporaryFile(PathBuf);

impl Drop for TemporaryFile {
    fn drop(&mut self) {
        // If this fails, the next run of the game removes the file.
        _ = remove_if_there(&self.0);
    }
}

impl Staging {
    pub(super) fn create(path: PathBuf) -> Result<Staging, StorageError> {
        remove_if_there(&path).map_err(|error| StorageError::failed(path.display(), error))?;
        let (connection, file) = (connect(&path), TemporaryFile(path));
        let prepare = format!(
            "{SETTINGS}; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; \
             CREATE TABLE chunks (owner INTEGER, x INTEGER, y INTEGER, record BLOB, PRIMARY KEY (owner, x, y))"
        );
        let connection = connection
            .and_then(|connection| connection.execute_batch(&prepare).map(|()| connection));
        Ok(Staging {
            connection: connection.map_err(|error| explain(&file.0, error))?,
            _file: file,
        })
    }
}
