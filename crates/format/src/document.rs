use crate::{
    Disk, FileSource, Folder, Format, ImageSource, LoadError, LoadErrorKind, files, native,
};
use std::path::{Path, PathBuf};
use tilewright_autotile::Terrains;
use tilewright_store::{Image, Map};

/// What a map file holds.
///
/// To save changes, put the changed map in the document that it came from. That keeps what a map has
/// no place for, and knows where its images are.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// The cells, layers and tilesets.
    pub map: Map,
    /// The terrains, if any.
    pub terrains: Terrains,
    /// Whether loading chooses every terrain tile again. `map` has been through that already.
    pub frame_on_load: bool,
    /// Where the images of a native map are, if that is known.
    pub(crate) images: Option<Folder>,
    /// The file that an imported map's file properties start from.
    pub(crate) imported_from: Option<String>,
    /// All that a Tiled map's file had besides its cells.
    #[cfg(feature = "tiled")]
    pub(crate) original: Option<std::sync::Arc<crate::tiled::Original>>,
}

impl Document {
    /// A document that no file has given.
    pub fn new(map: Map, terrains: Terrains) -> Document {
        Document {
            map,
            terrains,
            frame_on_load: false,
            images: None,
            imported_from: None,
            #[cfg(feature = "tiled")]
            original: None,
        }
    }

    /// Whether its images have names in an images folder, and not paths that can be opened.
    pub(crate) fn has_native_images(&self) -> bool {
        self.imported_from.is_none()
            && (self.images.is_some() || self.map.layout().cell_pixels().is_none())
    }

    /// Where an image is. If nothing says so, it is where a native map at `path` would have it.
    pub(crate) fn image_path(&self, image: &Image, path: &Path) -> PathBuf {
        if !self.has_native_images() {
            return image.path().into();
        }
        self.images.clone().unwrap_or_else(|| Folder::images_of(path)).path().join(image.path())
    }
}

/// How to load a map. Start from the default and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadOptions {
    /// For a native map: its images, if they are not in [`Folder::images_of`] its path.
    pub images: Option<Folder>,
    /// The folder that a Tiled or LDtk map and every file it names must lie in, once links are resolved.
    pub root: Option<PathBuf>,
    /// The one level of an LDtk project to load: its name, `World/Name` or its iid. By default the
    /// map has them all.
    pub level: Option<String>,
}

impl LoadOptions {
    /// Where the images of the native map at `path` are.
    pub fn images_for(&self, path: impl AsRef<Path>) -> Folder {
        self.images.clone().unwrap_or_else(|| Folder::images_of(path))
    }

    /// The files that a load with these options may read.
    pub fn disk(&self) -> Disk {
        self.root.clone().map_or_else(Disk::default, Disk::within)
    }
}

/// Loads a map file of any [`Format`]. It reads the sizes of the images, and not their pixels.
pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Document, LoadError> {
    let (path, level) = (path.as_ref(), options.level.as_deref());
    if Format::of(path)? != Format::Native {
        return import(path, &options.disk(), level);
    }
    crate::import::refuse_level(path, level)?;
    let bytes = files::read_bytes(path)
        .map_err(|error| LoadError::whole_file(path, LoadErrorKind::Io, error))?;
    from_bytes(path, &bytes, &options.images_for(path))
}

/// Loads a Tiled map or an LDtk project from `files`, which have it and all that it refers to.
/// `level` is as in [`LoadOptions`].
pub fn import(
    path: impl AsRef<Path>,
    files: &impl FileSource,
    level: Option<&str>,
) -> Result<Document, LoadError> {
    crate::import::read(path.as_ref(), files, level)
}

/// Loads a native map from memory. `name` is for errors.
pub fn from_bytes(
    name: impl AsRef<Path>,
    bytes: &[u8],
    images: &impl ImageSource,
) -> Result<Document, LoadError> {
    let name = name.as_ref();
    let text = files::to_text(bytes, encoding_rs::UTF_8)
        .map_err(|error| LoadError::whole_file(name, LoadErrorKind::Io, error))?;
    native::read(text.as_bytes(), images).map_err(|fault| fault.locate(name, text.as_bytes()))
}
