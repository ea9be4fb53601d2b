use crate::{files, letter_case, paths};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use tilewright_grid::PixelSize;

/// Tells a loader how large an image is. Any `Fn(&str) -> io::Result<PixelSize>` is one.
pub trait ImageSource {
    /// The size of an image. For a native map, `name` is a relative path with `/` between its parts
    /// and no `..`. For other maps it is a path as a [`FileSource`](crate::FileSource) takes it.
    fn size(&self, name: &str) -> io::Result<PixelSize>;

    /// Where the images are, if they are files. A map that is saved for Tiled refers to them there.
    fn folder(&self) -> Option<&Folder> {
        None
    }
}

impl<F: Fn(&str) -> io::Result<PixelSize>> ImageSource for F {
    fn size(&self, name: &str) -> io::Result<PixelSize> {
        self(name)
    }
}

/// Why a name leads to no file in a [`Folder`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PathError {
    /// The name is empty, absolute or has a `..`.
    #[error("found the path {0:?}, but a path must be relative, not empty and without \"..\"")]
    NotRelative(String),
    /// A symbolic link leads out of the folder.
    #[error("{}: a link leads out of its folder", .0.display())]
    Escapes(PathBuf),
    /// The file is missing or cannot be reached.
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, #[source] io::Error),
}

/// A folder of resources, which their names cannot leave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder(PathBuf);

impl Folder {
    /// The folder at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Folder {
        Folder(path.into())
    }

    /// The `images` folder of a native map: beside the nearest folder named `maps` that the map
    /// lies in, or else beside the map.
    pub fn images_of(map: impl AsRef<Path>) -> Folder {
        let map = map.as_ref();
        let beside = map.parent().unwrap_or(map);
        // Resolved, since `maps` may be above the current folder, or left again through `..`.
        let real = Path::new(".").join(beside).canonicalize().unwrap_or_else(|_| beside.to_owned());
        Folder::beside_maps(&real).unwrap_or_else(|| Folder(beside.join("images")))
    }

    /// [`Folder::images_of`], for a map that is not on the disk.
    pub(crate) fn images_by_path(map: &Path) -> Folder {
        let map = PathBuf::from(paths::tidy(&paths::to_text(map).unwrap_or_default()));
        let beside = map.parent().unwrap_or(&map);
        Folder::beside_maps(beside).unwrap_or_else(|| Folder(beside.join("images")))
    }

    fn beside_maps(start: &Path) -> Option<Folder> {
        let maps = start.ancestors().find(|folder| folder.ends_with("maps"))?;
        Some(Folder(maps.parent()?.join("images")))
    }

    /// The path by which a [`FileSource`](crate::FileSource) knows the file `name` in this folder.
    pub fn source_path(&self, name: &str) -> Result<String, PathError> {
        Ok(paths::tidy(&self.0.join(normalize(name)?).to_string_lossy().replace('\\', "/")))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The path of the file `name`, in which either slash separates parts.
    pub fn resolve(&self, name: &str) -> Result<PathBuf, PathError> {
        let path = self.0.join(normalize(name)?);
        match lies_in(&path, &self.0) {
            Ok(true) => Ok(path),
            Ok(false) => Err(PathError::Escapes(path)),
            Err(error) => Err(PathError::Io(path, error)),
        }
    }
}

/// Reads only the image's header.
impl ImageSource for Folder {
    fn size(&self, name: &str) -> io::Result<PixelSize> {
        let path = self.resolve(name).map_err(io::Error::other)?;
        let size = files::open(&path).and_then(|file| files::image_size(BufReader::new(file)));
        size.map_err(|error| io::Error::other(PathError::Io(path, error)))
    }

    fn folder(&self) -> Option<&Folder> {
        Some(self)
    }
}

/// A resource name with forward slashes, if it stays in its folder on every system.
pub(crate) fn normalize(name: &str) -> Result<String, PathError> {
    let path = name.replace('\\', "/");
    let has_drive = path.as_bytes().get(1) == Some(&b':');
    if path.is_empty()
        || path.starts_with('/')
        || has_drive
        || path.contains('\0')
        || path.split('/').any(|part| part == "..")
    {
        return Err(PathError::NotRelative(name.to_owned()));
    }
    Ok(path)
}

/// Whether a file is in a folder or below it, once links are resolved.
pub(crate) fn lies_in(file: &Path, folder: &Path) -> io::Result<bool> {
    let real = file.canonicalize().map_err(|error| letter_case::explain(file, error))?;
    Ok(real.starts_with(Path::new(".").join(folder).canonicalize()?))
}
