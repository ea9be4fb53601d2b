use std::fmt;
use tilewright_grid::Tile;

/// A width and a height in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelSize {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl PixelSize {
    /// A size from its parts.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of pixels.
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }
}

impl fmt::Display for PixelSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// An atlas grid that is empty or too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "found {columns}x{rows} tiles of {tile_size} pixels, but an atlas is 1 to {} pixels a side \
     and holds at most {} tiles",
    Atlas::MAX_SIDE,
    Tile::MAX_ID
)]
pub struct AtlasError {
    columns: u32,
    rows: u32,
    tile_size: PixelSize,
}

/// An image cut into a grid of tiles, which count from the top left, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Atlas {
    image: String,
    columns: u32,
    rows: u32,
    tile_size: PixelSize,
}

impl Atlas {
    /// The most pixels along one side of an atlas.
    pub const MAX_SIDE: u32 = 16_384;

    /// The grid of the image with this name.
    pub fn new(
        image: impl Into<String>,
        columns: u32,
        rows: u32,
        tile_size: PixelSize,
    ) -> Result<Self, AtlasError> {
        let fits = |tiles: u32, pixels| {
            tiles.checked_mul(pixels).is_some_and(|side| (1..=Self::MAX_SIDE).contains(&side))
        };
        if fits(columns, tile_size.width)
            && fits(rows, tile_size.height)
            && columns * rows <= Tile::MAX_ID
        {
            Ok(Self { image: image.into(), columns, rows, tile_size })
        } else {
            Err(AtlasError { columns, rows, tile_size })
        }
    }

    /// The name of the image.
    pub fn image(&self) -> &str {
        &self.image
    }

    /// Tiles across.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// Tiles down.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The number of tiles.
    pub fn tile_count(&self) -> u32 {
        self.columns * self.rows
    }

    /// The size of one tile.
    pub fn tile_size(&self) -> PixelSize {
        self.tile_size
    }

    /// The size that the image must have.
    pub fn image_size(&self) -> PixelSize {
        PixelSize::new(self.columns * self.tile_size.width, self.rows * self.tile_size.height)
    }
}

/// An atlas with the range of ids that its tiles have in one map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tileset {
    pub(crate) first_id: u32,
    pub(crate) atlas: Atlas,
}

impl Tileset {
    /// The ids of the atlas's tiles.
    #[inline]
    pub fn ids(&self) -> std::ops::Range<u32> {
        self.first_id..self.first_id.saturating_add(self.atlas.tile_count())
    }

    /// The pictures of the tiles.
    #[inline]
    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }
}
