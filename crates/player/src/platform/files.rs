//! Reads a project's files from the disk, or from the host's [`FileSource`].

use crate::PlayError;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};
use tilewright::OpenError;
use tilewright::format::{self, FileSource, Folder, ImageSource, LoadOptions, PathError};
use tilewright::prelude::{Picture, PixelSize};
use tilewright::store::Image;

pub(crate) use tilewright::save_png;

/// Where a project's files are.
#[derive(Clone, Debug, Default)]
pub(crate) enum Files {
    #[default]
    Disk,
    Source(Arc<dyn FileSource + Send + Sync>),
}

/// A path in the form that a [`FileSource`] takes.
fn source_path(path: &Path) -> String {
    let parts = path.to_string_lossy().replace('\\', "/");
    parts.split('/').filter(|part| *part != ".").collect::<Vec<_>>().join("/")
}

impl Files {
    /// The path of the file `name`, which must lie in `folder`.
    pub(crate) fn resolve(&self, folder: &Folder, name: &str) -> Result<PathBuf, PathError> {
        match self {
            Files::Disk => folder.resolve(name),
            Files::Source(_) => folder.source_path(name).map(PathBuf::from),
        }
    }

    pub(crate) fn below(&self, root: &Path) -> Below {
        Below { files: self.clone(), root: root.to_owned() }
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        matches!(self, Files::Disk) && path.is_file()
    }

    pub(crate) fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self {
            Files::Disk => format::read_bytes(path),
            Files::Source(files) => files.read(&source_path(path)).map(Into::into),
        }
    }

    /// The text of a file, with `\n` for every kind of line end.
    pub(crate) fn read_text(&self, path: &Path) -> Result<String, PlayError> {
        let text = match self {
            Files::Disk => format::read_text(path),
            Files::Source(files) => files
                .read(&source_path(path))
                .and_then(|bytes| Ok(format::decode_text(&bytes)?.into_owned())),
        };
        let text = text.map_err(|error| PlayError::file(path, error))?;
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Lists the names of the files in a folder. On the disk, the list includes subfolders.
    pub(crate) fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        match self {
            Files::Disk => fs::read_dir(Path::new(".").join(folder))?
                .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
                .collect(),
            Files::Source(files) => files.list(&source_path(folder)),
        }
    }

    /// Whether a folder has a file or a folder of this name, in any letter case.
    pub(crate) fn has(&self, folder: &Path, name: &str) -> bool {
        let names = self.list(folder).unwrap_or_default();
        names.iter().any(|found| found.eq_ignore_ascii_case(name))
            || self.list(&folder.join(name)).is_ok_and(|inside| !inside.is_empty())
    }

    /// The size of an image, from its header.
    pub(crate) fn image_size(&self, images: &Folder, name: &str) -> Option<PixelSize> {
        match self {
            Files::Disk => images.size(name).ok(),
            Files::Source(files) => files.image_size(&images.source_path(name).ok()?).ok(),
        }
    }

    pub(crate) fn picture(&self, images: &Folder, name: &str) -> Result<Picture, OpenError> {
        match self {
            Files::Disk => tilewright::load_picture(images, name),
            Files::Source(files) => {
                let image = Image::new(&images.source_path(name)?, PixelSize::default());
                tilewright::decode_image(&image, &**files)
            }
        }
    }

    /// The options that load a map of the project in `root` from these files.
    pub(crate) fn load_options(&self, root: &Path) -> LoadOptions {
        let mut options = LoadOptions::default();
        match self {
            Files::Disk => options.root = Some(root.to_owned()),
            Files::Source(files) => options.files = Some(files.clone()),
        }
        options
    }
}

/// The files in and below one folder, by their paths from there.
pub(crate) struct Below {
    files: Files,
    root: PathBuf,
}

impl FileSource for Below {
    fn read(&self, path: &str) -> io::Result<std::borrow::Cow<'_, [u8]>> {
        self.files.read(&self.path_of(path)?).map(Into::into)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.files.list(&if folder.is_empty() { self.root.clone() } else { self.path_of(folder)? })
    }
}

impl Below {
    fn path_of(&self, name: &str) -> io::Result<PathBuf> {
        self.files.resolve(&Folder::new(&self.root), name).map_err(io::Error::other)
    }
}
