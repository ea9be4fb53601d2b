use crate::platform::Files;
use crate::project::Project;
use crate::runtime::Runtime;
use crate::saves::Saves;
use crate::stage::{
    ActorId, Collision, Component, Script, Stage, Status, commit_and_step, run_on_destroy,
};
use crate::{Controls, Options, PlayError, api, terminal};
use std::cell::{Ref, RefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{convert::Infallible, ops::RangeBounds, path::Path};
use tilewright::lua::mlua::{self, Function, IntoLuaMulti, Table, Value};
use tilewright::lua::{LuaMap, in_physics_callback};
use tilewright::prelude::*;
use tilewright::rapier::double::ContactPhase;
use tilewright::render::Frame;
use tilewright::stream::MemoryStorage;

/// A collision or trigger callback that a script has yet to receive.
struct ContactCallback {
    script: Script,
    callback: &'static str,
    collision: Table,
}

/// A running project.
pub struct Game {
    runtime: Runtime,
    title: String,
    quit: Arc<AtomicBool>,
    list: DrawList,
    /// The contact callbacks of scripts that had not started yet. Those scripts receive them one
    /// tick later.
    delayed_contacts: Vec<ContactCallback>,
    /// `running` and `maps` are scratch lists. They are empty between ticks, and are kept to reuse
    /// their memory.
    running: Vec<Script>,
    maps: Vec<LuaMap>,
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Game").field("title", &self.title).finish_non_exhaustive()
    }
}

impl Game {
    /// Loads the project in a folder, runs its component files and assembles its first scene.
    pub fn load(folder: impl AsRef<Path>, options: &Options) -> Result<Game, PlayError> {
        let files = options.files.clone().map_or(Files::Disk, Files::Source);
        let project = Project { root: folder.as_ref().to_owned(), files };
        let config = project.game_config()?;
        let runtime = Runtime::new(
            project.clone(),
            project.folder("images"),
            project.rendering_config()?,
            options,
        )?;
        if let Some(folder) = &options.save_dir {
            runtime.stage.borrow_mut().saves = Saves::in_folder(folder)?;
        }
        runtime.run_component_files(&project)?;
        runtime.start(&project.scene(&config.initial_scene)?)?;
        Ok(Game {
            runtime,
            title: config.game_title,
            quit: options.quit.clone(),
            list: DrawList::new(),
            delayed_contacts: Vec::new(),
            running: Vec::new(),
            maps: Vec::new(),
        })
    }

    /// The number of ticks that have run.
    pub fn frame(&self) -> u64 {
        self.stage().frame
    }

    /// Whether a script has called `Application.Quit`, or [`Options::quit`] has been set.
    pub fn has_quit(&self) -> bool {
        self.stage().has_quit || self.quit.load(Ordering::Relaxed)
    }

    /// A hash of every map and of every actor's position.
    pub fn state_hash(&self) -> u64 {
        self.stage().state_hash()
    }

    /// Runs one tick: `OnStart`, `OnUpdate`, `OnLateUpdate`, removals, the commit of every map,
    /// the physics step and its callbacks. After an error the game should not be ticked again.
    pub fn tick(&mut self, controls: Controls) -> Result<(), PlayError> {
        self.runtime.sandbox.limit_renewer()()?;
        self.stage_mut().input.advance(controls);
        self.stage_mut().canvas.clear();
        self.change_scene()?;

        for script in self.scripts(.., Status::New) {
            if self.is_active(&script, Status::New)? {
                self.stage_mut().advance(&script, Status::New, Status::Started);
                self.call(&script, "OnStart", ())?;
            }
        }
        let mut running = std::mem::take(&mut self.running);
        self.stage().find_scripts(.., Status::Started, &mut running);
        for callback in ["OnUpdate", "OnLateUpdate"] {
            running.iter().try_for_each(|script| self.call_running(script, callback, ()))?;
        }
        running.clear();
        self.running = running;
        self.remove_destroyed()?;

        let Runtime { sandbox, stage } = &self.runtime;
        let collisions = sandbox.step(|| commit_and_step(stage, &mut self.maps))?;
        self.call_contact_callbacks(&collisions)?;
        self.stage_mut().frame += 1;
        Ok(())
    }

    /// Calls every script's `OnQuit` and then every `OnDestroy`, which is where a game saves. Call it
    /// after the last tick. The scene stays, to be drawn or hashed.
    ///
    /// Each callback runs even if another has failed. It returns the first error, and prints the others.
    pub fn finish(&mut self) -> Result<(), PlayError> {
        let mut outcome = Ok(());
        let mut attempt = |callback: &dyn Fn() -> Result<(), PlayError>| {
            self.runtime.sandbox.force_renew();
            match (callback(), &outcome) {
                (Err(error), Err(_)) => terminal::tell(format_args!("error: {error}")),
                (Err(error), Ok(())) => outcome = Err(error),
                (Ok(()), _) => {}
            }
        };
        self.stage_mut().is_quitting = true;
        for script in self.scripts(.., Status::Started) {
            attempt(&|| self.call_running(&script, "OnQuit", ()));
        }
        let mut on_destroy = |script: &Script| attempt(&|| self.call(script, "OnDestroy", ()));
        for script in self.scripts(.., Status::Started) {
            if self.stage_mut().advance(&script, Status::Started, Status::DestroyedOnQuit) {
                on_destroy(&script);
            }
        }
        let Ok(()) = run_on_destroy::<Infallible>(&self.runtime.stage, |script| {
            on_destroy(script);
            Ok(())
        });
        outcome
    }

    /// Passes the picture of the last tick to `show`, as a frame at the project's resolution that
    /// any backend can draw.
    pub fn with_frame<R, E: From<PlayError>>(
        &mut self,
        show: impl FnOnce(&Frame<'_>) -> Result<R, E>,
    ) -> Result<R, E> {
        self.with_frame_at(self.resolution(), show)
    }

    /// Like [`Game::with_frame`], with the picture scaled from the project's resolution to
    /// `screen`.
    pub(crate) fn with_frame_at<R, E: From<PlayError>>(
        &mut self,
        screen: PixelSize,
        show: impl FnOnce(&Frame<'_>) -> Result<R, E>,
    ) -> Result<R, E> {
        let mut stage = self.runtime.stage.borrow_mut();
        stage.draw(screen, &mut self.list)?;
        let background = stage.clear_color();
        show(&self.list.frame(&stage.canvas.textures.lock(), screen, background))
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    pub(crate) fn resolution(&self) -> PixelSize {
        self.stage().canvas.config.resolution()
    }

    pub(crate) fn stage(&self) -> Ref<'_, Stage> {
        self.runtime.stage.borrow()
    }

    fn stage_mut(&self) -> RefMut<'_, Stage> {
        self.runtime.stage.borrow_mut()
    }

    fn change_scene(&self) -> Result<(), PlayError> {
        let Some(scene) = self.stage_mut().next_scene.take() else { return Ok(()) };
        // If the slot changed in the last tick, the old scene's scripts still hold the state of the
        // old slot. Their maps are moved to memory, so that `OnDestroy` cannot save that state in
        // the new slot.
        let switched = self.stage().saves.maps_switched_in(self.frame().wrapping_sub(1));
        for map in switched {
            let unlinked = map.with_world(|world| {
                world.open_storage(MemoryStorage::new()).and_then(|it| world.switch_to(it))
            });
            unlinked.transpose().map_err(mlua::Error::runtime)?;
        }
        // `OnDestroy` may make actors, which belong to the old scene too.
        while !self.stage().actors.is_empty() {
            let actors: Vec<_> = self.stage().actors.keys().copied().collect();
            actors.into_iter().for_each(|actor| self.stage_mut().queue_destroy(actor));
            self.remove_destroyed()?;
        }
        self.stage_mut().physics.clear();
        self.runtime.start(&scene)
    }

    /// Calls `OnDestroy` on all that is queued for destruction, and only then removes it, so that
    /// each callback still sees the whole scene.
    fn remove_destroyed(&self) -> Result<(), PlayError> {
        run_on_destroy(&self.runtime.stage, |script| self.call(script, "OnDestroy", ()))?;
        Ok(self.stage_mut().remove_destroyed().map_err(mlua::Error::runtime)?)
    }

    fn call_contact_callbacks(&mut self, collisions: &[Collision]) -> Result<(), PlayError> {
        let (lua, mut due) =
            (&self.runtime.sandbox.lua, std::mem::take(&mut self.delayed_contacts));
        for Collision { receiver, phase, is_trigger, other } in collisions {
            let callback = match (is_trigger, phase) {
                (false, ContactPhase::Enter) => "OnCollisionEnter",
                (false, ContactPhase::Exit) => "OnCollisionExit",
                (true, ContactPhase::Enter) => "OnTriggerEnter",
                (true, ContactPhase::Exit) => "OnTriggerExit",
            };
            let collision = api::surface_table(lua, "other", other)?;
            let for_script =
                |script| ContactCallback { script, callback, collision: collision.clone() };
            due.extend(
                self.scripts(receiver..=receiver, Status::Started).into_iter().map(for_script),
            );
            self.delayed_contacts
                .extend(self.scripts(receiver..=receiver, Status::New).into_iter().map(for_script));
        }
        in_physics_callback(lua, || {
            due.iter()
                .try_for_each(|due| self.call_running(&due.script, due.callback, &due.collision))
        })
    }

    fn scripts(&self, actors: impl RangeBounds<ActorId>, status: Status) -> Vec<Script> {
        self.stage().scripts(actors, status)
    }

    fn component(&self, script: &Script) -> Option<RefMut<'_, Component>> {
        RefMut::filter_map(self.stage_mut(), |stage| stage.component(script)).ok()
    }

    fn is_active(&self, script: &Script, status: Status) -> Result<bool, PlayError> {
        let has_status = self.component(script).is_some_and(|component| component.status == status);
        match script.instance.raw_get("enabled")? {
            Value::Boolean(enabled) => Ok(has_status && enabled),
            _ => Err(self.component_error(script, "enabled must be true or false")),
        }
    }

    fn call_running(
        &self,
        script: &Script,
        callback: &str,
        argument: impl IntoLuaMulti,
    ) -> Result<(), PlayError> {
        if self.is_active(script, Status::Started)? {
            self.call(script, callback, argument)
        } else {
            Ok(())
        }
    }

    fn call(
        &self,
        script: &Script,
        callback: &str,
        argument: impl IntoLuaMulti,
    ) -> Result<(), PlayError> {
        let function = script.instance.get::<Option<Function>>(callback);
        let function = function
            .map_err(|_| self.component_error(script, &format!("{callback} must be a function")))?;
        function.map_or(Ok(()), |function| {
            self.runtime.sandbox.call(&function, (&script.instance, argument))
        })
    }

    fn component_error(&self, script: &Script, rule: &str) -> PlayError {
        let name =
            self.component(script).map(|component| component.type_name.clone()).unwrap_or_default();
        PlayError::Script(format!("component_types/{name}.lua: {name}.{rule}"))
    }
}
