//! The name of an image that a conversion has packed several tilesets into.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use tilewright_grid::StateHasher;

/// A hash of the names and ids of some tilesets. When tilesets are packed into one image their
/// tiles keep their ids, and the image's file name records this hash. Saves depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbering(u32);

impl Numbering {
    /// The numbering of tilesets with these names and ids.
    pub fn of<'a>(tilesets: impl Iterator<Item = (&'a str, Range<u32>)>) -> Numbering {
        let mut hasher = StateHasher::default();
        tilesets.for_each(|(name, ids)| (name.as_bytes(), ids.start, ids.end).hash(&mut hasher));
        Numbering(hasher.finish() as u32)
    }

    /// The name of a packed image whose pixels have this hash.
    pub fn file_name(self, pixels: u32) -> String {
        format!("atlas_{pixels:08x}_{:08x}.png", self.0)
    }

    /// The inverse of [`Numbering::file_name`].
    pub fn of_file(name: &str) -> Option<Numbering> {
        let (pixels, numbering) =
            name.strip_prefix("atlas_")?.strip_suffix(".png")?.split_once('_')?;
        let [pixels, numbering] =
            [pixels, numbering].map(|digits| u32::from_str_radix(digits, 16).ok());
        Some(Numbering(numbering?))
            .filter(|found| pixels.is_some_and(|pixels| found.file_name(pixels) == name))
    }
}
