//! Resolves the neighbours that LDtk lists for each level.

use super::schema::{Level, Neighbour, World};
use std::collections::BTreeMap;
use tilewright_store::{Direction, Neighbor};

/// The names of all levels of a project. Even a map of one level needs them, to name its
/// neighbours.
#[derive(Default)]
pub(super) struct LevelNames {
    by_iid: BTreeMap<String, String>,
    by_uid: BTreeMap<u32, String>,
}

impl LevelNames {
    pub(super) fn of(worlds: &[World]) -> LevelNames {
        let mut names = LevelNames::default();
        for Level { identifier, iid, uid, .. } in worlds.iter().flat_map(|world| &world.levels) {
            names.by_iid.extend(iid.clone().map(|iid| (iid, identifier.clone())));
            names.by_uid.extend(uid.map(|uid| (uid, identifier.clone())));
        }
        names
    }

    pub(super) fn neighbors(&self, level: &Level) -> Vec<Neighbor> {
        level.neighbours.iter().filter_map(|stated| self.neighbor(stated)).collect()
    }

    fn neighbor(&self, stated: &Neighbour) -> Option<Neighbor> {
        let name = match &stated.level_iid {
            Some(iid) => self.by_iid.get(iid)?,
            None => self.by_uid.get(&stated.level_uid?)?,
        };
        let direction = match &*stated.dir {
            "n" => Direction::North,
            "ne" => Direction::NorthEast,
            "e" => Direction::East,
            "se" => Direction::SouthEast,
            "s" => Direction::South,
            "sw" => Direction::SouthWest,
            "w" => Direction::West,
            "nw" => Direction::NorthWest,
            "<" => Direction::Below,
            ">" => Direction::Above,
            _ => Direction::Overlapping,
        };
        let id = stated.level_iid.as_ref().unwrap_or(name).clone();
        Some(Neighbor { id, name: name.clone(), direction })
    }
}
