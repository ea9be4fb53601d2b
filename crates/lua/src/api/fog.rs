//! `ComputeMap`, which draws a minimap, and the methods for the fog of war.

use super::sight;
use crate::LuaMap;
use crate::options::Options;
use crate::textures::write_image;
use crate::xy_arguments::{VectorOr, XyMethods};
use mlua::{UserDataMethods, Value};
use tilewright_render::{Blend, Sampler};
use tilewright_store::Extent;
use tilewright_world::{LiveMap, MapColors};

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_xy_method(
        "ComputeMap",
        |lua,
         this,
         (VectorOr(x), y, VectorOr(width), height, options): (
            VectorOr,
            Value,
            VectorOr,
            Value,
            Value,
        )| {
            let map = this.call("ComputeMap")?;
            map.require_cells()?;
            let rect = map.rect_arg([&x, &y, &width, &height], 1)?;
            let options = Options::new(
                &map,
                &options,
                &["image", "colors", "sky", "cave", "cave_y", "step", "fog"],
            )?;
            let mut colors = MapColors::default();
            options.set("sky", &mut colors.sky, |value| value.color(3..=4))?;
            options.set("cave", &mut colors.cave, |value| value.color(3..=4))?;
            options.set("fog", &mut colors.fog, |value| value.color(3..=4).map(Some))?;
            options
                .set("cave_y", &mut colors.cave_y, |value| value.integer(i32::MIN..=i32::MAX))?;
            options.set("step", &mut colors.step, |value| value.integer(1..=64))?;
            options.get("colors", |table| {
                table.entries(|name, value| {
                    // One table of colours may serve several maps, so a terrain that this map lacks
                    // is not an error.
                    if let (color, Ok(terrain)) = (value.color(3..=3)?, map.terrains().id(name)) {
                        colors.set_color(terrain, color);
                    }
                    Ok(())
                })
            })?;
            let draw = |map: &LiveMap| {
                write_image(lua, &options, Sampler::Nearest, Blend::Alpha, |pixels| {
                    map.compute_map(rect, &colors, pixels)
                })
            };
            match map.extent() {
                Extent::Streamed => {
                    draw(&this.finish_call(map, |world| Ok(world.recall(rect)?.into_owned()))?)
                }
                _ => draw(&map),
            }
        },
    );
    methods.add_xy_method("RevealMap", |_, this, (VectorOr(x), y, radius, options)| {
        let mut map = this.call("RevealMap")?;
        let (center, options) =
            (map.cell_arg(&x, &y)?, Options::new(&map, &options, &["seen_only"])?);
        if options.get("seen_only", |it| it.boolean())? == Some(true) {
            let sight = sight::compute(&map, center, &radius)?;
            map.reveal_seen(&sight);
            return Ok(());
        }
        let radius = map.arg("radius", &radius).integer(0..=1024)?;
        if map.has_cells {
            map.reveal(center, radius).map_err(|error| map.fail(error))
        } else {
            Ok(())
        }
    });
    methods.add_xy_method("IsRevealed", |_, this, (VectorOr(x), y)| {
        let map = this.call("IsRevealed")?;
        Ok(map.is_revealed(map.cell_arg(&x, &y)?) && map.has_cells)
    });
    methods.add_method("SaveRevealed", |_, this, ()| {
        let map = this.call("SaveRevealed")?;
        map.require_cells()?;
        map.save_revealed().map_err(|error| map.fail(error))
    });
    methods.add_method("LoadRevealed", |_, this, text| {
        let mut map = this.call("LoadRevealed")?;
        map.require_cells()?;
        let text = map.arg("text", &text).text()?;
        map.load_revealed(&text).map_err(|error| map.fail(error))
    });
}
