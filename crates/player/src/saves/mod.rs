//! Decides which file each map is saved in.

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
use numbers::{InstanceNumber, InstanceNumbers};
use slot::{SaveFileNames, Slot, SlotStorage};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::error::Error;
use std::path::Path;
use tilewright::lua::LuaMap;
use tilewright::stream::StorageError;
use tilewright::world::StateError;

pub(crate) struct Saves {
    slot: Slot,
    scene: Scene,
    /// The maps on the stage, oldest first.
    maps: BTreeMap<ActorId, AttachedMap>,
    /// For each save file, the maps that have it as their `own_file`. All but the last are queued
    /// for destruction.
    maps_by_file: HashMap<String, BTreeSet<ActorId>>,
    /// The maps that have not resumed their saves yet, since the maps that they replace may still
    /// save.
    waiting: BTreeSet<ActorId>,
    numbers: InstanceNumbers,
    reported: HashSet<String>,
    /// The tick in which the slot was last changed.
    switched_in: Option<u64>,
}

#[derive(Clone, Default)]
struct Scene {
    name: String,
    maps: Vec<SceneMap>,
    /// For each of `maps`, the file that the slot's index names.
    files: Vec<Option<String>>,
}

/// Whether a map was spawned from a scene or from a template.
#[derive(Clone, Copy)]
pub(crate) enum SpawnedFrom<'a> {
    /// The map's index among the maps of the scene.
    Scene(usize),
    Template(&'a str),
}

pub(crate) struct NewMap<'a> {
    pub(crate) actor: ActorId,
    pub(crate) actor_name: &'a str,
    pub(crate) map: &'a LuaMap,
    pub(crate) spec: &'a TilemapSpec,
    pub(crate) spawned_from: SpawnedFrom<'a>,
}

struct AttachedMap {
    map: LuaMap,
    /// The name of the map's save file in every slot, or `None` if each slot's index names it.
    own_file: Option<String>,
    index_in_scene: Option<usize>,
    file_of_version_1: String,
    /// The numbers that tell the map from others with the same actor and resource, or the same
    /// template. They are given back once the map is queued for destruction.
    instance_numbers: Vec<InstanceNumber>,
}

fn named_file(spec: &TilemapSpec) -> Option<String> {
    spec.save.as_ref().map(|name| names::file(&name.0, &["save", &name.0]))
}

impl AttachedMap {
    fn file_names(&self, scene: &Scene) -> SaveFileNames {
        let in_scene = self.index_in_scene.and_then(|index| scene.files[index].clone());
        let mut files = self.own_file.clone().into_iter().chain(in_scene);
        SaveFileNames {
            file: files.next().expect("a map without a file of its own is in the index"),
            file_in_scene: files.next(),
            file_of_version_1: self.file_of_version_1.clone(),
            scene: scene.name.clone(),
        }
    }
}

impl Default for Saves {
    fn default() -> Saves {
        let (scene, maps, maps_by_file, waiting, numbers, reported, switched_in) =
            Default::default();
        Saves {
            slot: Slot::empty(SaveFiles::new(None)),
            scene,
            maps,
            maps_by_file,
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

    /// Whether a map that is not queued for destruction has the same `save` field as `spec`.
    pub(crate) fn is_taken(&self, spec: &TilemapSpec) -> bool {
        let holder =
            named_file(spec).and_then(|file| self.maps.get(self.maps_by_file.get(&file)?.last()?));
        holder
            .is_some_and(|holder| !holder.instance_numbers.is_empty() && !holder.map.is_destroyed())
    }

    /// Assigns a save file to a new map. Returns whether the map must wait for one that has the
    /// same file and is queued for destruction. In both cases the caller must call
    /// [`Saves::resume`] next.
    pub(crate) fn attach(
        &mut self,
        NewMap { actor, actor_name, map, spec, spawned_from }: NewMap<'_>,
    ) -> bool {
        let stem = names::stem_of_version_1(actor_name, spec);
        let mut instance_numbers = vec![self.numbers.take(format!("version 1 {stem}"))];
        let file_of_version_1 = names::file_of_version_1(&stem, instance_numbers[0].number);
        let (own_file, index_in_scene) = match (spawned_from, named_file(spec)) {
            (SpawnedFrom::Scene(index), named) => (named, Some(index)),
            (SpawnedFrom::Template(_), named @ Some(_)) => (named, None),
            (SpawnedFrom::Template(template), None) => {
                let number = instance_numbers
                    .push_mut(self.numbers.take(format!("template {template}")))
                    .number
                    .to_string();
                (
                    Some(names::file(template, &["template", &self.scene.name, template, &number])),
                    None,
                )
            }
        };
        let holders = own_file.clone().map(|file| self.maps_by_file.entry(file).or_default());
        let must_wait = holders.is_some_and(|holders| holders.insert(actor) && holders.len() > 1);
        self.waiting.insert(actor);
        self.maps.insert(
            actor,
            AttachedMap {
                map: map.clone(),
                own_file,
                index_in_scene,
                file_of_version_1,
                instance_numbers,
            },
        );
        must_wait
    }

    /// Resumes a map's save, unless it has been resumed already. Any map that it replaces is
    /// destroyed first.
    pub(crate) fn resume(&mut self, actor: ActorId) -> Result<(), StateError> {
        let Some(attached) = self.waiting.take(&actor).and_then(|actor| self.maps.get(&actor))
        else {
            return Ok(());
        };
        let (map, file_names, slot) =
            (attached.map.clone(), attached.file_names(&self.scene), self.slot.clone());
        let replaced = self
            .maps_by_file
            .get(&file_names.file)
            .into_iter()
            .flat_map(|holders| holders.range(..actor));
        for other in replaced.copied().collect::<Vec<_>>() {
            self.maps[&other].map.destroy();
            self.release(other);
        }
        map.set_before_first_call(None);
        map.set_storage(move || slot.storage(&file_names));
        map.resume()
    }

    /// Resumes the maps that have waited, once those that they replace are gone.
    pub(crate) fn resume_all(&mut self) -> Result<(), StateError> {
        self.waiting.clone().into_iter().try_for_each(|actor| self.resume(actor))
    }

    /// Records that an actor's map is queued for destruction, so that a new map may take over its
    /// save.
    pub(crate) fn mark_destroy_queued(&mut self, actor: ActorId) {
        let instance_numbers = self
            .maps
            .get_mut(&actor)
            .into_iter()
            .flat_map(|attached| attached.instance_numbers.drain(..));
        instance_numbers.for_each(|instance_number| self.numbers.give_back(instance_number));
    }

    pub(crate) fn release(&mut self, actor: ActorId) {
        self.mark_destroy_queued(actor);
        self.waiting.remove(&actor);
        let file = self.maps.remove(&actor).and_then(|attached| attached.own_file);
        file.and_then(|file| self.maps_by_file.get_mut(&file))
            .map(|holders| holders.remove(&actor));
    }

    /// Whether this error has not been reported before. A failed write fails again at every tick.
    pub(crate) fn is_first_report(&mut self, error: &StateError) -> bool {
        self.reported.insert(error.to_string())
    }

    pub(crate) fn slot(&self) -> &SlotName {
        &self.slot.name
    }

    pub(crate) fn slots(&self) -> Result<Vec<SlotName>, StorageError> {
        SlotName::all_in(self.slot.folder())
    }

    /// Deletes a slot other than the current one, and returns whether it had a save.
    pub(crate) fn delete(&self, slot: &SlotName) -> Result<bool, Box<dyn Error>> {
        if slot == self.slot() {
            return Err(format!(
                "the slot \"{slot}\" is in use; switch to another with Saves.Use first"
            )
            .into());
        }
        Ok(slot.delete(self.slot.folder())?)
    }

    /// Opens the save file of each map in the slot `name`, but does not switch to it yet.
    pub(crate) fn plan_switch(&self, name: SlotName) -> Result<SlotSwitch, Box<dyn Error>> {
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
            storages.push((attached.map.clone(), slot.storage(&attached.file_names(&scene))?));
        }
        Ok(SlotSwitch { slot, scene, storages })
    }

    pub(crate) fn finish_switch(&mut self, switch: SlotSwitch, tick: u64) {
        (self.slot, self.scene, self.switched_in) = (switch.slot, switch.scene, Some(tick));
    }

    /// Returns all maps if the slot was changed in `tick`, and otherwise none.
    pub(crate) fn maps_switched_in(&self, tick: u64) -> Vec<LuaMap> {
        self.maps
            .values()
            .filter(|_| self.switched_in == Some(tick))
            .map(|attached| attached.map.clone())
            .collect()
    }
}

/// A change of slot that is under way.
pub(crate) struct SlotSwitch {
    slot: Slot,
    scene: Scene,
    storages: Vec<(LuaMap, SlotStorage)>,
}

impl SlotSwitch {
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
