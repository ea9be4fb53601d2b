//! A name that works on Windows and macOS may lead nowhere on Linux.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The error for a path, which says so if only the case of its letters is wrong.
pub(crate) fn explain(path: &Path, error: io::Error) -> io::Error {
    match (error.kind() == io::ErrorKind::NotFound).then(|| twin(path)).flatten() {
        Some(twin) => {
            let twin = twin.display();
            let cause = format!("no such file, but {twin} differs only in letter case; rename it");
            io::Error::new(error.kind(), cause)
        }
        None => error,
    }
}

fn twin(path: &Path) -> Option<PathBuf> {
    let lower = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase();
    path.iter().try_fold(PathBuf::new(), |folder, part| {
        Some(folder.join(part)).filter(|exact| exact.exists()).or_else(|| {
            let entries = fs::read_dir(Path::new(".").join(&folder)).ok()?.flatten();
            let names = entries.map(|entry| entry.file_name());
            Some(folder.join(names.filter(|name| lower(name) == lower(part)).min()?))
        })
    })
}
