use crate::{files, folder};
use std::borrow::Cow;
use std::io::{self, BufReader, Cursor};
use std::path::{Path, PathBuf};
use tilewright_grid::PixelSize;

/// The files that an imported map is made of. Any `Fn(&str) -> io::Result<Vec<u8>>` is one.
///
/// A path has the map's folder joined in, `/` between its parts, and `..` only at its start.
pub trait FileSource {
    /// The bytes of a file.
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>>;

    /// The names of the files in a folder, which is empty for the current one. It is asked for
    /// Tiled's project files, and for the patterns of a world. By default there are none.
    fn list(&self, _folder: &str) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// The size of an image.
    fn image_size(&self, path: &str) -> io::Result<PixelSize> {
        files::image_size(Cursor::new(self.read(path)?))
    }
}

impl<F: Fn(&str) -> io::Result<Vec<u8>>> FileSource for F {
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        self(path).map(Cow::from)
    }
}

/// The regular files of the file system: by default all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Disk {
    root: Option<PathBuf>,
}

impl Disk {
    /// Only the files in and below `root`, once links are resolved. Paths do not start from there.
    pub fn within(root: impl Into<PathBuf>) -> Disk {
        Disk { root: Some(root.into()) }
    }

    fn allow<'a>(&self, path: &'a str) -> io::Result<&'a Path> {
        match &self.root {
            Some(root) if !folder::lies_in(Path::new(path), root)? => {
                let cause = format!("the path leads out of the folder {}", root.display());
                Err(io::Error::new(io::ErrorKind::PermissionDenied, cause))
            }
            _ => Ok(Path::new(path)),
        }
    }
}

impl FileSource for Disk {
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        files::read_bytes(self.allow(path)?).map(Cow::from)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let entries =
            std::fs::read_dir(self.allow(if folder.is_empty() { "." } else { folder })?)?;
        Ok(entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect())
    }

    fn image_size(&self, path: &str) -> io::Result<PixelSize> {
        files::image_size(BufReader::new(files::open(self.allow(path)?)?))
    }
}
