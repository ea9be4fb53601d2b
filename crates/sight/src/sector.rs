//! The four or six sectors round an eye. In each, sight goes from one row of cells to the next.

use tilewright_grid::Layout;

/// A direction within a sector, which moves `halves` half columns sideways in `depth` rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slope {
    halves: i32,
    depth: i32,
}

impl Slope {
    /// The slope toward the edge between a column and the one before it.
    #[inline]
    pub(crate) fn before(column: i32, depth: i32) -> Slope {
        Slope { halves: 2 * column - 1, depth }
    }

    #[inline]
    pub(crate) fn to_center(column: i32, depth: i32) -> Slope {
        Slope { halves: 2 * column, depth }
    }

    #[inline]
    pub(crate) fn is_below(self, other: Slope) -> bool {
        self.halves * other.depth < other.halves * self.depth
    }

    #[inline]
    fn mirrored(self) -> Slope {
        Slope { halves: -self.halves, ..self }
    }

    /// The column that lies just past this slope, in the row at `depth`.
    #[inline]
    fn column_after(self, depth: i32) -> i32 {
        // No slope is below -1, so adding the row's depth keeps the division unsigned.
        ((self.halves * depth + self.depth * (2 * depth + 1)) as u32 / (2 * self.depth) as u32)
            as i32
            - depth
    }
}

/// A slope in fixed point, which finds where it crosses each row without a division. It is exact
/// for up to [`MAX_RADIUS`](crate::MAX_RADIUS) rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// The sideways move for each row, in units of 2^-32 columns.
    step: i64,
}

impl Edge {
    const COLUMN: i64 = 1 << 32;
    /// A tolerance for ties. It is larger than all rounding errors, and smaller than the distance
    /// of any real miss from a tie.
    const SLACK: i64 = 1 << 19;

    #[inline]
    pub(crate) fn new(slope: Slope) -> Edge {
        Edge { step: i64::from(slope.halves) * HALF_COLUMN_OVER_DEPTH[slope.depth as usize] }
    }

    /// For a beam that starts at this edge: the first column that it falls on, and whether it
    /// misses that cell's centre.
    #[inline]
    pub(crate) fn first(self, depth: i32) -> (i32, bool) {
        let at = self.step * i64::from(depth);
        let column = (at + Self::COLUMN / 2 + Self::SLACK) >> 32;
        (column as i32, at - Self::SLACK > column << 32)
    }

    /// For a beam that ends at this edge: the last column that it falls on, and whether it misses
    /// that cell's centre.
    #[inline]
    pub(crate) fn last(self, depth: i32) -> (i32, bool) {
        let (column, misses_center) = Edge { step: -self.step }.first(depth);
        (-column, misses_center)
    }
}

/// For each depth, half a column divided by that depth.
static HALF_COLUMN_OVER_DEPTH: [i64; crate::MAX_RADIUS as usize + 1] = {
    let (mut table, mut depth) = ([0; _], 1);
    while depth <= crate::MAX_RADIUS as usize {
        table[depth] = Edge::COLUMN / 2 / depth as i64;
        depth += 1;
    }
    table
};

/// The directions from `start` to `end` in which nothing has blocked sight so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Beam {
    pub(crate) start: Slope,
    pub(crate) end: Slope,
}

impl Beam {
    /// The first and the last column that the beam falls on, in the row at `depth`.
    #[inline]
    pub(crate) fn columns(self, depth: i32) -> [i32; 2] {
        [self.start.column_after(depth), -self.end.mirrored().column_after(depth)]
    }

    #[inline]
    pub(crate) fn starts_past_center(self, column: i32, depth: i32) -> bool {
        Slope::to_center(column, depth).is_below(self.start)
    }

    #[inline]
    pub(crate) fn ends_before_center(self, column: i32, depth: i32) -> bool {
        self.end.is_below(Slope::to_center(column, depth))
    }
}

/// One sector round the eye. Its offsets are in the coordinates of [`Layout::to_lattice`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sector {
    /// The offset from one row to the next.
    pub(crate) outward: [i32; 2],
    /// The offset from one column to the next.
    pub(crate) along: [i32; 2],
    /// The first column of the row at depth 1. The last is 1.
    first_column: i32,
}

const fn square(outward: [i32; 2], along: [i32; 2]) -> Sector {
    Sector { outward, along, first_column: -1 }
}

const fn hexagon(outward: [i32; 2], along: [i32; 2]) -> Sector {
    Sector { outward, along, first_column: 0 }
}

pub(crate) const SQUARE_SECTORS: [Sector; 4] = [
    square([0, 1], [1, 0]),
    square([0, -1], [1, 0]),
    square([1, 0], [0, 1]),
    square([-1, 0], [0, 1]),
];

const HEXAGON_SECTORS: [Sector; 6] = [
    hexagon([1, 0], [-1, 1]),
    hexagon([0, 1], [-1, 0]),
    hexagon([-1, 1], [0, -1]),
    hexagon([-1, 0], [1, -1]),
    hexagon([0, -1], [1, 0]),
    hexagon([1, -1], [0, 1]),
];

impl Sector {
    pub(crate) fn all(layout: Layout) -> &'static [Sector] {
        if layout.has_hexagons() { &HEXAGON_SECTORS } else { &SQUARE_SECTORS }
    }

    #[inline]
    pub(crate) fn whole_beam(self) -> Beam {
        Beam { start: Slope::to_center(self.first_column, 1), end: Slope::to_center(1, 1) }
    }

    #[inline]
    pub(crate) fn offset(self, column: i32, depth: i32) -> [i32; 2] {
        [0, 1].map(|axis| depth * self.outward[axis] + column * self.along[axis])
    }

    /// The column and the depth of an offset, if it lies in this sector.
    pub(crate) fn locate(self, offset: [i32; 2]) -> Option<[i32; 2]> {
        let cross = |a: [i32; 2], b: [i32; 2]| a[0] * b[1] - a[1] * b[0];
        let turn = cross(self.outward, self.along);
        let (column, depth) =
            (cross(self.outward, offset) * turn, cross(offset, self.along) * turn);
        (depth > 0 && (self.first_column * depth..=depth).contains(&column))
            .then_some([column, depth])
    }
}
