use super::disk::hash_of;
use std::path::{Path, PathBuf};
use tilewright::format::{self, LoadOptions};

/// The files that a map needs besides its own, such as tilesets and images. It notices when one of
/// them changes.
pub(super) struct NeededFiles(Vec<NeededFile>);

struct NeededFile {
    path: PathBuf,
    hash: Option<u64>,
}

impl NeededFiles {
    /// Call this before loading the map, so that no change in between is missed.
    pub(super) fn of(map: &Path, options: &LoadOptions) -> NeededFiles {
        let paths = format::needed_files(map, options).unwrap_or_default().into_iter().skip(1);
        let file = |path: PathBuf| NeededFile { hash: hash_of(&path), path };
        NeededFiles(paths.map(PathBuf::from).map(file).collect())
    }

    /// Returns the files that have changed since the last call.
    pub(super) fn take_changed(&mut self) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        for NeededFile { path, hash } in &mut self.0 {
            if std::mem::replace(hash, hash_of(path)) != *hash {
                changed.push(path.clone());
            }
        }
        changed
    }
}
