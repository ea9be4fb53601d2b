//! Spreads light until nothing changes.
//!
//! Sweeps alone could need a round for every bend of a tunnel, and a maze has a bend in every other
//! cell. So after a few rounds the light that still moves is followed cell by cell, brightest
//! first, which settles each cell once. Any order ends in the same light.

use crate::LightOptions;
use crate::strips::{Column, LANES, Place, Strips};
use crate::sweep::{Brighten, Forward};
use fearless_simd::Simd;
use std::collections::BinaryHeap;
use tilewright_grid::{CellPos, Side};

/// The number of rounds of sweeps that come first. In caves they leave few cells to follow one by
/// one.
pub(crate) const SWEPT_ROUNDS: u32 = 4;

/// Light that has reached a cell and not yet its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    /// The brightness, as the bits of a positive `f32`. Those sort in the same order as the
    /// numbers.
    light: u32,
    cell: CellPos,
    channel: u8,
}

/// The light that is still moving.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frontier {
    arrivals: BinaryHeap<Arrival>,
    before: Vec<Column>,
}

impl Frontier {
    /// Sweeps forward, and queues the cells that got brighter. If a backward sweep came just
    /// before, no other cell has light to pass on.
    #[inline(always)]
    pub(crate) fn find<S: Simd>(&mut self, simd: S, strips: &mut Strips, options: &LightOptions) {
        let mut sweep = Forward::new(simd, strips, options);
        for line in 1..strips.layout.lines() - 1 {
            strips.line(line).clone_into(&mut self.before);
            sweep.line(strips, line, &mut Brighten);
            for (column, (before, after)) in self.before.iter().zip(strips.line(line)).enumerate() {
                for (channel, (before, after)) in (0..).zip(before.0.iter().zip(&after.0)) {
                    if before.iter().zip(after).fold(true, |same, (a, b)| same & (a == b)) {
                        continue;
                    }
                    for lane in (0..LANES).filter(|&lane| after[lane] > before[lane]) {
                        let light = after[lane].to_bits();
                        let cell = strips.layout.cell_at(Place { line, column, lane });
                        self.arrivals.extend(cell.map(|cell| Arrival { light, cell, channel }));
                    }
                }
            }
        }
    }

    /// Spreads the queued light cell by cell, brightest first, until none is left.
    pub(crate) fn settle(&mut self, strips: &mut Strips, options: &LightOptions) {
        while let Some(Arrival { light, cell, channel }) = self.arrivals.pop() {
            let Some(place) = strips.layout.place_of(cell) else { continue };
            let light = f32::from_bits(light);
            if light < *strips.light_at(place, channel.into()) {
                continue;
            }
            let passed = light * strips.decay_at(place, channel.into(), options);
            for cell in Side::ALL.map(|side| cell.neighbor(side)) {
                let Some(place) = strips.layout.place_of(cell) else { continue };
                let held = strips.light_at(place, channel.into());
                if passed > *held {
                    *held = passed;
                    self.arrivals.push(Arrival { light: passed.to_bits(), cell, channel });
                }
            }
        }
    }
}
