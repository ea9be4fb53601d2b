use crate::project::actors::{ActorPlan, ActorSource, ScenePlan};
use crate::project::components::{ComponentPlan, ComponentSpec, TilemapSpec};
use crate::project::{Project, RenderingConfig};
use crate::runtime::Runtime;
use crate::{Options, PlayError, api};
use std::path::Path;
use tilewright::format::Folder;
use tilewright::lua::mlua::{self, Lua};
use tilewright::prelude::LiveMap;

/// Runs a script against one map, and gives the map back with every edit committed.
///
/// The script has the globals of a project, with `map`, `tick()` and `Image.Save`. `resource`
/// becomes `map.map_resource`, and `require` looks beside the script.
pub fn exec(
    map: LiveMap,
    resource: &str,
    images: Folder,
    script: &Path,
    options: &Options,
) -> Result<LiveMap, PlayError> {
    let project = Project::on_disk(script.parent().unwrap_or(script));
    let runtime = Runtime::new(project, images, RenderingConfig::default(), options)?;
    let lua = &runtime.sandbox.lua;

    let spec = TilemapSpec { map_resource: resource.to_owned(), ..TilemapSpec::default() };
    runtime.stage.borrow_mut().resources.insert(spec.resource(), map);
    let spec = ComponentSpec::Tilemap(spec);
    let components = [(
        "map".to_owned(),
        ComponentPlan {
            type_name: "Tilemap".to_owned(),
            enabled: true,
            spec,
            fields: Default::default(),
        },
    )]
    .into();
    let source = ActorSource { file: resource.into(), ..ActorSource::default() };
    let actor =
        ActorPlan { source, name: "terrain".to_owned(), components, ..ActorPlan::default() };
    runtime.start(&ScenePlan { name: String::new(), actors: vec![actor] })?;
    let component = |stage: &crate::stage::Stage| {
        let component = stage.actors.values().next()?.components.get("map")?;
        Some((component.handle.clone(), component.map()?.clone()))
    };
    let (handle, map) = component(&runtime.stage.borrow()).expect("the map's actor was just made");

    let (stage, renew, max_ticks) =
        (runtime.stage.clone(), runtime.sandbox.limit_renewer(), options.limits.exec_ticks);
    let tick = move |_: &Lua, ()| {
        if stage.borrow().frame == max_ticks {
            // The other limits are not renewed either, so a loop that catches this error with
            // `pcall` still ends.
            let cause = format!(
                "tick: passed the limit of {max_ticks} ticks; is this an endless loop? --max-ticks raises it"
            );
            return Err(mlua::Error::runtime(cause));
        }
        stage.borrow_mut().remove_destroyed().map_err(mlua::Error::runtime)?;
        crate::stage::commit_and_step(&stage, &mut Vec::new()).map_err(mlua::Error::runtime)?;
        let mut stage = stage.borrow_mut();
        stage.canvas.truncate(0);
        stage.frame += 1;
        renew()
    };
    lua.globals().set("map", handle)?;
    lua.globals().set("tick", lua.create_function(tick)?)?;
    api::register_save(lua, &runtime.stage)?;

    runtime.sandbox.run_file(script, &script.display().to_string())?;
    let mut map = map.lock().clone();
    map.commit();
    Ok(map)
}
