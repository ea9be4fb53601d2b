//! What a cell is to a walker with gravity.

use crate::CellCost;

/// Heights inside a cell count in this many parts of it.
pub(super) const CELL: i64 = 128;

/// A cell whose top is a straight line to stand on. All of it below that line counts as filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Floor {
    /// The heights of the line at the left and at the right edge.
    pub(super) heights: [u8; 2],
    pub(super) is_one_way: bool,
}

impl Floor {
    /// A full block.
    pub const BLOCK: Floor = Floor { heights: [CELL as u8; 2], is_one_way: false };
    /// A one-way platform at the top of its cell.
    pub const PLATFORM: Floor = Floor::BLOCK.one_way();

    /// A slope or a slab, by its heights at the cell's left and right edge. `None` unless those are from 0 to 1.
    pub fn new(left: f64, right: f64) -> Option<Floor> {
        let heights = [left, right].map(|height| (height * CELL as f64).round() as u8);
        [left, right]
            .iter()
            .all(|height| (0.0..=1.0).contains(height))
            .then_some(Floor { heights, is_one_way: false })
    }

    /// This floor as one that holds only from above.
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
    /// It is no part of the map, and so is air in which nobody stands; or it is not loaded, and so is a wall.
    #[default]
    Absent,
    /// It can neither be entered nor stood on, like spikes or lava.
    Obstacle,
    /// It is empty, and has this cost to stand in.
    Air(CellCost),
    /// It has a floor, and this cost to stand on.
    Floor(Floor, CellCost),
}

impl SideCell {
    /// Air that costs 1.
    pub const AIR: SideCell = SideCell::Air(CellCost::ONE);
    /// A full block.
    pub const BLOCK: SideCell = SideCell::Floor(Floor::BLOCK, CellCost::ONE);

    pub(super) fn cost(self) -> Option<CellCost> {
        match self {
            SideCell::Air(cost) | SideCell::Floor(_, cost) => Some(cost),
            SideCell::Absent | SideCell::Obstacle => None,
        }
    }

    /// Two cells of a row, as one to a walker that covers both.
    pub(super) fn with(self, other: SideCell) -> SideCell {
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
                // A one-way floor above a solid one is neither.
                let is_one_floor =
                    first.is_one_way == second.is_one_way || first == both || second == both;
                if is_one_floor { SideCell::Floor(both, a.max(b)) } else { Obstacle }
            }
        }
    }
}
