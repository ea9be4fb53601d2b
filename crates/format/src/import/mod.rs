//! What the readers of Tiled and LDtk share.

mod color;
mod importer;

pub(crate) use color::{color_text, parse_color};
pub(crate) use importer::{Importer, MAX_CELLS, MAX_LAYERS, MAX_SIDE, Refusal};

/// A file that another one names, with what it is expected to hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reference {
    pub(crate) path: String,
    pub(crate) kind: FileKind,
}

/// What a file holds, which decides how it names other files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    NativeMap,
    TiledMap,
    TiledTileset,
    TiledTemplate,
    TiledWorld,
    LdtkProject,
    /// An image, or any other file that names none.
    Leaf,
}
