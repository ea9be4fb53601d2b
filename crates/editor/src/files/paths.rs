//! Puts a file's path or name into messages.

use crate::Failure;
use std::fmt::Display;
use std::path::Path;

/// Makes an error whose message starts with the file's path.
pub(crate) fn file_error(path: &Path, cause: impl Display) -> Failure {
    format!("{}: {cause}", path.display()).into()
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
