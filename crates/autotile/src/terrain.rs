use crate::blob;
use tilewright_grid::Tile;

/// Which neighbours a terrain joins. Cells outside the map always join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Connect {
    /// Any tile on the same layer.
    #[default]
    Any,
    /// Tiles of the same terrain.
    Same,
}

/// How a terrain's tiles are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TerrainKind {
    /// The tile depends on the four sides, which gives 16 frames.
    Sides,
    /// The tile depends on the sides and the corners, which gives 47 frames.
    Blob,
    /// The terrain is one colour of a Wang set, and has no frames of its own.
    Wang,
}

/// A named set of tiles. It has a *frame* for each way that a cell can join its neighbours, and
/// each frame has one or more tiles as its *variants*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    name: String,
    connect: Connect,
    kind: TerrainKind,
    frames: Vec<Vec<Tile>>,
}

impl Terrain {
    /// The masks of a blob set's frames, rising. The bits go clockwise: up 1, upper right 2, right
    /// 4 and so on to upper left 128. A corner counts only between two joined sides.
    pub const BLOB_MASKS: [u8; 47] = blob::MASKS;

    /// A terrain that joins any tile. `frames` holds the variants for each mask of joined sides:
    /// up 1, right 2, down 4, left 8.
    pub fn new(name: impl Into<String>, frames: [Vec<Tile>; 16]) -> Terrain {
        Terrain::of_kind(name.into(), TerrainKind::Sides, frames.into())
    }

    /// A blob set that joins any tile. `frames` holds the variants for each of
    /// [`Terrain::BLOB_MASKS`]. An empty frame borrows from the one that differs in the fewest
    /// sides, then in the fewest corners, and then has the lowest mask.
    pub fn blob(name: impl Into<String>, frames: [Vec<Tile>; 47]) -> Terrain {
        Terrain::of_kind(name.into(), TerrainKind::Blob, frames.into())
    }

    pub(crate) fn of_kind(name: String, kind: TerrainKind, frames: Vec<Vec<Tile>>) -> Terrain {
        Terrain { name, connect: Connect::Any, kind, frames }
    }

    /// This terrain with another rule for joining.
    pub fn with_connect(self, connect: Connect) -> Terrain {
        Terrain { connect, ..self }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How its tiles are chosen.
    #[inline]
    pub fn kind(&self) -> TerrainKind {
        self.kind
    }

    /// Which neighbours it joins.
    #[inline]
    pub fn connect(&self) -> Connect {
        self.connect
    }

    /// The variants for each mask.
    pub fn frames(&self) -> &[Vec<Tile>] {
        &self.frames
    }
}
