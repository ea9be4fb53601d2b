use crate::format::{
    self, Document, FileSource, Folder, Format, LoadError, LoadOptions, PathError,
};
use crate::render::{DecodeError, Picture, Textures};
use crate::world::LiveMap;
use crate::{grid::Rgba, store::Image};
use std::collections::BTreeSet;
use std::collections::btree_map::{BTreeMap, Entry};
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
    /// The textures have another image under the name of one of the map's.
    #[error("{}: the textures already have another image named {:?}", .0.display(), .1)]
    NameTaken(PathBuf, String),
    /// One of the other errors, for the atlas of the named map.
    #[error("{}: atlas.image: {}", .0.display(), .1)]
    Atlas(PathBuf, Box<OpenError>),
    /// One of the other errors, for an image of the named Tiled or LDtk map.
    #[error("{}: image: {}", .0.display(), .1)]
    Image(PathBuf, Box<OpenError>),
}

/// Opens a native, Tiled or LDtk map, and adds its images to `textures`. It is an error if they have
/// another image under one of its names.
pub fn open(path: impl AsRef<Path>, textures: &mut Textures) -> Result<LiveMap, OpenError> {
    let (path, mut own) = (path.as_ref(), Textures::new());
    let Document { map, terrains, .. } = open_document(path, &LoadOptions::default(), &mut own)?;
    let mut new = BTreeMap::new();
    for name in map.images().map(Image::name).collect::<BTreeSet<_>>() {
        let [ours, theirs] = [&own, &*textures].map(|all| Some(all[all.id(name)?].picture()));
        if theirs.is_none() {
            new.extend(ours.map(|picture| (name, picture.clone())));
        } else if theirs != ours {
            return Err(OpenError::NameTaken(path.into(), name.into()));
        }
    }
    new.into_iter().for_each(|(name, picture)| _ = textures.insert(name, picture));
    Ok(LiveMap::new(map, terrains).expect("the loader checked the terrains against the tilesets"))
}

/// Loads a map file with [`format::load`], and adds its images to `textures` unless they have them
/// already.
pub fn open_document(
    path: impl AsRef<Path>,
    options: &LoadOptions,
    textures: &mut Textures,
) -> Result<Document, OpenError> {
    let path = path.as_ref();
    let document = format::load(path, options)?;
    let is_native = Format::of(path)? == Format::Native;
    let mut pictures = BTreeMap::new();
    for image in document.map.images().filter(|image| textures.id(image.name()).is_none()) {
        let Entry::Vacant(slot) = pictures.entry(image.name()) else { continue };
        slot.insert(if is_native {
            load_picture(&options.images_for(path), image.name())
                .map_err(|error| OpenError::Atlas(path.into(), error.into()))?
        } else {
            decode_image(image, &options.disk())
                .map_err(|error| OpenError::Image(path.into(), error.into()))?
        });
    }
    for (name, picture) in pictures {
        textures.insert(name, picture);
    }
    Ok(document)
}

/// Reads an image of a Tiled or LDtk map, and makes the pixels of its colour key transparent.
pub fn decode_image(image: &Image, files: &impl FileSource) -> Result<Picture, OpenError> {
    let path = || PathBuf::from(image.path());
    let picture = match image.embedded() {
        Some(bytes) => Picture::decode(bytes),
        None => Picture::decode(
            &files.read(image.path()).map_err(|error| OpenError::Read(path(), error))?,
        ),
    };
    let mut picture = picture.map_err(|error| OpenError::Decode(path(), error))?;
    if let Some(key) = image.color_key() {
        let keyed = picture.pixels_mut().iter_mut().filter(|pixel| **pixel == key);
        keyed.for_each(|pixel| *pixel = Rgba::TRANSPARENT);
    }
    Ok(picture)
}

/// Reads the image `name` from a folder.
pub fn load_picture(images: &Folder, name: &str) -> Result<Picture, OpenError> {
    let path = images.resolve(name)?;
    let bytes = format::read_bytes(&path).map_err(|error| OpenError::Read(path.clone(), error))?;
    Picture::decode(&bytes).map_err(|error| OpenError::Decode(path, error))
}
