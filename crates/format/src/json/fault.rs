use crate::error::Place;
use crate::{LoadError, LoadErrorKind};
use std::{io, path::Path, sync::Arc};

pub(crate) type Parsed<T> = Result<T, Fault>;

/// A broken rule at a byte of the text. It gathers its JSON path on the way up.
#[derive(Debug)]
pub(crate) struct Fault {
    offset: usize,
    path: String,
    kind: LoadErrorKind,
    cause: String,
    source: Option<Arc<io::Error>>,
}

impl Fault {
    pub(crate) fn new(offset: usize, kind: LoadErrorKind, cause: impl ToString) -> Fault {
        Fault { offset, path: String::new(), kind, cause: cause.to_string(), source: None }
    }

    /// This fault with the failed read that led to it.
    pub(crate) fn with_source(self, source: Option<Arc<io::Error>>) -> Fault {
        Fault { source, ..self }
    }

    /// This fault as seen from the object that holds it under `path`.
    pub(crate) fn in_field(mut self, path: &str) -> Fault {
        self.path.insert_str(0, &format!(".{}", path.escape_debug()));
        self
    }

    /// This fault as seen from the array that holds it.
    pub(crate) fn in_element(mut self, index: usize) -> Fault {
        self.path.insert_str(0, &format!("[{index}]"));
        self
    }

    /// This fault in something that has a name, and no path.
    pub(crate) fn in_part(self, label: String) -> Fault {
        Fault { path: label, ..self }
    }

    /// [`Fault::in_part`], unless it is in something already.
    pub(crate) fn or_in_part(self, label: impl FnOnce() -> String) -> Fault {
        if self.path.is_empty() { self.in_part(label()) } else { self }
    }

    /// What it says, without a place in the text.
    #[cfg(feature = "tiled")]
    pub(crate) fn message(&self) -> String {
        format!("{}: {}", self.path, self.cause)
    }

    pub(crate) fn locate(self, file: &Path, text: &[u8]) -> LoadError {
        let before = &text[..self.offset];
        let ends_line = |&at: &usize| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n');
        let line_ends = memchr::memchr2_iter(b'\n', b'\r', before).filter(ends_line);
        let (line, line_start) = line_ends.fold((1, 0), |(line, _), end| (line + 1, end + 1));
        let is_character_start = |byte: &&u8| **byte & 0xC0 != 0x80;
        let column = 1 + before[line_start..].iter().filter(is_character_start).count();
        let path = self.path.strip_prefix('.').unwrap_or(&self.path).to_owned();
        LoadError {
            file: file.to_owned(),
            path,
            place: Some(Place { line, column }),
            kind: self.kind,
            cause: self.cause,
            source: self.source,
        }
    }
}
