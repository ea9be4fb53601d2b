//! The fields and methods of the chunk that a script's generator fills.

use crate::call::Call;
use crate::cell_data;
use crate::liquid_kinds::read_liquid;
use crate::xy_arguments::{VectorOr, XyMethods};
use mlua::{Result, UserData, UserDataFields, UserDataMethods, Value};
use std::num::NonZeroU32;
use tilewright_grid::CHUNK_SIDE;
use tilewright_world::{LiveMap, NewChunk};

/// The `chunk` argument of a script's generator.
pub(super) struct LuaChunk(pub(super) NewChunk);

impl LuaChunk {
    #[inline]
    fn call(&self, name: &'static str) -> Call<&LiveMap> {
        Call::read_only(name, self.0.map())
    }
}

fn salt_arg(call: &Call<&LiveMap>, salt: &Value) -> Result<u32> {
    call.arg("salt", salt).optional().map_or(Ok(0), |salt| salt.integer(0..=u32::MAX))
}

impl UserData for LuaChunk {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_field_method_get("x", |_, this| Ok(this.0.position().origin().x));
        fields.add_field_method_get("y", |_, this| Ok(this.0.position().origin().y));
        fields.add_field("size", CHUNK_SIDE);
        fields.add_field_method_get("seed", |_, this| Ok(this.0.seed() as i64));
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_xy_method_mut("SetCell", |_, this, (layer, VectorOr(x), y, id, flips)| {
            let call = this.call("chunk:SetCell");
            let (layer, cell, tile) =
                (call.layer_arg(&layer)?, call.cell_arg(&x, &y)?, call.tile_arg(&id, &flips)?);
            this.0.set(layer, cell, tile);
            Ok(())
        });
        methods.add_xy_method_mut("SetTerrain", |_, this, (layer, VectorOr(x), y, name)| {
            let call = this.call("chunk:SetTerrain");
            call.layout().require_four_sides().map_err(|error| call.fail(error))?;
            let (layer, cell) = (call.layer_arg(&layer)?, call.cell_arg(&x, &y)?);
            let terrain = call.terrain_or_none_arg(call.arg("name", &name))?;
            this.0.set_terrain(layer, cell, terrain);
            Ok(())
        });
        methods.add_xy_method_mut("SetValue", |_, this, (layer, VectorOr(x), y, value)| {
            let call = this.call("chunk:SetValue");
            let (layer, cell) = (call.layer_arg(&layer)?, call.cell_arg(&x, &y)?);
            let value = call.arg("value", &value).integer(0..=u32::MAX)?;
            this.0.set_value(layer, cell, value);
            Ok(())
        });
        methods.add_xy_method_mut("SetLiquid", |_, this, (VectorOr(x), y, kind, amount)| {
            let call = this.call("chunk:SetLiquid");
            call.layout().require_orthogonal().map_err(|error| call.fail(error))?;
            let cell = call.cell_arg(&x, &y)?;
            let liquid =
                read_liquid(call.liquids(), call.arg("kind", &kind), call.arg("amount", &amount))?;
            this.0.set_liquid(cell, liquid);
            Ok(())
        });
        methods.add_xy_method("GetData", |lua, this, values| {
            cell_data::get(lua, "chunk:GetData", &this.0, values)
        });
        methods.add_xy_method("GetDataCells", |lua, this, values| {
            cell_data::read(lua, "chunk:GetDataCells", &this.0, values)
        });
        methods.add_xy_method_mut("SetData", |_, this, values| {
            cell_data::set("chunk:SetData", &mut this.0, values)
        });
        methods.add_xy_method_mut("FillData", |_, this, values| {
            cell_data::fill("chunk:FillData", &mut this.0, values)
        });
        methods.add_xy_method_mut("SetDataCells", |_, this, values| {
            cell_data::write("chunk:SetDataCells", &mut this.0, values)
        });
        methods.add_xy_method("Random", |_, this, (VectorOr(x), y, salt)| {
            let call = this.call("chunk:Random");
            Ok(this.0.random(call.cell_arg(&x, &y)?, salt_arg(&call, &salt)?))
        });
        methods.add_xy_method(
            "Noise",
            |_, this, (VectorOr(x), y, size, salt): (VectorOr, _, Value, _)| {
                let call = this.call("chunk:Noise");
                let size = NonZeroU32::MIN
                    .saturating_add(call.arg("size", &size).integer(1..=u32::MAX)? - 1);
                Ok(this.0.noise(call.cell_arg(&x, &y)?, size, salt_arg(&call, &salt)?))
            },
        );
    }
}
