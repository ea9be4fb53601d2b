use crate::format::{
    self, Document, FileSource, Folder, Format, LoadError, LoadOptions, PathError,
};
use crate::render::{Picture, RenderError, Textures};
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
    /// The map file cannot be read, or is not a valid map.
    #[error(transparent)]
    Map(#[from] LoadError),
    /// An image's name cannot be resolved to a file.
    #[error(transparent)]
    Path(#[from] PathError),
    /// An image file cannot be read.
    #[error("{}: {}", .0.display(), .1)]
    Read(PathBuf, #[source] io::Error),
    /// An image file is damaged or too large.
    #[error("{}: {}", .0.display(), .1)]
    Decode(PathBuf, #[source] RenderError),
    /// The map at this path uses an image with this name, and the textures already hold a different
    /// image under that name.
    #[error("{}: the textures already have another image named {:?}", .0.display(), .1)]
    NameTaken(PathBuf, String),
    /// The atlas of the native map at this path could not be opened, for the enclosed reason.
    #[error("{}: atlas.image: {}", .0.display(), .1)]
    Atlas(PathBuf, #[source] Box<OpenError>),
    /// An image of the Tiled or LDtk map at this path could not be opened, for the enclosed reason.
    #[error("{}: image: {}", .0.display(), .1)]
    Image(PathBuf, #[source] Box<OpenError>),
}

/// Opens a native, Tiled or LDtk map from the disk, and adds its images to `textures`. It is an
/// error if `textures` already holds a different image under the name of one of the map's.
pub fn open(path: impl AsRef<Path>, textures: &mut Textures) -> Result<LiveMap, OpenError> {
    open_with(path, &LoadOptions::default(), textures)
}

/// Does what [`open`] does, with options: to load only one level, or to read the files from memory
/// or an archive.
pub fn open_with(
    path: impl AsRef<Path>,
    options: &LoadOptions,
    textures: &mut Textures,
) -> Result<LiveMap, OpenError> {
    let (path, mut loaded) = (path.as_ref(), Textures::new());
    let Document { map, terrains, .. } = open_document(path, options, &mut loaded)?;
    let mut new = BTreeMap::new();
    for name in map.images().map(Image::name).collect::<BTreeSet<_>>() {
        let [ours, theirs] = [&loaded, &*textures].map(|all| Some(all[all.id(name)?].picture()));
        if theirs.is_none() {
            new.extend(ours.map(|picture| (name, picture.clone())));
        } else if theirs != ours {
            return Err(OpenError::NameTaken(path.into(), name.into()));
        }
    }
    new.into_iter().for_each(|(name, picture)| _ = textures.insert(name, picture));
    Ok(LiveMap::new(map, terrains).expect("the loader checked the terrains against the tilesets"))
}

/// Loads a map file with [`format::load()`], and adds those of its images whose names are not in
/// `textures` yet. Keep the document if you will write the map back.
pub fn open_document(
    path: impl AsRef<Path>,
    options: &LoadOptions,
    textures: &mut Textures,
) -> Result<Document, OpenError> {
    let path = path.as_ref();
    let document = format::load(path, options)?;
    let (is_native, files) = (Format::of(path)? == Format::Native, options.source());
    let mut pictures = BTreeMap::new();
    for image in document.map.images().filter(|image| textures.id(image.name()).is_none()) {
        let Entry::Vacant(slot) = pictures.entry(image.name()) else { continue };
        slot.insert(if is_native {
            let images = options.images_for(path);
            let atlas = match options.files {
                Some(_) => read_picture(&images.source_path(image.name())?, &*files),
                None => load_picture(&images, image.name()),
            };
            atlas.map_err(|error| OpenError::Atlas(path.into(), error.into()))?
        } else {
            decode_image(image, &*files)
                .map_err(|error| OpenError::Image(path.into(), error.into()))?
        });
    }
    for (name, picture) in pictures {
        textures.insert(name, picture);
    }
    Ok(document)
}

/// Reads an image of a Tiled or LDtk map, and makes the pixels of its colour key transparent.
pub fn decode_image(
    image: &Image,
    files: &(impl FileSource + ?Sized),
) -> Result<Picture, OpenError> {
    let mut picture = match image.embedded() {
        Some(bytes) => decode(Path::new(image.path()), bytes)?,
        None => read_picture(image.path(), files)?,
    };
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
    decode(&path, &bytes)
}

fn read_picture(path: &str, files: &(impl FileSource + ?Sized)) -> Result<Picture, OpenError> {
    let bytes = files.read(path).map_err(|error| OpenError::Read(path.into(), error))?;
    decode(Path::new(path), &bytes)
}

fn decode(path: &Path, bytes: &[u8]) -> Result<Picture, OpenError> {
    Picture::decode(bytes).map_err(|error| OpenError::Decode(path.into(), error))
}
