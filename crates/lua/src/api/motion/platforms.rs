//! The option `platforms` of `MoveBox`.

use crate::handle::MapCall;
use crate::{Argument, LuaMap, Vector2};
use mlua::{Lua, Result, Table};
use tilewright_contour::{Moved, Mover, Platform, PlatformTrigger, QueryError};
use tilewright_grid::{Bounds, Material, Solidity, Vec2};

/// Reads one platform: a map, or a table that describes a block.
pub(super) fn read(argument: Argument<'_>) -> Result<Platform<LuaMap>> {
    if let Ok(map) = argument.userdata::<LuaMap>("a map") {
        return Ok(Platform::Map(map.clone()));
    }
    let ([mut x, mut y, mut width, mut height], mut moved) = ([None; 4], Vec2::ZERO);
    let mut material = Material::default();
    argument.entries(|key, value| {
        match key {
            "x" => x = Some(value.number()?),
            "y" => y = Some(value.number()?),
            "width" => width = Some(value.number()?),
            "height" => height = Some(value.number()?),
            "dx" => moved.x = value.number()?,
            "dy" => moved.y = value.number()?,
            "one_way" if value.boolean()? => material.solidity = Solidity::OneWay,
            "one_way" => {}
            _ => return Err(value.fail("a block has x, y, width, height, dx, dy and one_way")),
        }
        Ok(())
    })?;
    let [Some(x), Some(y), Some(width), Some(height)] = [x, y, width, height] else {
        return Err(argument.fail("a block needs x, y, width and height"));
    };
    let bounds = Bounds::from_center_size(Vec2::new(x, y), Vec2::new(width, height));
    Ok(Platform::Block { bounds, moved, material })
}

/// Moves a box through the map `own` and the `listed` platforms. The list may include `own`, so
/// that one list can serve every map. Platform indices in the result refer to `listed`.
pub(super) fn move_among(
    own: &LuaMap,
    call: &MapCall<'_>,
    listed: &[Platform<LuaMap>],
    mover: &Mover,
    bounds: Bounds,
    by: Vec2,
) -> Result<Moved> {
    let (mut seen, mut borrowed) = (std::collections::HashSet::from([own.identity()]), Vec::new());
    for platform in listed {
        borrowed.push(match platform {
            Platform::Map(map) if seen.insert(map.identity()) => Some(map.call("MoveBox")?),
            _ => None,
        });
    }
    let (mut platforms, mut listed_indices) = (Vec::new(), Vec::new());
    for (listed_index, (platform, map)) in listed.iter().zip(&borrowed).enumerate() {
        platforms.push(match (platform, map) {
            (_, Some(map)) => Platform::Map(map.obstacles()),
            (&Platform::Block { bounds, moved, material }, _) => {
                Platform::Block { bounds, moved, material }
            }
            _ => continue,
        });
        listed_indices.push(listed_index);
    }
    let mut moved =
        call.move_box_among(mover, &platforms, bounds, by).map_err(|error| match error {
            QueryError::Block(index) => {
                call.fail(format_args!("platforms[{}]: {error}", listed_indices[index] + 1))
            }
            _ => call.fail(error),
        })?;
    let contacts = [&mut moved.ground, &mut moved.wall, &mut moved.ceiling].into_iter().flatten();
    let of_triggers = moved.platform_triggers.iter_mut().map(|trigger| &mut trigger.platform);
    contacts
        .filter_map(|contact| contact.platform.as_mut())
        .chain(of_triggers)
        .for_each(|index| *index = listed_indices[*index]);
    Ok(moved)
}

pub(super) fn trigger_tables(lua: &Lua, triggers: &[PlatformTrigger]) -> Result<Vec<Table>> {
    let table = |trigger: &PlatformTrigger| {
        let table = lua.create_table_from([("platform", trigger.platform + 1)])?;
        table.raw_set("cell", Vector2::from(trigger.cell)).map(|()| table)
    };
    triggers.iter().map(table).collect()
}
