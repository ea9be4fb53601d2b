//! Tiled's Wang sets, as a tileset describes them. A live map turns them into terrains.

use crate::Properties;
use tilewright_grid::{Flips, Rgba};

/// Which parts of a Wang set's tiles have a colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WangKind {
    /// The corners.
    Corner,
    /// The edges.
    Edge,
    /// Both.
    #[default]
    Mixed,
}

/// One kind of ground in a Wang set. Start from the default and set fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WangColor {
    /// The name.
    pub name: String,
    /// The colour that stands for it in an editor.
    pub color: Rgba,
    /// A factor on a tile's weight, applied once for each edge or corner with this colour. The
    /// default is 1.
    pub probability: f64,
    /// The class and the properties.
    pub properties: Properties,
}

impl Default for WangColor {
    fn default() -> WangColor {
        let (name, properties) = Default::default();
        WangColor { name, color: Rgba::WHITE, probability: 1.0, properties }
    }
}

/// The colours round one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WangTile {
    /// The tile's index in its tileset. The tileset may have no such tile.
    pub index: u32,
    /// The edges and corners, clockwise from the top edge. Colours count from 1, and 0 is none.
    pub colors: [u8; 8],
}

/// Tiles that are matched by the colours of their edges and corners. Start from the default and set
/// fields.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WangSet {
    /// The name.
    pub name: String,
    /// Which parts have a colour.
    pub kind: WangKind,
    /// The colours.
    pub colors: Vec<WangColor>,
    /// The tiles.
    pub tiles: Vec<WangTile>,
    /// The class and the properties.
    pub properties: Properties,
}

/// How a tileset lets its Wang sets flip and turn tiles. By default they may not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transformations {
    /// Whether left and right may change places.
    pub flips_horizontally: bool,
    /// Whether top and bottom may change places.
    pub flips_vertically: bool,
    /// Whether a tile may be turned by quarters.
    pub rotates: bool,
    /// Whether a tile is flipped or turned only for a pattern of colours that no untransformed tile
    /// has.
    pub prefers_untransformed: bool,
}

impl Transformations {
    /// The combinations of flips that are allowed, apart from [`Flips::NONE`].
    pub fn flips(self) -> Vec<Flips> {
        let (across, down, diagonal) = (Flips::HORIZONTAL, Flips::VERTICAL, Flips::DIAGONAL);
        let Transformations { flips_horizontally, flips_vertically, rotates, .. } = self;
        let does_both = rotates && (flips_horizontally || flips_vertically);
        let all = [
            (diagonal | across, rotates),
            (across | down, rotates || flips_horizontally && flips_vertically),
            (diagonal | down, rotates),
            (across, flips_horizontally || does_both),
            (down, flips_vertically || does_both),
            (diagonal, does_both),
            (diagonal | across | down, does_both),
        ];
        all.into_iter().filter(|&(_, is_allowed)| is_allowed).map(|(flips, _)| flips).collect()
    }
}
