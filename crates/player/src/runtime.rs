use crate::assets::Assets;
use crate::canvas::Canvas;
use crate::project::actors::ScenePlan;
use crate::project::{Project, RenderingConfig};
use crate::script::Sandbox;
use crate::stage::{SharedStage, Stage};
use crate::{Options, PlayError, api};
use std::{cell::RefCell, collections::HashMap, rc::Rc};
use tilewright::format::Folder;
use tilewright::lua::LuaTextures;
use tilewright::lua::mlua::{Table, Value};

/// A stage, and the Lua state whose globals act on it.
pub(crate) struct Runtime {
    pub(crate) sandbox: Sandbox,
    pub(crate) stage: SharedStage,
}

impl Runtime {
    pub(crate) fn new(
        project: Project,
        images: Folder,
        config: RenderingConfig,
        options: &Options,
    ) -> Result<Runtime, PlayError> {
        let sandbox = Sandbox::new(project.clone(), options)?;
        let assets = Assets::new(project.clone(), images, sandbox.memory_limit());
        let canvas = Canvas::new(assets, LuaTextures::of(&sandbox.lua), config);
        let stage = Rc::new(RefCell::new(Stage::new(project, canvas, options.watch)));
        api::register(&sandbox.lua, &stage)?;
        Ok(Runtime { sandbox, stage })
    }

    /// Runs the files in `component_types`, and records each global name that two of them give to
    /// different tables.
    pub(crate) fn run_component_files(&self, project: &Project) -> Result<(), PlayError> {
        let mut definers = HashMap::<String, (String, Table)>::new();
        for name in project.component_scripts()? {
            let path = project.resolve("component_types", &name);
            let file = format!("component_types/{name}");
            self.sandbox
                .run_file(&path.map_err(|error| PlayError::file(&project.root, error))?, &file)?;
            for (global, table) in self.sandbox.lua.globals().pairs::<Value, Value>().flatten() {
                let (Value::String(global), Value::Table(table)) = (global, table) else {
                    continue;
                };
                let global = global.to_string_lossy();
                if definers.get(&global).is_none_or(|(_, known)| *known != table)
                    && let Some((earlier, _)) =
                        definers.insert(global.clone(), (file.clone(), table))
                {
                    self.stage.borrow_mut().duplicate_types.insert(global, [earlier, file.clone()]);
                }
            }
        }
        Ok(())
    }

    /// Fills the empty stage with a scene.
    pub(crate) fn start(&self, scene: &ScenePlan) -> Result<(), PlayError> {
        self.stage.borrow_mut().start(&self.sandbox.lua, &self.stage, scene)
    }
}
