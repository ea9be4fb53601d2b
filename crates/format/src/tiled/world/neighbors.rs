//! Finds which maps of a world touch each other.

use super::members::Member;
use std::cmp::Ordering::{self, Equal, Greater, Less};
use tilewright_grid::{Bounds, Vec2};
use tilewright_store::{Direction, Map, Neighbor};

/// The most neighbours that are listed for one map. Only maps that overlap have more.
const MAX_NEIGHBORS: usize = 256;

/// A map with the pixels that it covers in its world.
pub(super) struct PlacedMap<'a> {
    member: &'a Member,
    area: Bounds,
}

/// The pixels that a map covers, relative to its own origin.
pub(super) fn pixels_of(map: &Map) -> Bounds {
    let (own, scale) = (map.bounds_of(map.content_rect()), map.layout().units_per_pixel());
    Bounds { min: own.min / scale, max: own.max / scale }
}

impl Member {
    pub(super) fn covering(&self, pixels: Bounds) -> PlacedMap<'_> {
        let corner = Vec2::new(self.in_world[0].into(), self.in_world[1].into());
        PlacedMap { member: self, area: pixels.moved(corner) }
    }
}

/// Lists the maps that touch the map at `index`.
pub(super) fn neighbors(all: &[PlacedMap<'_>], index: usize) -> Vec<Neighbor> {
    let others = all[..index].iter().chain(&all[index + 1..]);
    others.filter_map(|other| neighbor(all[index].area, other)).take(MAX_NEIGHBORS).collect()
}

/// Whether a second interval lies before, on or after the first. Returns `None` if there is a gap
/// between them.
fn side([start, end]: [f64; 2], [other_start, other_end]: [f64; 2]) -> Option<Ordering> {
    match (other_end - start, end - other_start) {
        (0.0, _) => Some(Less),
        (_, 0.0) => Some(Greater),
        (before, after) => (before > 0.0 && after > 0.0).then_some(Equal),
    }
}

fn neighbor(own: Bounds, PlacedMap { member, area }: &PlacedMap<'_>) -> Option<Neighbor> {
    let across = side([own.min.x, own.max.x], [area.min.x, area.max.x])?;
    let direction = match (across, side([own.min.y, own.max.y], [area.min.y, area.max.y])?) {
        (Equal, Less) => Direction::North,
        (Greater, Less) => Direction::NorthEast,
        (Greater, Equal) => Direction::East,
        (Greater, Greater) => Direction::SouthEast,
        (Equal, Greater) => Direction::South,
        (Less, Greater) => Direction::SouthWest,
        (Less, Equal) => Direction::West,
        (Less, Less) => Direction::NorthWest,
        (Equal, Equal) => Direction::Overlapping,
    };
    Some(Neighbor { id: member.file.clone(), name: member.name().to_owned(), direction })
}
