//! Reads the arguments that many methods share: layers, cells, rectangles, tiles and terrains.

use crate::Argument;
use crate::flips::read_flips;
use mlua::{Error, Result, Value};
use std::ops::Deref;
use tilewright_autotile::TerrainId;
use tilewright_grid::{CellPos, CellRect, Tile};
use tilewright_store::LayerId;
use tilewright_world::LiveMap;

/// A script's call to a method. It dereferences to the map, reads the usual kinds of argument, and
/// puts the method's name in every error.
pub(crate) struct Call<M> {
    pub(crate) name: &'static str,
    pub(crate) map: M,
    /// False for an empty or a destroyed component.
    pub(crate) has_cells: bool,
}

impl<M: Deref<Target = LiveMap>> Call<M> {
    /// Starts a call that only looks up names and ids in `map`, such as those of layers and tiles.
    #[inline]
    pub(crate) fn read_only(name: &'static str, map: M) -> Self {
        Call { name, map, has_cells: true }
    }

    #[inline]
    pub(crate) fn arg<'v>(&self, name: &'v str, value: &'v Value) -> Argument<'v> {
        Argument::new(self.name, name, value)
    }

    #[cold]
    pub(crate) fn fail(&self, cause: impl std::fmt::Display) -> Error {
        Error::runtime(format!("{}: {cause}", self.name))
    }

    /// Fails for an empty or a destroyed component.
    pub(crate) fn require_cells(&self) -> Result<()> {
        if self.has_cells {
            Ok(())
        } else {
            Err(self.fail("the map has no resource, or was removed"))
        }
    }

    #[inline(always)]
    pub(crate) fn layer_arg(&self, name: &Value) -> Result<LayerId> {
        let Value::String(text) = name else {
            return Err(self.arg("layer", name).refuse("a layer's name"));
        };
        self.map.layer_id(&*text.as_bytes()).map_err(|error| self.fail(error))
    }

    #[inline(always)]
    pub(crate) fn cell_arg(&self, x: &Value, y: &Value) -> Result<CellPos> {
        let all = i32::MIN..=i32::MAX;
        Ok(CellPos::new(self.arg("x", x).integer(all.clone())?, self.arg("y", y).integer(all)?))
    }

    /// Reads the two cells (`x1`, `y1`) and (`x2`, `y2`).
    #[inline]
    pub(crate) fn ends_arg(&self, [x1, y1, x2, y2]: [&Value; 4]) -> Result<[CellPos; 2]> {
        let coordinate = |name, value| self.arg(name, value).integer(i32::MIN..=i32::MAX);
        Ok([
            CellPos::new(coordinate("x1", x1)?, coordinate("y1", y1)?),
            CellPos::new(coordinate("x2", x2)?, coordinate("y2", y2)?),
        ])
    }

    #[inline(always)]
    pub(crate) fn tile_arg(&self, id: &Value, flips: &Value) -> Result<Tile> {
        let last_id = self.tilesets().last().map_or(Tile::MAX_ID, |tileset| tileset.ids().end - 1);
        let tile = Tile::from_bits(self.arg("id", id).integer(0..=last_id)?);
        let flips = self.arg("flips", flips).optional().map(read_flips).transpose()?;
        Ok(tile.with_flips(flips.unwrap_or_default()))
    }

    pub(crate) fn terrain_arg(&self, name: Argument<'_>) -> Result<TerrainId> {
        self.map.terrains().id(&name.text()?).map_err(|error| name.fail(error))
    }

    /// Reads a terrain's name. The empty string stands for no terrain.
    pub(crate) fn terrain_or_none_arg(&self, name: Argument<'_>) -> Result<Option<TerrainId>> {
        let text = name.text()?;
        (!text.is_empty())
            .then(|| self.map.terrains().id(&text))
            .transpose()
            .map_err(|error| name.fail(error))
    }

    pub(crate) fn rect_arg(
        &self,
        [x, y, width, height]: [&Value; 4],
        least_side: u32,
    ) -> Result<CellRect> {
        let side = |name, value| self.arg(name, value).integer(least_side..=i32::MAX as u32);
        CellRect::new(self.cell_arg(x, y)?, side("width", width)?, side("height", height)?)
            .map_err(|error| self.fail(error))
    }
}

impl<M: Deref<Target = LiveMap>> Deref for Call<M> {
    type Target = LiveMap;

    #[inline]
    fn deref(&self) -> &LiveMap {
        &self.map
    }
}
