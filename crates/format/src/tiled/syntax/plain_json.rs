use crate::error::TextPosition;
use crate::{LoadError, LoadErrorKind, files};
use std::path::Path;

/// Parses a Tiled project or world, which exist only as JSON.
pub(in crate::tiled) fn json_file(
    path: &str,
    bytes: &[u8],
) -> Result<serde_json::Value, LoadError> {
    let path = Path::new(path);
    let text = files::to_text(bytes, encoding_rs::UTF_8);
    let text = text.map_err(|error| LoadError::whole_file(path, LoadErrorKind::Io, error))?;
    serde_json::from_str(&text).map_err(|error| {
        let (line, column, message) = (error.line(), error.column(), error.to_string());
        let cause = message.trim_end_matches(&format!(" at line {line} column {column}"));
        LoadError {
            position: Some(TextPosition { line, column }),
            ..LoadError::whole_file(path, LoadErrorKind::Syntax, cause)
        }
    })
}
