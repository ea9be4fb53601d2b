//! Cuts a long list of ids into parts that threads can read apart.

use tilewright_grid::{CellRect, Field, Tile, machine};

/// The cells that are worth a thread.
pub(crate) const CELLS_A_THREAD: u64 = 1 << 18;
/// Commas are counted so many bytes at a time.
const BLOCK: usize = 4096;

/// Some whole rows of chunks.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub(crate) rect: CellRect,
    /// Where its first id is in the text, after any white space.
    pub(crate) offset: usize,
    /// The ids before it.
    pub(crate) skipped: usize,
    pub(crate) is_last: bool,
}

/// The cells of `rect` from ids with commas between them. `read` gives those of a part, unless
/// anything is wrong with it.
///
/// `None` if there is only one thread or a part is refused. The caller then reads the list from its
/// start, which finds and words the first fault.
pub(crate) fn read(
    text: &[u8],
    rect: CellRect,
    read: impl Fn(Part) -> Option<Field<Tile>> + Sync,
) -> Option<Field<Tile>> {
    let count = Some(machine::parts(rect.area(), CELLS_A_THREAD)).filter(|&count| count > 1)?;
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

/// The offset after so many commas, of which there is at least one.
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
