//! Reads gids from CSV, or from the text of a JSON array.

use super::gids::{GidStream, wrong_length};
use crate::LoadErrorKind::Syntax;
use crate::digits::read_short_ids;
use crate::error::shortened;
use crate::import::ImportError;
use tilewright_grid::Tile;

/// If the vector path reads fewer than this many gids in a row, long gids are common. This many are
/// then read one by one before the vector path is tried again.
const SHORTEST_RUN: usize = 16;

/// A reader of comma-separated decimal gids, with optional white space round each.
pub(super) struct Csv<'a> {
    text: &'a str,
    /// The offset of the next gid, or of the end of the text.
    pub(super) at: usize,
}

impl<'a> Csv<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    #[inline]
    fn next(&mut self) -> Result<Option<Tile>, ImportError> {
        let rest = self.text.as_bytes()[self.at..].trim_ascii_start();
        self.at = self.text.len() - rest.len();
        if rest.is_empty() {
            return Ok(None);
        }
        let (mut gid, mut length) = (0u64, 0);
        while let Some(digit @ b'0'..=b'9') = rest.get(length)
            && gid <= u32::MAX.into()
        {
            (gid, length) = (gid * 10 + u64::from(digit - b'0'), length + 1);
        }
        // Some programs write every JSON number with a point.
        if length > 0 && rest[length..].starts_with(b".0") {
            length += 2;
        }
        match (u32::try_from(gid), rest[length..].trim_ascii_start()) {
            (Ok(gid), [b',', after @ ..] | after @ []) if length > 0 => {
                self.at = self.text.len() - after.len();
                Ok(Some(Tile::from_bits(gid)))
            }
            _ => Err(self.not_a_gid()),
        }
    }

    #[cold]
    fn not_a_gid(&self) -> ImportError {
        let found =
            shortened(self.text[self.at..].split(',').next().unwrap_or_default().trim_ascii());
        ImportError::new(
            Syntax,
            format!("found {found:?}, expected a gid from 0 to {} and a comma", u32::MAX),
        )
    }
}

impl GidStream for Csv<'_> {
    fn fill(&mut self, out: &mut [Tile]) -> Result<usize, ImportError> {
        let mut filled = 0;
        while filled < out.len() {
            let run =
                read_short_ids(self.text.as_bytes(), &mut self.at, u32::MAX, &mut out[filled..]);
            filled += run;
            let singly = if run < SHORTEST_RUN { SHORTEST_RUN } else { 1 };
            for slot in out[filled..].iter_mut().take(singly) {
                let Some(tile) = self.next()? else { return Ok(filled) };
                *slot = tile;
                filled += 1;
            }
        }
        Ok(filled)
    }

    fn finish(&mut self, expected: u64) -> Result<(), ImportError> {
        let mut count = expected;
        while self.next()?.is_some() {
            count += 1;
        }
        if count == expected { Ok(()) } else { Err(wrong_length(count, expected)) }
    }
}
