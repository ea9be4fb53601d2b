//! Creates, copies and opens a save file.

use crate::StorageError;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use std::path::Path;
use std::{fs, io, time::Duration};

/// The number that marks an SQLite file as a Tilewright save. It spells "TWLD".
const APPLICATION_ID: u32 = 0x5457_4C44;
/// The version that a save is written in. Version 1 has the same tables, with records that older
/// releases can read.
pub(super) const VERSION: u32 = 2;

const TABLES: &str = "\
    CREATE TABLE chunks (x INTEGER NOT NULL, y INTEGER NOT NULL, record BLOB, PRIMARY KEY (x, y));
    CREATE TABLE head (id INTEGER PRIMARY KEY CHECK (id = 1), record BLOB NOT NULL)";
/// The lock is held until the file is closed, and a small cache keeps memory flat.
pub(super) const SETTINGS: &str = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cache_size = -128";
/// Each spill of the cache syncs the journal, so a save spills only every 64 MiB. On macOS a plain
/// sync leaves the data in the drive's cache.
const SAVING: &str = "PRAGMA cache_spill = 16383; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON";

pub(super) fn connect(path: &Path) -> rusqlite::Result<Connection> {
    // The dot keeps a name such as `file:x` or `:memory:` from meaning anything but a file.
    let flags = OpenFlags::default().difference(OpenFlags::SQLITE_OPEN_URI);
    let connection = Connection::open_with_flags(Path::new(".").join(path), flags)?;
    connection.busy_timeout(Duration::ZERO)?;
    Ok(connection)
}

/// Opens and locks an existing save. It writes nothing to a file that it refuses.
pub(super) fn open(path: &Path) -> Result<Connection, StorageError> {
    // SQLite takes a file of one byte for an empty database too.
    if fs::metadata(path).map_err(|error| StorageError::failed(path.display(), error))?.len() <= 1 {
        return Err(StorageError::Emptied(path.to_owned()));
    }
    let explain = |error| explain(path, error);
    let saved = connect(path).map_err(explain)?;
    saved.execute_batch(&format!("BEGIN EXCLUSIVE; {SETTINGS}")).map_err(explain)?;
    let number = |query| {
        saved.query_row(query, [], |row| row.get::<_, i64>(0)).map(|n| n as u32).map_err(explain)
    };
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION_ID, 1..=VERSION) => {}
        (APPLICATION_ID, found @ 1..) => {
            return Err(StorageError::Newer { file: path.to_owned(), found, known: VERSION });
        }
        _ => return Err(StorageError::NotASave(path.to_owned())),
    }
    saved.execute_batch(&format!("COMMIT; {SAVING}")).map_err(explain)?;
    Ok(saved)
}

/// Creates a save file whose tables are empty.
pub(super) fn create(path: &Path) -> Result<(), StorageError> {
    create_with(path, |draft| {
        let marks =
            format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}");
        let script =
            format!("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {marks}; {TABLES}");
        connect(draft).and_then(|draft| draft.execute_batch(&script)).map_err(io::Error::other)
    })
}

/// Makes a file that is a copy of a save.
pub(super) fn copy(from: &Path, to: &Path) -> Result<(), StorageError> {
    // Opening the file rolls back a save that was cut short.
    drop(open(from)?);
    create_with(to, |draft| {
        io::copy(&mut fs::File::open(from)?, &mut fs::File::create(draft)?).map(drop)
    })
}

/// Creates a file, which `fill` writes under a temporary name. It gets its real name only when it
/// is complete, so an empty save file is never one that we made.
fn create_with(
    path: &Path,
    fill: impl FnOnce(&Path) -> io::Result<()>,
) -> Result<(), StorageError> {
    let create = || {
        let folder = path.parent().unwrap_or(path);
        let draft = tempfile::Builder::new()
            .suffix(".draft")
            .make_in(folder, |at| fs::File::create_new(at))?;
        fill(draft.path())?;
        draft.as_file().sync_all()?;
        if path.try_exists()? {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        // SQLite would play the journal of a deleted save back into the new one.
        let mut journal = path.as_os_str().to_owned();
        journal.push("-journal");
        remove_if_there(journal.as_ref())?;
        // A browser's page has its files to itself, and lacks the links that a careful rename needs.
        let renamed = if cfg!(target_os = "emscripten") {
            draft.persist(path)
        } else {
            draft.persist_noclobber(path)
        };
        renamed.map(drop).map_err(|error| error.error)
    };
    create().map_err(|error: io::Error| match error.kind() {
        io::ErrorKind::AlreadyExists => StorageError::InUse(path.to_owned()),
        _ => StorageError::failed(path.display(), error),
    })
}

pub(super) fn remove_if_there(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

pub(super) fn explain(path: &Path, error: rusqlite::Error) -> StorageError {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => StorageError::InUse(path.to_owned()),
        Some(ErrorCode::NotADatabase) => StorageError::NotASave(path.to_owned()),
        _ => StorageError::failed(path.display(), error),
    }
}
