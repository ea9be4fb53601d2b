use crate::canvas::Canvas;
use crate::project::actors::ScenePlan;
use crate::project::{Project, RenderingConfig};
use crate::script::Sandbox;
use crate::stage::{SharedStage, Stage};
use crate::{Options, PlayError, api};
use std::{cell::RefCell, rc::Rc};
use tilewright::format::Folder;
use tilewright::lua::LuaTextures;

/// An empty stage, and a Lua state whose globals act on it.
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
        let sandbox = Sandbox::new(Folder::new(&project.root), options)?;
        let canvas = Canvas::new(images, LuaTextures::of(&sandbox.lua), config);
        let stage = Rc::new(RefCell::new(Stage::new(project, canvas)));
        api::register(&sandbox.lua, &stage)?;
        Ok(Runtime { sandbox, stage })
    }

    /// Fills the empty stage.
    pub(crate) fn start(&self, scene: &ScenePlan) -> Result<(), PlayError> {
        self.stage.borrow_mut().start(&self.sandbox.lua, &self.stage, scene)
    }
}
