//! The entry points for loading, which choose the reader for a format.

use crate::LoadErrorKind::{FileName, Io, OutOfRange};
use crate::import::Importer;
use crate::source::{Disk, ImagesIn, OneFile};
use crate::{Document, FileSource, Folder, Format, ImageSource, LoadError, files, native, paths};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How to load a map. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Where the map and the files that it names come from, such as memory or an archive. By
    /// default they come from the disk.
    pub files: Option<Arc<dyn FileSource + Send + Sync>>,
    /// The images folder of a native map. By default it is [`Folder::images_of`] the map's path.
    pub images: Option<Folder>,
    /// The folder on the disk that a Tiled or LDtk map and every file it names must lie in, once
    /// links are resolved.
    pub root: Option<PathBuf>,
    /// The one level of an LDtk project or a Tiled world to load: its name, `World/Name` or its
    /// iid. By default the map has them all.
    pub level: Option<String>,
}

impl LoadOptions {
    /// Returns the default options, except that the map is read from `files`.
    pub fn from_files(files: impl FileSource + Send + Sync + 'static) -> LoadOptions {
        LoadOptions { files: Some(Arc::new(files)), ..LoadOptions::default() }
    }

    /// Returns the images folder that these options give a native map at `path`.
    pub fn images_for(&self, path: impl AsRef<Path>) -> Folder {
        match (&self.images, &self.files) {
            (Some(images), _) => images.clone(),
            (None, Some(_)) => Folder::images_by_path(path.as_ref()),
            (None, None) => Folder::images_of(path),
        }
    }

    /// Returns the source that a load with these options reads from: [`files`](Self::files), or
    /// else the disk.
    pub fn source(&self) -> Arc<dyn FileSource + Send + Sync> {
        let disk = || Arc::new(self.root.clone().map_or_else(Disk::default, Disk::within)) as _;
        self.files.clone().unwrap_or_else(disk)
    }
}

/// Loads a map of any [`Format`], from the disk or from [`LoadOptions::files`]. It reads the sizes
/// of the images, and not their pixels.
pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Document, LoadError> {
    let (path, level) = (path.as_ref(), options.level.as_deref());
    if options.files.is_some() || Format::of(path)? != Format::Native {
        return read_file(path, &*options.source(), &options.images_for(path), level);
    }
    // No path is resolved against a native map's own, so on the disk its path need not be Unicode.
    let bytes = files::read_bytes(path).map_err(|error| LoadError::unreadable(path, error))?;
    read_native(path, &bytes, &options.images_for(path), level)
}

/// Like [`load`], but reads from a borrowed [`FileSource`]. `level` is as in [`LoadOptions`].
pub fn import(
    path: impl AsRef<Path>,
    files: &impl FileSource,
    level: Option<&str>,
) -> Result<Document, LoadError> {
    read_file(path.as_ref(), files, &Folder::images_by_path(path.as_ref()), level)
}

/// Like [`load`], but reads from bytes, so the map may refer to no files but its images. The format
/// is detected from the bytes. `name` is the path that errors show and that image paths are
/// relative to.
pub fn from_bytes(
    name: impl AsRef<Path>,
    bytes: &[u8],
    images: &impl ImageSource,
) -> Result<Document, LoadError> {
    let name = name.as_ref();
    // Trying the native reader first spares a large native map a second pass over its text.
    read_native(name, bytes, images, None).or_else(|error| match Format::of_contents(bytes) {
        Format::Native => Err(error),
        format => read_foreign(name, format, bytes, &OneFile { images }, None),
    })
}

fn read_file(
    file: &Path,
    files: &dyn FileSource,
    images: &Folder,
    level: Option<&str>,
) -> Result<Document, LoadError> {
    let format = Format::of(file)?;
    let bytes = files.read(&source_path(file)?);
    let bytes = bytes.map_err(|error| LoadError::unreadable(file, error))?;
    match format {
        Format::Native => read_native(file, &bytes, &ImagesIn { files, folder: images }, level),
        _ => read_foreign(file, format, &bytes, files, level),
    }
}

fn read_native(
    file: &Path,
    bytes: &[u8],
    images: &impl ImageSource,
    level: Option<&str>,
) -> Result<Document, LoadError> {
    refuse_level(file, level)?;
    let text = files::to_text(bytes, encoding_rs::UTF_8)
        .map_err(|error| LoadError::whole_file(file, Io, error))?;
    native::read(text.as_bytes(), images).map_err(|error| error.locate(file, text.as_bytes()))
}

/// Reads a Tiled or LDtk file, and the files that it refers to.
fn read_foreign(
    file: &Path,
    format: Format,
    bytes: &[u8],
    files: &dyn FileSource,
    level: Option<&str>,
) -> Result<Document, LoadError> {
    let (path, importer) = (source_path(file)?, &mut Importer::new(files));
    let read: Result<Document, LoadError> = match format {
        #[cfg(feature = "tiled")]
        Format::Tmx | Format::Tmj => refuse_level(file, level)
            .and_then(|()| crate::tiled::read([&path, &path], bytes, importer)),
        #[cfg(feature = "tiled")]
        Format::World => crate::tiled::read_world(&path, bytes, importer, level),
        #[cfg(feature = "ldtk")]
        Format::Ldtk => crate::ldtk::read(&path, bytes, importer, level),
        _ => {
            let cause = "this build lacks the cargo feature that reads such files";
            Err(LoadError::whole_file(file, FileName, cause))
        }
    };
    let document = read.map_err(|error| LoadError { file: file.to_owned(), ..error })?;
    Ok(Document { imported_from: Some(path), ..document })
}

/// Converts a path to the form that a [`FileSource`] takes.
pub(crate) fn source_path(file: &Path) -> Result<String, LoadError> {
    let path = paths::to_text(file).map(|path| paths::simplify(&path));
    path.ok_or_else(|| LoadError::whole_file(file, FileName, "the path is not Unicode"))
}

fn refuse_level(file: &Path, level: Option<&str>) -> Result<(), LoadError> {
    level.map_or(Ok(()), |level| {
        let cause = format!(
            "asked for the level {level:?}, but only an LDtk project or a Tiled world has levels"
        );
        Err(LoadError::whole_file(file, OutOfRange, cause))
    })
}
