//! The files of a game's saves.

use crate::PlayError;
use std::path::{Path, PathBuf};
use std::{fs, io};
use tilewright::format::{read_text, replace_file};
use tilewright::stream::{SaveFolder, Storage, StorageError};

/// A game's folder of saves. Every path is relative to it. Clones are handles to the same folder.
#[derive(Clone)]
pub(crate) struct SaveFiles(SaveFolder);

impl SaveFiles {
    /// If `folder` is `None`, a temporary folder is used, so that changed chunks can still leave
    /// memory. It lasts until the game ends.
    pub(crate) fn new(folder: Option<&Path>) -> SaveFiles {
        SaveFiles(folder.map_or_else(SaveFolder::temporary, SaveFolder::new))
    }

    /// Returns a file's full path, for a message.
    pub(crate) fn display_path(&self, file: &Path) -> PathBuf {
        self.0.path().unwrap_or_default().join(file)
    }

    pub(crate) fn exists(&self, file: &Path) -> bool {
        self.0.path().is_some_and(|root| root.join(file).exists())
    }

    /// Lists the names in a folder. A folder that does not exist is empty.
    pub(crate) fn list(&self, folder: &Path) -> Result<Vec<String>, StorageError> {
        let Some(root) = self.0.path() else { return Ok(Vec::new()) };
        match super::Files::Disk.list(&root.join(folder)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            names => names.map_err(|error| self.failed(folder, error)),
        }
    }

    pub(crate) fn read_text(&self, file: &Path) -> Result<String, PlayError> {
        let path = self.display_path(file);
        read_text(&path).map_err(|error| PlayError::file(&path, error))
    }

    /// Atomically replaces the small file `name` in the same folder as `save`. If the folder cannot
    /// be locked, the error names `save`.
    pub(crate) fn write_beside(
        &self,
        save: &Path,
        name: &str,
        bytes: &[u8],
    ) -> Result<(), StorageError> {
        let path = self.0.lock(save)?.with_file_name(name);
        let write = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            replace_file(&path, |out| out.write_all(bytes))
        };
        write().map_err(|error| StorageError::failed(path.display(), error))
    }

    /// Returns the storage for the save of one map.
    pub(crate) fn storage(&self, file: &Path) -> Box<dyn Storage> {
        Box::new(self.0.storage(file))
    }

    pub(crate) fn copy(&self, from: &Path, to: &Path) -> Result<(), StorageError> {
        self.0.copy(from, to)
    }

    pub(crate) fn remove_file(&self, file: &Path) -> Result<(), StorageError> {
        fs::remove_file(self.0.lock(file)?).map_err(|error| self.failed(file, error))
    }

    /// Moves the folder away before deleting it, so that a game that is killed meanwhile leaves no
    /// half-deleted save.
    pub(crate) fn remove_folder(&self, folder: &Path) -> Result<(), StorageError> {
        let (path, root) = (self.0.lock(folder)?, self.0.lock("")?);
        let remove = || {
            let bin = tempfile::tempdir_in(root)?;
            fs::rename(path, bin.path().join("deleted"))?;
            bin.close()
        };
        remove().map_err(|error| self.failed(folder, error))
    }

    fn failed(&self, file: &Path, error: io::Error) -> StorageError {
        StorageError::failed(self.display_path(file).display(), error)
    }
}
