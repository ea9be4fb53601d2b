use std::fmt::Display;
use std::path::{Path, PathBuf};
use tilewright::lua::mlua;

/// Why a project could not be loaded or could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// A file of the project, or a replay, is missing or wrong.
    #[error("{}: {cause}", file.display())]
    #[non_exhaustive]
    File {
        /// The file.
        file: PathBuf,
        /// The place in it, and what is wrong there.
        cause: String,
    },
    /// A script failed or passed a limit. The message starts with its file and line.
    #[error("{0}")]
    Script(String),
    /// A frame could not be drawn or shown.
    #[error("cannot draw: {0}")]
    Draw(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// There is nowhere to open a window.
    #[error("there is no display")]
    NoDisplay,
    /// The agent's input or output failed.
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
