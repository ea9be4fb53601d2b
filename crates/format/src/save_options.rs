use crate::Folder;

/// How a Tiled map holds its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// Decimal numbers.
    Csv,
    /// Base64, not compressed.
    Base64,
    /// Base64 of a zlib stream.
    Zlib,
    /// Base64 of a gzip stream.
    Gzip,
    /// Base64 of a Zstandard stream.
    Zstd,
}

/// How to save a map. Start from the default and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SaveOptions {
    /// Whether to leave out what the format cannot hold, where a save would otherwise fail.
    pub lossy: bool,
    /// How a Tiled map's cells are encoded. By default each layer keeps the encoding that it was
    /// read in. A new layer takes that of the file's other layers, or CSV if there are none.
    pub encoding: Option<Encoding>,
    /// The images folder of a native map. By default it is [`Folder::images_of`] the map's path.
    pub images: Option<Folder>,
    /// Descriptions of state that the caller has besides the document, such as a live map's liquid.
    /// No map file holds such state, so each entry counts as a loss.
    pub unwritten: Vec<String>,
}
