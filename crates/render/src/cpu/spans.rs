//! Copies the opaque span of each row of a tile, such as a diamond or a hexagon. That touches half
//! as many pixels as masking its rectangle, and needs no masked store, which some CPUs are slow at.

use super::blend;
use super::rows::{Area, Band};
use crate::{Coverage, Look, PlacedBatch, Texture, Textures, Version};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;
use tilewright_grid::{PixelRect, Rgba};

/// Past so many rows all are forgotten, since a texture that changes leaves its old ones behind.
const MAX_ROWS: usize = 1 << 20;

/// The texels of one row from the first that shows to the last.
#[derive(Clone, Debug)]
struct Span {
    columns: Range<u32>,
    has_holes: bool,
}

/// The spans of the pictures that have been drawn. Each texel of those is opaque or transparent.
#[derive(Clone, Debug, Default)]
pub(super) struct Spans {
    /// The index in `rows` of each picture's first row.
    starts: FxHashMap<(Version, PixelRect), usize>,
    rows: Vec<Span>,
}

impl Spans {
    /// Paints an unscaled tile, whose look is one of `batch`. `[u, v]` is its first visible texel.
    #[inline(always)]
    pub(super) fn paint(
        &mut self,
        target: &mut Band<'_>,
        area: Area,
        (textures, batch): (&Textures, &PlacedBatch),
        look: &Look,
        [u, v]: [usize; 2],
    ) {
        let (texture, source) = (&textures[look.texture], look.quad.source);
        let key = (texture.version(), source);
        let start = self.starts.get(&key).copied().unwrap_or_else(|| {
            self.add_batch(textures, batch);
            self.starts[&key]
        });
        let (width, pitch) =
            (target.screen.width as usize, texture.picture().size().width as usize);
        let texels =
            &texture.picture().pixels()[(source.y as usize + v) * pitch + source.x as usize..];
        let pixels = &mut target.rows_from(area.rows.start)[area.columns.start..];
        for (row, span) in self.rows[start + v..][..area.rows.len()].iter().enumerate() {
            let (from, to) = (
                u.max(span.columns.start as usize),
                (u + area.columns.len()).min(span.columns.end as usize),
            );
            if from < to {
                let (pixels, texels) = (
                    &mut pixels[row * width + from - u..][..to - from],
                    &texels[row * pitch + from..][..to - from],
                );
                if span.has_holes {
                    blend::cutout(pixels, texels)
                } else {
                    copy_short(pixels, texels)
                }
            }
        }
    }

    /// Adds every frame of the batch's animations at once, so that playing them allocates nothing.
    #[cold]
    fn add_batch(&mut self, textures: &Textures, batch: &PlacedBatch) {
        if self.rows.len() > MAX_ROWS {
            *self = Spans::default();
        }
        for look in batch.looks().iter().filter(|look| look.coverage == Coverage::CUTOUT) {
            self.add(&textures[look.texture], look.quad.source);
        }
    }

    fn add(&mut self, texture: &Texture, source: PixelRect) {
        let Entry::Vacant(start) = self.starts.entry((texture.version(), source)) else { return };
        start.insert(self.rows.len());
        self.rows.extend((source.y..source.y + source.height).map(|y| {
            let row = &texture.picture().row(y)[source.x as usize..][..source.width as usize];
            let shows = |texel: &Rgba| texel.a != 0;
            let (from, to) = (
                row.iter().position(shows).unwrap_or(0),
                row.iter().rposition(shows).map_or(0, |last| last + 1),
            );
            Span { columns: from as u32..to as u32, has_holes: !row[from..to].iter().all(shows) }
        }));
    }
}

/// Copies in overlapping blocks of a length that the compiler knows, which beats a call of `memcpy`.
#[inline(always)]
fn copy_short(target: &mut [Rgba], source: &[Rgba]) {
    #[inline(always)]
    fn both_ends<const N: usize>(target: &mut [Rgba], source: &[Rgba]) {
        let last = source.len() - N;
        target[..N].copy_from_slice(&source[..N]);
        target[last..][..N].copy_from_slice(&source[last..][..N]);
    }
    match source.len() {
        65.. => target.copy_from_slice(source),
        33.. => both_ends::<32>(target, source),
        17.. => both_ends::<16>(target, source),
        8.. => both_ends::<8>(target, source),
        4.. => both_ends::<4>(target, source),
        2.. => both_ends::<2>(target, source),
        _ => both_ends::<1>(target, source),
    }
}
