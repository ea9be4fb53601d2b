/// The shape of cells, and how they are packed. These are Tiled's orientations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds, with x running down to the right and y down to the left.
    Isometric {
        /// The top corner of cell (0, 0) lies this many half cells right of the origin. Tiled uses
        /// the map's height, which makes the map start at x = 0.
        rows: u32,
    },
    /// Diamonds that fill a rectangle.
    Staggered(Stagger),
    /// Hexagons that fill a rectangle.
    Hexagonal {
        /// Which lines of cells are shifted.
        stagger: Stagger,
        /// The length in pixels of the two sides that run along the stagger's axis.
        side: u32,
    },
    /// Parallelograms in rows and columns. Tiles are still drawn upright.
    Oblique {
        /// How many pixels each row lies to the right of the one above.
        skew_x: i32,
        /// How many pixels each column lies below the one to its left.
        skew_y: i32,
    },
}

impl Orientation {
    /// Tiled's name for this orientation.
    pub fn name(self) -> &'static str {
        match self {
            Orientation::Orthogonal => "orthogonal",
            Orientation::Isometric { .. } => "isometric",
            Orientation::Staggered(_) => "staggered",
            Orientation::Hexagonal { .. } => "hexagonal",
            Orientation::Oblique { .. } => "oblique",
        }
    }

    /// Which lines are shifted, if any are.
    #[inline]
    pub fn stagger(self) -> Option<Stagger> {
        match self {
            Orientation::Staggered(stagger) | Orientation::Hexagonal { stagger, .. } => {
                Some(stagger)
            }
            Orientation::Orthogonal
            | Orientation::Isometric { .. }
            | Orientation::Oblique { .. } => None,
        }
    }
}

/// Which lines of cells are shifted by half a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stagger {
    /// With X, every other column is shifted down. With Y, every other row is shifted right.
    pub axis: Axis,
    /// Whether the odd or the even lines are shifted.
    pub shifted: Parity,
}

impl Stagger {
    /// Whether the column or row with this number is shifted.
    #[inline]
    pub fn shifts(self, line: i32) -> bool {
        (line & 1 == 1) == (self.shifted == Parity::Odd)
    }

    /// Turns (x, y) into (along the axis, across it), and back.
    #[inline]
    pub(super) fn axis_first<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        match self.axis {
            Axis::X => [x, y],
            Axis::Y => [y, x],
        }
    }
}

/// One of the two axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Toward the right.
    X,
    /// Downward.
    #[default]
    Y,
}

/// The odd or the even numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Parity {
    /// -1, 1, 3 and so on.
    #[default]
    Odd,
    /// -2, 0, 2 and so on.
    Even,
}
