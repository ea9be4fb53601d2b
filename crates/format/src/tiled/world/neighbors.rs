//! Which maps of a world touch which.

use super::members::Member;
use std::cmp::Ordering::{self, Equal, Greater, Less};
use tilewright_grid::{Bounds, Vec2};
use tilewright_store::{Direction, Map, Neighbor};

/// The most neighbours that are listed for one map. Only maps that lie on each other have more.
const MAX_NEIGHBORS: usize = 256;

/// A map with the pixels that it covers in its world.
pub(super) struct Placed<'a> {
    member: &'a Member,
    area: Bounds,
}

/// The pixels that a map covers, from its own origin.
pub(super) fn pixels_of(map: &Map) -> Bounds {
    let (own, scale) = (map.bounds_of(map.content_rect()), map.layout().units_per_pixel());
    Bounds { min: own.min / scale, max: own.max / scale }
}

impl Member {
    pub(super) fn covering(&self, pixels: Bounds) -> Placed<'_> {
        let corner = Vec2::new(self.in_world[0].into(), self.in_world[1].into());
        Placed { member: self, area: pixels.moved(corner) }
    }
}

/// The maps that touch the one at a place of the list.
pub(super) fn neighbors(all: &[Placed<'_>], place: usize) -> Vec<Neighbor> {
    let others = all[..place].iter().chain(&all[place + 1..]);
    others.filter_map(|other| neighbor(all[place].area, other)).take(MAX_NEIGHBORS).collect()
}

/// On which side of a span another lies, if they touch or overlap.
fn side([start, end]: [f64; 2], [other_start, other_end]: [f64; 2]) -> Option<Ordering> {
    match (other_end - start, end - other_start) {
        (0.0, _) => Some(Less),
        (_, 0.0) => Some(Greater),
        (before, after) => (before > 0.0 && after > 0.0).then_some(Equal),
    }
}

fn neighbor(own: Bounds, Placed { member, area }: &Placed<'_>) -> Option<Neighbor> {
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
