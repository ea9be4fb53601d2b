use crate::converge::{Frontier, SWEPT_ROUNDS};
use crate::pixels::{Canvas, Pixels};
use crate::strips::{Place, Strips};
use crate::sweep::{Backward, Forward, Seed};
use crate::{LightError, LightOptions, LightSource, Materials, Media, Optics, Rounds};
use fearless_simd::{Simd, dispatch};
use tilewright_grid::{CellRect, ChunkPos, Mask, Rgba, machine};

/// Computes light. Keep one between frames, because it reuses its buffers and allocates only to
/// grow them. They take about 13 bytes for each cell of the largest rectangle so far, or 25 if a
/// material has its own decay.
#[derive(Clone, Debug, Default)]
pub struct Lighter {
    strips: Strips,
    /// The light sources and glowing cells in the region, sorted by line.
    lamps: Vec<Lamp>,
    frontier: Frontier,
    line_pixels: Vec<Pixels>,
    /// The cells of each material in one chunk.
    material_cells: Vec<Mask>,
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
        media: impl FnMut(ChunkPos) -> Media,
        sources: &[LightSource],
        options: &LightOptions,
        pixels: &mut Vec<Rgba>,
    ) -> Result<(), LightError> {
        self.compute_with(view, media, Materials::new(&[], |_, _| {}), sources, options, pixels)
    }

    /// [`Lighter::compute`], with materials that glow or have their own decay.
    ///
    /// ```
    /// use tilewright_grid::{CellRect, Mask, Rgba};
    /// use tilewright_light::{LightOptions, Lighter, Materials, Media, Optics};
    ///
    /// let optics = [Optics::glowing([1.0; 3]), Optics::tinting([0.9, 0.2, 0.2])];
    /// let (ore, red_glass) = (CellRect::sized(1, 1), CellRect::sized(2, 2));
    /// let materials = Materials::new(&optics, |chunk, cells: &mut [Mask]| {
    ///     cells.copy_from_slice(&[ore.mask_in(chunk), red_glass.mask_in(chunk)]);
    /// });
    /// let (view, options, mut pixels) = (CellRect::sized(2, 1), LightOptions::default(), Vec::new());
    /// Lighter::new().compute_with(view, |_| Media::default(), materials, &[], &options, &mut pixels)?;
    /// assert_eq!(pixels, [Rgba::opaque(255, 255, 255), Rgba::opaque(230, 51, 51)]);
    /// # Ok::<(), tilewright_light::LightError>(())
    /// ```
    pub fn compute_with(
        &mut self,
        view: CellRect,
        mut media: impl FnMut(ChunkPos) -> Media,
        mut materials: Materials<'_, impl FnMut(ChunkPos, &mut [Mask])>,
        sources: &[LightSource],
        options: &LightOptions,
        pixels: &mut Vec<Rgba>,
    ) -> Result<(), LightError> {
        self.strips.load(options.region(view, sources, materials.optics)?, options, &mut media);
        self.lamps.clear();
        self.place_materials(materials.optics, &mut materials.find, options);
        self.place_lamps(sources);
        pixels.resize(view.area() as usize, Rgba::TRANSPARENT);
        self.dispatch(view, options, pixels);
        Ok(())
    }

    fn place_materials(
        &mut self,
        materials: &[Optics],
        find: &mut dyn FnMut(ChunkPos, &mut [Mask]),
        options: &LightOptions,
    ) {
        let layout = self.strips.layout;
        for chunk in layout.region.chunks().filter(|_| !materials.is_empty()) {
            self.material_cells.clear();
            self.material_cells.resize(materials.len(), Mask::EMPTY);
            find(chunk, &mut self.material_cells);
            let (inside, mut tinted) = (layout.region.mask_in(chunk), Mask::EMPTY);
            for (optics, cells) in
                materials.iter().zip(&self.material_cells).filter(|(_, cells)| !cells.is_empty())
            {
                let cells = *cells & inside;
                if optics.glow != [0.0; 3] {
                    layout.visit(chunk, &cells, |place| {
                        self.lamps.push(Lamp { place, color: optics.glow })
                    });
                }
                if let Some(decay) = optics.decay.filter(|_| !cells.is_empty()) {
                    self.strips.tint(chunk, &(cells & !tinted), options, |_| decay);
                    let least = |before: [f32; 3]| {
                        [0, 1, 2].map(|channel| before[channel].min(decay[channel]))
                    };
                    self.strips.tint(chunk, &(cells & tinted), options, least);
                    tinted = tinted | cells;
                }
            }
        }
    }

    fn place_lamps(&mut self, sources: &[LightSource]) {
        self.lamps.extend(sources.iter().filter_map(|&LightSource { cell, color }| {
            Some(Lamp { place: self.strips.layout.place_of(cell)?, color })
        }));
        self.lamps.sort_unstable_by_key(|lamp| lamp.place.line);
    }

    /// This function is not generic, so that the kernels are compiled once, in this crate.
    fn dispatch(&mut self, view: CellRect, options: &LightOptions, pixels: &mut [Rgba]) {
        dispatch!(machine::simd(), simd => self.run_sweeps(simd, view, options, pixels));
    }

    /// Runs all the sweeps. The first also seeds the light and the last also writes the pixels,
    /// while each line is still in the cache.
    #[inline(always)]
    fn run_sweeps<S: Simd>(
        &mut self,
        simd: S,
        view: CellRect,
        options: &LightOptions,
        pixels: &mut [Rgba],
    ) {
        let strips = &mut self.strips;
        let last = strips.layout.lines() - 1;

        let mut lamps = self.lamps.iter().peekable();
        let (mut sweep, mut seed) = (Forward::new(simd, strips, options), Seed::new(simd, options));
        for line in 1..last {
            while let Some(Lamp { place, color }) = lamps.next_if(|lamp| lamp.place.line == line) {
                for (light, shine) in strips.leaving[place.column].0.iter_mut().zip(color) {
                    light[place.lane] = light[place.lane].max(*shine);
                }
            }
            sweep.line(strips, line, &mut seed);
        }

        let rounds = match options.rounds {
            Rounds::Count(rounds) => rounds,
            Rounds::Converge => SWEPT_ROUNDS,
        };
        for _ in 1..rounds {
            Backward::all(simd, strips, options);
            Forward::all(simd, strips, options);
        }
        if options.rounds == Rounds::Converge {
            Backward::all(simd, strips, options);
            self.frontier.find(simd, strips, options);
            self.frontier.settle(strips, options);
        }

        let mut canvas = Canvas::new(view, strips.layout, pixels, &mut self.line_pixels);
        let mut sweep = Backward::new(simd, strips, options);
        for line in (1..last).rev() {
            sweep.line(strips, line, &mut canvas);
            canvas.paint(simd, line);
        }
    }
}
