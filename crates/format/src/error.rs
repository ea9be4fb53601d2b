use std::path::{Path, PathBuf};
use std::{fmt, io, sync::Arc};

/// The kind of problem that a [`LoadError`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// The file cannot be read, or is not text.
    Io,
    /// The file's name has the wrong ending or is not Unicode, or this build lacks the cargo
    /// feature for its format.
    FileName,
    /// The text is not valid JSON or XML, cell data cannot be decoded, or a Tiled world has an
    /// invalid pattern.
    Syntax,
    /// A JSON object or an XML element lacks something that it must have.
    MissingField,
    /// An object of a native map has a field that the format does not know.
    UnknownField,
    /// An object of a native map has the same field twice.
    DuplicateField,
    /// A value has the wrong type, or a Tiled file is of the wrong kind, such as a tileset where a
    /// map is expected.
    WrongType,
    /// A value is not among those allowed, or refers to something that does not exist.
    OutOfRange,
    /// An array or the list of layers has the wrong length.
    Count,
    /// An image has a bad path, cannot be read or has the wrong size.
    Image,
    /// The terrains are invalid or contradict each other.
    Terrain,
    /// Tiled templates or classes refer to each other in a circle, or a tileset's file refers to
    /// another tileset file.
    Cycle,
    /// A size, a count or the nesting is past its limit.
    Limit,
}

/// Cuts a value short, so that an error message can quote it.
pub(crate) fn shortened(text: &str) -> String {
    const QUOTED_BYTES: usize = 40;
    let kept = &text[..text.floor_char_boundary(QUOTED_BYTES)];
    format!("{kept}{}", if kept.len() < text.len() { "..." } else { "" })
}

/// A position in a text file. Lines and columns count from 1.
#[derive(Clone, Debug)]
pub(crate) struct TextPosition {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

/// Why a map could not be loaded.
#[derive(Clone, Debug)]
pub struct LoadError {
    pub(crate) file: PathBuf,
    /// The JSON path or the element at fault. It is empty for the file as a whole.
    pub(crate) location: String,
    pub(crate) position: Option<TextPosition>,
    pub(crate) kind: LoadErrorKind,
    pub(crate) cause: String,
    /// The I/O error that caused this error, if there was one.
    pub(crate) source: Option<Arc<io::Error>>,
}

impl LoadError {
    pub(crate) fn whole_file(file: &Path, kind: LoadErrorKind, cause: impl ToString) -> Self {
        Self {
            file: file.to_owned(),
            location: String::new(),
            position: None,
            kind,
            cause: cause.to_string(),
            source: None,
        }
    }

    pub(crate) fn unreadable(file: &Path, error: io::Error) -> Self {
        let whole = Self::whole_file(file, LoadErrorKind::Io, &error);
        Self { source: Some(error.into()), ..whole }
    }

    /// The kind of problem that the file has.
    pub fn kind(&self) -> LoadErrorKind {
        self.kind
    }

    /// Names the value at fault, such as `layers.solid.cells[17]`, or in an imported map the
    /// element, such as `layer "Roof"`. It is empty if the error is about the file as a whole.
    pub fn location(&self) -> &str {
        &self.location
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.file.display())?;
        if !self.location.is_empty() {
            write!(f, "{}{} ", self.location, if self.position.is_some() { "," } else { ":" })?;
        }
        if let Some(TextPosition { line, column }) = &self.position {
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

/// Why a map could not be saved. A failed save leaves an existing map file unchanged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The format would lose the things listed, and [`SaveOptions::lossy`](crate::SaveOptions) is
    /// not set.
    #[error("this format would lose {}", .0.join("; "))]
    Lossy(Vec<String>),
    /// The map has something, named here, that the format can neither hold nor leave out.
    #[error("this format cannot hold {0}")]
    Unsupported(String),
    /// A file could not be written, an image could not be read or copied, or the path does not name
    /// a format that can be saved.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Wraps one of the other errors with the path of the file that it concerns.
    #[error("{}: {cause}", file.display())]
    #[non_exhaustive]
    File {
        /// The map or image file that the error concerns.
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

    /// Whether the save failed because it would lose data, which
    /// [`SaveOptions::lossy`](crate::SaveOptions) allows.
    pub fn is_loss(&self) -> bool {
        match self {
            SaveError::File { cause, .. } => cause.is_loss(),
            other => matches!(other, SaveError::Lossy(_)),
        }
    }
}
