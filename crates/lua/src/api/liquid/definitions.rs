//! The calls that define liquids, reactions and falling terrain.

use crate::api::light::read_optics;
use crate::handle::MapCall;
use crate::liquid_kinds::{list_kinds, read_kind};
use crate::options::Options;
use crate::{Argument, LuaMap};
use mlua::{Result, UserDataMethods, Value};
use tilewright_liquid::{LiquidProperties, Reaction, Substance};
use tilewright_world::Fall;

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("DefineLiquid", |_, this, (name, options)| {
        let mut map = this.call("DefineLiquid")?;
        map.require_cells()?;
        let name = map.arg("name", &name).text()?;
        let options = Options::new(
            &map,
            &options,
            &["density", "interval", "pressure", "evaporation", "glow", "decay"],
        )?;
        let known = map.liquids().reserved(&name);
        let mut liquid =
            known.map_or_else(LiquidProperties::default, |kind| map.liquids().properties(kind));
        options.set("density", &mut liquid.density, |value| value.number())?;
        options.set("interval", &mut liquid.interval, |value| value.integer(1..=1024))?;
        options.set("pressure", &mut liquid.pressure, |value| value.boolean())?;
        options.set("evaporation", &mut liquid.evaporation, |value| value.integer(0..=u8::MAX))?;
        let optics =
            read_optics(&options, known.map(|kind| map.liquid_light(kind)).unwrap_or_default())?;
        let kind = map.define_liquid(&name, liquid).map_err(|error| map.fail(error))?;
        map.set_liquid_light(kind, optics).map_err(|error| map.fail(error))?;
        Ok(kind.number())
    });
    methods.add_method("DefineReaction", |_, this, (a, b, options): (Value, Value, Value)| {
        let mut map = this.call("DefineReaction")?;
        map.require_cells()?;
        let (a, b) = (substance(&map, map.arg("a", &a))?, substance(&map, map.arg("b", &b))?);
        if options == Value::Boolean(false) {
            map.remove_reaction(a, b);
            return Ok(());
        }
        let options =
            Options::new(&map, &options, &["terrain", "liquid", "amount", "a_loses", "b_loses"])?;
        let mut reaction = Reaction::new(a, b);
        options.set("a_loses", &mut reaction.a_loses, |value| value.integer(0..=u8::MAX))?;
        options.set("b_loses", &mut reaction.b_loses, |value| value.integer(0..=u8::MAX))?;
        reaction.amount = options.get("amount", |value| value.integer(1..=u8::MAX))?;
        let terrain = options.get("terrain", |name| map.terrain_arg(name))?;
        let liquid = options.get("liquid", |name| read_kind(map.liquids(), name))?;
        reaction.makes = match (terrain, liquid) {
            (Some(_), Some(_)) => {
                return Err(map.fail("a cell has room for `terrain` or `liquid`, but not for both"));
            }
            (_, None) if reaction.amount.is_some() => {
                return Err(map.fail("`amount` needs a `liquid`"));
            }
            _ => terrain.map(|terrain| map.substance_of(terrain)).or(liquid.map(Substance::from)),
        };
        map.define_reaction(reaction).map_err(|error| map.fail(error))
    });
    methods.add_method(
        "SetFalling",
        |_, this, (layer, terrain, options): (Value, Value, Value)| {
            let mut map = this.call("SetFalling")?;
            map.require_cells()?;
            let (layer, terrain) =
                (map.layer_arg(&layer)?, map.terrain_arg(map.arg("terrain", &terrain))?);
            let fall = match options {
                Value::Boolean(false) => None,
                _ => match Options::new(&map, &options, &["slide"])?
                    .get("slide", |value| value.boolean())?
                {
                    Some(false) => Some(Fall::Straight),
                    _ => Some(Fall::Sliding),
                },
            };
            map.set_falling(layer, terrain, fall).map_err(|error| map.fail(error))
        },
    );
}

/// Reads the name of a liquid or of a terrain. If the map has both with that name, it means the
/// liquid.
fn substance(map: &MapCall<'_>, name: Argument<'_>) -> Result<Substance> {
    let text = name.text()?;
    let terrain = |_| map.terrains().id(&text).map(|terrain| map.substance_of(terrain));
    let found = map.liquids().kind(&text).map(Substance::from).or_else(terrain);
    found.map_err(|_| {
        name.refuse(format_args!("a terrain of the map, or {}", list_kinds(map.liquids())))
    })
}
