//! Tiled's formats.
//!
//! Both syntaxes are read into one tree of [`Element`]s, shaped as the XML is, and written from it.
//! The map is made from the tree, and the tree stays with the document, so that a save keeps what
//! the map has no place for.

mod attributes;
mod element;
mod packing;
mod read;
mod references;
mod syntax;
mod words;
mod world;
mod write;

pub(crate) use read::read;
pub(crate) use references::references;
pub(crate) use world::{read as read_world, references as world_references};
pub(crate) use write::write;

use crate::error::Place;
use crate::{LoadError, LoadErrorKind, files};
use element::Element;
use std::collections::BTreeMap;
use std::path::Path;
use tilewright_store::{LayerInfo, Map};

/// What a map's file had besides its cells.
#[derive(Debug)]
pub(crate) struct Original {
    tree: Element,
    /// What the tree was read as, without tile layers.
    map: Map,
    /// What the tree's layers of every kind were read as, by id.
    layers: BTreeMap<u32, LayerInfo>,
}

/// Parses a project or a world, which have no XML form.
fn json_file(path: &str, bytes: &[u8]) -> Result<serde_json::Value, LoadError> {
    let path = Path::new(path);
    let text = files::to_text(bytes, encoding_rs::UTF_8);
    let text = text.map_err(|error| LoadError::whole_file(path, LoadErrorKind::Io, error))?;
    serde_json::from_str(&text).map_err(|error| {
        let (line, column, message) = (error.line(), error.column(), error.to_string());
        let cause = message.trim_end_matches(&format!(" at line {line} column {column}"));
        LoadError {
            place: Some(Place { line, column }),
            ..LoadError::whole_file(path, LoadErrorKind::Syntax, cause)
        }
    })
}
