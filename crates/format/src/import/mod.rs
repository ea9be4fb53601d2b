//! What the readers of Tiled and LDtk share.

mod color;
mod importer;

pub(crate) use color::{color_text, parse_color};
pub(crate) use importer::{Importer, MAX_CELLS, MAX_LAYERS, MAX_SIDE, Refusal};

use crate::LoadErrorKind::{FileName, Io, OutOfRange};
use crate::{Document, FileSource, Format, LoadError, paths};
use std::path::Path;

pub(crate) fn read(
    file: &Path,
    files: &dyn FileSource,
    level: Option<&str>,
) -> Result<Document, LoadError> {
    let refuse = |kind, cause: &str| LoadError::whole_file(file, kind, cause);
    let format = Format::of(file)?;
    let path = paths::to_text(file).ok_or_else(|| refuse(FileName, "the path is not Unicode"))?;
    let path = paths::tidy(&path);
    let bytes = files.read(&path).map_err(|error| LoadError::whole_file(file, Io, error))?;
    let importer = &mut Importer::new(files);
    let read = match format {
        Format::Native => Err(refuse(FileName, "a native map is loaded, not imported")),
        #[cfg(feature = "tiled")]
        Format::Tmx | Format::Tmj => refuse_level(file, level)
            .and_then(|()| crate::tiled::read([&path, &path], &bytes, importer)),
        #[cfg(feature = "tiled")]
        Format::World => crate::tiled::read_world(&path, &bytes, importer, level),
        #[cfg(feature = "ldtk")]
        Format::Ldtk => crate::ldtk::read(&path, &bytes, importer, level),
        #[allow(unreachable_patterns)]
        _ => Err(refuse(FileName, "this build lacks the cargo feature that reads such files")),
    };
    let document = read.map_err(|error| LoadError { file: file.to_owned(), ..error })?;
    Ok(Document { imported_from: Some(path), ..document })
}

pub(crate) fn refuse_level(file: &Path, level: Option<&str>) -> Result<(), LoadError> {
    level.map_or(Ok(()), |level| {
        let cause = format!(
            "asked for the level {level:?}, but only an LDtk project or a Tiled world has levels"
        );
        Err(LoadError::whole_file(file, OutOfRange, cause))
    })
}
