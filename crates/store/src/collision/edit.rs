//! Sets collision shapes and materials from code.

use super::fault::Location;
use super::outline::TilePlacement;
use super::properties::{CollisionProperties, with_material};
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
    /// Replaces a tile's collision shapes, which are in pixels from the top left of its picture. A
    /// tile without shapes fills its cell.
    ///
    /// The change takes effect as in [`Map::describe_tile`], but a bad shape is refused.
    pub fn set_tile_shapes(&mut self, tile: Tile, shapes: Vec<Object>) -> Result<(), EditError> {
        let (set, index) = self.tileset_of(tile).ok_or_else(|| self.unknown_tile(tile))?;
        table::check_shape_count(&shapes)
            .map_err(|flaw| Location::Shapes(set, index).fault(flaw))?;
        let placement = TilePlacement::new(self.layout, set, index, self.tile_size().into());
        for (number, shape) in shapes.iter().enumerate() {
            let location = Location::Shape(set, index, number);
            check_properties(&shape.properties, location)?;
            table::polygons_by_flips(&placement, shape).map_err(|flaw| location.fault(flaw))?;
        }
        self.describe_tile(tile, |info| info.shapes = shapes)
    }

    /// Sets a tile's properties `one_way`, `trigger`, `friction` and `bounciness`. The change takes
    /// effect as in [`Map::describe_tile`].
    pub fn set_tile_material(&mut self, tile: Tile, material: Material) -> Result<(), EditError> {
        if material.facing != tilewright_grid::Side::Up {
            return Err(EditError::Facing);
        }
        let (set, index) = self.tileset_of(tile).ok_or_else(|| self.unknown_tile(tile))?;
        let before = set.tile(index).map_or(Properties::NONE, |info| &info.properties);
        let properties = with_material(before, material);
        check_properties(&properties, Location::Tile(set, index))?;
        self.describe_tile(tile, |info| info.properties = properties)
    }

    /// Sets the collision shapes of the cells that hold `value` on a layer, in pixels from the top
    /// left of such a cell. They replace the shapes of the cell's tile. Otherwise this works like
    /// [`Map::set_tile_shapes`].
    pub fn set_value_shapes(
        &mut self,
        layer: LayerId,
        value: NonZeroU32,
        shapes: Vec<Object>,
    ) -> Result<(), EditError> {
        self.check_layer(layer)?;
        let location = Location::Value(self.layer(layer).name(), value.get());
        let placement = TilePlacement::of_value(self.layout, table::value_size(self, layer));
        table::check_shape_count(&shapes).map_err(|flaw| location.fault(flaw))?;
        for shape in &shapes {
            check_properties(&shape.properties, location)?;
            placement.polygons(shape, Flips::NONE).map_err(|flaw| location.fault(flaw))?;
        }
        self.describe_value(layer, value, |info| info.shapes = shapes);
        Ok(())
    }

    /// Sets the material of the cells that hold `value` on a layer. It overrides the material of
    /// their tiles. Otherwise this works like [`Map::set_tile_material`].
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
        check_properties(&properties, Location::Value(self.layer(layer).name(), value.get()))?;
        self.describe_value(layer, value, |info| info.properties = properties);
        Ok(())
    }

    /// The material that [`Map::set_value_material`] gave a value, or else the default.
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

    /// A tile's material, from its own properties and those of its tileset.
    pub fn tile_material(&self, tile: Tile) -> Material {
        self.collision_table()
            .tile(tile)
            .map(|collision| collision.properties.material())
            .unwrap_or_default()
    }
}

fn check_properties(properties: &Properties, location: Location<'_>) -> Result<(), CollisionFault> {
    let mut outcome = Ok(());
    CollisionProperties::read(properties, |flaw| outcome = Err(location.fault(flaw)));
    outcome
}
