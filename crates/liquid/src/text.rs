//! Saved text: row-major runs such as `12:0,3:511,1:640`. If there are kinds besides the built-in
//! ones, their names come first, as in `acid,oil;12:0,3:1279`, and they have the numbers from 4 on.

use crate::{Liquid, LiquidError, LiquidGrid, LiquidKind};
use std::{borrow::Cow, iter};
use tilewright_grid::{CellRect, Field, GridView};

const MAX_SAVED_SIDE: u32 = 65_536;

#[derive(Clone, Copy)]
struct Run {
    count: u64,
    liquid: Liquid,
}

impl LiquidGrid {
    /// Writes the cells of `map` as text: row-major runs `count:code`, each as long as possible,
    /// with commas between them.
    ///
    /// The text holds neither the step count nor the active cells. A clone has both.
    ///
    /// # Errors
    /// If a side of `map` is not in 1..=65536.
    pub fn save(&self, map: CellRect) -> Result<String, LiquidError> {
        LiquidError::check_size(map, MAX_SAVED_SIDE)?;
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
        let mut own: Vec<_> = runs
            .iter()
            .filter_map(|run| run.liquid.kind())
            .filter(|kind| !kind.is_built_in())
            .collect();
        own.sort_unstable_by_key(|&kind| self.liquids.name(kind));
        own.dedup();
        let code = |liquid: Liquid| match own.iter().position(|&kind| liquid.kind() == Some(kind)) {
            Some(place) => {
                (LiquidKind::BUILT_IN.len() + 1 + place) << 8 | usize::from(liquid.amount())
            }
            None => liquid.code().into(),
        };
        let mut text = Vec::from_iter(own.iter().map(|&kind| self.liquids.name(kind))).join(",");
        text.extend((!own.is_empty()).then_some(';'));
        text.extend(runs.iter().map(|run| format!("{}:{},", run.count, code(run.liquid))));
        text.pop();
        Ok(text)
    }

    /// Replaces all liquid with text that was [saved](Self::save) from `map`, and wakes it all.
    /// The step count goes on.
    ///
    /// # Errors
    /// If the text is malformed or does not cover `map` exactly, or a side of `map` is not in
    /// 1..=65536.
    pub fn load(&mut self, map: CellRect, text: &str) -> Result<(), LiquidError> {
        LiquidError::check_size(map, MAX_SAVED_SIDE)?;
        if !CellRect::WORLD.encloses(map) {
            return Err(LiquidError::OutsideWorld);
        }
        let (mut liquids, mut kinds) = (self.liquids.clone(), Cow::from(&LiquidKind::BUILT_IN));
        let start = text.find(';').map_or(0, |end| end + 1);
        for name in text[..start].strip_suffix(';').into_iter().flat_map(|names| names.split(',')) {
            kinds
                .to_mut()
                .push(liquids.reserve(name).map_err(|error| LiquidError::Names(error.into()))?);
        }
        check_runs(runs(text, start, &kinds), map.area())?;
        self.liquids = liquids;
        runs(text, start, &kinds).flatten().for_each(|(_, run)| self.record_kind(run.liquid));

        let runs = runs(text, start, &kinds).flatten();
        let mut cells = runs.flat_map(|(_, run)| iter::repeat_n(run.liquid, run.count as usize));
        let mut values = Vec::new();
        (self.cells, self.copies) = (Field::new(), Default::default());
        for band in map.bands() {
            values.clear();
            values.extend(cells.by_ref().take(band.area() as usize));
            self.cells.write(GridView::new(band, &values).expect("the runs cover the map"));
        }
        self.schedule.restart(&self.cells);
        Ok(())
    }
}

/// Checks that the runs are valid and cover exactly `area` cells. It allocates nothing, so a huge
/// count in damaged text costs nothing.
fn check_runs(
    runs: impl Iterator<Item = Result<(usize, Run), LiquidError>>,
    area: u64,
) -> Result<(), LiquidError> {
    let mut covered = 0;
    for run in runs {
        let (offset, Run { count, .. }) = run?;
        if count > area - covered {
            return Err(LiquidError::TooLong { offset, area });
        }
        covered += count;
    }
    if covered < area { Err(LiquidError::TooShort { covered, area }) } else { Ok(()) }
}

/// Parses the runs from the byte `start` on, and gives each with its offset. Kind `n` in the text
/// stands for `kinds[n - 1]`.
fn runs(
    text: &str,
    start: usize,
    kinds: &[LiquidKind],
) -> impl Iterator<Item = Result<(usize, Run), LiquidError>> {
    let mut next = start;
    text[start..].split(',').map(move |run| {
        let offset = next;
        next += run.len() + 1;
        let (count, code) = run.split_once(':').ok_or(LiquidError::Run { offset })?;
        let bad_code = LiquidError::Code { kinds: kinds.len(), offset: offset + count.len() + 1 };
        let count =
            parse_number(count).filter(|&count| count > 0).ok_or(LiquidError::Run { offset })?;
        let liquid = parse_number(code).and_then(|code| Liquid::from_code(code.try_into().ok()?));
        let liquid = liquid.and_then(|liquid| match liquid.kind() {
            Some(kind) => {
                Some(Liquid::new(*kinds.get(usize::from(kind.number()) - 1)?, liquid.amount()))
            }
            None => Some(liquid),
        });
        Ok((offset, Run { count, liquid: liquid.ok_or(bad_code)? }))
    })
}

/// Parses a number that has only decimal digits. One that overflows gives `u64::MAX`, which is
/// refused later both as a count and as a code.
fn parse_number(digits: &str) -> Option<u64> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u64::MAX))
}
