//! Paths as map files have them: text with `/` between the parts, handled without the file system.

use crate::files;
use std::io;
use std::path::{MAIN_SEPARATOR, Path};

/// Converts a path of this system to text with `/`. Returns `None` if it is not Unicode.
pub(crate) fn to_text(path: &Path) -> Option<String> {
    // Windows gives canonical paths a prefix under which a forward slash is not allowed.
    let path = path.to_str()?.trim_start_matches(r"\\?\");
    Some(path.replace(MAIN_SEPARATOR, "/"))
}

/// Like [`to_text`], but a path that is not Unicode is an error.
pub(crate) fn require_text(path: &Path) -> io::Result<String> {
    to_text(path).ok_or_else(|| files::invalid("the path is not Unicode"))
}

/// Resolves `reference`, a path that is written in the file `from`. Both `/` and `\` separate its
/// parts.
pub(crate) fn resolve(from: &str, reference: &str) -> String {
    let reference = reference.replace('\\', "/");
    let reference = reference.strip_prefix("file://").unwrap_or(&reference);
    match from.rsplit_once('/') {
        Some((folder, _)) if !is_absolute(reference) => simplify(&format!("{folder}/{reference}")),
        _ => simplify(reference),
    }
}

pub(crate) fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..])
}

/// Drops each `.` and each `folder/..`.
pub(crate) fn simplify(path: &str) -> String {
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

/// Makes a path absolute, on systems that have a current folder.
pub(crate) fn absolute(path: &str) -> String {
    let whole = std::path::absolute(Path::new(".").join(path)).ok().filter(|_| !is_absolute(path));
    simplify(whole.and_then(|whole| to_text(&whole)).as_deref().unwrap_or(path))
}

/// Returns the path to write in the file `from` to refer to `target`.
pub(crate) fn relative(from: &str, target: &str) -> String {
    let (from, target) = (absolute(from), absolute(target));
    let (mut folders, parts): (Vec<_>, Vec<_>) =
        (from.split('/').collect(), target.split('/').collect());
    folders.pop();
    let shared = folders.iter().zip(&parts).take_while(|(a, b)| a == b).count();
    if shared == 0 && is_absolute(&target) {
        // The target is on another drive.
        return target;
    }
    let steps = [&vec![".."; folders.len() - shared], &parts[shared..]].concat();
    if steps.is_empty() { ".".to_owned() } else { steps.join("/") }
}

/// Whether a path names a resource that is built into Tiled, rather than a file.
pub(crate) fn is_tiled_resource(path: &str) -> bool {
    path.starts_with(":/") || path.starts_with("qrc:/")
}
