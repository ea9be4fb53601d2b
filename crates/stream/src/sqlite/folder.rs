//! Any number of saves behind one lock and a few open files.

use super::staging::Staging;
use super::{SqliteStorage, file};
use crate::StorageError;
use rusqlite::Connection;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tempfile::TempDir;

/// The most saves that are open at once. Each may have its journal open too.
const MAX_OPEN: usize = 32;

/// The folder of a game's saves. However many there are, it keeps fewer than 70 files open.
///
/// Nothing is made or locked until a save is found or written. From then on no other process may
/// use the folder. Clones are handles to the same one.
#[derive(Clone, Debug)]
pub struct SaveFolder(Arc<Mutex<Files>>);

/// The files of a folder. The fields are dropped in this order, so that every file is closed before
/// the lock is released.
#[derive(Debug, Default)]
pub(super) struct Files {
    pub(super) staging: Option<Staging>,
    /// The open saves with their names, the most recently used first.
    open: VecDeque<(PathBuf, Connection)>,
    lock: Option<File>,
    location: Location,
    /// How often each file has been saved. A storage learns from this that another one has saved to
    /// its file.
    pub(super) save_counts: FxHashMap<PathBuf, u64>,
    storages_made: i64,
}

#[derive(Debug)]
enum Location {
    Folder(PathBuf),
    Temporary(Option<TempDir>),
    /// A single save outside any folder. It stays open, and so needs no other lock.
    File(PathBuf),
}

impl Default for Location {
    fn default() -> Location {
        Location::Temporary(None)
    }
}

impl SaveFolder {
    /// The name of the empty file that a game holds a lock on.
    pub const LOCK_FILE: &str = "saves.lock";
    /// The name of the file that holds the staged records between saves.
    const STAGING_FILE: &str = "saves.staging";

    /// The folder at `path`, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> SaveFolder {
        SaveFolder::at(Location::Folder(path.into()))
    }

    /// A folder that is removed with its last handle and storage.
    pub fn temporary() -> SaveFolder {
        SaveFolder::at(Location::Temporary(None))
    }

    pub(super) fn of_one_file(path: &Path) -> SaveFolder {
        SaveFolder::at(Location::File(path.to_owned()))
    }

    fn at(location: Location) -> SaveFolder {
        SaveFolder(Arc::new(Mutex::new(Files { location, ..Files::default() })))
    }

    /// The save with this path inside the folder. Its file is made by its first save.
    ///
    /// If two storages have the same file, the first to save wins, and the other then fails with
    /// [`StorageError::InUse`].
    pub fn storage(&self, name: impl Into<PathBuf>) -> SqliteStorage {
        let mut files = self.files();
        files.storages_made += 1;
        SqliteStorage {
            folder: self.clone(),
            name: name.into(),
            owner: files.storages_made,
            known: None,
        }
    }

    /// The folder's path. A temporary folder has none until it is first needed.
    pub fn path(&self) -> Option<PathBuf> {
        self.files().path_of(Path::new(""))
    }

    /// Creates and locks the folder, and returns the path of the file `name` in it.
    pub fn lock(&self, name: impl AsRef<Path>) -> Result<PathBuf, StorageError> {
        self.files().lock(name.as_ref())
    }

    /// Makes the save `to`, which must not exist, as a copy of the save `from`.
    pub fn copy(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<(), StorageError> {
        let mut files = self.files();
        files.close(from.as_ref());
        file::copy(&files.lock(from.as_ref())?, &files.prepare_path(to.as_ref())?)
    }

    pub(super) fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files {
    pub(super) fn is_folder(&self) -> bool {
        !matches!(self.location, Location::File(_))
    }

    pub(super) fn path_of(&self, name: &Path) -> Option<PathBuf> {
        match &self.location {
            Location::Folder(folder) => Some(folder.join(name)),
            Location::Temporary(folder) => Some(folder.as_ref()?.path().join(name)),
            Location::File(path) => Some(path.clone()),
        }
    }

    /// Creates and locks the folder if need be, and returns the path of `name`. If the folder is in
    /// use, the error names that path too.
    pub(super) fn lock(&mut self, name: &Path) -> Result<PathBuf, StorageError> {
        let folder =
            match &mut self.location {
                Location::File(path) => return Ok(path.clone()),
                Location::Folder(folder) => &**folder,
                Location::Temporary(Some(folder)) => folder.path(),
                Location::Temporary(none) => {
                    let made = tempfile::Builder::new().prefix("tilewright-").tempdir();
                    none.insert(made.map_err(|error| {
                        StorageError::failed(std::env::temp_dir().display(), error)
                    })?)
                    .path()
                }
            };
        if self.lock.is_none() {
            let failed = |error| StorageError::failed(folder.display(), error);
            fs::create_dir_all(folder).map_err(failed)?;
            let lock = File::create(folder.join(SaveFolder::LOCK_FILE)).map_err(failed)?;
            // A browser's page has its files to itself, and no locks.
            let locked = if cfg!(target_os = "emscripten") { Ok(()) } else { lock.try_lock() };
            locked.map_err(|error| match error {
                TryLockError::WouldBlock => StorageError::InUse(folder.join(name)),
                TryLockError::Error(error) => failed(error),
            })?;
            self.lock = Some(lock);
        }
        Ok(folder.join(name))
    }

    /// Like [`Files::lock`], for a file that is about to be created. It also creates the subfolder
    /// that the file goes in.
    pub(super) fn prepare_path(&mut self, name: &Path) -> Result<PathBuf, StorageError> {
        let path = self.lock(name)?;
        if let Some(folder) = path.parent().filter(|_| self.is_folder()) {
            fs::create_dir_all(folder)
                .map_err(|error| StorageError::failed(folder.display(), error))?;
        }
        Ok(path)
    }

    /// Opens an existing save unless it is open already, and returns it together with the staging
    /// file.
    pub(super) fn connect(
        &mut self,
        name: &Path,
    ) -> Result<(&mut Connection, Option<&Staging>), StorageError> {
        let known = self.open.iter().position(|(open, _)| open.as_os_str() == name.as_os_str());
        let entry = match known.and_then(|index| self.open.remove(index)) {
            Some(entry) => entry,
            None => (name.to_owned(), file::open(&self.lock(name)?)?),
        };
        self.open.truncate(MAX_OPEN - 1);
        self.open.push_front(entry);
        Ok((&mut self.open[0].1, self.staging.as_ref()))
    }

    pub(super) fn close(&mut self, name: &Path) {
        self.open.retain(|(open, _)| open.as_os_str() != name.as_os_str());
    }

    /// Returns the staging file, and creates it if need be. If the folder is in use, the error
    /// names the save `name`.
    pub(super) fn staging(&mut self, name: &Path) -> Result<&mut Staging, StorageError> {
        let staging = match (self.staging.take(), &self.location) {
            (Some(staging), _) => staging,
            (None, Location::File(path)) => Staging::create(path.with_added_extension("staging"))?,
            (None, _) => {
                self.lock(name)?;
                Staging::create(self.lock(SaveFolder::STAGING_FILE.as_ref())?)?
            }
        };
        Ok(self.staging.insert(staging))
    }
}
