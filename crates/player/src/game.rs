use crate::input::Pressable;
use crate::platform::{Files, clock};
use crate::project::Project;
use crate::runtime::Runtime;
use crate::saves::Saves;
use crate::stage::{
    ActorId, Collision, Component, Script, Stage, Status, commit_and_step, run_on_destroy,
};
use crate::watch::{Timings, Watch};
use crate::{Controls, Mixer, Options, PlayError, api, terminal};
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
    watch: Option<Watch>,
    timings: Timings,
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
        // It starts first, so that no change is missed while the game loads.
        let watch = options.watch.then(|| Watch::new(&project)).transpose()?;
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
            watch,
            timings: Timings::default(),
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

    /// The mixer of the game's sounds, the first time that it is asked for. Without one that is kept
    /// mixing, the game is silent.
    pub fn take_mixer(&mut self) -> Option<Mixer> {
        self.stage_mut().audio.take_mixer()
    }

    /// Whether the game wants the whole screen.
    pub fn is_fullscreen(&self) -> bool {
        self.stage().is_fullscreen
    }

    /// Says that the player has entered or left the full screen.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.stage_mut().is_fullscreen = is_fullscreen;
    }

    /// Under [`Options::watch`], the errors that are shown over the game.
    pub fn problems(&self) -> Vec<&str> {
        self.watch.iter().flat_map(Watch::problems).collect()
    }

    /// Under [`Options::watch`], reloads the files that have changed. Every tick begins with this.
    pub(crate) fn take_changes(&mut self) {
        self.watch.iter_mut().for_each(|watch| watch.take_changes(&self.runtime));
    }

    /// Runs one tick: `OnStart`, `OnUpdate`, `OnLateUpdate`, removals, the commit of every map,
    /// the physics step and its callbacks. After an error the game should not be ticked again.
    ///
    /// Under [`Options::watch`] it never fails. After an error the game goes back to its last good
    /// scripts, or else its ticks pass idly until a file changes.
    pub fn tick(&mut self, controls: Controls) -> Result<(), PlayError> {
        self.stage_mut().input.advance(controls);
        self.take_changes();
        let Some(watch) = &mut self.watch else { return self.run_tick() };
        let f3 = crate::Key::from_code("F3").map(Pressable::Key);
        watch.inspector.is_open ^=
            f3.is_some_and(|key| self.runtime.stage.borrow().input.went_down(key));
        let (frame, mut taken) = (self.runtime.stage.borrow().frame, Default::default());
        if watch.pause().is_none()
            && let Err(error) = clock::timed(&mut taken, || self.run_tick())
            && let Some(watch) = &mut self.watch
        {
            watch.tick_failed(&self.runtime, error);
        }
        (self.stage_mut().frame, self.timings.tick) = (frame + 1, taken);
        Ok(())
    }

    fn run_tick(&mut self) -> Result<(), PlayError> {
        self.runtime.sandbox.limit_renewer()()?;
        self.stage_mut().canvas.truncate(0);
        self.change_scene()?;

        for script in self.scripts(.., Status::New) {
            if self.is_active(&script, Status::New)? {
                self.stage_mut().advance(&script, Status::New, Status::Started);
                // A watched game starts the script again once it is mended.
                let start_again =
                    |_: &_| _ = self.stage_mut().advance(&script, Status::Started, Status::New);
                self.call(&script, "OnStart", ()).inspect_err(start_again)?;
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
        let step = || sandbox.step(|| commit_and_step(stage, &mut self.maps));
        let collisions = clock::timed(&mut self.timings.step, step)?;
        self.call_contact_callbacks(&collisions)?;
        self.stage_mut().frame += 1;
        Ok(())
    }

    /// Calls every script's `OnQuit` and then every `OnDestroy`, which is where a game saves. Call it
    /// after the last tick. The scene stays, to be drawn or hashed.
    ///
    /// Each callback runs even if another has failed. It returns the first error, and prints the others.
    /// None runs in a watched game that an error has paused, since its state may be half changed.
    pub fn finish(&mut self) -> Result<(), PlayError> {
        if let Some(error) = self.watch.as_ref().and_then(Watch::pause) {
            return Err(PlayError::Script(error.to_owned()));
        }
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
    pub fn with_frame_at<R, E: From<PlayError>>(
        &mut self,
        screen: PixelSize,
        show: impl FnOnce(&Frame<'_>) -> Result<R, E>,
    ) -> Result<R, E> {
        let mut stage = self.runtime.stage.borrow_mut();
        let (list, timings, of_scripts) = (&mut self.list, self.timings, stage.canvas.queued());
        clock::timed(&mut self.timings.drawing, || {
            list.clear();
            match (stage.draw(screen, list), &mut self.watch) {
                (drawn, None) => drawn?,
                (drawn, Some(watch)) => watch.draw(&mut stage, timings, drawn),
            }
            let submitted = stage.canvas.submit(screen, list);
            stage.canvas.truncate(of_scripts);
            submitted.map_err(PlayError::draw)?;
            let background = stage.clear_color();
            show(&list.frame(&stage.canvas.textures.lock(), screen, background))
        })
    }

    /// The title for its window.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The size of its picture in pixels, which a window scales.
    pub fn resolution(&self) -> PixelSize {
        self.stage().canvas.config.resolution()
    }

    pub(crate) fn runtime(&self) -> &Runtime {
        &self.runtime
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
        // A watched game tries again once the scene or its maps are mended.
        self.runtime
            .start(&scene)
            .inspect_err(|_| self.stage_mut().next_scene = Some(scene.clone()))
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
