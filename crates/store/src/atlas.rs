use crate::{BuildError, Image};
use tilewright_grid::{PixelRect, PixelSize, Tile};

/// The unused pixels of an atlas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gutters {
    /// The pixels above and to the left of the first tile.
    pub margin: u32,
    /// The pixels between two tiles.
    pub spacing: u32,
}

/// An image cut into a grid of tiles, which count from the top left, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Atlas {
    image: Image,
    columns: u32,
    rows: u32,
    tile_size: PixelSize,
    gutters: Gutters,
}

impl Atlas {
    /// The most pixels along one side of an atlas.
    pub const MAX_SIDE: u32 = 16_384;

    /// An atlas of `columns` by `rows` tiles that exactly fill the image with this name.
    pub fn new(
        image: impl AsRef<str>,
        columns: u32,
        rows: u32,
        tile_size: PixelSize,
    ) -> Result<Self, BuildError> {
        let size = PixelSize::new(
            columns.saturating_mul(tile_size.width),
            rows.saturating_mul(tile_size.height),
        );
        let image = Image::new(image.as_ref(), size);
        Self { image, columns, rows, tile_size, gutters: Gutters::default() }.checked()
    }

    /// Cuts an image into as many whole tiles as it has room for. As in Tiled, the margin may be
    /// missing on the right and at the bottom.
    pub fn cut(image: Image, tile_size: PixelSize, gutters: Gutters) -> Result<Self, BuildError> {
        let count = |pixels: u32, tile: u32| {
            let after_first = pixels.checked_sub(gutters.margin.checked_add(tile)?)?;
            after_first.checked_div(tile.saturating_add(gutters.spacing))?.checked_add(1)
        };
        let columns = count(image.size().width, tile_size.width).unwrap_or(0);
        let rows = count(image.size().height, tile_size.height).unwrap_or(0);
        Self { image, columns, rows, tile_size, gutters }.checked()
    }

    fn checked(self) -> Result<Self, BuildError> {
        let Self { columns, rows, tile_size, .. } = self;
        let PixelSize { width, height } = self.image.size();
        let fits = width.max(height) <= Self::MAX_SIDE
            && tile_size.area() > 0
            && (1..=Tile::MAX_ID).contains(&columns.saturating_mul(rows));
        if fits { Ok(self) } else { Err(BuildError::AtlasSize { columns, rows, tile_size }) }
    }

    /// The image.
    pub fn image(&self) -> &Image {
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
    #[inline]
    pub fn tile_count(&self) -> u32 {
        self.columns * self.rows
    }

    /// The size of one tile.
    pub fn tile_size(&self) -> PixelSize {
        self.tile_size
    }

    /// The unused pixels.
    pub fn gutters(&self) -> Gutters {
        self.gutters
    }

    /// The pixels of the tile with this index, counted from 0, or `None` if the atlas has no such
    /// tile.
    #[inline]
    pub fn rect(&self, index: u32) -> Option<PixelRect> {
        let (Gutters { margin, spacing }, size) = (self.gutters, self.tile_size);
        let start = |before: u32, tile: u32| margin + before * tile + before * spacing;
        (index < self.tile_count()).then(|| {
            let (column, row) = (index % self.columns, index / self.columns);
            PixelRect::new(start(column, size.width), start(row, size.height), size)
        })
    }
}
