//! Converts between XML or JSON text and trees of elements.

mod from_json;
mod from_xml;
mod json_properties;
mod modernize;
mod node;
mod plain_json;
mod schema;
mod to_json;
mod to_xml;

pub(super) use {plain_json::json_file, to_json::to_json, to_xml::to_xml};

use super::Element;
use crate::LoadErrorKind::{Io, WrongType};
use crate::json::ParseResult;
use crate::{LoadError, files};
use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;
use std::io;
use std::path::Path;

/// Parses an XML or JSON file whose root must be named `kind`, and passes the tree and the text to
/// `read`.
pub(super) fn parse<T>(
    path: &str,
    bytes: &[u8],
    kind: &str,
    read: impl FnOnce(Element, &str) -> ParseResult<T>,
) -> Result<T, LoadError> {
    let path = Path::new(path);
    let text = declared_encoding(bytes).and_then(|encoding| files::to_text(bytes, encoding));
    let text = text.map_err(|error| LoadError::whole_file(path, Io, error))?;
    let read = tree(&text, kind).and_then(|tree| read(tree, &text));
    read.map_err(|error| error.locate(path, text.as_bytes()))
}

fn tree(text: &str, kind: &str) -> ParseResult<Element> {
    let is_xml = text.trim_ascii_start().starts_with('<');
    let mut tree = if is_xml { from_xml::read(text)? } else { from_json::read(text, kind)? };
    if tree.name != kind {
        let cause = format!("found a Tiled {:?}, expected a {kind:?}", tree.name);
        return Err(tree.error(WrongType, cause));
    }
    modernize::tree(&mut tree)?;
    Ok(tree)
}

/// The encoding that a file's XML declaration names, and else UTF-8.
fn declared_encoding(bytes: &[u8]) -> io::Result<&'static Encoding> {
    let start =
        bytes.starts_with(b"<?xml").then(|| quick_xml::Reader::from_reader(bytes).read_event());
    let Some(Ok(Event::Decl(declaration))) = start else { return Ok(UTF_8) };
    let Some(Ok(label)) = declaration.encoding() else { return Ok(UTF_8) };
    let unknown =
        || files::invalid(format!("its encoding, {label:?}, is unknown; save it as UTF-8"));
    // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
    Encoding::for_label_no_replacement(label.as_bytes())
        .map(Encoding::output_encoding)
        .ok_or_else(unknown)
}
