//! Parses Tiled's XML into a tree of elements.

use crate::LoadErrorKind::{Limit, Syntax};
use crate::error::shortened;
use crate::json::{ParseError, ParseResult};
use crate::tiled::element::{Element, MAX_DEPTH, MAX_ELEMENTS};
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::error::Error;
use std::fmt::Write;
use std::ops::Range;

/// Reads the elements, their attributes and their text. A document type is passed over, so the
/// only entities are XML's own five.
pub(super) fn read(text: &str) -> ParseResult<Element> {
    let (mut reader, mut tree) = (Reader::from_str(text), Tree { text, ..Tree::default() });
    reader.config_mut().expand_empty_elements = true;
    loop {
        let offset = reader.buffer_position() as usize;
        let event = reader.read_event();
        let event =
            event.map_err(|error| tree.error(reader.error_position() as usize, explain(&error)))?;
        let span = offset..reader.buffer_position() as usize;
        match event {
            Event::Start(tag) => tree.start(&tag, offset)?,
            Event::End(_) => tree.end()?,
            Event::Text(_) if tree.is_in_cells() && !text[span.clone()].trim_ascii().is_empty() => {
                tree.add_cells(span);
            }
            Event::Text(piece) => tree.add_text(&piece.xml10_content(), offset)?,
            Event::CData(piece) => tree.add_text(&piece.xml10_content(), offset)?,
            Event::GeneralRef(entity) => tree.add_entity(&entity, offset)?,
            Event::Eof => {
                let early = tree.error(offset, "the file ends early");
                return tree.root.ok_or(early);
            }
            _ => {}
        }
    }
}

/// Joins the messages of an error and its sources, which is where the XML parser keeps the detail.
fn explain(error: &(dyn Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |&error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

#[derive(Default)]
struct Tree<'a> {
    text: &'a str,
    /// The elements that have not ended, from the outermost.
    open: Vec<Element>,
    root: Option<Element>,
    count: usize,
}

impl Tree<'_> {
    fn error(&self, offset: usize, cause: impl ToString) -> ParseError {
        let label = self.open.last().map(Element::label).unwrap_or_default();
        ParseError::new(offset.min(self.text.len()), Syntax, cause).with_label(label)
    }

    fn is_in_cells(&self) -> bool {
        match &self.open[..] {
            [.., layer, data] if layer.name == "layer" => data.name == "data",
            [.., layer, data, chunk] => {
                layer.name == "layer" && data.name == "data" && chunk.name == "chunk"
            }
            _ => false,
        }
    }

    fn start(&mut self, tag: &BytesStart<'_>, offset: usize) -> ParseResult<()> {
        if self.root.is_some() {
            return Err(self.error(offset, "found an element, expected the end of the file"));
        }
        let mut element = Element::at(tag.name().0, offset);
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|error| element.error(Syntax, explain(&error)))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let value = value.map_err(|error| element.error(Syntax, explain(&error)))?;
            element.add(attribute.key.0, &value, false)?;
        }
        if self.open.len() == MAX_DEPTH || self.count == MAX_ELEMENTS {
            let cause = format!(
                "the file passes the limit of {MAX_ELEMENTS} elements, nested {MAX_DEPTH} deep"
            );
            return Err(element.error(Limit, cause));
        }
        self.open.push(element);
        Ok(())
    }

    fn end(&mut self) -> ParseResult<()> {
        let Some(mut element) = self.open.pop() else { return Ok(()) };
        if element.name != "text" && element.text.trim_ascii().is_empty() {
            element.text = String::new();
        }
        let is_cell = element.name == "tile" && self.is_in_cells();
        match self.open.last_mut() {
            // The oldest form has an element for each cell. They are kept as CSV.
            Some(data) if is_cell => {
                let gid = element.integer("gid", 0..=u32::MAX)?.unwrap_or(0);
                _ = write!(own_text(data, self.text), "{gid},");
            }
            Some(parent) => {
                parent.children.push(element);
                self.count += 1;
            }
            None => self.root = Some(element),
        }
        Ok(())
    }

    fn add_cells(&mut self, span: Range<usize>) {
        match self.open.last_mut() {
            Some(data) if data.cells.is_empty() && data.text.is_empty() => data.cells = span,
            Some(data) => own_text(data, self.text).push_str(&self.text[span]),
            None => {}
        }
    }

    fn add_text(&mut self, piece: &str, offset: usize) -> ParseResult<()> {
        let is_blank = piece.trim_ascii().is_empty();
        if is_blank && (self.open.is_empty() || self.is_in_cells()) {
            return Ok(());
        }
        let Some(element) = self.open.last_mut() else {
            return Err(self.error(offset, "found text outside of every element"));
        };
        own_text(element, self.text).push_str(piece);
        Ok(())
    }

    fn add_entity(&mut self, entity: &BytesRef<'_>, offset: usize) -> ParseResult<()> {
        let name = entity.xml10_content();
        match (entity.resolve_char_ref(), resolve_xml_entity(&name)) {
            (Ok(Some(character)), _) => self.add_text(character.encode_utf8(&mut [0; 4]), offset),
            (_, Some(text)) => self.add_text(text, offset),
            _ => {
                let cause = format!(
                    "found the entity &{};, but only XML's own are resolved",
                    shortened(&name)
                );
                Err(self.error(offset, cause))
            }
        }
    }
}

/// Returns an element's text for appending, after copying in any cells that were only a range of
/// the file.
fn own_text<'a>(element: &'a mut Element, file: &str) -> &'a mut String {
    element.text.push_str(&file[std::mem::take(&mut element.cells)]);
    &mut element.text
}
