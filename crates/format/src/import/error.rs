use crate::{LoadError, LoadErrorKind};
use std::{io, path::Path, sync::Arc};

/// An import error that has not been given a file or a position yet.
#[derive(Debug)]
pub(crate) struct ImportError {
    pub(crate) kind: LoadErrorKind,
    pub(crate) cause: String,
    pub(crate) source: Option<Arc<io::Error>>,
}

impl ImportError {
    pub(crate) fn new(kind: LoadErrorKind, cause: impl ToString) -> ImportError {
        ImportError { kind, cause: cause.to_string(), source: None }
    }

    /// Reports that the file at `path` cannot be read.
    pub(super) fn unreadable(kind: LoadErrorKind, path: &str, error: io::Error) -> ImportError {
        ImportError { kind, cause: format!("{path}: {error}"), source: Some(error.into()) }
    }

    /// Turns this into an error about `file` as a whole.
    pub(crate) fn in_file(self, file: &Path) -> LoadError {
        LoadError { source: self.source, ..LoadError::whole_file(file, self.kind, self.cause) }
    }

    /// Turns this into an error about the part of `file` that `location` names.
    pub(crate) fn at(self, file: &str, location: String) -> LoadError {
        LoadError { location, ..self.in_file(Path::new(file)) }
    }
}

/// An error in a referenced file becomes the cause of an error in the file that refers to it.
impl From<LoadError> for ImportError {
    fn from(error: LoadError) -> ImportError {
        ImportError { kind: error.kind, cause: error.to_string(), source: error.source }
    }
}
