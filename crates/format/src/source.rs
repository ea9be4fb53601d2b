use crate::{Folder, ImageSource, files, folder};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, BufReader, Cursor};
use std::path::{Path, PathBuf};
use tilewright_grid::PixelSize;

/// Provides the files that a map is made of. Every `Fn(&str) -> io::Result<Vec<u8>>` implements
/// this trait, and so does a `BTreeMap` of bytes by path.
///
/// The paths that it is asked for include the map's folder, have `/` between their parts, and have
/// `..` only at their start.
pub trait FileSource {
    /// Returns the bytes of a file.
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>>;

    /// Lists the names of the files in a folder, where `""` is the current folder. The loader uses
    /// this to find Tiled's project files and to match the patterns of a world. By default it lists
    /// nothing.
    fn list(&self, _folder: &str) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// Returns the size of an image. By default it reads the file and parses its header.
    fn image_size(&self, path: &str) -> io::Result<PixelSize> {
        files::image_size(Cursor::new(self.read(path)?))
    }
}

impl<F: Fn(&str) -> io::Result<Vec<u8>>> FileSource for F {
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        self(path).map(Cow::from)
    }
}

/// Files in memory, by path.
impl<B: AsRef<[u8]>> FileSource for BTreeMap<String, B> {
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "no such file");
        self.get(path).map(|bytes| Cow::from(bytes.as_ref())).ok_or_else(missing)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let is_top = folder.is_empty() || folder.ends_with('/');
        let start = if is_top { folder.to_owned() } else { format!("{folder}/") };
        let below = self.range(start.clone()..).map_while(|(path, _)| path.strip_prefix(&start));
        Ok(below.filter(|name| !name.contains('/')).map(str::to_owned).collect())
    }
}

impl fmt::Debug for dyn FileSource + Send + Sync {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("FileSource")
    }
}

/// The images of a native map, which are in one folder of a source.
pub(crate) struct ImagesIn<'a> {
    pub(crate) files: &'a dyn FileSource,
    pub(crate) folder: &'a Folder,
}

impl ImageSource for ImagesIn<'_> {
    fn size(&self, name: &str) -> io::Result<PixelSize> {
        let path = self.folder.source_path(name).map_err(io::Error::other)?;
        let size = self.files.image_size(&path);
        size.map_err(|error| io::Error::new(error.kind(), format!("{path}: {error}")))
    }
}

/// The source for a map that is given as bytes. It knows the sizes of images, but cannot read
/// files.
pub(crate) struct OneFile<'a> {
    pub(crate) images: &'a dyn ImageSource,
}

impl FileSource for OneFile<'_> {
    fn read(&self, _: &str) -> io::Result<Cow<'_, [u8]>> {
        let cause = "from_bytes reads no other file; use load, with LoadOptions::files";
        Err(io::Error::new(io::ErrorKind::Unsupported, cause))
    }

    fn image_size(&self, path: &str) -> io::Result<PixelSize> {
        self.images.size(path)
    }
}

/// Reads regular files from the file system, by default from anywhere in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Disk {
    root: Option<PathBuf>,
}

impl Disk {
    /// Allows only the files in and below `root`, once links are resolved. Paths are still relative
    /// to the current folder, not to `root`.
    pub(crate) fn within(root: impl Into<PathBuf>) -> Disk {
        Disk { root: Some(root.into()) }
    }

    fn allow<'a>(&self, path: &'a str) -> io::Result<&'a Path> {
        match &self.root {
            Some(root) if !folder::is_inside(Path::new(path), root)? => {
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
