//! `ComputeLight` and `SetTileLight`.

use crate::options::Options;
use crate::textures::write_image;
use crate::xy_arguments::{VectorOr, XyMethods};
use crate::{Argument, LuaMap};
use mlua::{Result, UserDataMethods, Value};
use std::ops::RangeInclusive;
use tilewright_grid::CellPos;
use tilewright_light::{LightSource, Margin, Optics, Rounds};
use tilewright_render::{Blend, Sampler};
use tilewright_world::Lighting;

const OPTIONS: &[&str] = &[
    "image",
    "sky",
    "air_decay",
    "solid_decay",
    "ambient",
    "open_ground",
    "sources",
    "smooth",
    "margin",
    "rounds",
];

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_xy_method(
        "ComputeLight",
        |lua,
         this,
         (VectorOr(x), y, VectorOr(width), height, options): (
            VectorOr,
            Value,
            VectorOr,
            Value,
            Value,
        )| {
            let map = this.call("ComputeLight")?;
            map.require_cells()?;
            let (rect, options) = (
                map.rect_arg([&x, &y, &width, &height], 1)?,
                Options::new(&map, &options, OPTIONS)?,
            );
            let mut lighting = Lighting::default();
            let light = &mut lighting.options;
            let levels = [
                ("sky", &mut light.sky),
                ("air_decay", &mut light.air_decay),
                ("solid_decay", &mut light.solid_decay),
                ("ambient", &mut light.ambient),
            ];
            for (name, level) in levels {
                options.set(name, level, |value| Ok(value.number()? as f32))?;
            }
            options.set("margin", &mut light.margin, |value| {
                word_or_count(value, "auto", Margin::Auto, 0..=256, Margin::Cells)
            })?;
            options.set("rounds", &mut light.rounds, |value| {
                word_or_count(value, "converge", Rounds::Converge, 1..=64, Rounds::Count)
            })?;
            options.set("sources", &mut lighting.sources, sources)?;
            options.set("open_ground", &mut lighting.open_ground, |names| {
                // One list may serve several maps, so a terrain that this map lacks is not an
                // error.
                let known = names.list(|name| Ok(map.terrains().id(&name.text()?).ok()))?;
                Ok(known.into_iter().flatten().collect())
            })?;
            let sampler = if options.get("smooth", |value| value.boolean())?.unwrap_or(true) {
                Sampler::Linear
            } else {
                Sampler::Nearest
            };
            write_image(lua, &options, sampler, Blend::Multiply, |pixels| {
                map.compute_light(rect, &lighting, pixels)
            })
        },
    );
    methods.add_method("SetTileLight", |_, this, (tile, options): (Value, Value)| {
        let mut map = this.call("SetTileLight")?;
        map.require_cells()?;
        let tiles = match tile.is_string() {
            true => map.terrains()[map.terrain_arg(map.arg("id", &tile))?].frames().concat(),
            false => vec![map.tile_arg(&tile, &Value::Nil)?],
        };
        let optics =
            read_optics(&Options::new(&map, &options, &["glow", "decay"])?, Optics::default())?;
        tiles
            .into_iter()
            .try_for_each(|tile| map.set_tile_light(tile, optics).map_err(|error| map.fail(error)))
    });
}

/// Returns `optics` with the options `glow` and `decay` applied to it.
pub(crate) fn read_optics(options: &Options<'_>, mut optics: Optics) -> Result<Optics> {
    options.set("glow", &mut optics.glow, |value| Ok(channels(value)?.unwrap_or_default()))?;
    options.set("decay", &mut optics.decay, channels)?;
    optics.check().map(|()| optics).map_err(|error| options.fail(error))
}

/// Reads `{r, g, b}`, one number for all three channels, or `false` for none.
fn channels(value: Argument<'_>) -> Result<Option<[f32; 3]>> {
    let numbers = match value.value() {
        Value::Boolean(false) => return Ok(None),
        Value::Table(_) => value.list(|number| Ok(number.number()? as f32))?,
        _ => vec![value.number()? as f32; 3],
    };
    let count = numbers.len();
    numbers
        .try_into()
        .map(Some)
        .map_err(|_| value.fail(format_args!("found {count} numbers, expected {{r, g, b}}")))
}

/// Reads either the string `word`, which stands for `meaning`, or an integer in `counts`.
fn word_or_count<T>(
    value: Argument<'_>,
    word: &str,
    meaning: T,
    counts: RangeInclusive<u32>,
    count: fn(u32) -> T,
) -> Result<T> {
    if value.is_word(word) {
        return Ok(meaning);
    }
    let refuse = |_| {
        value.refuse(format_args!(
            "an integer from {} to {}, or {word:?}",
            counts.start(),
            counts.end()
        ))
    };
    value.integer(counts.clone()).map(count).map_err(refuse)
}

fn sources(value: Argument<'_>) -> Result<Vec<LightSource>> {
    let numbers = value.list(|number| number.number())?;
    let (groups, []) = numbers.as_chunks() else {
        return Err(value.fail(format_args!(
            "found {} numbers, expected groups of five: x, y, r, g, b",
            numbers.len()
        )));
    };
    // The cast saturates. That is harmless, since such a source is far outside any rectangle either
    // way.
    let source = |&[x, y, r, g, b]: &[f64; 5]| {
        LightSource::new(
            CellPos::new(x.floor() as i32, y.floor() as i32),
            [r, g, b].map(|c| c as f32),
        )
    };
    Ok(groups.iter().map(source).collect())
}
