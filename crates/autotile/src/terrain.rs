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

/// A named set of tiles, with one or more for each way that a cell can join its neighbours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    name: String,
    connect: Connect,
    frames: [Vec<Tile>; 16],
}

impl Terrain {
    /// A terrain that joins any tile. `frames` holds the variants for each mask of joined sides:
    /// up 1, right 2, down 4, left 8.
    pub fn new(name: impl Into<String>, frames: [Vec<Tile>; 16]) -> Terrain {
        Terrain { name: name.into(), connect: Connect::Any, frames }
    }

    /// This terrain with another rule for joining.
    pub fn with_connect(self, connect: Connect) -> Terrain {
        Terrain { connect, ..self }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Which neighbours it joins.
    pub fn connect(&self) -> Connect {
        self.connect
    }

    /// The variants for each mask.
    pub fn frames(&self) -> &[Vec<Tile>] {
        &self.frames
    }
}
