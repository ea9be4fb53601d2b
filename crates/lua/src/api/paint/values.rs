//! The methods that write many IntGrid values at once, and those for the tint of a cell.

use super::arrays::write_options;
use crate::LuaMap;
use crate::lists::{color_list, read_cell_array};
use crate::xy_arguments::{VectorOr, XyMethods};
use mlua::{UserDataMethods, Value};
use tilewright_grid::{GridView, Rgba};
use tilewright_world::Region;

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_xy_method(
        "SetValues",
        |_, this, (layer, VectorOr(x), y, VectorOr(width), height, values, options)| {
            let mut map = this.call_to_edit("SetValues")?;
            let (layer, rect) =
                (map.layer_arg(&layer)?, map.rect_arg([&x, &y, &width, &height], 0)?);
            let options = write_options(&map, &options, &["skip_empty"])?;
            let values = read_cell_array(map.arg("values", &values), rect, |value| {
                value.integer(0..=u32::MAX)
            })?;
            let values = GridView::new(rect, &values).map_err(|error| map.fail(error))?;
            map.edit(|map| map.set_values(layer, values, options))
        },
    );
    methods.add_xy_method(
        "FillValues",
        |_, this, (layer, VectorOr(x), y, VectorOr(width), height, value)| {
            let mut map = this.call_to_edit("FillValues")?;
            let (layer, rect) =
                (map.layer_arg(&layer)?, map.rect_arg([&x, &y, &width, &height], 0)?);
            let value = map.arg("value", &value).integer(0..=u32::MAX)?;
            map.edit(|map| {
                map.fill_values(
                    layer,
                    &Region::rect(rect.intersection(map.extent().rect()))?,
                    value,
                )
            })
        },
    );
    methods.add_xy_method("GetCellTint", |lua, this, (layer, VectorOr(x), y)| {
        let map = this.call("GetCellTint")?;
        let (layer, cell) = (map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
        let is_known = map.has_cells && map.is_known(cell);
        is_known.then(|| color_list(lua, map.layer(layer).tint(cell))).transpose()
    });
    methods.add_xy_method(
        "SetCellTint",
        |_, this, (layer, VectorOr(x), y, color): (_, VectorOr, _, Value)| {
            let mut map = this.call_to_edit("SetCellTint")?;
            let (layer, cell) = (map.layer_arg(&layer)?, map.cell_arg(&x, &y)?);
            let tint = map
                .arg("color", &color)
                .optional()
                .map_or(Ok(Rgba::WHITE), |it| it.color(3..=4))?;
            Ok(map.has_cells && map.set_tint(layer, cell, tint))
        },
    );
}
