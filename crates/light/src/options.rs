use crate::{LightError, Optics};
use tilewright_grid::{CellPos, CellRect};

pub(crate) const MAX_SIDE: u32 = 1024;
pub(crate) const MAX_MARGIN: u32 = 256;
pub(crate) const MAX_ROUNDS: u32 = 64;

/// Light this faint rounds to the byte 0.
const INVISIBLE: f32 = 1.0 / 512.0;

/// A lamp.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LightSource {
    /// The cell that shines. It counts if it lies in the rectangle or its margin.
    pub cell: CellPos,
    /// Red, green and blue, all finite. 1 is full brightness; more shines further.
    pub color: [f32; 3],
}

impl LightSource {
    /// A lamp in `cell`.
    pub const fn new(cell: CellPos, color: [f32; 3]) -> LightSource {
        LightSource { cell, color }
    }
}

/// How far around the rectangle light is computed, so that lamps off screen shine in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Margin {
    /// This many cells on every side, at most 256.
    Cells(u32),
    /// As far as the brightest light can be seen, up to 256 cells.
    Auto,
}

/// How many times light is swept forward and back. Each round takes it round more corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rounds {
    /// A fixed number of rounds, from 1 to 64.
    Count(u32),
    /// The result of sweeping until nothing changes. It takes O(n log n) time for n cells,
    /// however the tunnels wind.
    Converge,
}

/// How light enters and spreads. Start from the default and set fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LightOptions {
    /// The brightness of the white sky, at least 0. The default is 1.
    pub sky: f32,
    /// The share of light that leaves a cell of air, in 0..=1. The default is 0.91.
    pub air_decay: f32,
    /// The share of light that leaves a solid cell, in 0..=1. The default is 0.56.
    pub solid_decay: f32,
    /// The brightness of the darkest cell, in 0..=1. The default is 0.
    pub ambient: f32,
    /// How far around the view light is computed. The default is [`Margin::Auto`].
    pub margin: Margin,
    /// How many times light is swept. The default is two rounds.
    pub rounds: Rounds,
}

impl Default for LightOptions {
    fn default() -> Self {
        Self {
            sky: 1.0,
            air_decay: 0.91,
            solid_decay: 0.56,
            ambient: 0.0,
            margin: Margin::Auto,
            rounds: Rounds::Count(2),
        }
    }
}

impl LightOptions {
    /// Checks a request, and returns the cells to compute for it: `view` with its margin.
    pub(crate) fn region(
        &self,
        view: CellRect,
        sources: &[LightSource],
        materials: &[Optics],
    ) -> Result<CellRect, LightError> {
        materials.iter().try_for_each(Optics::check)?;
        let require = |holds: bool, error| if holds { Ok(()) } else { Err(error) };
        let is_share = |value| (0.0..=1.0).contains(&value);
        require((1..=MAX_SIDE).contains(&view.width()), LightError::Width(view.width()))?;
        require((1..=MAX_SIDE).contains(&view.height()), LightError::Height(view.height()))?;
        require(self.sky.is_finite() && self.sky >= 0.0, LightError::Sky(self.sky))?;
        require(is_share(self.air_decay), LightError::AirDecay(self.air_decay))?;
        require(is_share(self.solid_decay), LightError::SolidDecay(self.solid_decay))?;
        require(is_share(self.ambient), LightError::Ambient(self.ambient))?;
        if let Rounds::Count(rounds) = self.rounds {
            require((1..=MAX_ROUNDS).contains(&rounds), LightError::Rounds(rounds))?;
        }
        for source in sources {
            require(
                source.color.iter().all(|c| c.is_finite()),
                LightError::LightSource(source.cell),
            )?;
        }
        let margin = match self.margin {
            Margin::Cells(cells) => cells,
            Margin::Auto => self.reach(sources, materials).min(room_around(view)),
        };
        require(margin <= MAX_MARGIN, LightError::Margin(margin))?;
        grow(view, margin).ok_or(LightError::Origin(view.origin()))
    }

    /// The light that every cell starts from.
    ///
    /// Decay never brightens, so starting every cell at `ambient` gives the same pixels as raising
    /// it to `ambient` at the end. The start is never zero, which keeps the light deep in rock out
    /// of the slow denormal range.
    pub(crate) fn darkness(&self) -> f32 {
        self.ambient.max(INVISIBLE)
    }

    /// The most cells that any light travels before it is lost in the darkness.
    fn reach(&self, sources: &[LightSource], materials: &[Optics]) -> u32 {
        let glows = materials.iter().flat_map(|optics| optics.glow);
        let brightest =
            sources.iter().flat_map(|source| source.color).chain(glows).fold(self.sky, f32::max);
        let decays = materials.iter().filter_map(|optics| optics.decay).flatten();
        let decay = decays.fold(self.air_decay.max(self.solid_decay), f32::max);
        let fading = std::iter::successors(Some(brightest * decay), |light| Some(light * decay));
        fading.take(MAX_MARGIN as usize).take_while(|&light| light > self.darkness()).count() as u32
    }
}

/// The number of cells between a rectangle and the nearest end of the range of `i32`.
fn room_around(rect: CellRect) -> u32 {
    let room = |cells: std::ops::Range<i32>| {
        cells.start.abs_diff(i32::MIN).min(cells.end.abs_diff(i32::MAX))
    };
    room(rect.columns()).min(room(rect.rows()))
}

fn grow(rect: CellRect, margin: u32) -> Option<CellRect> {
    let CellPos { x, y } = rect.origin();
    let origin = CellPos::new(x.checked_sub_unsigned(margin)?, y.checked_sub_unsigned(margin)?);
    CellRect::new(origin, rect.width() + 2 * margin, rect.height() + 2 * margin).ok()
}
