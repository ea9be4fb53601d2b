//! `run --watch`: changes to a project's files reach the running game.

mod inspector;
mod maps;
mod scripts;

pub(crate) use inspector::Timings;

use crate::platform::watcher::{ChangedFiles, Watcher};
use crate::project::Project;
use crate::runtime::Runtime;
use crate::stage::Stage;
use crate::{PlayError, terminal};
use inspector::Inspector;
use std::collections::BTreeMap;

/// Something that is reloaded as a whole, or that can be broken.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Config,
    /// A Lua file, by its path in the project.
    Script(String),
    Maps,
    /// An image, a font or a sound that a script or a sprite has named.
    Asset(crate::assets::AssetName),
    Scene,
    /// A script has failed in a tick.
    Tick,
    Picture,
}

pub(crate) struct Watch {
    watcher: Watcher,
    /// What is broken, and why. Each is tried again whenever a file changes.
    problems: BTreeMap<Part, String>,
    stale_maps: maps::StaleMaps,
    /// Whether a tick has failed with no earlier script to go back to. The game then waits for a change.
    is_paused: bool,
    pub(crate) inspector: Inspector,
}

impl Watch {
    pub(crate) fn new(project: &Project) -> Result<Watch, PlayError> {
        let (problems, stale_maps, inspector) = Default::default();
        Ok(Watch {
            watcher: Watcher::new(&project.root)?,
            problems,
            stale_maps,
            is_paused: false,
            inspector,
        })
    }

    /// The error of the tick at which the game is paused, if it is.
    pub(crate) fn pause(&self) -> Option<&str> {
        self.problems.get(&Part::Tick).filter(|_| self.is_paused).map(String::as_str)
    }

    pub(crate) fn problems(&self) -> impl Iterator<Item = &str> {
        self.problems.values().map(String::as_str)
    }

    /// Reloads what has changed. Whatever fails stays as it was.
    pub(crate) fn take_changes(&mut self, runtime: &Runtime) {
        let Some(changes) = self.watcher.take() else { return };
        let mut parts = self.changed_parts(runtime, &changes);
        if parts.is_empty() && self.problems.is_empty() {
            return;
        }
        runtime.sandbox.force_renew();
        if !parts.is_empty() {
            self.is_paused = false;
            self.problems.remove(&Part::Tick);
        }
        parts.extend(self.problems.keys().filter(|part| **part < Part::Tick).cloned());
        parts.sort();
        parts.dedup();
        if parts.iter().any(|part| matches!(part, Part::Script(_))) {
            scripts::keep_reloads(runtime);
        }
        for part in parts {
            let outcome = self.reload(runtime, &part);
            self.record(part, outcome);
        }
    }

    /// Goes back to the last good scripts after a tick has failed, or else pauses the game.
    pub(crate) fn tick_failed(&mut self, runtime: &Runtime, error: PlayError) {
        runtime.sandbox.force_renew();
        self.is_paused = !scripts::take_back_reloads(runtime);
        self.record(Part::Tick, Err(error));
    }

    /// Queues what is shown over the game. `drawn` is how the drawing of the game itself went.
    pub(crate) fn draw(
        &mut self,
        stage: &mut Stage,
        timings: Timings,
        drawn: Result<(), PlayError>,
    ) {
        self.record(Part::Picture, drawn);
        self.inspector.draw(
            stage,
            timings,
            &self.problems.values().map(String::as_str).collect::<Vec<_>>(),
        );
    }

    fn changed_parts(&mut self, runtime: &Runtime, changes: &ChangedFiles) -> Vec<Part> {
        let mut parts: Vec<_> =
            scripts::changed(runtime, changes).into_iter().map(Part::Script).collect();
        let stage = runtime.stage.borrow();
        let path = |name| stage.project.root.join(name);
        parts.extend(changes.include(&path("rendering.config")).then_some(Part::Config));
        parts.extend(self.stale_maps.add_changed(&stage, changes).then_some(Part::Maps));
        let assets =
            stage.canvas.assets.loaded().into_iter().filter(|(_, file)| changes.include(file));
        parts.extend(assets.map(|(name, _)| Part::Asset(name)));
        let is_scene = ["scenes", "actor_templates"]
            .into_iter()
            .any(|folder| changes.reach_into(&path(folder)));
        parts.extend(is_scene.then_some(Part::Scene));
        // A paused game may be waiting for a file that it has never loaded.
        let is_new_file = ["maps", "images", "fonts", "sounds"]
            .into_iter()
            .any(|folder| changes.reach_into(&path(folder)));
        parts.extend((self.is_paused && is_new_file).then_some(Part::Scene));
        parts
    }

    fn reload(&mut self, runtime: &Runtime, part: &Part) -> Result<(), PlayError> {
        let stage = || runtime.stage.borrow_mut();
        match part {
            Part::Config => stage().reload_config(),
            Part::Script(file) => scripts::reload(runtime, file),
            Part::Maps => self.stale_maps.reload(&runtime.stage),
            Part::Asset(name) => stage().reload_asset(name),
            Part::Scene => stage().reload_scene(&runtime.sandbox.lua, &runtime.stage),
            Part::Tick | Part::Picture => Ok(()),
        }
    }

    /// An error is printed once, however often it comes back.
    fn record(&mut self, part: Part, outcome: Result<(), PlayError>) {
        let Err(error) = outcome.map_err(|error| error.to_string()) else {
            self.problems.remove(&part);
            return;
        };
        if self.problems.get(&part) != Some(&error) {
            terminal::tell(format_args!("error: {error}"));
            self.problems.insert(part, error);
        }
    }
}
