//! Text to trees and back.

mod from_json;
mod from_xml;
mod json_properties;
mod modernize;
mod node;
mod schema;
mod to_json;
mod to_xml;

pub(super) use {to_json::to_json, to_xml::to_xml};

use super::Element;
use crate::LoadErrorKind::{Io, WrongType};
use crate::json::Parsed;
use crate::{LoadError, files};
use std::borrow::Cow;
use std::path::Path;

/// Parses a file in either syntax whose root is a `kind`, and gives the tree and the text to `read`.
pub(super) fn parse<T>(
    path: &str,
    bytes: &[u8],
    kind: &str,
    read: impl FnOnce(Element, &str) -> Parsed<T>,
) -> Result<T, LoadError> {
    let path = Path::new(path);
    let text = latin1(bytes).map_or_else(|| files::to_text(bytes), Ok);
    let text = text.map_err(|error| LoadError::whole_file(path, Io, error))?;
    let read = tree(&text, kind).and_then(|tree| read(tree, &text));
    read.map_err(|fault| fault.locate(path, text.as_bytes()))
}

fn tree(text: &str, kind: &str) -> Parsed<Element> {
    let is_xml = text.trim_ascii_start().starts_with('<');
    let mut tree = if is_xml { from_xml::read(text)? } else { from_json::read(text, kind)? };
    if tree.name != kind {
        let cause = format!("found a Tiled {:?}, expected a {kind:?}", tree.name);
        return Err(tree.fault(WrongType, cause));
    }
    modernize::tree(&mut tree)?;
    Ok(tree)
}

/// The text of an XML file that says it is in ISO 8859-1.
fn latin1(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let says_so = declaration.windows(11).any(|word| {
        word[..10].eq_ignore_ascii_case(b"iso-8859-1") && matches!(word[10], b'"' | b'\'')
    });
    says_so.then(|| bytes.iter().copied().map(char::from).collect())
}
