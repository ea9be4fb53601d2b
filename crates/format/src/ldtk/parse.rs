//! Parses LDtk's files, and the values in them that serde does not check.

use crate::LoadErrorKind::{Io, MissingField, OutOfRange, Syntax, WrongType};
use crate::error::TextPosition;
use crate::import::{ImportError, parse_color};
use crate::{LoadError, files};
use serde::de::DeserializeOwned;
use std::path::Path;
use tilewright_grid::Rgba;

pub(super) fn json<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, LoadError> {
    let text = files::to_text(bytes, encoding_rs::UTF_8)
        .map_err(|error| LoadError::whole_file(Path::new(file), Io, error))?;
    serde_json::from_str(&text).map_err(|error| {
        // Tracking the JSON path is slow, so it is done in a second pass, and only after an error.
        let again = serde_path_to_error::deserialize::<_, T>(
            &mut serde_json::Deserializer::from_str(&text),
        );
        let path = again
            .err()
            .map(|error| error.path().to_string())
            .filter(|path| !matches!(&**path, "." | "?"));
        let (line, column, message) = (error.line(), error.column(), error.to_string());
        let cause = message.trim_end_matches(&format!(" at line {line} column {column}"));
        let kind = match error.is_data() {
            true if cause.starts_with("missing") => MissingField,
            true => WrongType,
            false => Syntax,
        };
        LoadError {
            position: Some(TextPosition { line, column }),
            ..ImportError::new(kind, cause).at(file, path.unwrap_or_default())
        }
    })
}

pub(super) fn color(text: Option<&str>) -> Result<Option<Rgba>, ImportError> {
    let refuse = |text| {
        ImportError::new(
            OutOfRange,
            format!("found {:?}, expected a colour such as #rrggbb", crate::error::shortened(text)),
        )
    };
    text.map(|text| parse_color(text).ok_or_else(|| refuse(text))).transpose()
}

pub(super) fn opacity(stated: Option<f64>) -> Result<f64, ImportError> {
    match stated.unwrap_or(1.0) {
        opacity @ 0.0..=1.0 => Ok(opacity),
        other => Err(ImportError::new(
            OutOfRange,
            format!("found an opacity of {other}, expected 0 to 1"),
        )),
    }
}
