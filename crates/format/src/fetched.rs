//! The files of a map, for a host that has to fetch them first.

use crate::{FileSource, LoadError, LoadOptions, needed_files};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// The files that a host has fetched for a map so far. Ask what is [missing](Self::missing), add
/// it, and ask again until nothing is. Then load the map with [`LoadOptions::from_files`].
///
/// A clone shares the bytes.
#[derive(Clone, Default)]
pub struct FetchedFiles {
    files: BTreeMap<String, Arc<io::Result<Vec<u8>>>>,
    folders: BTreeMap<String, Vec<String>>,
}

/// Something that a map needs, and that has not been fetched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Missing {
    /// The bytes of the file with this path.
    File(String),
    /// The names in the folder with this path, which is empty for the topmost. They are needed to
    /// find Tiled's project files and the maps of a world's patterns. A host that cannot list
    /// folders adds no names.
    Folder(String),
}

impl FetchedFiles {
    /// No files.
    pub fn new() -> FetchedFiles {
        FetchedFiles::default()
    }

    /// What the map at `path` needs next. A file that arrives may name more.
    pub fn missing(&self, path: impl AsRef<Path>) -> Result<Vec<Missing>, LoadError> {
        let asked = Arc::default();
        let source = Recorder { files: self.clone(), folders: Arc::clone(&asked) };
        let needed = needed_files(path, &LoadOptions::from_files(source))?;
        let files = needed.into_iter().filter(|path| !self.files.contains_key(path));
        let folders = std::mem::take(&mut *asked.lock().unwrap_or_else(PoisonError::into_inner));
        let folders = folders.into_iter().filter(|path| !self.folders.contains_key(path));
        Ok(files.map(Missing::File).chain(folders.map(Missing::Folder)).collect())
    }

    /// Adds a file, or why it could not be fetched. A map can do without some files, and reports
    /// the error if it cannot.
    pub fn add_file(&mut self, path: String, bytes: io::Result<Vec<u8>>) {
        self.files.insert(path, bytes.into());
    }

    /// Adds the names of a folder's files.
    pub fn add_folder(&mut self, path: String, names: Vec<String>) {
        self.folders.insert(path, names);
    }
}

impl std::fmt::Debug for FetchedFiles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.files.keys()).finish()
    }
}

impl FileSource for FetchedFiles {
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        match self.files.get(path).map(Arc::as_ref) {
            Some(Ok(bytes)) => Ok(bytes.into()),
            Some(Err(error)) => Err(io::Error::new(error.kind(), error.to_string())),
            None => Err(io::Error::new(io::ErrorKind::NotFound, "the file was not fetched")),
        }
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        Ok(self.folders.get(folder).cloned().unwrap_or_default())
    }
}

/// Notes which folders a reader lists.
struct Recorder {
    files: FetchedFiles,
    folders: Arc<Mutex<BTreeSet<String>>>,
}

impl FileSource for Recorder {
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        self.files.read(path)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.folders.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned());
        self.files.list(folder)
    }
}
