//! Which save belongs to which map of a scene, when an update may have renamed or reordered those.

use super::matching::{self, Marks};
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
    /// By scene, the files of version 1 that a map has started from. No other map may.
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
    map: Marks,
    /// Whether the scene had no map for it when it was last played.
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
    marks: Marks,
    /// Whether it has a `save` field, and so takes over its entry's save but keeps no entry.
    is_named: bool,
}

impl SceneMap {
    pub(super) fn of(plan: &ActorPlan) -> Option<SceneMap> {
        let (spec, place) = (plan.tilemap()?, plan.transform());
        let fields = plan.components.values().filter_map(|component| match &component.spec {
            ComponentSpec::Script(fields) => serde_json::to_vec(fields).ok(),
            _ => None,
        });
        let marks = Marks {
            uid: plan.uid.map(|uid| uid.0),
            actor: plan.name.clone(),
            resource: spec.map_resource.clone(),
            level: spec.level.clone(),
            position: StateHasher::of(&[place.x.0, place.y.0].map(f64::to_bits)) as u32,
            fields: StateHasher::of(&fields.collect::<Vec<_>>()) as u32,
        };
        Some(SceneMap { marks, is_named: spec.save.is_some() })
    }
}

/// How a scene's maps were found in the index.
pub(super) struct Found {
    /// For each map, the file that its entry names. One with a `save` field may have none.
    pub(super) files: Vec<Option<String>>,
    /// The files that fit no single map any more.
    pub(super) orphans: Vec<String>,
    pub(super) has_changed: bool,
}

impl Index {
    pub(super) const FILE: &str = "saves.json";

    pub(super) fn parse(text: &str) -> Result<Index, String> {
        json::parse(text, 1)
    }

    /// Notes that a scene has taken a file of version 1.
    pub(super) fn mark_migrated(&mut self, scene: &str, file: &str) {
        self.migrated.entry(scene.to_owned()).or_default().insert(file.to_owned());
    }

    pub(super) fn is_migrated(&self, scene: &str, file: &str) -> bool {
        self.migrated.get(scene).is_some_and(|files| files.contains(file))
    }

    /// Finds or makes an entry for each map of a scene.
    pub(super) fn enter(&mut self, scene: &str, maps: &[SceneMap]) -> Found {
        let (before, places) = (self.maps.clone(), self.places_of(scene, maps));
        let (matched, mut orphans) =
            (BTreeSet::from_iter(places.iter().flatten().copied()), Vec::new());
        for (place, entry) in self.maps.iter_mut().enumerate() {
            if entry.scene == scene && !entry.is_retired && !matched.contains(&place) {
                entry.is_retired = true;
                orphans.push(entry.file.0.clone());
            }
        }
        let mut taken: BTreeSet<_> = self.maps.iter().map(|entry| entry.file.0.clone()).collect();
        let mut file_of = |(map, place): (&SceneMap, Option<usize>)| {
            let file = match place {
                Some(place) if map.is_named && self.maps[place].is_retired => return None,
                None if map.is_named => return None,
                Some(place) => self.maps[place].file.clone(),
                None => new_file(scene, &map.marks, &mut taken),
            };
            let entry = Entry {
                file: file.clone(),
                scene: scene.to_owned(),
                map: map.marks.clone(),
                is_retired: map.is_named,
            };
            match place {
                Some(place) => self.maps[place] = entry,
                None => self.maps.push(entry),
            }
            Some(file.0)
        };
        let files = maps.iter().zip(places).map(&mut file_of).collect();
        Found { files, orphans, has_changed: self.maps != before }
    }

    /// For each map, the place of its entry.
    fn places_of(&self, scene: &str, maps: &[SceneMap]) -> Vec<Option<usize>> {
        let entries = |is_retired| {
            let due = self
                .maps
                .iter()
                .enumerate()
                .filter(|(_, entry)| entry.scene == scene && entry.is_retired == is_retired);
            due.map(|(place, entry)| (place, &entry.map)).collect()
        };
        matching::pair(maps.iter().map(|map| &map.marks), entries(false), entries(true))
    }
}

/// It follows from the map, so that saves are found again if the index is lost.
fn new_file(
    scene: &str,
    Marks { uid, actor, resource, level, .. }: &Marks,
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
