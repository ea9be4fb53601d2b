//! Shapes and materials that are set in code.

use super::collision_properties::{CollisionProperties, with_material};
use super::fault::Place;
use super::outline::Fit;
use super::{CollisionFault, table};
use crate::{EditError, LayerId, Map, Object, Properties, Shape, TileInfo};
use std::{num::NonZeroU32, sync::Arc};
use tilewright_grid::{Bounds, Flips, Material, Tile, Vec2};

impl Object {
    /// A rectangle.
    pub fn rectangle(bounds: Bounds) -> Object {
        Object { position: bounds.min, size: bounds.size(), ..Object::default() }
    }

    /// The ellipse that fills a rectangle.
    pub fn ellipse(bounds: Bounds) -> Object {
        Object { shape: Shape::Ellipse, ..Object::rectangle(bounds) }
    }

    /// A polygon, which may be concave and run either way round.
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Object {
        Object { shape: Shape::Polygon(corners.into_iter().collect()), ..Object::default() }
    }
}

impl Map {
    /// Gives a tile other collision shapes, in pixels from the top left of its picture. With none
    /// it fills its cell. It acts as [`Map::describe_tile`] does, but refuses a bad shape.
    pub fn set_tile_shapes(&mut self, tile: Tile, shapes: Vec<Object>) -> Result<(), EditError> {
        let (set, index) = self.tileset_of(tile).ok_or_else(|| self.unknown_tile(tile))?;
        table::check_together(&shapes).map_err(|flaw| Place::Shapes(set, index).fault(flaw))?;
        let fit = Fit::new(self.layout, set, index, self.tile_size().into());
        for (number, shape) in shapes.iter().enumerate() {
            let place = Place::Shape(set, index, number);
            check_notes(&shape.properties, place)?;
            table::cut(&fit, shape).map_err(|flaw| place.fault(flaw))?;
        }
        self.describe_tile(tile, |info| info.shapes = shapes)
    }

    /// Sets a tile's properties `one_way`, `trigger`, `friction` and `bounciness`. It acts as
    /// [`Map::describe_tile`] does.
    pub fn set_tile_material(&mut self, tile: Tile, material: Material) -> Result<(), EditError> {
        if material.facing != tilewright_grid::Side::Up {
            return Err(EditError::Facing);
        }
        let (set, index) = self.tileset_of(tile).ok_or_else(|| self.unknown_tile(tile))?;
        let before = set.tile(index).map_or(Properties::NONE, |info| &info.properties);
        let properties = with_material(before, material);
        check_notes(&properties, Place::Tile(set, index))?;
        self.describe_tile(tile, |info| info.properties = properties)
    }

    /// Gives the cells that have a value on a layer other collision shapes, in pixels from the top left
    /// of such a cell. They take the place of its tile's. It acts as [`Map::set_tile_shapes`] does.
    pub fn set_value_shapes(
        &mut self,
        layer: LayerId,
        value: NonZeroU32,
        shapes: Vec<Object>,
    ) -> Result<(), EditError> {
        self.check_layer(layer)?;
        let place = Place::Value(self.layer(layer).name(), value.get());
        let fit = Fit::of_value(self.layout, table::value_size(self, layer));
        table::check_together(&shapes).map_err(|flaw| place.fault(flaw))?;
        for shape in &shapes {
            check_notes(&shape.properties, place)?;
            fit.polygons(shape, Flips::NONE).map_err(|flaw| place.fault(flaw))?;
        }
        self.describe_value(layer, value, |info| info.shapes = shapes);
        Ok(())
    }

    /// Gives the cells that have a value on a layer a material, which counts for more than their
    /// tiles' do. It acts as [`Map::set_tile_material`] does.
    pub fn set_value_material(
        &mut self,
        layer: LayerId,
        value: NonZeroU32,
        material: Material,
    ) -> Result<(), EditError> {
        if material.facing != tilewright_grid::Side::Up {
            return Err(EditError::Facing);
        }
        self.check_layer(layer)?;
        let properties = with_material(Properties::NONE, material);
        check_notes(&properties, Place::Value(self.layer(layer).name(), value.get()))?;
        self.describe_value(layer, value, |info| info.properties = properties);
        Ok(())
    }

    /// The material that a value was given.
    pub fn value_material(&self, layer: LayerId, value: NonZeroU32) -> Material {
        let info = self.layer(layer).value_infos.get(&value.get());
        info.map(|info| CollisionProperties::read(&info.properties, drop).material())
            .unwrap_or_default()
    }

    fn describe_value(
        &mut self,
        layer: LayerId,
        value: NonZeroU32,
        change: impl FnOnce(&mut TileInfo),
    ) {
        change(
            Arc::make_mut(&mut self.layers[layer.index()].value_infos)
                .entry(value.get())
                .or_default(),
        );
        self.redefine();
    }

    /// What the properties of a tile and of its tileset make it.
    pub fn tile_material(&self, tile: Tile) -> Material {
        self.body_table().body(tile).map(|body| body.notes.material()).unwrap_or_default()
    }
}

fn check_notes(properties: &Properties, place: Place<'_>) -> Result<(), CollisionFault> {
    let mut outcome = Ok(());
    CollisionProperties::read(properties, |flaw| outcome = Err(place.fault(flaw)));
    outcome
}
