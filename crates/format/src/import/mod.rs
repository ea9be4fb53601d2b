//! The parts that the Tiled and LDtk readers share.

mod color;
mod error;
mod importer;

pub(crate) use color::{color_text, parse_color};
pub(crate) use error::ImportError;
pub(crate) use importer::{Importer, MAX_CELLS, MAX_LAYERS, MAX_SIDE};

/// A file that another file refers to, with what it is expected to hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reference {
    pub(crate) path: String,
    pub(crate) kind: FileKind,
}

/// What a file holds, which decides how to find its references to other files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    NativeMap,
    TiledMap,
    TiledTileset,
    TiledTemplate,
    TiledWorld,
    LdtkProject,
    /// An image, or any other file that refers to no further files.
    Leaf,
}
