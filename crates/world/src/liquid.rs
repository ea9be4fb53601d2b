use crate::{LiveMap, NotBounded};
use tilewright_autotile::TerrainId;
use tilewright_grid::{CellPos, CellRect, Mask, PixelSize, Rgba, WrongGrid};
use tilewright_liquid::{
    BudgetError, Liquid, LiquidColors, LiquidGrid, LiquidKind, LoadError, PictureError,
    StepOptions, StepReport,
};
use tilewright_store::{ChangeKind, LayerId, PlaneId, Role};

const WRITTEN: ChangeKind = ChangeKind::Cells(PlaneId::Liquid);

/// How a map's liquid takes a step. Start from the default and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LiquidStep {
    /// The budget, and whether pools level out.
    pub options: StepOptions,
    /// The layer that blocks liquid. By default every colliding layer does.
    pub solid: Option<LayerId>,
    /// What lava turns into where it meets water, on the first blocking layer. By default nothing.
    pub harden: Option<TerrainId>,
}

/// Why liquid took no step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// The map is not orthogonal.
    #[error(transparent)]
    Grid(#[from] WrongGrid),
    /// The budget is out of range.
    #[error(transparent)]
    Budget(#[from] BudgetError),
    /// There is no layer to harden on.
    #[error("`harden` needs a `solid` layer, and the map has no colliding one")]
    NoSolidLayer,
}

/// Why liquid could not be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LiquidPictureError {
    /// The map is not orthogonal.
    #[error(transparent)]
    Grid(#[from] WrongGrid),
    /// The rectangle or the resolution is out of range.
    #[error(transparent)]
    Picture(#[from] PictureError),
}

/// Why saved liquid was refused. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LiquidTextError {
    /// The map has no saved text.
    #[error(transparent)]
    Map(#[from] NotBounded),
    /// The text is malformed or does not cover the map.
    #[error(transparent)]
    Text(#[from] LoadError),
}

impl LiveMap {
    /// The liquid, for reading.
    #[inline]
    pub fn liquid(&self) -> &LiquidGrid {
        &self.liquid
    }

    /// Replaces a cell's liquid at once. It does nothing where the map has no cell.
    pub fn set_liquid(&mut self, cell: CellPos, liquid: Liquid) {
        if self.map.is_known(cell) && self.liquid.get(cell) != liquid {
            self.liquid.set(cell, liquid);
            self.map.report(WRITTEN, cell.chunk(), || Mask::of_cell(cell.local()));
            self.watch_edits();
        }
    }

    /// Advances the liquid one step. Queued edits block it already, and hardened lava is queued.
    pub fn step_liquid(&mut self, step: &LiquidStep) -> Result<StepReport, StepError> {
        self.catch_up();
        let map = &self.map;
        map.layout().require_orthogonal()?;
        let blocking = || {
            let blocks =
                move |id, role| step.solid.map_or(role == Role::Colliding, |solid| solid == id);
            map.layers().filter_map(move |(id, layer)| blocks(id, layer.role()).then_some(id))
        };
        let hardens_on =
            step.harden.map(|_| blocking().next().ok_or(StepError::NoSolidLayer)).transpose()?;
        let blockers = |chunk| {
            let objects = if step.solid.is_none() { map.object_walls(chunk) } else { Mask::EMPTY };
            blocking().fold(objects | !map.known_cells(chunk), |all, id| {
                all | map.walls_pending(id, chunk)
            })
        };
        step.options.check()?;
        let before = self.last_step.replace(*step).unwrap_or(*step);
        if (before.solid, before.options.level) != (step.solid, step.options.level) {
            self.liquid.wake_all();
        }
        let written = &mut self.written_liquid;
        let note = |chunk, cells: &Mask| written.push((chunk, *cells));
        let mut report = self.liquid.step_reporting(blockers, &step.options, note)?;
        written.drain(..).for_each(|(chunk, cells)| self.map.report(WRITTEN, chunk, || cells));
        if let Some(layer) = hardens_on {
            for &cell in &report.hardened {
                self.stroke(layer, cell, step.harden);
            }
            // The new blocks wake what lies round them.
            self.catch_up();
            report.active = self.liquid.active();
        }
        Ok(report)
    }

    /// Fills every cell of a terrain with liquid at once, and queues the removal of the terrain.
    /// It goes by the pending view, and returns the number of cells.
    pub fn liquid_from_terrain(
        &mut self,
        layer: LayerId,
        terrain: TerrainId,
        kind: LiquidKind,
    ) -> u64 {
        let committed = self.map.layer(layer).tiles().planes().map(|(chunk, _)| chunk);
        let mut chunks: Vec<_> = committed.chain(self.map.pending_chunks(layer)).collect();
        chunks.sort_unstable();
        chunks.dedup();
        let mut count = 0;
        for chunk in chunks {
            let mut cells = Mask::EMPTY;
            for local in self.map.occupied_pending(layer, chunk).cells() {
                if self.terrain_pending(layer, chunk.cell(local)) == Some(terrain) {
                    self.stroke(layer, chunk.cell(local), None);
                    cells.set(local, true);
                }
            }
            self.liquid.fill(chunk, &cells, Liquid::full(kind));
            self.map.report(WRITTEN, chunk, || cells);
            self.watch_edits();
            count += u64::from(cells.count());
        }
        count
    }

    /// Replaces the contents of `pixels` with a picture of the liquid in `rect`, and returns its size.
    pub fn compute_liquid(
        &self,
        rect: CellRect,
        options: &LiquidColors,
        pixels: &mut Vec<Rgba>,
    ) -> Result<PixelSize, LiquidPictureError> {
        self.map.layout().require_orthogonal()?;
        Ok(self.liquid.draw(rect, options, pixels)?)
    }

    /// The liquid as row-major runs `count:code`.
    pub fn save_liquid(&self) -> Result<String, NotBounded> {
        self.liquid.save(self.saved_rect()?).map_err(|_| NotBounded)
    }

    /// Replaces all liquid with text from [`LiveMap::save_liquid`], and wakes it.
    pub fn load_liquid(&mut self, text: &str) -> Result<(), LiquidTextError> {
        let before = self.liquid.cells().clone();
        self.liquid.load(self.saved_rect()?, text)?;
        self.report_changes(PlaneId::Liquid, &before);
        self.watch_edits();
        Ok(())
    }
}
