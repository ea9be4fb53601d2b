//! Records which save belongs to which map of a scene, so that a map finds its save after an update
//! has renamed or reordered the maps.

use super::matching::{self, MapIdentity};
use super::names;
use crate::project::actors::ActorPlan;
use crate::project::components::ComponentSpec;
use crate::project::json;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use tilewright::grid::StateHasher;

/// The file of a slot that lists the maps of every scene that was played in it.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Index {
    version: Version,
    maps: Vec<Entry>,
    /// For each scene, the save files of format version 1 that one of its maps has copied. No other
    /// map of the scene may copy them again.
    migrated: BTreeMap<String, BTreeSet<String>>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "u64", into = "u64")]
struct Version;

impl From<Version> for u64 {
    fn from(_: Version) -> u64 {
        1
    }
}

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(found: u64) -> Result<Version, String> {
        (found == 1)
            .then_some(Version)
            .ok_or_else(|| format!("found {found}, and this release reads up to 1"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    file: FileName,
    scene: String,
    map: MapIdentity,
    /// Whether no map of the scene used this entry when the scene was last played.
    is_retired: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
struct FileName(String);

impl TryFrom<String> for FileName {
    type Error = String;

    fn try_from(name: String) -> Result<FileName, String> {
        let is_plain = |stem: &str| {
            stem.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter))
        };
        match name.strip_suffix(".world").is_some_and(is_plain) {
            true => Ok(FileName(name)),
            false => Err(format!("found {name:?}, expected the name of a save in the same folder")),
        }
    }
}

/// A map that a scene's file places.
#[derive(Clone, Debug)]
pub(super) struct SceneMap {
    identity: MapIdentity,
    /// Whether the map has a `save` field. Such a map starts from the save of its old entry, and
    /// that entry is retired.
    is_named: bool,
}

impl SceneMap {
    pub(super) fn of(plan: &ActorPlan) -> Option<SceneMap> {
        let (spec, transform) = (plan.tilemap()?, plan.transform());
        let fields = plan.components.values().filter_map(|component| match &component.spec {
            ComponentSpec::Script => serde_json::to_vec(&component.fields).ok(),
            _ => None,
        });
        let identity = MapIdentity {
            uid: plan.uid.map(|uid| uid.0),
            actor: plan.name.clone(),
            resource: spec.map_resource.clone(),
            level: spec.level.clone(),
            position: StateHasher::of(&[transform.x.0, transform.y.0].map(f64::to_bits)) as u32,
            fields: StateHasher::of(&fields.collect::<Vec<_>>()) as u32,
        };
        Some(SceneMap { identity, is_named: spec.save.is_some() })
    }
}

/// The result of looking up a scene's maps in the index.
pub(super) struct SceneFiles {
    /// For each map, the file that its entry names. A map with a `save` field may have none.
    pub(super) files: Vec<Option<String>>,
    /// The files that no longer match exactly one map.
    pub(super) orphans: Vec<String>,
    pub(super) has_changed: bool,
}

impl Index {
    pub(super) const FILE: &str = "saves.json";

    pub(super) fn parse(text: &str) -> Result<Index, String> {
        json::parse(text, 1)
    }

    /// Records that a map of the scene has copied a save file of format version 1.
    pub(super) fn mark_migrated(&mut self, scene: &str, file: &str) {
        self.migrated.entry(scene.to_owned()).or_default().insert(file.to_owned());
    }

    pub(super) fn is_migrated(&self, scene: &str, file: &str) -> bool {
        self.migrated.get(scene).is_some_and(|files| files.contains(file))
    }

    /// Finds or makes an entry for each map of a scene.
    pub(super) fn enter(&mut self, scene: &str, maps: &[SceneMap]) -> SceneFiles {
        let (before, indices) = (self.maps.clone(), self.entry_indices(scene, maps));
        let (matched, mut orphans) =
            (BTreeSet::from_iter(indices.iter().flatten().copied()), Vec::new());
        for (index, entry) in self.maps.iter_mut().enumerate() {
            if entry.scene == scene && !entry.is_retired && !matched.contains(&index) {
                entry.is_retired = true;
                orphans.push(entry.file.0.clone());
            }
        }
        let mut taken: BTreeSet<_> = self.maps.iter().map(|entry| entry.file.0.clone()).collect();
        let mut file_of = |(map, index): (&SceneMap, Option<usize>)| {
            let file = match index {
                Some(index) if map.is_named && self.maps[index].is_retired => return None,
                None if map.is_named => return None,
                Some(index) => self.maps[index].file.clone(),
                None => new_file(scene, &map.identity, &mut taken),
            };
            let entry = Entry {
                file: file.clone(),
                scene: scene.to_owned(),
                map: map.identity.clone(),
                is_retired: map.is_named,
            };
            match index {
                Some(index) => self.maps[index] = entry,
                None => self.maps.push(entry),
            }
            Some(file.0)
        };
        let files = maps.iter().zip(indices).map(&mut file_of).collect();
        SceneFiles { files, orphans, has_changed: self.maps != before }
    }

    /// Returns the position in `self.maps` of each map's entry.
    fn entry_indices(&self, scene: &str, maps: &[SceneMap]) -> Vec<Option<usize>> {
        let entries = |is_retired| {
            let due = self
                .maps
                .iter()
                .enumerate()
                .filter(|(_, entry)| entry.scene == scene && entry.is_retired == is_retired);
            due.map(|(index, entry)| (index, &entry.map)).collect()
        };
        matching::pair(maps.iter().map(|map| &map.identity), entries(false), entries(true))
    }
}

/// Names the save file for a new entry. The name depends only on the map and its scene, so saves
/// are found again if the index is lost.
fn new_file(
    scene: &str,
    MapIdentity { uid, actor, resource, level, .. }: &MapIdentity,
    taken: &mut BTreeSet<String>,
) -> FileName {
    let (uid, level) =
        (uid.map(|uid| uid.to_string()).unwrap_or_default(), level.as_deref().unwrap_or_default());
    let mut files = (1u64..).map(|number| {
        names::file(actor, &["scene", scene, &uid, actor, resource, level, &number.to_string()])
    });
    FileName(
        files.find(|file| taken.insert(file.clone())).expect("there are more numbers than maps"),
    )
}
