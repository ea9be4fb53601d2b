use crate::format::{self, Document, Folder, LoadError, PathError};
use crate::render::{DecodeError, Picture, Textures};
use crate::world::LiveMap;
use std::io;
use std::path::{Path, PathBuf};

/// Why a map or an image could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The map file breaks a rule.
    #[error(transparent)]
    Map(#[from] LoadError),
    /// An image's name leads to no file.
    #[error(transparent)]
    Path(#[from] PathError),
    /// An image file cannot be read.
    #[error("{}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    /// An image file is damaged or too large.
    #[error("{}: {}", .0.display(), .1)]
    Decode(PathBuf, DecodeError),
    /// One of the other errors, for the atlas of the named map.
    #[error("{}: atlas.image: {}", .0.display(), .1)]
    Atlas(PathBuf, Box<OpenError>),
}

/// Opens a map file, and adds its atlas to `textures` from the usual `images` folder.
pub fn open(path: impl AsRef<Path>, textures: &mut Textures) -> Result<LiveMap, OpenError> {
    let path = path.as_ref();
    let Document { map, terrains, .. } = open_document(path, &Folder::images_of(path), textures)?;
    Ok(LiveMap::new(map, terrains).expect("the loader checked the terrains against the atlas"))
}

/// Loads a map file, and adds its atlas to `textures` from `images` unless they have it already.
pub fn open_document(
    path: &Path,
    images: &Folder,
    textures: &mut Textures,
) -> Result<Document, OpenError> {
    let document = format::load(path, images)?;
    for image in document.map.images() {
        let name = image.name();
        if textures.id(name).is_none() {
            let picture = load_picture(images, name)
                .map_err(|error| OpenError::Atlas(path.to_owned(), error.into()))?;
            textures.insert(name, picture);
        }
    }
    Ok(document)
}

/// Reads the image `name` from a folder.
pub fn load_picture(images: &Folder, name: &str) -> Result<Picture, OpenError> {
    let path = images.resolve(name)?;
    let bytes = format::read_bytes(&path).map_err(|error| OpenError::Read(path.clone(), error))?;
    Picture::decode(&bytes).map_err(|error| OpenError::Decode(path, error))
}
