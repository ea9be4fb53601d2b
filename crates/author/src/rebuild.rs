//! Building a new map from the parts of another, for changes that no edit of a live map can make.

use crate::ReshapeError;
use tilewright_autotile::Terrains;
use tilewright_store::{Layer, Map, MapBuilder};
use tilewright_world::LiveMap;

pub(crate) fn layers_of(map: &Map) -> impl Iterator<Item = Layer> {
    map.layers().map(|(_, layer)| layer.clone())
}

pub(crate) fn rebuild(
    builder: MapBuilder,
    layers: impl IntoIterator<Item = Layer>,
    terrains: Terrains,
) -> Result<LiveMap, ReshapeError> {
    Ok(LiveMap::new(layers.into_iter().fold(builder, MapBuilder::layer).build()?, terrains)?)
}
