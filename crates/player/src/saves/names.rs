//! The names of save files and of their folders. Saves are found by them, so they may never change.

use crate::project::components::TilemapSpec;
use tilewright::grid::StateHasher;

/// The most characters of a label that go into a file's name.
const MAX_LABEL: usize = 40;

/// Shortens a name, and replaces each character that is not an ASCII letter or digit, so that any
/// file system accepts it.
pub(crate) fn sanitize(name: &str) -> String {
    name.chars()
        .take(MAX_LABEL)
        .map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' })
        .collect()
}

/// Makes a name that starts with `label` for people to read, and ends with a hash of `identity` to
/// make it unique.
pub(crate) fn unique(label: &str, identity: &[&str]) -> String {
    let identity: Vec<_> = identity.iter().map(|part| part.as_bytes()).collect();
    format!("{}-{:016x}", sanitize(label), StateHasher::of(&identity))
}

pub(super) fn file(label: &str, identity: &[&str]) -> String {
    unique(label, identity) + ".world"
}

/// Returns the stem that format version 1 gave to the save files of all maps with this actor and
/// resource.
pub(super) fn stem_of_version_1(actor: &str, spec: &TilemapSpec) -> String {
    let identity =
        [actor, &spec.map_resource, spec.level.as_deref().unwrap_or_default()].map(str::as_bytes);
    format!("{}-{:08x}", sanitize(actor), StateHasher::of(&identity) as u32)
}

/// Returns the name that format version 1 gave to the save file of the map with this stem and
/// number.
pub(super) fn file_of_version_1(stem: &str, number: u64) -> String {
    if number == 1 { format!("{stem}.world") } else { format!("{stem}-{number}.world") }
}
