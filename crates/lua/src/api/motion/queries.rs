//! The mover, overlaps and rays. Scripts give a box by its centre and its size, as they do a body.

use super::platforms;
use super::tiles::{known_tile, material_table};
use crate::flips::read_flips;
use crate::handle::MapCall;
use crate::options::Options;
use crate::xy_arguments::{VectorOr, XyMethods};
use crate::{LuaMap, Vector2};
use mlua::{Lua, Result, Table, UserDataMethods, Value};
use tilewright_contour::{Contact, Moved, Mover, Ray};
use tilewright_grid::{Bounds, CellPos, Material, Vec2};

const MOVE_OPTIONS: [&str; 7] = [
    "step_height",
    "max_slope",
    "drop_through",
    "top_down",
    "frontier_is_wall",
    "rides",
    "platforms",
];

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_xy_method(
        "MoveBox",
        |lua, this, (VectorOr(x), y, VectorOr(width), height, VectorOr(dx), dy, options)| {
            let map = this.call("MoveBox")?;
            let (center, size) =
                (vector_arg(&map, ["x", "y"], [&x, &y])?, size_arg(&map, [&width, &height])?);
            let (by, options) = (
                vector_arg(&map, ["dx", "dy"], [&dx, &dy])?,
                Options::new(&map, &options, &MOVE_OPTIONS)?,
            );
            let (mover, start) = (read_mover(&options)?, centered_box(center, size));
            let moved = match options.get("platforms", |list| list.list(platforms::read))? {
                None => map.move_box(&mover, start, by).map_err(|error| map.fail(error))?,
                Some(listed) => platforms::move_among(this, &map, &listed, &mover, start, by)?,
            };
            moved_table(lua, center + (moved.bounds.min - start.min), moved)
        },
    );
    methods.add_xy_method("OverlapBox", |lua, this, (VectorOr(x), y, VectorOr(width), height)| {
        let map = this.call("OverlapBox")?;
        let center = vector_arg(&map, ["x", "y"], [&x, &y])?;
        overlaps(lua, &map, centered_box(center, size_arg(&map, [&width, &height])?))
    });
    methods.add_xy_method(
        "GetSubmerged",
        |lua, this, (VectorOr(x), y, VectorOr(width), height)| {
            let map = this.call("GetSubmerged")?;
            let (center, size) =
                (vector_arg(&map, ["x", "y"], [&x, &y])?, size_arg(&map, [&width, &height])?);
            if size.x <= 0.0 || size.y <= 0.0 {
                return Err(map.fail("`width` and `height` must be above 0"));
            }
            let found =
                map.submerged(centered_box(center, size)).map_err(|error| map.fail(error))?;
            let found = if map.has_cells { found } else { Default::default() };
            let numbers = [
                ("share", found.share),
                ("density", found.density),
                ("flow_x", found.flow.x),
                ("flow_y", found.flow.y),
            ];
            let table = lua.create_table_from(numbers)?;
            table.raw_set("kind", found.kind.map_or("", |kind| map.liquids().name(kind)))?;
            Ok(table)
        },
    );
    methods.add_xy_method("OverlapPoint", |lua, this, (VectorOr(x), y)| {
        let map = this.call("OverlapPoint")?;
        overlaps(lua, &map, centered_box(vector_arg(&map, ["x", "y"], [&x, &y])?, Vec2::ZERO))
    });
    methods.add_xy_method(
        "WouldBury",
        |_, this, (layer, VectorOr(column), row, id, VectorOr(x), y, VectorOr(width), height, flips)| {
            let map = this.call("WouldBury")?;
            let layer = map.layer_arg(&layer)?;
            let coordinate = |name, value| map.arg(name, value).integer(i32::MIN..=i32::MAX);
            let cell = CellPos::new(coordinate("cell_x", &column)?, coordinate("cell_y", &row)?);
            let (tile, center) = (known_tile(&map, &id, 0)?, vector_arg(&map, ["x", "y"], [&x, &y])?);
            let bounds = centered_box(center, size_arg(&map, [&width, &height])?);
            let flips = map.arg("flips", &flips).optional().map(read_flips).transpose()?;
            let tile = tile.with_flips(flips.unwrap_or_default());
            map.would_bury(layer, cell, tile, bounds).map_err(|error| map.fail(error))
        },
    );
    methods.add_xy_method("Raycast", |lua, this, (VectorOr(x), y, VectorOr(dx), dy, distance)| {
        let map = this.call("Raycast")?;
        let (from, direction) =
            (vector_arg(&map, ["x", "y"], [&x, &y])?, vector_arg(&map, ["dx", "dy"], [&dx, &dy])?);
        let ray = Ray::new(from, direction, map.arg("distance", &distance).number()?)
            .map_err(|error| map.fail(error))?;
        let Some(hit) = map.cast_ray(&ray) else { return Ok(None) };
        let table = cell_table(lua, hit.cell, hit.material)?;
        table.raw_set("point", Vector2(hit.point))?;
        table.raw_set("normal", Vector2(hit.normal))?;
        table.raw_set("distance", hit.distance)?;
        Ok(Some(table))
    });
}

fn vector_arg(map: &MapCall<'_>, names: [&str; 2], [x, y]: [&Value; 2]) -> Result<Vec2> {
    Ok(Vec2::new(map.arg(names[0], x).number()?, map.arg(names[1], y).number()?))
}

fn size_arg(map: &MapCall<'_>, sides: [&Value; 2]) -> Result<Vec2> {
    vector_arg(map, ["width", "height"], sides)
}

fn centered_box(center: Vec2, size: Vec2) -> Bounds {
    Bounds { min: center - size / 2.0, max: center + size / 2.0 }
}

fn read_mover(options: &Options<'_>) -> Result<Mover> {
    let mut mover = Mover::default();
    options.set("step_height", &mut mover.step_height, |height| height.number())?;
    options.set("max_slope", &mut mover.max_slope, |degrees| degrees.number())?;
    options.set("drop_through", &mut mover.drop_through, |flag| flag.boolean())?;
    options.set("top_down", &mut mover.top_down, |flag| flag.boolean())?;
    options.set("frontier_is_wall", &mut mover.frontier_is_wall, |flag| flag.boolean())?;
    options.set("rides", &mut mover.rides, |flag| flag.boolean())?;
    Ok(mover)
}

fn cell_table(lua: &Lua, cell: CellPos, material: Material) -> Result<Table> {
    let table = material_table(lua, material)?;
    table.raw_set("cell", Vector2::from(cell))?;
    Ok(table)
}

fn overlaps(lua: &Lua, map: &MapCall<'_>, bounds: Bounds) -> Result<Vec<Table>> {
    let found = map.overlaps(bounds).map_err(|error| map.fail(error))?;
    found.iter().map(|overlap| cell_table(lua, overlap.cell, overlap.material)).collect()
}

fn moved_table(lua: &Lua, center: Vec2, moved: Moved) -> Result<Table> {
    let table = lua.create_table_from([("x", center.x), ("y", center.y)])?;
    for (name, contact) in
        [("ground", moved.ground), ("wall", moved.wall), ("ceiling", moved.ceiling)]
    {
        if let Some(Contact { cell, normal, material, platform, .. }) = contact {
            let contact = cell_table(lua, cell, material)?;
            contact.raw_set("normal", Vector2(normal))?;
            platform.map(|index| contact.raw_set("platform", index + 1)).transpose()?;
            table.raw_set(name, contact)?;
        }
    }
    let triggers = moved.triggers.into_iter().map(Vector2::from);
    table.raw_set("triggers", lua.create_sequence_from(triggers)?)?;
    if !moved.platform_triggers.is_empty() {
        table.raw_set(
            "platform_triggers",
            platforms::trigger_tables(lua, &moved.platform_triggers)?,
        )?;
    }
    table.raw_set("stuck", moved.is_stuck)?;
    Ok(table)
}
