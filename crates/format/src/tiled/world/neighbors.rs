//! Which maps of a world touch which.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use tilewright_store::{Direction, Neighbor, Object, Property};

/// The most neighbours that are listed for one map. Only maps that lie on each other have more.
const MAX_NEIGHBORS: usize = 256;

/// For the object of each level, the levels that touch it.
pub(super) fn neighbors(levels: &[Object]) -> Vec<Vec<Neighbor>> {
    let of = |level: &Object| {
        let others = levels.iter().filter(|other| !std::ptr::eq(*other, level));
        others.filter_map(|other| neighbor(level, other)).take(MAX_NEIGHBORS).collect()
    };
    levels.iter().map(of).collect()
}

/// On which side of a span another lies, if they touch or overlap.
fn side([start, length]: [f64; 2], [other_start, other_length]: [f64; 2]) -> Option<Ordering> {
    match (other_start + other_length - start, start + length - other_start) {
        (0.0, _) => Some(Less),
        (_, 0.0) => Some(Greater),
        (before, after) => (before > 0.0 && after > 0.0).then_some(Equal),
    }
}

fn neighbor(level: &Object, other: &Object) -> Option<Neighbor> {
    let across = side([level.position.x, level.size.x], [other.position.x, other.size.x])?;
    let direction =
        match (across, side([level.position.y, level.size.y], [other.position.y, other.size.y])?) {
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
    let Property::Text(id) = other.properties.get("iid")? else { return None };
    Some(Neighbor { id: id.clone(), name: other.name.clone(), direction })
}
