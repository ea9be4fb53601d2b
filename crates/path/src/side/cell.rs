//! What a cell is to a walker with gravity.

use crate::CellCost;

/// The height of a cell, in the units that heights inside a cell are measured in.
pub(super) const CELL: i64 = 128;

/// The floor in a cell: a straight line to stand on. The part of the cell below that line counts as
/// filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Floor {
    /// The heights of the line at the left and at the right edge.
    pub(super) heights: [u8; 2],
    pub(super) is_one_way: bool,
}

impl Floor {
    /// A full block.
    pub const BLOCK: Floor = Floor { heights: [CELL as u8; 2], is_one_way: false };

    /// A slope or a slab, from its heights at the cell's left and right edges. `None` unless both
    /// are from 0 to 1.
    pub fn new(left: f64, right: f64) -> Option<Floor> {
        let heights = [left, right].map(|height| (height * CELL as f64).round() as u8);
        [left, right]
            .iter()
            .all(|height| (0.0..=1.0).contains(height))
            .then_some(Floor { heights, is_one_way: false })
    }

    /// This floor as a one-way platform, which stops a walker only from above.
    pub const fn one_way(self) -> Floor {
        Floor { is_one_way: true, ..self }
    }

    pub(super) fn is_full(self) -> bool {
        self.heights == Floor::BLOCK.heights
    }
}

/// What a cell is to a walker with gravity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SideCell {
    /// The cell is outside the map or not loaded. Outside the map it is air in which nobody can
    /// stand. With [`Beyond::NotLoaded`](crate::Beyond::NotLoaded) it is a wall.
    #[default]
    Absent,
    /// The cell can be neither entered nor stood on, like spikes or lava.
    Obstacle,
    /// The cell is empty, and has this cost to stand in.
    Air(CellCost),
    /// The cell has a floor, and this cost to stand on.
    Floor(Floor, CellCost),
}

impl SideCell {
    pub(super) fn cost(self) -> Option<CellCost> {
        match self {
            SideCell::Air(cost) | SideCell::Floor(_, cost) => Some(cost),
            SideCell::Absent | SideCell::Obstacle => None,
        }
    }

    /// Merges two cells of a row into what they amount to for a walker that covers both.
    pub(super) fn merged_with(self, other: SideCell) -> SideCell {
        use SideCell::{Absent, Air, Obstacle};
        match (self, other) {
            (Obstacle, _) | (_, Obstacle) => Obstacle,
            (Absent, Absent | Air(_)) | (Air(_), Absent) => Absent,
            (Absent, _) | (_, Absent) => Obstacle,
            (Air(a), Air(b)) => Air(a.max(b)),
            (Air(a), SideCell::Floor(floor, b)) | (SideCell::Floor(floor, a), Air(b)) => {
                SideCell::Floor(floor, a.max(b))
            }
            (SideCell::Floor(first, a), SideCell::Floor(second, b)) => {
                let heights = [0, 1].map(|edge| first.heights[edge].max(second.heights[edge]));
                let is_one_way = first.is_one_way && second.is_one_way;
                let both = Floor { heights, is_one_way };
                // A one-way floor above a solid one cannot be described as a single floor of either
                // kind.
                let is_one_floor =
                    first.is_one_way == second.is_one_way || first == both || second == both;
                if is_one_floor { SideCell::Floor(both, a.max(b)) } else { Obstacle }
            }
        }
    }
}
