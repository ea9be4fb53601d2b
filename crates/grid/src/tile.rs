use bytemuck::{Pod, Zeroable};

/// What a cell shows: a 28-bit id and Tiled's four orientation bits. Id 0 is the empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Tile(u32);

impl Tile {
    /// No tile.
    pub const EMPTY: Tile = Tile(0);
    /// The largest id.
    pub const MAX_ID: u32 = (1 << 28) - 1;

    /// The unflipped tile with this id, or `None` above [`Tile::MAX_ID`].
    #[inline]
    pub const fn new(id: u32) -> Option<Tile> {
        if id <= Self::MAX_ID { Some(Tile(id)) } else { None }
    }

    /// A tile from Tiled's global id, flip bits included. Flips without an id give the empty tile.
    #[inline]
    pub const fn from_bits(bits: u32) -> Tile {
        if bits & Self::MAX_ID == 0 { Self::EMPTY } else { Tile(bits) }
    }

    /// The id with the flip bits above it, as Tiled stores them.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The id without flips.
    #[inline]
    pub const fn id(self) -> u32 {
        self.0 & Self::MAX_ID
    }

    /// Whether this is no tile.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How the tile is mirrored and turned.
    #[inline]
    pub const fn flips(self) -> Flips {
        Flips((self.0 >> 28) as u8)
    }

    /// The same id with other flips.
    #[inline]
    pub const fn with_flips(self, flips: Flips) -> Tile {
        Self::from_bits(self.id() | (flips.0 as u32) << 28)
    }
}

impl From<u16> for Tile {
    #[inline]
    fn from(id: u16) -> Tile {
        Tile(id.into())
    }
}

/// How a tile's picture is mirrored. The diagonal flip applies first. Combine flips with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Flips(u8);

impl Flips {
    /// The picture as it is in the atlas.
    pub const NONE: Flips = Flips(0);
    /// Left and right change places.
    pub const HORIZONTAL: Flips = Flips(8);
    /// Top and bottom change places.
    pub const VERTICAL: Flips = Flips(4);
    /// X and Y change places. On a hexagonal grid it is a turn by 60 degrees clockwise instead,
    /// after the other flips.
    pub const DIAGONAL: Flips = Flips(2);
    /// On a hexagonal grid, a turn by 120 degrees clockwise. Other grids ignore it.
    pub const HEX_TURN: Flips = Flips(1);

    /// Whether every flip of `other` is set.
    #[inline]
    pub const fn contains(self, other: Flips) -> bool {
        self.0 & other.0 == other.0
    }
}

impl std::ops::BitOr for Flips {
    type Output = Flips;

    #[inline]
    fn bitor(self, other: Flips) -> Flips {
        Flips(self.0 | other.0)
    }
}
