use crate::{ImageSource, LoadError, LoadErrorKind, SaveError, files, native};
use std::io::{Read, Write};
use std::path::Path;
use tilewright_autotile::Terrains;
use tilewright_store::Map;

/// What a map file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// The cells, layers and tileset.
    pub map: Map,
    /// The terrains, if any.
    pub terrains: Terrains,
    /// Whether loading chooses every terrain tile again. `map` has been through that already.
    pub frame_on_load: bool,
}

impl Document {
    /// A document with no terrains.
    pub fn new(map: Map) -> Document {
        Document { map, terrains: Terrains::default(), frame_on_load: false }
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

/// Loads a `.tilemap.json` file. [`Folder::images_of`](crate::Folder::images_of) gives the usual `images`.
pub fn load(path: impl AsRef<Path>, images: &impl ImageSource) -> Result<Document, LoadError> {
    let path = path.as_ref();
    check_file_name(path)?;
    let bytes = files::read_bytes(path)
        .map_err(|error| LoadError::whole_file(path, LoadErrorKind::Io, error))?;
    from_bytes(path, &bytes, images)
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
