//! Which file each map is saved in.

mod index;
mod matching;
pub(crate) mod names;
mod numbers;
mod slot;

pub(crate) use slot::SlotName;

use crate::PlayError;
use crate::platform::SaveFiles;
use crate::project::actors::ActorPlan;
use crate::project::components::TilemapSpec;
use crate::stage::ActorId;
use index::SceneMap;
use numbers::{Numbers, Ticket};
use slot::{Lineage, Slot, SlotStorage};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::error::Error;
use std::path::Path;
use tilewright::lua::LuaMap;
use tilewright::stream::StorageError;
use tilewright::world::StateError;

pub(crate) struct Saves {
    slot: Slot,
    scene: Scene,
    /// Those of the stage, from the oldest.
    maps: BTreeMap<ActorId, Attached>,
    /// The maps that have each file as their own. All but the last are leaving.
    holders: HashMap<String, BTreeSet<ActorId>>,
    /// The maps that have yet to resume their saves, since those that they replace may still save.
    waiting: BTreeSet<ActorId>,
    numbers: Numbers,
    reported: HashSet<String>,
    /// The tick in which the slot was last changed.
    switched_in: Option<u64>,
}

#[derive(Clone, Default)]
struct Scene {
    name: String,
    maps: Vec<SceneMap>,
    /// For each of those, the file that the slot's index names.
    files: Vec<Option<String>>,
}

/// How a map came to be.
#[derive(Clone, Copy)]
pub(crate) enum Birth<'a> {
    /// It is the scene's map with this number, from 0.
    Scene(usize),
    Template(&'a str),
}

pub(crate) struct NewMap<'a> {
    pub(crate) actor: ActorId,
    pub(crate) actor_name: &'a str,
    pub(crate) map: &'a LuaMap,
    pub(crate) spec: &'a TilemapSpec,
    pub(crate) birth: Birth<'a>,
}

struct Attached {
    map: LuaMap,
    /// Its file in every slot, unless that is for the slot's index to say.
    own_file: Option<String>,
    place_in_scene: Option<usize>,
    file_of_version_1: String,
    /// Its numbers among the maps that are like it. It has none once it is leaving.
    tickets: Vec<Ticket>,
}

fn named_file(spec: &TilemapSpec) -> Option<String> {
    spec.save.as_ref().map(|name| names::file(&name.0, &["save", &name.0]))
}

impl Attached {
    fn lineage(&self, scene: &Scene) -> Lineage {
        let in_scene = self.place_in_scene.and_then(|place| scene.files[place].clone());
        let mut files = self.own_file.clone().into_iter().chain(in_scene);
        Lineage {
            file: files.next().expect("a map without a file of its own is in the index"),
            file_in_scene: files.next(),
            file_of_version_1: self.file_of_version_1.clone(),
            scene: scene.name.clone(),
        }
    }
}

impl Default for Saves {
    fn default() -> Saves {
        let (scene, maps, holders, waiting, numbers, reported, switched_in) = Default::default();
        Saves {
            slot: Slot::empty(SaveFiles::new(None)),
            scene,
            maps,
            holders,
            waiting,
            numbers,
            reported,
            switched_in,
        }
    }
}

impl Saves {
    pub(crate) fn in_folder(folder: &Path) -> Result<Saves, PlayError> {
        Ok(Saves {
            slot: Slot::open(SaveFiles::new(Some(folder)), SlotName::default())?,
            ..Saves::default()
        })
    }

    /// Finds the saves of a scene's maps. The maps of the scene before it must be gone.
    pub(crate) fn enter(&mut self, scene: &str, plans: &[ActorPlan]) {
        let maps: Vec<_> = plans.iter().filter_map(SceneMap::of).collect();
        self.scene = Scene { name: scene.to_owned(), files: self.slot.enter(scene, &maps), maps };
    }

    /// Whether a map that stays has the `save` field of `spec`.
    pub(crate) fn is_taken(&self, spec: &TilemapSpec) -> bool {
        let holder =
            named_file(spec).and_then(|file| self.maps.get(self.holders.get(&file)?.last()?));
        holder.is_some_and(|holder| !holder.tickets.is_empty() && !holder.map.is_destroyed())
    }

    /// Gives a new map its file. It returns whether the map must wait for one that is leaving and
    /// has the same file; either way [`Saves::resume`] comes next.
    pub(crate) fn attach(
        &mut self,
        NewMap { actor, actor_name, map, spec, birth }: NewMap<'_>,
    ) -> bool {
        let stem = names::stem_of_version_1(actor_name, spec);
        let mut tickets = vec![self.numbers.take(format!("version 1 {stem}"))];
        let file_of_version_1 = names::file_of_version_1(&stem, tickets[0].number);
        let (own_file, place_in_scene) = match (birth, named_file(spec)) {
            (Birth::Scene(place), named) => (named, Some(place)),
            (Birth::Template(_), named @ Some(_)) => (named, None),
            (Birth::Template(template), None) => {
                let number = tickets
                    .push_mut(self.numbers.take(format!("template {template}")))
                    .number
                    .to_string();
                (
                    Some(names::file(template, &["template", &self.scene.name, template, &number])),
                    None,
                )
            }
        };
        let holders = own_file.clone().map(|file| self.holders.entry(file).or_default());
        let must_wait = holders.is_some_and(|holders| holders.insert(actor) && holders.len() > 1);
        self.waiting.insert(actor);
        self.maps.insert(
            actor,
            Attached { map: map.clone(), own_file, place_in_scene, file_of_version_1, tickets },
        );
        must_wait
    }

    /// Resumes a map's save, unless it has. A map that it replaces is destroyed first.
    pub(crate) fn resume(&mut self, actor: ActorId) -> Result<(), StateError> {
        let Some(attached) = self.waiting.take(&actor).and_then(|actor| self.maps.get(&actor))
        else {
            return Ok(());
        };
        let (map, lineage, slot) =
            (attached.map.clone(), attached.lineage(&self.scene), self.slot.clone());
        let replaced =
            self.holders.get(&lineage.file).into_iter().flat_map(|holders| holders.range(..actor));
        for other in replaced.copied().collect::<Vec<_>>() {
            self.maps[&other].map.destroy();
            self.release(other);
        }
        map.set_before_first_call(None);
        map.set_storage(move || slot.storage(&lineage));
        map.resume()
    }

    /// Resumes the maps that have waited, once those that they replace are gone.
    pub(crate) fn resume_all(&mut self) -> Result<(), StateError> {
        self.waiting.clone().into_iter().try_for_each(|actor| self.resume(actor))
    }

    /// Notes that an actor's map is about to be removed, so that a new one may take its place.
    pub(crate) fn leave(&mut self, actor: ActorId) {
        let tickets =
            self.maps.get_mut(&actor).into_iter().flat_map(|attached| attached.tickets.drain(..));
        tickets.for_each(|ticket| self.numbers.give_back(ticket));
    }

    pub(crate) fn release(&mut self, actor: ActorId) {
        self.leave(actor);
        self.waiting.remove(&actor);
        let file = self.maps.remove(&actor).and_then(|attached| attached.own_file);
        file.and_then(|file| self.holders.get_mut(&file)).map(|holders| holders.remove(&actor));
    }

    /// Whether a failure has not been reported yet. It comes again at every tick.
    pub(crate) fn is_news(&mut self, error: &StateError) -> bool {
        self.reported.insert(error.to_string())
    }

    pub(crate) fn slot(&self) -> &SlotName {
        &self.slot.name
    }

    pub(crate) fn slots(&self) -> Result<Vec<SlotName>, StorageError> {
        SlotName::all_in(self.slot.folder())
    }

    /// Returns whether the slot had a save.
    pub(crate) fn delete(&self, slot: &SlotName) -> Result<bool, Box<dyn Error>> {
        if slot == self.slot() {
            return Err(format!(
                "the slot \"{slot}\" is in use; switch to another with Saves.Use first"
            )
            .into());
        }
        Ok(slot.delete(self.slot.folder())?)
    }

    /// Opens the files that the maps have in a slot. Nothing changes yet.
    pub(crate) fn plan_switch(&self, name: SlotName) -> Result<Switch, Box<dyn Error>> {
        let slot = if name == self.slot.name {
            self.slot.clone()
        } else {
            Slot::open(self.slot.folder().clone(), name)?
        };
        let scene =
            Scene { files: slot.enter(&self.scene.name, &self.scene.maps), ..self.scene.clone() };
        let mut storages = Vec::new();
        for (_, attached) in self
            .maps
            .iter()
            .filter(|(actor, it)| !self.waiting.contains(actor) && !it.map.is_destroyed())
        {
            storages.push((attached.map.clone(), slot.storage(&attached.lineage(&scene))?));
        }
        Ok(Switch { slot, scene, storages })
    }

    pub(crate) fn finish_switch(&mut self, switch: Switch, tick: u64) {
        (self.slot, self.scene, self.switched_in) = (switch.slot, switch.scene, Some(tick));
    }

    /// The maps, if their slot was changed in this tick.
    pub(crate) fn maps_switched_in(&self, tick: u64) -> Vec<LuaMap> {
        self.maps
            .values()
            .filter(|_| self.switched_in == Some(tick))
            .map(|attached| attached.map.clone())
            .collect()
    }
}

/// A change of slot that is under way.
pub(crate) struct Switch {
    slot: Slot,
    scene: Scene,
    storages: Vec<(LuaMap, SlotStorage)>,
}

impl Switch {
    /// Reloads all of the maps or none. It may run their generators, so the stage must not be borrowed.
    pub(crate) fn reload_maps(&mut self) -> Result<(), Box<dyn Error>> {
        const IN_GENERATOR: &str = "a generator cannot change the slot";
        let mut opened = Vec::new();
        for (map, storage) in self.storages.drain(..) {
            opened.push((
                map.with_world(|world| world.open_storage(storage)).ok_or(IN_GENERATOR)??,
                map,
            ));
        }
        for (storage, map) in opened {
            map.with_world(|world| world.switch_to(storage)).ok_or(IN_GENERATOR)??;
        }
        Ok(())
    }
}
