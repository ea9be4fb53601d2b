//! The methods that read, write, step and draw liquid.

mod definitions;
mod report;

use crate::LuaMap;
use crate::handle::MapCall;
use crate::liquid_kinds::{kind_named, read_kind, read_liquid};
use crate::options::Options;
use crate::textures::write_image;
use crate::xy_arguments::{VectorOr, XyMethods};
use mlua::{Result, UserDataMethods, Value};
use report::report_table;
use tilewright_liquid::{Liquid, LiquidColors, StepReport};
use tilewright_render::{Blend, Sampler};
use tilewright_world::LiquidStep;

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    register_cells(methods);
    definitions::register(methods);
    methods.add_method("StepLiquid", |lua, this, options| {
        let mut map = this.call("StepLiquid")?;
        let options = Options::new(&map, &options, &["solid", "harden", "budget", "level"])?;
        if !map.has_cells {
            return report_table(lua, &map, &StepReport::default());
        }
        let mut step = LiquidStep::default();
        step.solid = options
            .get("solid", |name| map.layer_id(&*name.text()?).map_err(|error| name.fail(error)))?;
        step.harden = options.get("harden", |name| map.terrain_or_none_arg(name))?.flatten();
        options.set("budget", &mut step.options.budget, |value| value.integer(1..=10_000_000))?;
        options.set("level", &mut step.options.level, |value| value.boolean())?;
        let report = map.step_liquid(&step).map_err(|error| map.fail(error))?;
        report_table(lua, &map, &report)
    });
    methods.add_method("LiquidFromTerrain", |_, this, (layer, terrains)| {
        let mut map = this.call("LiquidFromTerrain")?;
        map.require_cells()?;
        map.layout().require_orthogonal().map_err(|error| map.fail(error))?;
        let (layer, mut pairs) = (map.layer_arg(&layer)?, Vec::new());
        map.arg("terrains", &terrains).entries(|key, value| {
            // The manual's example can be read as `terrain = kind` or as `kind = terrain`. The
            // second reading is used where the first is not valid.
            pairs.push(
                match (
                    map.terrains().id(key),
                    read_kind(map.liquids(), value),
                    map.liquids().kind(key).ok(),
                ) {
                    (Ok(terrain), Ok(kind), _) => (terrain, kind),
                    (_, _, Some(kind)) => (map.terrain_arg(value)?, kind),
                    (terrain, kind, None) => (terrain.map_err(|error| value.fail(error))?, kind?),
                },
            );
            Ok(())
        })?;
        Ok(pairs
            .into_iter()
            .map(|(terrain, kind)| map.liquid_from_terrain(layer, terrain, kind))
            .sum::<u64>())
    });
    methods.add_xy_method(
        "ComputeLiquid",
        |lua,
         this,
         (VectorOr(x), y, VectorOr(width), height, options): (
            VectorOr,
            Value,
            VectorOr,
            Value,
            Value,
        )| {
            let map = this.call("ComputeLiquid")?;
            map.require_cells()?;
            let rect = map.rect_arg([&x, &y, &width, &height], 1)?;
            let options = Options::new(&map, &options, &["image", "colors", "resolution"])?;
            let mut picture = LiquidColors::default();
            options.set("resolution", &mut picture.resolution, |value| value.integer(1..=16))?;
            options.get("colors", |table| {
                table.entries(|name, value| {
                    let kind = kind_named(map.liquids(), name, value)?;
                    value.color(4..=4).map(|color| picture.set_color(kind, color))
                })
            })?;
            write_image(lua, &options, Sampler::Nearest, Blend::Alpha, |pixels| {
                map.compute_liquid(rect, &picture, pixels)
            })
        },
    );
    methods.add_method("SaveLiquid", |_, this, ()| {
        let map = this.call("SaveLiquid")?;
        map.require_cells()?;
        map.save_liquid().map_err(|error| map.fail(error))
    });
    methods.add_method("LoadLiquid", |_, this, text| {
        let mut map = this.call("LoadLiquid")?;
        map.require_cells()?;
        let text = map.arg("text", &text).text()?;
        map.load_liquid(&text).map_err(|error| map.fail(error))
    });
}

fn register_cells(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_xy_method("SetLiquid", |_, this, (VectorOr(x), y, name, amount)| {
        let mut map = this.call("SetLiquid")?;
        map.layout().require_orthogonal().map_err(|error| map.fail(error))?;
        let cell = map.cell_arg(&x, &y)?;
        let liquid =
            read_liquid(map.liquids(), map.arg("kind", &name), map.arg("amount", &amount))?;
        if map.has_cells {
            map.set_liquid(cell, liquid);
        }
        Ok(())
    });
    methods.add_xy_method("GetLiquid", |lua, this, (VectorOr(x), y)| {
        let map = this.call("GetLiquid")?;
        lua.create_string(
            liquid_at(&map, &x, &y)?.kind().map_or("", |kind| map.liquids().name(kind)),
        )
    });
    methods.add_xy_method("GetLiquidAmount", |_, this, (VectorOr(x), y)| {
        Ok(liquid_at(&this.call("GetLiquidAmount")?, &x, &y)?.amount())
    });
    methods.add_xy_method(
        "GetLiquids",
        |lua,
         this,
         (VectorOr(x), y, VectorOr(width), height): (VectorOr, Value, VectorOr, Value)| {
            let (map, mut cells) = (this.call("GetLiquids")?, Vec::new());
            map.liquid()
                .read(map.rect_arg([&x, &y, &width, &height], 1)?, &mut cells)
                .map_err(|error| map.fail(error))?;
            lua.create_sequence_from(
                cells.into_iter().map(|cell| if map.has_cells { cell.code() } else { 0 }),
            )
        },
    );
}

fn liquid_at(map: &MapCall<'_>, x: &Value, y: &Value) -> Result<Liquid> {
    let cell = map.cell_arg(x, y)?;
    Ok(if map.has_cells { map.liquid().get(cell) } else { Liquid::NONE })
}
