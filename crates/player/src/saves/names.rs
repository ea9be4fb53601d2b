//! The names of save files and of their folders. Saves are found by them, so they may never change.

use crate::project::components::TilemapSpec;
use tilewright::grid::StateHasher;

/// The most characters of a name that go into a file's.
const MAX_SHOWN: usize = 40;

/// What any file system takes of a name.
pub(crate) fn plain(name: &str) -> String {
    name.chars()
        .take(MAX_SHOWN)
        .map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' })
        .collect()
}

/// A name that shows `label` to a person, and is told from all others by a hash of `identity`.
pub(crate) fn unique(label: &str, identity: &[&str]) -> String {
    let identity: Vec<_> = identity.iter().map(|part| part.as_bytes()).collect();
    format!("{}-{:016x}", plain(label), StateHasher::of(&identity))
}

pub(super) fn file(label: &str, identity: &[&str]) -> String {
    unique(label, identity) + ".world"
}

/// What version 1 named the files of all maps with this actor and resource after.
pub(super) fn stem_of_version_1(actor: &str, spec: &TilemapSpec) -> String {
    let identity =
        [actor, &spec.map_resource, spec.level.as_deref().unwrap_or_default()].map(str::as_bytes);
    format!("{}-{:08x}", plain(actor), StateHasher::of(&identity) as u32)
}

/// The file of the one among those maps that has this number.
pub(super) fn file_of_version_1(stem: &str, number: u64) -> String {
    if number == 1 { format!("{stem}.world") } else { format!("{stem}-{number}.world") }
}
