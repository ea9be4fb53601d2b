use std::fmt::Display;
use std::path::{Path, PathBuf};
use tilewright::lua::mlua;

/// The reason that a project could not be loaded, or that a game could not continue.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// A file of the project, a replay or a file among the saves cannot be read or written, or its
    /// contents are not valid.
    #[error("{}: {cause}", file.display())]
    #[non_exhaustive]
    File {
        /// The path of the file or folder.
        file: PathBuf,
        /// What is wrong, with the line or the field where that is known.
        cause: String,
    },
    /// A script failed or passed a limit, and the message starts with its file and line. Also any
    /// other failure within a tick, such as a save that cannot be resumed or a body that has left
    /// the range of 32-bit floats.
    #[error("{0}")]
    Script(String),
    /// The window could not be opened, or a frame could not be drawn or shown.
    #[error("cannot draw: {0}")]
    Draw(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// There is no display to open a window on.
    #[error("there is no display")]
    NoDisplay,
    /// The input or output of [`serve_agent`](crate::serve_agent) failed, or an older folder of
    /// saves could not be locked for copying.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl PlayError {
    pub(crate) fn file(file: &Path, cause: impl Display) -> PlayError {
        PlayError::File { file: file.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn draw(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> PlayError {
        PlayError::Draw(cause.into())
    }
}

impl From<mlua::Error> for PlayError {
    fn from(error: mlua::Error) -> PlayError {
        PlayError::Script(crate::script::describe(&error))
    }
}
