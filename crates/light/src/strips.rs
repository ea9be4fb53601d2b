//! The layout that lets a sweep run in vectors.
//!
//! A cell depends on the cell before it, so neighbours cannot share a vector. Instead the region
//! is cut into eight vertical strips, one to a lane, and each strip lags one row behind the strip
//! on its left. A *line* holds one row of every strip, and depends only on itself, column by
//! column, and on the line before it:
//!
//! ```text
//!          lane 0   lane 1   lane 2
//! line 1   row 0      -        -
//! line 2   row 1    row 0      -
//! line 3   row 2    row 1    row 0
//! ```
//!
//! The places that hold no cell are padding, which is unlit and of the medium that dims light most.
//! A path through padding is never brighter than the same path moved onto the region's border, so
//! padding can take part in the sweeps without changing the result.

use crate::{LightOptions, Media};
use std::array;
use tilewright_grid::{CHUNK_SIDE, CellPos, CellRect, ChunkPos, Mask};

pub(crate) const LANES: usize = 8;
/// Columns in one word of a mask.
pub(crate) const WORD: usize = 32;

/// Red, green and blue of one column of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub(crate) struct Column(pub(crate) [[f32; LANES]; 3]);

/// One bit for each of 32 columns of a line, the first column lowest.
pub(crate) type Word = [u32; LANES];

/// Where a cell is stored in the strips.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) lane: usize,
}

/// How a region is cut into strips.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StripLayout {
    pub(crate) region: CellRect,
    /// The width of a strip.
    pub(crate) columns: usize,
}

impl StripLayout {
    fn of(region: CellRect) -> StripLayout {
        StripLayout { region, columns: (region.width() as usize).div_ceil(LANES) }
    }

    /// The number of lines. The first and the last are all padding, so that every other line has
    /// two neighbours.
    pub(crate) fn lines(self) -> usize {
        self.region.height() as usize + LANES + 1
    }

    /// The number of mask words in one line.
    pub(crate) fn words(self) -> usize {
        self.columns.div_ceil(WORD)
    }

    /// Where a cell is kept, if it lies in the region.
    #[inline]
    pub(crate) fn place_of(self, cell: CellPos) -> Option<Place> {
        let origin = self.region.origin();
        let (x, y) = (cell.x.abs_diff(origin.x) as usize, cell.y.abs_diff(origin.y) as usize);
        let (lane, column) = (x / self.columns, x % self.columns);
        self.region.contains(cell).then(|| Place { line: y + lane + 1, column, lane })
    }

    /// Visits the place of each of a chunk's `cells`, which must lie in the region.
    #[inline]
    pub(crate) fn visit(self, chunk: ChunkPos, cells: &Mask, mut visit: impl FnMut(Place)) {
        let (corner, origin) = (CellRect::of_chunk(chunk).origin(), self.region.origin());
        let columns: [_; CHUNK_SIDE] = array::from_fn(|x| {
            let (x, width) = ((corner.x + x as i32).abs_diff(origin.x), self.columns as u32);
            ((x / width) as usize, (x % width) as usize)
        });
        for (y, &row) in cells.rows.iter().enumerate() {
            let y = (corner.y + y as i32).abs_diff(origin.y) as usize;
            for (lane, column) in Mask::columns(row).map(|x| columns[x]) {
                visit(Place { line: y + lane + 1, column, lane });
            }
        }
    }

    /// The cell that is kept at a place, unless that is padding.
    #[inline]
    pub(crate) fn cell_at(self, Place { line, column, lane }: Place) -> Option<CellPos> {
        let (x, y) = (lane * self.columns + column, line as i32 - lane as i32 - 1);
        Some(self.region.origin().offset(x as i32, y)).filter(|&cell| self.region.contains(cell))
    }
}

/// The media and the light of a region, line by line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strips {
    pub(crate) layout: StripLayout,
    pub(crate) solid: Vec<Word>,
    pub(crate) sky: Vec<Word>,
    /// The light of every column of every line. It may be longer than the layout needs, and is stale
    /// until the first sweep seeds it.
    pub(crate) light: Vec<Column>,
    /// The light that leaves the line that was swept last, and so reaches the next.
    pub(crate) leaving: Vec<Column>,
    /// The decay of each cell, laid out as the light is. Empty unless a cell has its own.
    pub(crate) decay: Vec<Column>,
    solid_rows: BitRows,
    sky_rows: BitRows,
}

impl Strips {
    /// Resizes the strips for `region`, and reads its media.
    pub(crate) fn load(
        &mut self,
        region: CellRect,
        options: &LightOptions,
        media: &mut dyn FnMut(ChunkPos) -> Media,
    ) {
        let layout = StripLayout::of(region);
        self.layout = layout;
        self.decay.clear();
        self.light.resize(self.light.len().max(layout.lines() * layout.columns), Column::default());
        self.leaving.resize(layout.columns, Column::default());

        self.solid_rows.reset(layout, options.solid_decay <= options.air_decay);
        self.sky_rows.reset(layout, false);
        let first = region.origin().chunk();
        for chunk in region.chunks() {
            let Media { solid, sky } = media(chunk);
            let part = region.intersection(CellRect::of_chunk(chunk));
            let corner = part.origin().local();
            let rows = corner.y()..corner.y() + part.height() as usize;
            let inside = u32::MAX >> (WORD as u32 - part.width()) << corner.x();
            let (word, row) = (chunk.x - first.x, part.origin().y - region.origin().y);
            self.solid_rows.write(word as usize, row as usize, &solid.rows[rows.clone()], inside);
            self.sky_rows.write(word as usize, row as usize, &sky.rows[rows], inside);
        }
        self.solid_rows.skew(layout, &mut self.solid);
        self.sky_rows.skew(layout, &mut self.sky);
    }

    /// Changes the decay of some cells of a chunk.
    pub(crate) fn tint(
        &mut self,
        chunk: ChunkPos,
        cells: &Mask,
        options: &LightOptions,
        change: impl Fn([f32; 3]) -> [f32; 3],
    ) {
        if cells.is_empty() {
            return;
        } else if self.decay.is_empty() {
            self.fill_decays(options);
        }
        self.layout.visit(chunk, cells, |Place { line, column, lane }| {
            let [r, g, b] = &mut self.decay[line * self.layout.columns + column].0;
            [r[lane], g[lane], b[lane]] = change([r[lane], g[lane], b[lane]]);
        });
    }

    /// Fills `decay` with each cell's decay of air or solid. Padding gets 0, because a material may
    /// dim light more than either does.
    fn fill_decays(&mut self, options: &LightOptions) {
        let StripLayout { region, columns } = self.layout;
        for (line, words) in self.solid.chunks_exact(self.layout.words()).enumerate() {
            let widths: [u32; LANES] = array::from_fn(|lane| {
                let has_row = line.wrapping_sub(lane + 1) < region.height() as usize;
                u32::from(has_row) * region.width().saturating_sub((lane * columns) as u32)
            });
            self.decay.extend((0..columns).map(|column| {
                let word = &words[column / WORD];
                let shares = array::from_fn(|lane| {
                    let is_solid = word[lane] >> (column % WORD) & 1 != 0;
                    let share = if is_solid { options.solid_decay } else { options.air_decay };
                    if (column as u32) < widths[lane] { share } else { 0.0 }
                });
                Column([shares; 3])
            }));
        }
    }

    /// The share of one colour that leaves a cell.
    pub(crate) fn decay_at(&self, place: Place, channel: usize, options: &LightOptions) -> f32 {
        let Place { line, column, lane } = place;
        if let Some(own) = self.decay.get(line * self.layout.columns + column) {
            return own.0[channel][lane];
        }
        let word = self.solid[line * self.layout.words() + column / WORD][lane];
        if word >> (column % WORD) & 1 != 0 { options.solid_decay } else { options.air_decay }
    }

    #[inline]
    pub(crate) fn line(&self, line: usize) -> &[Column] {
        &self.light[line * self.layout.columns..][..self.layout.columns]
    }

    #[inline]
    pub(crate) fn light_at(&mut self, place: Place, channel: usize) -> &mut f32 {
        &mut self.light[place.line * self.layout.columns + place.column].0[channel][place.lane]
    }
}

/// A mask of the region and its padding, in a form between chunks and lines. Each column of chunks
/// has one word for each row, with [`LANES`] rows of padding above and below.
#[derive(Clone, Debug, Default)]
struct BitRows {
    words: Vec<u32>,
    height: usize,
}

impl BitRows {
    fn reset(&mut self, layout: StripLayout, padding: bool) {
        // The region starts inside a word, and `skew` reads words in pairs.
        let width = (LANES * layout.columns).div_ceil(WORD) + 2;
        self.height = layout.region.height() as usize + 2 * LANES;
        self.words.clear();
        self.words.resize(width * self.height, if padding { u32::MAX } else { 0 });
    }

    fn write(&mut self, word: usize, first_row: usize, rows: &[u32], inside: u32) {
        for (to, from) in self.words[word * self.height + LANES + first_row..].iter_mut().zip(rows)
        {
            *to = *to & !inside | from & inside;
        }
    }

    /// Rearranges the mask into lines, in which each strip lags one row behind the strip on its
    /// left.
    fn skew(&self, layout: StripLayout, out: &mut Vec<Word>) {
        let (lines, words) = (layout.lines(), layout.words());
        out.resize(lines * words, [0; LANES]);
        for word in 0..words {
            let lanes: [_; LANES] = array::from_fn(|lane| {
                let x = layout.region.origin().local().x() + lane * layout.columns + word * WORD;
                let low = &self.words[x / WORD * self.height + LANES - 1 - lane..];
                (&low[..lines], &low[self.height..][..lines], x % WORD)
            });
            for (line, out) in out.chunks_exact_mut(words).enumerate() {
                for (bits, (low, high, shift)) in out[word].iter_mut().zip(&lanes) {
                    *bits =
                        ((u64::from(high[line]) << WORD | u64::from(low[line])) >> shift) as u32;
                }
            }
        }
    }
}
