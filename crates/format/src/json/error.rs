use crate::error::TextPosition;
use crate::{LoadError, LoadErrorKind};
use std::{io, path::Path, sync::Arc};

pub(crate) type ParseResult<T> = Result<T, ParseError>;

/// An error at a byte offset of a text. Each caller that passes it up adds its step to the JSON
/// path.
#[derive(Debug)]
pub(crate) struct ParseError {
    offset: usize,
    path: String,
    kind: LoadErrorKind,
    cause: String,
    source: Option<Arc<io::Error>>,
}

impl ParseError {
    pub(crate) fn new(offset: usize, kind: LoadErrorKind, cause: impl ToString) -> ParseError {
        ParseError { offset, path: String::new(), kind, cause: cause.to_string(), source: None }
    }

    /// Attaches the I/O error that caused this error.
    pub(crate) fn with_source(self, source: Option<Arc<io::Error>>) -> ParseError {
        ParseError { source, ..self }
    }

    /// Prepends the name of the field that holds the faulty value to the JSON path.
    pub(crate) fn in_field(mut self, path: &str) -> ParseError {
        self.path.insert_str(0, &format!(".{}", path.escape_debug()));
        self
    }

    /// Prepends the index of the array element that holds the faulty value to the JSON path.
    pub(crate) fn in_element(mut self, index: usize) -> ParseError {
        self.path.insert_str(0, &format!("[{index}]"));
        self
    }

    /// Replaces the JSON path with a label, such as `layer "Roof"`.
    pub(crate) fn with_label(self, label: String) -> ParseError {
        ParseError { path: label, ..self }
    }

    /// Like [`ParseError::with_label`], but keeps a path or a label that is already set.
    pub(crate) fn or_with_label(self, label: impl FnOnce() -> String) -> ParseError {
        if self.path.is_empty() { self.with_label(label()) } else { self }
    }

    /// Formats the error without a line and a column.
    #[cfg(feature = "tiled")]
    pub(crate) fn message(&self) -> String {
        format!("{}: {}", self.path, self.cause)
    }

    /// Turns this into a [`LoadError`], by finding the line and the column of the offset in `text`.
    pub(crate) fn locate(self, file: &Path, text: &[u8]) -> LoadError {
        let before = &text[..self.offset];
        let ends_line = |&at: &usize| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n');
        let line_ends = memchr::memchr2_iter(b'\n', b'\r', before).filter(ends_line);
        let (line, line_start) = line_ends.fold((1, 0), |(line, _), end| (line + 1, end + 1));
        let is_character_start = |byte: &&u8| **byte & 0xC0 != 0x80;
        let column = 1 + before[line_start..].iter().filter(is_character_start).count();
        let location = self.path.strip_prefix('.').unwrap_or(&self.path).to_owned();
        LoadError {
            file: file.to_owned(),
            location,
            position: Some(TextPosition { line, column }),
            kind: self.kind,
            cause: self.cause,
            source: self.source,
        }
    }
}
