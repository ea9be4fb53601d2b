//! The custom properties in which a Tiled map stores what only a native map has a field for.

use super::{terrains::AutotileSection, write::terrain_json};
use crate::json::{Cursor, ParseResult};
use std::path::Path;
use tilewright_autotile::Terrains;
use tilewright_grid::Tile;
use tilewright_store::{Map, Properties, Property};

/// A map property: the version of these properties. It is 1 if absent.
pub(crate) const VERSION: &str = "tilewright.version";
/// A map property: the native `autotile` section, as JSON.
pub(crate) const AUTOTILE: &str = "tilewright.autotile";
/// A map property: the size of a cell in world units.
pub(crate) const CELL_SIZE: &str = "tilewright.cell_size";
/// A layer property: the layer's sorting order.
pub(crate) const SORTING_ORDER: &str = "tilewright.sorting_order";

/// Reads the terrains from a map's properties, and whether to frame them on loading.
pub(crate) fn autotile(
    properties: &Properties,
    tilesets: &Map,
) -> Result<(Terrains, bool), String> {
    if properties.get(VERSION).is_some_and(|version| *version != Property::Int(1)) {
        return Err(format!(
            "{VERSION} is not the integer 1, the only version that this release reads"
        ));
    }
    let Some(Property::Text(text)) = properties.get(AUTOTILE) else {
        return Ok(Default::default());
    };
    let read = || -> ParseResult<_> {
        let mut cursor = Cursor::new(text.as_bytes());
        let autotile = AutotileSection::read(&mut cursor)?;
        let frame_on_load = autotile.frame_on_load;
        cursor.finish()?;
        Ok((autotile.into_terrains(Tile::MAX_ID)?, frame_on_load))
    };
    let (terrains, frame_on_load) =
        read().map_err(|error| error.locate(Path::new(AUTOTILE), text.as_bytes()).to_string())?;
    for (_, terrain) in terrains.iter() {
        let known =
            terrain.frames().iter().flatten().try_for_each(|&tile| tilesets.check_tile(tile));
        known.map_err(|error| format!("{AUTOTILE}: terrain {:?}: {error}", terrain.name()))?;
    }
    Ok((terrains, frame_on_load))
}

pub(crate) fn autotile_property(terrains: &Terrains, frame_on_load: bool) -> Property {
    let terrains: Vec<_> = terrains.iter().map(|(_, terrain)| terrain_json(terrain)).collect();
    let terrains = terrains.join(", ");
    Property::Text(format!("{{\"frame_on_load\": {frame_on_load}, \"terrains\": [{terrains}]}}"))
}
