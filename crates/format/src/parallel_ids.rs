//! Splits a long list of comma-separated ids into parts that threads can read independently.

use tilewright_grid::{CellRect, Field, Tile, machine};

/// The fewest cells that are worth a thread of their own.
pub(crate) const CELLS_PER_THREAD: u64 = 1 << 18;
/// Commas are counted in blocks of this many bytes.
const BLOCK: usize = 4096;

/// The share of one thread, which is some whole rows of chunks.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub(crate) rect: CellRect,
    /// The offset in the text of the part's first id, or of white space before that id.
    pub(crate) offset: usize,
    /// How many ids come before the part.
    pub(crate) skipped: usize,
    pub(crate) is_last: bool,
}

/// Reads the cells of `rect` from comma-separated ids. `read` returns the cells of one part, or
/// `None` if the part is invalid.
///
/// Returns `None` if only one thread would be used or a part is invalid. The caller then reads the
/// list from its start, which finds and reports the first error.
pub(crate) fn read(
    text: &[u8],
    rect: CellRect,
    read: impl Fn(Part) -> Option<Field<Tile>> + Sync,
) -> Option<Field<Tile>> {
    let count = Some(machine::parts(rect.area(), CELLS_PER_THREAD)).filter(|&count| count > 1)?;
    let bands: Vec<_> = rect.bands().collect();
    let (mut parts, mut offset, mut skipped) = (Vec::<Part>::new(), 0, 0);
    for bands in bands.chunks(bands.len().div_ceil(count)) {
        if let Some(before) = parts.last_mut() {
            before.is_last = false;
            offset += past_commas(&text[offset..], before.rect.area() as usize)?;
            skipped += before.rect.area() as usize;
        }
        let rect = bands[0].union(bands[bands.len() - 1]);
        parts.push(Part { rect, offset, skipped, is_last: true });
    }
    let mut fields = machine::map(parts, read).into_iter();
    let mut all = fields.next()??;
    for field in fields {
        field?.planes().for_each(|(chunk, plane)| all.set_plane(chunk, plane.clone()));
    }
    Some(all)
}

/// Returns the offset just past the given number of commas, which is at least 1.
fn past_commas(text: &[u8], mut commas: usize) -> Option<usize> {
    for (block, start) in text.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
        let found = memchr::memchr_iter(b',', block).count();
        if found >= commas {
            return memchr::memchr_iter(b',', block).nth(commas - 1).map(|at| start + at + 1);
        }
        commas -= found;
    }
    None
}
