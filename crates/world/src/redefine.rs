//! Carries what a game has defined while it ran over to a newer version of its map.

use crate::{LiveMap, MapError};
use tilewright_autotile::TerrainId;
use tilewright_liquid::{LiquidGrid, Reaction, Substance};

impl LiveMap {
    /// Gives this map, which is fresh from its file, all that was defined on `running` since that
    /// was `original`. Terrains and layers go by their names, and what names one that is gone is dropped.
    pub(crate) fn repeat_definitions(
        &mut self,
        original: &LiveMap,
        running: &LiveMap,
    ) -> Result<(), MapError> {
        self.map.repeat_definitions(original, running);
        for (_, terrain) in running.terrains.iter().skip(original.terrains.iter().len()) {
            if self.terrains.id(terrain.name()).is_err() {
                self.define_terrain(terrain.clone())?;
            }
        }
        self.repeat_liquids(running)?;
        for (&layer, falling) in &running.falling {
            let Ok(layer) = self.layer_id(running.layer(layer).name()) else { continue };
            for &(terrain, fall) in falling.terrains() {
                if let Some(terrain) = self.same_terrain(running, terrain) {
                    self.set_falling(layer, terrain, Some(fall))?;
                }
            }
        }
        self.data = running.data.emptied();
        self.set_origin(running.origin())?;
        self.set_enabled(running.is_enabled_pending());
        self.commit();
        Ok(())
    }

    fn repeat_liquids(&mut self, running: &LiveMap) -> Result<(), MapError> {
        let mut liquids = running.liquids().clone();
        running.liquids().reactions().iter().for_each(|old| liquids.remove_reaction(old.a, old.b));
        for reaction in
            running.liquids().reactions().iter().filter_map(|old| self.same_reaction(running, old))
        {
            liquids.define_reaction(reaction)?;
        }
        self.liquid = LiquidGrid::with_liquids(liquids);
        self.liquid_optics = running.liquid_optics.clone();
        Ok(())
    }

    fn same_reaction(&self, other: &LiveMap, reaction: &Reaction) -> Option<Reaction> {
        let same = |substance: Substance| match other.terrain_of(substance) {
            Some(terrain) => Some(self.substance_of(self.same_terrain(other, terrain)?)),
            None => Some(substance),
        };
        let mut own = *reaction;
        (own.a, own.b) = (same(own.a)?, same(own.b)?);
        if let Some(made) = own.makes {
            own.makes = Some(same(made)?);
        }
        Some(own)
    }

    fn same_terrain(&self, other: &LiveMap, terrain: TerrainId) -> Option<TerrainId> {
        self.terrains.id(other.terrains.get(terrain)?.name()).ok()
    }
}
