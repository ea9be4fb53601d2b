//! Terrain, and edits of many cells.

mod arrays;
mod fills;
mod terrain;
mod values;

pub(crate) use arrays::array;

use crate::LuaMap;
use crate::handle::Call;
use mlua::{Result, UserDataMethods};
use tilewright_world::{LiveMap, MapError, Region};

pub(crate) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    arrays::register(methods);
    fills::register(methods);
    terrain::register(methods);
    values::register(methods);
}

impl Call<'_> {
    /// Makes an edit if the map has cells, and gives the number that it changed.
    fn edit(
        &mut self,
        edit: impl FnOnce(&mut LiveMap) -> std::result::Result<Region, MapError>,
    ) -> Result<u64> {
        if !self.has_cells {
            return Ok(0);
        }
        edit(self).map(|changed| changed.len()).map_err(|error| self.fail(error))
    }
}
