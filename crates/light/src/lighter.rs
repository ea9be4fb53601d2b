use crate::converge::{Frontier, SWEPT_ROUNDS};
use crate::pixels::Canvas;
use crate::strips::{LANES, Place, Strips};
use crate::sweep::{Backward, Forward, seed};
use crate::{LightError, LightOptions, Media, Rounds, Source};
use fearless_simd::{Simd, dispatch};
use tilewright_grid::{CellRect, ChunkPos, Rgba, machine};

/// Computes light. Keep one between frames: it holds only buffers, about 13 bytes for each cell
/// of the largest rectangle so far, and allocates only to grow them.
#[derive(Clone, Debug, Default)]
pub struct Lighter {
    strips: Strips,
    /// The sources in the region, by line.
    lamps: Vec<Lamp>,
    frontier: Frontier,
    line_pixels: Vec<[i32; LANES]>,
}

#[derive(Clone, Copy, Debug)]
struct Lamp {
    place: Place,
    color: [f32; 3],
}

impl Lighter {
    /// A lighter with empty buffers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the contents of `pixels` with the light of `view`: one opaque pixel a cell, row by
    /// row, to be multiplied over the picture.
    ///
    /// `media` is asked once for each chunk that `view` and its margin touch.
    ///
    /// # Errors
    /// If a side of `view` is not in 1..=1024, or an option or a source is out of range. `pixels`
    /// is then left as it was.
    pub fn compute(
        &mut self,
        view: CellRect,
        mut media: impl FnMut(ChunkPos) -> Media,
        sources: &[Source],
        options: &LightOptions,
        pixels: &mut Vec<Rgba>,
    ) -> Result<(), LightError> {
        self.strips.load(options.region(view, sources)?, options, &mut media);
        self.place_lamps(sources);
        pixels.resize(view.area() as usize, Rgba::TRANSPARENT);
        self.dispatch(view, options, pixels);
        Ok(())
    }

    fn place_lamps(&mut self, sources: &[Source]) {
        self.lamps.clear();
        self.lamps.extend(sources.iter().filter_map(|&Source { cell, color }| {
            Some(Lamp { place: self.strips.shape.place_of(cell)?, color })
        }));
        self.lamps.sort_unstable_by_key(|lamp| lamp.place.line);
    }

    /// Not generic, so that the kernels are compiled once, in this crate.
    fn dispatch(&mut self, view: CellRect, options: &LightOptions, pixels: &mut [Rgba]) {
        dispatch!(machine::simd(), simd => self.shine(simd, view, options, pixels));
    }

    /// Seeding rides on the first sweep and painting on the last, while each line is in cache.
    #[inline(always)]
    fn shine<S: Simd>(
        &mut self,
        simd: S,
        view: CellRect,
        options: &LightOptions,
        pixels: &mut [Rgba],
    ) {
        let strips = &mut self.strips;
        let last = strips.shape.lines() - 1;

        seed(simd, strips, 0, options);
        seed(simd, strips, last, options);
        let mut lamps = self.lamps.iter().peekable();
        let mut sweep = Forward::new(simd, options);
        for line in 1..last {
            seed(simd, strips, line, options);
            while let Some(lamp) = lamps.next_if(|lamp| lamp.place.line == line) {
                for (channel, shine) in lamp.color.into_iter().enumerate() {
                    let light = strips.light_at(lamp.place, channel);
                    *light = light.max(shine);
                }
            }
            sweep.line(strips, line);
        }

        let rounds = match options.rounds {
            Rounds::Count(rounds) => rounds,
            Rounds::Converge => SWEPT_ROUNDS,
        };
        for _ in 1..rounds {
            Backward::new(simd, options).all(strips);
            Forward::new(simd, options).all(strips);
        }
        if options.rounds == Rounds::Converge {
            Backward::new(simd, options).all(strips);
            self.frontier.find(simd, strips, options);
            self.frontier.settle(strips, options);
        }

        let mut canvas = Canvas { view, pixels, line: &mut self.line_pixels };
        let mut sweep = Backward::new(simd, options);
        for line in (1..last).rev() {
            sweep.line(strips, line);
            canvas.paint(simd, strips, line);
        }
    }
}
