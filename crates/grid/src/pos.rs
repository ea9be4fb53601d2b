use crate::CellRect;
use std::{cmp::Ordering, fmt};

/// Cells along one side of a chunk.
pub const CHUNK_SIDE: usize = 32;
/// Cells in a chunk.
pub const CHUNK_AREA: usize = CHUNK_SIDE * CHUNK_SIDE;

/// One of the four sides of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// Toward smaller y.
    #[default]
    Up,
    /// Toward larger x.
    Right,
    /// Toward larger y.
    Down,
    /// Toward smaller x.
    Left,
}

impl Side {
    /// The sides clockwise from the top.
    pub const ALL: [Side; 4] = [Side::Up, Side::Right, Side::Down, Side::Left];

    /// The x of the outward unit normal.
    #[inline]
    pub const fn dx(self) -> i32 {
        [0, 1, 0, -1][self as usize]
    }

    /// The y of the outward unit normal.
    #[inline]
    pub const fn dy(self) -> i32 {
        [-1, 0, 1, 0][self as usize]
    }

    /// The outward unit normal.
    #[inline]
    pub const fn normal(self) -> crate::Vec2 {
        crate::Vec2::new(self.dx() as f64, self.dy() as f64)
    }

    /// The next side clockwise.
    #[inline]
    pub const fn clockwise(self) -> Side {
        Side::ALL[(self as usize + 1) % 4]
    }

    /// The next side anticlockwise.
    #[inline]
    pub const fn anticlockwise(self) -> Side {
        Side::ALL[(self as usize + 3) % 4]
    }
}

macro_rules! position {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[repr(C)]
        pub struct $name {
            /// The column.
            pub x: i32,
            /// The row.
            pub y: i32,
        }

        impl $name {
            /// Column `x` of row `y`.
            #[inline]
            pub const fn new(x: i32, y: i32) -> Self {
                Self { x, y }
            }

            /// This position moved by (`dx`, `dy`). It wraps at the ends of `i32`, far outside any
            /// map.
            #[inline]
            pub const fn offset(self, dx: i32, dy: i32) -> Self {
                Self::new(self.x.wrapping_add(dx), self.y.wrapping_add(dy))
            }

            /// The position across one side.
            #[inline]
            pub const fn neighbor(self, side: Side) -> Self {
                self.offset(side.dx(), side.dy())
            }
        }

        impl Ord for $name {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                (self.y, self.x).cmp(&(other.y, other.x))
            }
        }

        impl PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "({}, {})", self.x, self.y)
            }
        }
    };
}

position! {
    /// The position of a cell. Positions sort row by row.
    CellPos
}

position! {
    /// The position of a chunk, in chunks. Positions sort row by row.
    ChunkPos
}

impl CellPos {
    /// The chunk that holds this cell.
    #[inline]
    pub const fn chunk(self) -> ChunkPos {
        ChunkPos::new(self.x >> 5, self.y >> 5)
    }

    /// Where this cell lies in its chunk.
    #[inline]
    pub const fn local(self) -> LocalPos {
        LocalPos::new(self.x as usize, self.y as usize)
    }
}

impl ChunkPos {
    /// The top-left cell.
    #[inline]
    pub const fn origin(self) -> CellPos {
        CellPos::new(self.x << 5, self.y << 5)
    }

    /// Whether the chunk lies in [`CellRect::WORLD`].
    #[inline]
    pub fn is_in_world(self) -> bool {
        // The origin of a chunk far outside wraps round.
        CellRect::WORLD.contains(self.origin()) && self.origin().chunk() == self
    }

    /// One of this chunk's cells.
    #[inline]
    pub const fn cell(self, local: LocalPos) -> CellPos {
        self.origin().offset(local.x() as i32, local.y() as i32)
    }
}

/// The position of a cell inside its chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalPos(u16);

impl LocalPos {
    /// Column `x` of row `y`, both modulo 32.
    #[inline]
    pub const fn new(x: usize, y: usize) -> Self {
        Self((y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE) as u16)
    }

    /// The column, below 32.
    #[inline]
    pub const fn x(self) -> usize {
        self.index() % CHUNK_SIDE
    }

    /// The row, below 32.
    #[inline]
    pub const fn y(self) -> usize {
        self.index() / CHUNK_SIDE
    }

    /// The row-major index, below 1024.
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but spares every caller a bounds check.
        self.0 as usize % CHUNK_AREA
    }
}
