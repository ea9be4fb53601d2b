//! A live map's liquid, and the terrain that falls through it.

mod falling;
mod step;

pub use falling::Fall;
pub(crate) use falling::FallingLayer;
pub use step::LiquidStep;

use crate::{LiveMap, MapError};
use tilewright_autotile::TerrainId;
use tilewright_grid::{Bounds, CellPos, CellRect, Mask, PixelSize, Rgba, Vec2, WrongGrid};
use tilewright_liquid::{
    Liquid, LiquidColors, LiquidError, LiquidGrid, LiquidKind, LiquidProperties, Liquids, Reaction,
    Submerged, Substance,
};
use tilewright_store::{ChangeKind, LayerId, PlaneId};

const LIQUID_CHANGED: ChangeKind = ChangeKind::Cells(PlaneId::Liquid);

impl LiveMap {
    /// The liquid, for reading.
    #[inline]
    pub fn liquid(&self) -> &LiquidGrid {
        &self.liquid
    }

    /// The kinds of liquid, and the reactions.
    #[inline]
    pub fn liquids(&self) -> &Liquids {
        self.liquid.liquids()
    }

    /// Adds a kind of liquid, or gives the one with this name other properties. Definitions are not
    /// part of the state, so a game must make them at each start, and before it makes the map
    /// endless.
    pub fn define_liquid(
        &mut self,
        name: &str,
        properties: LiquidProperties,
    ) -> Result<LiquidKind, LiquidError> {
        self.liquid.liquids_mut().define(name, properties)
    }

    /// Adds a reaction, or replaces the one between the same two sides. To name a terrain in it, use
    /// [`LiveMap::substance_of`]. A terrain reacts on whichever layer it lies. A terrain that the
    /// reaction makes appears on the first layer that blocks liquid.
    pub fn define_reaction(&mut self, reaction: Reaction) -> Result<(), LiquidError> {
        let is_known = |substance| match substance {
            Substance::Liquid(kind) => self.can_hold(Liquid::full(kind)),
            Substance::Solid(_) => self.terrain_of(substance).is_some(),
        };
        if ![reaction.a, reaction.b].into_iter().chain(reaction.makes).all(is_known) {
            return Err(LiquidError::Reactants);
        }
        self.liquid.liquids_mut().define_reaction(reaction)
    }

    /// Removes the reaction between two sides, if there is one.
    pub fn remove_reaction(&mut self, a: impl Into<Substance>, b: impl Into<Substance>) {
        self.liquid.liquids_mut().remove_reaction(a, b);
    }

    /// Returns the substance that stands for a terrain in a [`Reaction`].
    pub fn substance_of(&self, terrain: TerrainId) -> Substance {
        Substance::Solid(terrain.index() as u32)
    }

    /// Returns the terrain that a substance stands for. This is the inverse of
    /// [`LiveMap::substance_of`].
    pub fn terrain_of(&self, substance: Substance) -> Option<TerrainId> {
        step::terrain_of(&self.terrains, substance)
    }

    /// Replaces a cell's liquid at once. It does nothing where the map has no cell, or for a kind that
    /// only another map has.
    pub fn set_liquid(&mut self, cell: CellPos, liquid: Liquid) {
        if self.map.is_known(cell) && self.can_hold(liquid) && self.liquid.get(cell) != liquid {
            self.liquid.set(cell, liquid);
            self.map.report(LIQUID_CHANGED, cell.chunk(), || Mask::of_cell(cell.local()));
            self.watch_edits();
        }
    }

    /// Whether the liquid is dry, or of a kind that this map's table has.
    pub(crate) fn can_hold(&self, liquid: Liquid) -> bool {
        liquid.kind().is_none_or(|kind| kind.is_built_in() || !self.liquids().name(kind).is_empty())
    }

    /// Measures the liquid in a box that is given in world units.
    pub fn submerged(&self, bounds: Bounds) -> Result<Submerged, WrongGrid> {
        self.map.layout().require_orthogonal()?;
        let (origin, cell) = (self.map.origin(), self.map.layout().cell_box());
        let in_cells = |at: Vec2| Vec2::new((at.x - origin.x) / cell.x, (at.y - origin.y) / cell.y);
        let solid = self.last_step.and_then(|step| step.solid);
        let cells = Bounds { min: in_cells(bounds.min), max: in_cells(bounds.max) };
        Ok(self.liquid.submerged(cells, |chunk| step::blockers(&self.map, solid, chunk)))
    }

    /// Fills every cell of a terrain with liquid at once, and queues the removal of the terrain. It
    /// sees queued edits, and returns the number of cells filled.
    pub fn liquid_from_terrain(
        &mut self,
        layer: LayerId,
        terrain: TerrainId,
        kind: LiquidKind,
    ) -> u64 {
        if !self.can_hold(Liquid::full(kind)) {
            return 0;
        }
        let mut chunks: Vec<_> = step::chunks_with_tiles(&self.map, layer).collect();
        chunks.sort_unstable();
        chunks.dedup();
        let mut count = 0;
        for chunk in chunks {
            let mut cells = Mask::EMPTY;
            for local in self.map.occupied_pending(layer, chunk).cells() {
                if self.terrain_pending(layer, chunk.cell(local)) == Some(terrain) {
                    self.paint_cell(layer, chunk.cell(local), None);
                    cells.set(local, true);
                }
            }
            self.liquid.fill(chunk, &cells, Liquid::full(kind));
            self.map.report(LIQUID_CHANGED, chunk, || cells);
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
    ) -> Result<PixelSize, MapError> {
        self.map.layout().require_orthogonal()?;
        Ok(self.liquid.draw(rect, options, pixels)?)
    }

    /// Writes the liquid as text: the names of any kinds that are not built in, and then row-major
    /// runs `count:code`.
    pub fn save_liquid(&self) -> Result<String, MapError> {
        self.liquid.save(self.saved_rect()?).map_err(|_| MapError::NoSavedText)
    }

    /// Replaces all liquid with text from [`LiveMap::save_liquid`], and wakes it.
    pub fn load_liquid(&mut self, text: &str) -> Result<(), MapError> {
        let before = self.liquid.cells().clone();
        self.liquid.load(self.saved_rect()?, text)?;
        self.report_changes(PlaneId::Liquid, &before);
        self.watch_edits();
        Ok(())
    }
}
