//! `Camera`, `Physics` and `Application`.

use super::namespace::Namespace;
use crate::project::json::Positive;
use crate::stage::{SharedStage, SurfacePoint, TICK_SECONDS, to_physics};
use tilewright::lua::Vector2;
use tilewright::lua::mlua::{Error, Lua, Result, Table};
use tilewright::prelude::Ray;

pub(super) fn register(lua: &Lua, stage: &SharedStage) -> Result<()> {
    register_camera(&Namespace::open(lua, stage, "Camera")?)?;
    register_physics(&Namespace::open(lua, stage, "Physics")?)?;
    let application = Namespace::open(lua, stage, "Application")?;
    application.add("GetFrame", |_, stage, _| Ok(stage.frame))?;
    application.add("GetDeltaTime", |_, _, _| Ok(TICK_SECONDS))?;
    application.add("IsQuitting", |_, stage, _| Ok(stage.is_quitting))?;
    application.add("IsFullscreen", |_, stage, _| Ok(stage.is_fullscreen))?;
    application.add("SetFullscreen", |_, stage, arguments| {
        arguments.next("fullscreen").boolean().map(|is_on| stage.is_fullscreen = is_on)
    })?;
    application.add("Quit", |_, stage, _| {
        stage.has_quit = true;
        Ok(())
    })
}

fn register_camera(camera: &Namespace<'_>) -> Result<()> {
    camera.add("SetPosition", |_, stage, arguments| {
        arguments.vector("position").map(|at| stage.canvas.camera = at)
    })?;
    camera.add("SetZoom", |_, stage, arguments| {
        let zoom = arguments.next("zoom");
        stage.canvas.zoom = Positive::try_from(zoom.number()?).map_err(|cause| zoom.fail(cause))?.0;
        Ok(())
    })?;
    camera.add("ScreenToWorld", |_, stage, arguments| {
        let view = stage.canvas.view(stage.canvas.config.resolution()).map_err(Error::runtime)?;
        Ok(Vector2(view.to_world(arguments.vector("position")?)))
    })?;
    camera.add("GetViewSize", |_, stage, _| Ok(Vector2(stage.canvas.view_size())))
}

fn register_physics(physics: &Namespace<'_>) -> Result<()> {
    physics.add("SetGravity", |_, stage, arguments| {
        stage.physics.world.gravity = to_physics(arguments.vector("gravity")?);
        stage.physics.world.wake_up_all(true);
        Ok(())
    })?;
    physics.add("OverlapBox", |_, stage, arguments| {
        let (center, size) = (arguments.vector("center")?, arguments.vector("size")?);
        if size.x <= 0.0 || size.y <= 0.0 {
            return Err(Error::runtime("Physics.OverlapBox: both sides must be above zero"));
        }
        Ok(stage.physics.bodies_in(center, size))
    })?;
    physics.add("Raycast", |lua, stage, arguments| {
        let (from, direction) = (arguments.vector("from")?, arguments.vector("direction")?);
        let ray = Ray::new(from, direction, arguments.next("distance").number()?);
        let ray = ray.map_err(|error| Error::runtime(format!("Physics.Raycast: {error}")))?;
        stage.build_new_maps();
        stage
            .physics
            .cast_ray(&ray)
            .map(|surface| surface_table(lua, "actor", &surface))
            .transpose()
    })
}

/// Builds the table for a ray's hit or for a collision. The actor goes in the field named
/// `actor_field`.
pub(crate) fn surface_table(lua: &Lua, actor_field: &str, surface: &SurfacePoint) -> Result<Table> {
    let table = lua.create_table_from([
        ("point", Vector2(surface.point)),
        ("normal", Vector2(surface.normal)),
    ])?;
    table.raw_set("cell", surface.cell.map(Vector2::from))?;
    table.raw_set(actor_field, &surface.actor)?;
    Ok(table)
}
