use crate::{files, letter_case, paths};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use tilewright_grid::PixelSize;

/// Tells a loader how large an image is. Every `Fn(&str) -> io::Result<PixelSize>` implements this
/// trait.
pub trait ImageSource {
    /// Returns the size of an image. For a native map, `name` is a relative path with `/` between
    /// its parts and no `..`. For other maps it is a path as a [`FileSource`](crate::FileSource)
    /// takes it.
    fn size(&self, name: &str) -> io::Result<PixelSize>;

    /// The folder that holds the images, if they are files. When a native map is saved in a Tiled
    /// format, its image paths point into this folder.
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

/// A folder of resources. It refuses any name that would lead outside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder(PathBuf);

impl Folder {
    /// Refers to the folder at `path`, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Folder {
        Folder(path.into())
    }

    /// Returns the `images` folder of a native map. That folder is beside the nearest folder named
    /// `maps` that contains the map, or beside the map itself if there is none.
    pub fn images_of(map: impl AsRef<Path>) -> Folder {
        let map = map.as_ref();
        let beside = map.parent().unwrap_or(map);
        // The path is made canonical, because `maps` may be above the current folder, or the path
        // may leave it again through `..`.
        let real = Path::new(".").join(beside).canonicalize().unwrap_or_else(|_| beside.to_owned());
        Folder::beside_maps(&real).unwrap_or_else(|| Folder(beside.join("images")))
    }

    /// Like [`Folder::images_of`], but goes by the path alone, for a map that is not on the disk.
    pub(crate) fn images_by_path(map: &Path) -> Folder {
        let map = PathBuf::from(paths::simplify(&paths::to_text(map).unwrap_or_default()));
        let beside = map.parent().unwrap_or(&map);
        Folder::beside_maps(beside).unwrap_or_else(|| Folder(beside.join("images")))
    }

    fn beside_maps(start: &Path) -> Option<Folder> {
        let maps = start.ancestors().find(|folder| folder.ends_with("maps"))?;
        Some(Folder(maps.parent()?.join("images")))
    }

    /// Returns the path to ask a [`FileSource`](crate::FileSource) for, to get the file `name` in
    /// this folder.
    pub fn source_path(&self, name: &str) -> Result<String, PathError> {
        Ok(paths::simplify(&self.0.join(normalize(name)?).to_string_lossy().replace('\\', "/")))
    }

    /// The folder's path.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Returns the path of the file `name`, which must exist inside this folder. Both `/` and `\`
    /// separate the parts of `name`.
    pub fn resolve(&self, name: &str) -> Result<PathBuf, PathError> {
        let path = self.0.join(normalize(name)?);
        match is_inside(&path, &self.0) {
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

/// Returns a resource name with forward slashes. Fails if the name could leave its folder on any
/// operating system.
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
pub(crate) fn is_inside(file: &Path, folder: &Path) -> io::Result<bool> {
    let real = file.canonicalize().map_err(|error| letter_case::explain(file, error))?;
    Ok(real.starts_with(Path::new(".").join(folder).canonicalize()?))
}
