//! The methods that fill a shape with a tile or a terrain.

use crate::LuaMap;
use crate::handle::MapCall;
use crate::xy_arguments::{VectorOr, XyMethods};
use mlua::{Result, UserDataMethods, Value};
use tilewright_grid::CellPos;
use tilewright_world::{Brush, Region};

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_xy_method(
        "FillRect",
        |_, this, (layer, VectorOr(x), y, VectorOr(width), height, brush)| {
            let mut map = this.call_to_edit("FillRect")?;
            let (layer, rect) =
                (map.layer_arg(&layer)?, map.rect_arg([&x, &y, &width, &height], 0)?);
            let brush = map.brush_arg(&brush)?;
            map.edit(|map| map.fill_rect(layer, rect, brush))
        },
    );
    methods.add_xy_method("FillCircle", |_, this, (layer, VectorOr(x), y, radius, brush)| {
        let mut map = this.call_to_edit("FillCircle")?;
        let (layer, center) = (map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
        let radius = map.arg("radius", &radius).integer(0..=Region::MAX_RADIUS)?;
        let brush = map.brush_arg(&brush)?;
        map.edit(|map| map.fill_circle(layer, center, radius, brush))
    });
    methods.add_xy_method(
        "FillLine",
        |_, this, (layer, VectorOr(x1), y1, VectorOr(x2), y2, brush)| {
            let mut map = this.call_to_edit("FillLine")?;
            let layer = map.layer_arg(&layer)?;
            let coordinate = |name, value| map.arg(name, value).integer(i32::MIN..=i32::MAX);
            let from = CellPos::new(coordinate("x1", &x1)?, coordinate("y1", &y1)?);
            let to = CellPos::new(coordinate("x2", &x2)?, coordinate("y2", &y2)?);
            let brush = map.brush_arg(&brush)?;
            map.edit(|map| map.fill_line(layer, from, to, brush))
        },
    );
    methods.add_xy_method("FloodFill", |_, this, (layer, VectorOr(x), y, brush, limit)| {
        let mut map = this.call_to_edit("FloodFill")?;
        let (layer, start) = (map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
        let (brush, limit) = (map.brush_arg(&brush)?, map.arg("limit", &limit).optional());
        let limit = limit.map(|limit| limit.integer(1..=Region::MAX_CELLS as u32)).transpose()?;
        map.edit(|map| map.flood_fill(layer, start, limit, brush))
    });
}

impl MapCall<'_> {
    fn brush_arg(&self, value: &Value) -> Result<Brush> {
        let brush = self.arg("brush", value);
        match value {
            Value::String(_) => self.paint_arg(brush).map(Brush::Terrain),
            Value::Integer(_) | Value::Number(_) => self.tile_id_arg(brush).map(Brush::Tile),
            _ => Err(brush.refuse("a tile's id or a terrain's name")),
        }
    }
}
