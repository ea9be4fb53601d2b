//! Paths as maps have them: text with `/` between the parts, worked out without the file system.

use std::path::{MAIN_SEPARATOR, Path};

/// A path of this system as such text, unless it is not Unicode.
pub(crate) fn to_text(path: &Path) -> Option<String> {
    // Windows marks resolved paths in a way that allows no forward slash.
    let path = path.to_str()?.trim_start_matches(r"\\?\");
    Some(path.replace(MAIN_SEPARATOR, "/"))
}

/// The file that `reference` names in the file `from`. Either slash separates its parts.
pub(crate) fn resolve(from: &str, reference: &str) -> String {
    let reference = reference.replace('\\', "/");
    let reference = reference.strip_prefix("file://").unwrap_or(&reference);
    match from.rsplit_once('/') {
        Some((folder, _)) if !is_absolute(reference) => tidy(&format!("{folder}/{reference}")),
        _ => tidy(reference),
    }
}

pub(crate) fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..])
}

/// Drops each `.` and each `folder/..`.
pub(crate) fn tidy(path: &str) -> String {
    let is_share = cfg!(windows) && path.starts_with("//");
    let root = &path[..usize::from(path.starts_with('/')) + usize::from(is_share)];
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            ".." if !root.is_empty() => {}
            _ => parts.push(part),
        }
    }
    root.to_owned() + &parts.join("/")
}

/// The path from the top of the file system, where there is a current folder.
pub(crate) fn absolute(path: &str) -> String {
    let whole = std::path::absolute(Path::new(".").join(path)).ok().filter(|_| !is_absolute(path));
    tidy(whole.and_then(|whole| to_text(&whole)).as_deref().unwrap_or(path))
}

/// The reference that names `target` in the file `from`.
pub(crate) fn reference(from: &str, target: &str) -> String {
    let (from, target) = (absolute(from), absolute(target));
    let (mut folders, parts): (Vec<_>, Vec<_>) =
        (from.split('/').collect(), target.split('/').collect());
    folders.pop();
    let shared = folders.iter().zip(&parts).take_while(|(a, b)| a == b).count();
    if shared == 0 && is_absolute(&target) {
        // It is on another drive.
        return target;
    }
    let way = [&vec![".."; folders.len() - shared], &parts[shared..]].concat();
    if way.is_empty() { ".".to_owned() } else { way.join("/") }
}

/// Whether a path names one of Tiled's built-in resources, and no file.
pub(crate) fn is_inside_tiled(path: &str) -> bool {
    path.starts_with(":/") || path.starts_with("qrc:/")
}
