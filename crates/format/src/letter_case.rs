//! Explains errors of letter case, since a name that works on Windows and macOS may not exist on
//! Linux.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Returns `error`, or a more helpful one if `path` exists in another letter case.
pub(crate) fn explain(path: &Path, error: io::Error) -> io::Error {
    match (error.kind() == io::ErrorKind::NotFound).then(|| find_ignoring_case(path)).flatten() {
        Some(similar) => {
            let similar = similar.display();
            let cause =
                format!("no such file, but {similar} differs only in letter case; rename it");
            io::Error::new(error.kind(), cause)
        }
        None => error,
    }
}

fn find_ignoring_case(path: &Path) -> Option<PathBuf> {
    let lower = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase();
    path.iter().try_fold(PathBuf::new(), |folder, part| {
        Some(folder.join(part)).filter(|exact| exact.exists()).or_else(|| {
            let entries = fs::read_dir(Path::new(".").join(&folder)).ok()?.flatten();
            let names = entries.map(|entry| entry.file_name());
            Some(folder.join(names.filter(|name| lower(name) == lower(part)).min()?))
        })
    })
}
