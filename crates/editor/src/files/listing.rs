//! Lists the maps, scenes and images in folders.

use std::fs;
use std::path::{Path, PathBuf};
use tilewright::format::{Folder, Format};

/// The deepest folder that is searched. It is enough for any project, and it ends a loop of
/// symbolic links.
const MAX_DEPTH: usize = 8;

pub(crate) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|one| own.eq_ignore_ascii_case(one)))
}

pub(crate) fn is_map(path: &Path) -> bool {
    Format::of(path).is_ok()
}

pub(crate) fn is_scene(path: &Path) -> bool {
    has_ending(path, &["scene"])
}

pub(crate) fn is_image(path: &Path) -> bool {
    has_ending(path, &["png", "bmp", "jpg", "jpeg", "gif"])
}

/// The folders and then the wanted files in a folder, without hidden ones.
pub(crate) fn entries(
    folder: &Path,
    is_wanted: fn(&Path) -> bool,
) -> std::io::Result<Vec<PathBuf>> {
    let all = fs::read_dir(folder)?.filter_map(Result::ok);
    let shown = all.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<_> = shown.map(|entry| entry.path()).collect();
    paths.retain(|path| is_wanted(path) || path.is_dir());
    paths.sort_by_cached_key(|path| (!path.is_dir(), super::name_of(path).to_lowercase()));
    Ok(paths)
}

/// The names of the wanted files in and below a folder of resources.
pub(crate) fn resources(folder: &Folder, is_wanted: fn(&Path) -> bool) -> Vec<String> {
    let (mut names, mut level) = (Vec::new(), vec![folder.path().to_owned()]);
    for _ in 0..MAX_DEPTH {
        let paths = level.iter().flat_map(|path| entries(path, is_wanted).unwrap_or_default());
        let (folders, files): (Vec<_>, Vec<_>) = paths.partition(|path| path.is_dir());
        names.extend(files.iter().filter_map(|file| resource_name(folder, file)));
        level = folders;
    }
    names
}

/// Returns a file's path relative to a folder of resources, or `None` if the file is outside it.
pub(crate) fn resource_name(folder: &Folder, file: &Path) -> Option<String> {
    let (file, folder) = (file.canonicalize().ok()?, folder.path().canonicalize().ok()?);
    let parts: Option<Vec<_>> =
        file.strip_prefix(folder).ok()?.iter().map(|it| it.to_str()).collect();
    Some(parts?.join("/"))
}
