//! `MakeEndless`, and the methods that choose which chunks of an endless map are loaded or wait for
//! them.

use crate::handle::MapCall;
use crate::options::Options;
use crate::xy_arguments::{VectorOr, XyMethods};
use crate::{Argument, LuaMap, LuaSource};
use mlua::{Lua, Result, UserDataMethods, Value};
use std::num::NonZeroU32;
use std::sync::atomic::Ordering;
use tilewright_grid::{CellPos, CellRect, StateHasher};
use tilewright_store::Extent;
use tilewright_stream::{Margins, ViewerId};
use tilewright_world::{LiveMap, Prefab, Prefabs, StreamOptions, Streamer};

const OPTIONS: &[&str] = &[
    "generator",
    "prefabs",
    "seed",
    "follow_camera",
    "load_margin",
    "keep_margin",
    "budget",
    "fit_terrain",
];

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("MakeEndless", |lua, this, options| {
        let map = this.call("MakeEndless")?;
        map.require_cells()?;
        if map.extent() == Extent::Streamed {
            return Err(map.fail("the map is endless already"));
        }
        let options = Options::new(&map, &options, OPTIONS)?;
        let (source, stream) = (source(lua, &map, &options)?, stream_options(&options)?);
        let follows_camera = options.get("follow_camera", |value| value.boolean())?.unwrap_or(true);
        this.finish_call(map, |world| world.make_endless(source, stream))?;
        this.shared.follows_camera.store(follows_camera, Ordering::Relaxed);
        Ok(())
    });
    methods.add_method("GetSeed", |_, this, ()| {
        Ok(this.call("GetSeed")?.world().streamer().map(|(streamer, _)| streamer.seed() as i64))
    });
    methods.add_xy_method(
        "SetViewer",
        |_, this, (name, VectorOr(x), y, VectorOr(width), height): (_, VectorOr, Value, VectorOr, Value)| {
            let mut map = this.call("SetViewer")?;
            let (viewer, view) =
                (viewer_arg(&map, &name)?, map.rect_arg([&x, &y, &width, &height], 1)?);
            with_streamer(&mut map, |streamer| streamer.set_viewer(viewer, view))?
                .map_err(|error| map.fail(error))
        },
    );
    methods.add_method("RemoveViewer", |_, this, name| {
        let mut map = this.call("RemoveViewer")?;
        let viewer = viewer_arg(&map, &name)?;
        with_streamer(&mut map, |streamer| streamer.remove_viewer(viewer))
    });
    methods.add_xy_method("IsLoaded", |_, this, (VectorOr(x), y, VectorOr(width), height)| {
        let map = this.call("IsLoaded")?;
        let area = area_arg(&map, [&x, &y, &width, &height])?;
        let is_whole =
            map.extent() != Extent::Streamed || area.chunks().all(|chunk| map.is_loaded(chunk));
        Ok(map.has_cells && map.extent().rect().encloses(area) && is_whole)
    });
    methods.add_xy_method("WaitFor", |_, this, (VectorOr(x), y, VectorOr(width), height)| {
        let map = this.call("WaitFor")?;
        let area = area_arg(&map, [&x, &y, &width, &height])?;
        this.finish_call(map, |world| world.wait_for(area))
    });
}

/// Runs `work` on the streamer while the map stays locked, so `work` must not run a generator.
fn with_streamer<R>(
    map: &mut MapCall<'_>,
    work: impl FnOnce(&mut Streamer<LuaSource>) -> R,
) -> Result<R> {
    map.require_cells()?;
    let result = map.world().streamer().map(|(streamer, _)| work(streamer));
    result.ok_or_else(|| map.fail("the map is not endless; call MakeEndless first"))
}

/// Reads a rectangle, or a single cell if the width and the height are left out.
fn area_arg(map: &MapCall<'_>, [x, y, width, height]: [&Value; 4]) -> Result<CellRect> {
    let one = Value::Integer(1);
    let (width, height) =
        if width.is_nil() && height.is_nil() { (&one, &one) } else { (width, height) };
    map.rect_arg([x, y, width, height], 1)
}

fn viewer_arg(map: &MapCall<'_>, name: &Value) -> Result<ViewerId> {
    Ok(ViewerId(StateHasher::of(&map.arg("name", name).text()?.as_bytes())))
}

fn stream_options(options: &Options<'_>) -> Result<StreamOptions> {
    let mut stream = StreamOptions::default();
    options.set(
        "seed",
        &mut stream.seed,
        |value| Ok(value.integer(i64::MIN..=i64::MAX)? as u64),
    )?;
    options.set("fit_terrain", &mut stream.fit_terrain, |value| value.boolean())?;
    options.set("budget", &mut stream.budget, |value| {
        Ok(NonZeroU32::MIN.saturating_add(value.integer(1..=65_536)? - 1))
    })?;
    let margin = |name| options.get(name, |value| value.integer(0..=u32::from(u16::MAX)));
    let (default, load) = (stream.margins, margin("load_margin")?.unwrap_or(stream.margins.load()));
    let keep = margin("keep_margin")?.unwrap_or(load + default.keep() - default.load());
    stream.margins = Margins::new(load, keep).map_err(|error| options.fail(error))?;
    Ok(stream)
}

fn source(lua: &Lua, map: &LiveMap, options: &Options<'_>) -> Result<LuaSource> {
    let generator = options.get("generator", |value| {
        value.value().as_function().cloned().ok_or_else(|| value.refuse("a function"))
    })?;
    // Prefabs are copied from a committed map. Committing one clone here saves a commit for each of
    // them.
    let map = &mut map.clone();
    map.commit();
    let blocks =
        match (generator, options.get("prefabs", |list| list.list(|block| prefab(map, block)))?) {
            (Some(_), Some(_)) => return Err(options.fail("give a generator or prefabs, not both")),
            (Some(generator), None) => return Ok(LuaSource::script(lua, generator)),
            (None, Some(blocks)) => blocks,
            (None, None) => {
                vec![Prefab::new(map, map.content_rect()).map_err(|error| options.fail(error))?]
            }
        };
    Prefabs::new(blocks).map(LuaSource::native).map_err(|error| options.fail(error))
}

fn prefab(own: &LiveMap, block: Argument<'_>) -> Result<Prefab> {
    block.entries(|key, value| match key {
        "x" | "y" | "width" | "height" | "weight" => Ok(()),
        _ => Err(value.fail("unknown key; the keys are x, y, width, height, weight")),
    })?;
    let coordinate = |key| block.field(key, |value| value.integer(i32::MIN..=i32::MAX));
    let side = |key| block.field(key, |value| value.integer(1..=u32::MAX));
    let weight = block.field("weight", |value| {
        value.optional().map_or(Ok(1), |value| value.integer(0..=u32::MAX))
    })?;
    let rect = CellRect::new(
        CellPos::new(coordinate("x")?, coordinate("y")?),
        side("width")?,
        side("height")?,
    );
    let prefab = Prefab::new(own, rect.map_err(|error| block.fail(error))?);
    Ok(prefab.map_err(|error| block.fail(error))?.with_weight(weight))
}
