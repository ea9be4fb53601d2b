use crate::{
    Disk, FileSource, Folder, Format, ImageSource, LoadError, LoadErrorKind, SaveError, files,
    native,
};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use tilewright_autotile::Terrains;
use tilewright_store::Map;

/// What a map file holds.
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
    /// All that a Tiled map's file had besides its cells.
    #[cfg(feature = "tiled")]
    pub(crate) original: Option<std::sync::Arc<crate::tiled::Original>>,
}

impl Document {
    /// A document with no terrains.
    pub fn new(map: Map) -> Document {
        Document {
            map,
            terrains: Terrains::default(),
            frame_on_load: false,
            images: None,
            #[cfg(feature = "tiled")]
            original: None,
        }
    }
}

/// How to load a Tiled or LDtk map. Start from the default and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadOptions {
    /// The folder that the map and every file it names must lie in, once links are resolved.
    pub root: Option<PathBuf>,
    /// The one level of an LDtk project to load: its name, `World/Name` or its iid. By default the
    /// map has them all.
    pub level: Option<String>,
}

impl LoadOptions {
    /// The files that a load with these options may read.
    pub fn disk(&self) -> Disk {
        self.root.clone().map_or_else(Disk::default, Disk::within)
    }
}

/// Refuses a path that [`load`] and [`save`] would refuse for its ending.
pub fn check_file_name(path: &Path) -> Result<(), LoadError> {
    if path.to_string_lossy().to_ascii_lowercase().ends_with(".tilemap.json") {
        return Ok(());
    }
    Err(LoadError::whole_file(
        path,
        LoadErrorKind::FileName,
        "a map's file name must end in .tilemap.json",
    ))
}

/// Loads a map file of any [`Format`]. Only a native map needs `images`, and
/// [`Folder::images_of`] gives the usual ones.
pub fn load(path: impl AsRef<Path>, images: &impl ImageSource) -> Result<Document, LoadError> {
    load_with(path, images, &LoadOptions::default())
}

/// [`load`] with options.
pub fn load_with(
    path: impl AsRef<Path>,
    images: &impl ImageSource,
    options: &LoadOptions,
) -> Result<Document, LoadError> {
    let (path, level) = (path.as_ref(), options.level.as_deref());
    if Format::of(path)? != Format::Native {
        return import(path, &options.disk(), level);
    }
    crate::import::refuse_level(path, level)?;
    let bytes = files::read_bytes(path)
        .map_err(|error| LoadError::whole_file(path, LoadErrorKind::Io, error))?;
    from_bytes(path, &bytes, images)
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

/// Loads a native map from a reader. `name` is for errors.
pub fn from_reader(
    name: impl AsRef<Path>,
    reader: impl Read,
    images: &impl ImageSource,
) -> Result<Document, LoadError> {
    let name = name.as_ref();
    let bytes = files::read_limited(reader, 0)
        .map_err(|error| LoadError::whole_file(name, LoadErrorKind::Io, error))?;
    from_bytes(name, &bytes, images)
}

/// Loads a native map from memory. `name` is for errors.
pub fn from_bytes(
    name: impl AsRef<Path>,
    bytes: &[u8],
    images: &impl ImageSource,
) -> Result<Document, LoadError> {
    let name = name.as_ref();
    let text = files::to_utf8(bytes)
        .map_err(|error| LoadError::whole_file(name, LoadErrorKind::Io, error))?;
    native::read(&text, images).map_err(|fault| fault.locate(name, &text))
}

/// Writes the committed cells as a native map, one row of cells a line.
pub fn to_writer(mut out: impl Write, document: &Document) -> Result<(), SaveError> {
    native::write(&mut out, document)
}

/// Saves the committed cells to a `.tilemap.json` file, which is replaced in one step.
pub fn save(path: impl AsRef<Path>, document: &Document) -> Result<(), SaveError> {
    let path = path.as_ref();
    check_file_name(path)
        .map_err(|error| files::invalid(error.cause).into())
        .and_then(|()| files::replace_file(path, |out| native::write(out, document)))
        .map_err(|cause| SaveError::File { file: path.to_owned(), cause: Box::new(cause) })
}
