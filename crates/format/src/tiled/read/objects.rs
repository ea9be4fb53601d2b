//! Reads the objects of layers and the collision shapes of tiles.

use super::object_attributes::{apply, own_tile};
use super::reader::Reader;
use super::tilesets::Tilesets;
use crate::LoadErrorKind::OutOfRange;
use crate::json::ParseResult;
use crate::tiled::element::Element;
use tilewright_grid::{Tile, Vec2};
use tilewright_store::{Map, Object, Shape};

impl Reader<'_, '_> {
    /// Reads an object of a layer. `path` is the map's file.
    pub(super) fn object(
        &mut self,
        path: &str,
        element: &Element,
        tilesets: &Tilesets,
    ) -> ParseResult<Object> {
        let template = self.template_of(path, element)?;
        let mut object =
            template.as_ref().map(|template| template.object.clone()).unwrap_or_default();
        apply(element, &mut object)?;
        let file = template.as_ref().and_then(|template| template.tileset.as_ref());
        if let (Shape::Tile(tile), Some(file), None) = (&mut object.shape, file, own_tile(element)?)
        {
            let first_id = tilesets.first_ids[&file.absolute];
            let id = first_id + tile.id() - 1;
            let in_map = Tile::new(id).filter(|&tile| {
                tilesets.map.tileset_of(tile).is_none_or(|(set, _)| set.ids().start == first_id)
            });
            let missing =
                || format!("its template has tile {}, which {} lacks", tile.id() - 1, file.path);
            *tile = in_map
                .ok_or_else(|| element.error(OutOfRange, missing()))?
                .with_flips(tile.flips());
        }
        if let Shape::Tile(tile) = object.shape {
            inherit_from_tile(&mut object, tile, &tilesets.map);
        }
        self.classes.add_defaults(&mut object.properties);
        self.importer.spend_object(&object).map_err(|error| element.error_from(error))?;
        Ok(object)
    }

    /// Reads a collision shape of a tile. `path` is the tileset's file.
    pub(super) fn collision_shape(&mut self, path: &str, element: &Element) -> ParseResult<Object> {
        let template = self.template_of(path, element)?;
        let mut object = template.map(|template| template.object.clone()).unwrap_or_default();
        apply(element, &mut object)?;
        if let Shape::Tile(_) = object.shape {
            // A gid means nothing in a tileset, so only the tile's rectangle is kept. A tile
            // object's position is its bottom edge, and a rectangle's is its top.
            object.shape = Shape::Rectangle;
            object.position.y -= object.size.y;
        }
        self.classes.add_defaults(&mut object.properties);
        self.importer.spend_object(&object).map_err(|error| element.error_from(error))?;
        Ok(object)
    }
}

fn inherit_from_tile(object: &mut Object, tile: Tile, map: &Map) {
    let Some((set, index)) = map.tileset_of(tile) else { return };
    let own = set.picture(index).map_or(Vec2::ZERO, |(_, rect)| rect.size().into());
    let side = |stated: f64, own: f64| if stated == 0.0 { own } else { stated };
    object.size = Vec2::new(side(object.size.x, own.x), side(object.size.y, own.y));
    let Some(inherited) = set.tile(index).map(|tile| &tile.properties) else { return };
    if object.properties.class().is_empty() {
        object.properties.set_class(inherited.class());
    }
    for (name, value) in inherited.iter() {
        if object.properties.get(name).is_none() {
            object.properties.set(name, value.clone());
        }
    }
}
