use std::path::{Path, PathBuf};
use std::{fmt, io, sync::Arc};

/// Which kind of rule a file broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// The file cannot be read, or is not text.
    Io,
    /// The file's name has the wrong ending.
    FileName,
    /// The text is not JSON or XML, or cell data cannot be decoded.
    Syntax,
    /// An object lacks a field.
    MissingField,
    /// An object has a field that the format does not know.
    UnknownField,
    /// An object has a field twice.
    DuplicateField,
    /// A value has the wrong type.
    WrongType,
    /// A value is not among those allowed.
    OutOfRange,
    /// An array or the list of layers has the wrong length.
    Count,
    /// An image has a bad path, cannot be read or has the wrong size.
    Image,
    /// The terrains contradict each other.
    Terrain,
    /// Templates refer to each other in a circle.
    Cycle,
    /// A size, a count or the nesting is past its limit.
    Limit,
}

/// The start of a value, for a message.
pub(crate) fn shortened(text: &str) -> String {
    const QUOTED_BYTES: usize = 40;
    let kept = &text[..text.floor_char_boundary(QUOTED_BYTES)];
    format!("{kept}{}", if kept.len() < text.len() { "..." } else { "" })
}

/// A place in a file.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

/// Why a map could not be loaded.
#[derive(Clone, Debug)]
pub struct LoadError {
    pub(crate) file: PathBuf,
    /// Empty at the top of the document.
    pub(crate) path: String,
    pub(crate) place: Option<Place>,
    pub(crate) kind: LoadErrorKind,
    pub(crate) cause: String,
    /// The failed read that led to this, if one did.
    pub(crate) source: Option<Arc<io::Error>>,
}

impl LoadError {
    pub(crate) fn whole_file(file: &Path, kind: LoadErrorKind, cause: impl ToString) -> Self {
        Self {
            file: file.to_owned(),
            path: String::new(),
            place: None,
            kind,
            cause: cause.to_string(),
            source: None,
        }
    }

    pub(crate) fn unreadable(file: &Path, error: io::Error) -> Self {
        let whole = Self::whole_file(file, LoadErrorKind::Io, &error);
        Self { source: Some(error.into()), ..whole }
    }

    /// Which kind of rule the file broke.
    pub fn kind(&self) -> LoadErrorKind {
        self.kind
    }

    /// The value at fault, such as `layers.solid.cells[17]`, or in an imported map the element,
    /// such as `layer "Roof"`. Empty for the file as a whole.
    pub fn location(&self) -> &str {
        &self.path
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.file.display())?;
        if !self.path.is_empty() {
            write!(f, "{}{} ", self.path, if self.place.is_some() { "," } else { ":" })?;
        }
        if let Some(Place { line, column }) = &self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for LoadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.as_deref().map(|error| error as _)
    }
}

/// Why a map could not be saved. A file that was there is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The format would lose these things, and [`SaveOptions::lossy`](crate::SaveOptions) is not set.
    #[error("this format would lose {}", .0.join("; "))]
    Lossy(Vec<String>),
    /// The map has something, named here, that the format can neither hold nor leave out.
    #[error("this format cannot hold {0}")]
    Unsupported(String),
    /// The bytes could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One of the other errors, for a named file.
    #[error("{}: {cause}", file.display())]
    #[non_exhaustive]
    File {
        /// The file.
        file: PathBuf,
        /// What went wrong.
        #[source]
        cause: Box<SaveError>,
    },
}

impl SaveError {
    pub(crate) fn in_file(self, file: &Path) -> SaveError {
        SaveError::File { file: file.to_owned(), cause: Box::new(self) }
    }

    /// Whether a lossy save would get past it.
    pub fn is_loss(&self) -> bool {
        match self {
            SaveError::File { cause, .. } => cause.is_loss(),
            other => matches!(other, SaveError::Lossy(_)),
        }
    }
}
