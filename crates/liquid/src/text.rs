//! Saved text: row-major runs such as `12:0,3:511,1:640`.

use crate::{Liquid, LiquidGrid, SizeError};
use std::iter;
use tilewright_grid::{CellRect, Field, GridView};

const MAX_SAVED_SIDE: u32 = 65_536;

/// Why saved text was refused. Nothing was changed. Offsets count bytes from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The rectangle is empty or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The rectangle reaches past [`CellRect::WORLD`].
    #[error("the rectangle reaches past the cells that a map can hold")]
    OutsideWorld,
    /// A run is not `count:code` with a positive count.
    #[error("at byte {offset}: expected a run `count:code` whose count is a positive integer")]
    Run {
        /// Where the run starts.
        offset: usize,
    },
    /// A code stands for no liquid.
    #[error("at byte {offset}: expected the code 0, or kind (1..=3) * 256 + amount (1..=255)")]
    Code {
        /// Where the code starts.
        offset: usize,
    },
    /// The runs cover more than the rectangle.
    #[error("at byte {offset}: this run passes the end of the map's {area} cells")]
    TooLong {
        /// Where the first run that does not fit starts.
        offset: usize,
        /// The cells in the rectangle.
        area: u64,
    },
    /// The runs cover less than the rectangle.
    #[error("at the end of the text: the runs cover {covered} of the map's {area} cells")]
    TooShort {
        /// The cells in the runs.
        covered: u64,
        /// The cells in the rectangle.
        area: u64,
    },
}

#[derive(Clone, Copy)]
struct Run {
    count: u64,
    liquid: Liquid,
}

impl LiquidGrid {
    /// The cells of `map` as the longest possible row-major runs `count:code`, with commas between.
    ///
    /// The text holds neither the step count nor the active cells. A clone has both.
    ///
    /// # Errors
    /// If a side of `map` is not in 1..=65536.
    pub fn save(&self, map: CellRect) -> Result<String, SizeError> {
        SizeError::check(map, MAX_SAVED_SIDE)?;
        let mut runs: Vec<Run> = Vec::new();
        let mut cells = Vec::new();
        for band in map.bands() {
            self.cells.read(band, &mut cells);
            for same in cells.chunk_by(Liquid::eq) {
                let (count, liquid) = (same.len() as u64, same[0]);
                match runs.last_mut() {
                    Some(last) if last.liquid == liquid => last.count += count,
                    _ => runs.push(Run { count, liquid }),
                }
            }
        }
        let mut text: String =
            runs.iter().map(|run| format!("{}:{},", run.count, run.liquid.code())).collect();
        text.pop();
        Ok(text)
    }

    /// Replaces all liquid with text that was [saved](Self::save) from `map`, and wakes it all.
    /// The step count goes on.
    ///
    /// # Errors
    /// If the text is malformed or does not cover `map` exactly, or a side of `map` is not in
    /// 1..=65536.
    pub fn load(&mut self, map: CellRect, text: &str) -> Result<(), LoadError> {
        SizeError::check(map, MAX_SAVED_SIDE)?;
        if !CellRect::WORLD.encloses(map) {
            return Err(LoadError::OutsideWorld);
        }
        check(text, map.area())?;

        let runs = runs(text).flatten();
        let mut cells = runs.flat_map(|(_, run)| iter::repeat_n(run.liquid, run.count as usize));
        let mut values = Vec::new();
        (self.cells, self.sheets) = (Field::new(), Default::default());
        for band in map.bands() {
            values.clear();
            values.extend(cells.by_ref().take(band.area() as usize));
            self.cells.write(GridView::new(band, &values).expect("the runs cover the map"));
        }
        self.schedule.restart(&self.cells);
        Ok(())
    }
}

/// Reads the whole text without allocating, so that a false count costs nothing.
fn check(text: &str, area: u64) -> Result<(), LoadError> {
    let mut covered = 0;
    for run in runs(text) {
        let (offset, Run { count, .. }) = run?;
        if count > area - covered {
            return Err(LoadError::TooLong { offset, area });
        }
        covered += count;
    }
    if covered < area { Err(LoadError::TooShort { covered, area }) } else { Ok(()) }
}

/// Each run with the offset where it starts.
fn runs(text: &str) -> impl Iterator<Item = Result<(usize, Run), LoadError>> {
    let mut next = 0;
    text.split(',').map(move |run| {
        let offset = next;
        next += run.len() + 1;
        let (count, code) = run.split_once(':').ok_or(LoadError::Run { offset })?;
        let bad_code = LoadError::Code { offset: offset + count.len() + 1 };
        let count = number(count).filter(|&count| count > 0).ok_or(LoadError::Run { offset })?;
        let liquid = number(code).and_then(|code| Liquid::from_code(code.try_into().ok()?));
        Ok((offset, Run { count, liquid: liquid.ok_or(bad_code)? }))
    })
}

/// Decimal digits alone. Too many give `u64::MAX`, which is neither a count that fits nor a code.
fn number(digits: &str) -> Option<u64> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u64::MAX))
}
