use super::words::{self, LAYERS};
use crate::LoadErrorKind::{self, Limit, MissingField};
use crate::error::shortened;
use crate::import::ImportError;
use crate::json::{ParseError, ParseResult};
use crate::paths;
use std::ops::Range;
use tilewright_grid::Vec2;

pub(super) const MAX_DEPTH: usize = 64;
pub(super) const MAX_ELEMENTS: usize = 1 << 23;
const MAX_ATTRIBUTES: usize = 256;

/// An XML element, or the JSON object that stands for one.
#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    pub(super) name: String,
    pub(super) attributes: Vec<Attribute>,
    pub(super) children: Vec<Element>,
    pub(super) text: String,
    /// The range of the file's text that holds this element's cells, if they did not have to be
    /// copied to `text`.
    pub(super) cells: Range<usize>,
    /// The byte offset at which the element starts in its file.
    pub(super) offset: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Attribute {
    pub(super) name: String,
    pub(super) value: String,
    /// Whether the value is the raw text of a JSON value other than a string.
    pub(super) is_json: bool,
}

impl Element {
    pub(super) fn new(name: &str) -> Element {
        Element::at(name, 0)
    }

    pub(super) fn at(name: &str, offset: usize) -> Element {
        Element { name: name.to_owned(), offset, ..Element::default() }
    }

    pub(super) fn is_layer(&self) -> bool {
        words::value_for(LAYERS, &self.name).is_some()
    }

    pub(super) fn child(&self, name: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.name == name)
    }

    pub(super) fn children_named(&self, name: &str) -> impl Iterator<Item = &Element> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(super) fn children_named_mut(&mut self, name: &str) -> impl Iterator<Item = &mut Element> {
        self.children.iter_mut().filter(move |child| child.name == name)
    }

    /// The children named `name` of the children named `list`.
    pub(super) fn grandchildren(&self, list: &str, name: &str) -> impl Iterator<Item = &Element> {
        self.children_named(list).flat_map(move |list| list.children_named(name))
    }

    /// Returns the child with this name, and adds one if there is none.
    pub(super) fn child_or_new(&mut self, name: &str) -> &mut Element {
        let found = self.children.iter().position(|child| child.name == name);
        let index = found.unwrap_or_else(|| {
            self.children.push(Element::at(name, self.offset));
            self.children.len() - 1
        });
        &mut self.children[index]
    }

    /// Adds a child named `name` that holds `items`, unless there are no items.
    pub(super) fn push_list(&mut self, name: &str, items: impl Iterator<Item = Element>) {
        let list = Element { children: items.collect(), ..Element::new(name) };
        self.children.extend(Some(list).filter(|list| !list.children.is_empty()));
    }

    pub(super) fn without_layers(&self) -> Element {
        let children = self.children.iter().filter(|child| !child.is_layer()).cloned().collect();
        Element { attributes: self.attributes.clone(), children, ..Element::new(&self.name) }
    }

    /// Visits this element and then all below it.
    pub(super) fn visit(&mut self, visitor: &mut impl FnMut(&mut Element)) {
        visitor(self);
        self.children.iter_mut().for_each(|child| child.visit(visitor));
    }

    pub(super) fn with(mut self, name: &str, value: impl ToString) -> Element {
        self.set(name, value);
        self
    }

    pub(super) fn set(&mut self, name: &str, value: impl ToString) {
        self.put(Attribute { name: name.to_owned(), value: value.to_string(), is_json: false });
    }

    pub(super) fn set_or_remove(&mut self, name: &str, value: Option<impl ToString>) {
        match value {
            Some(value) => self.set(name, value),
            None => drop(self.remove(name)),
        }
    }

    pub(super) fn set_unless<T: PartialEq + ToString>(&mut self, name: &str, value: T, default: T) {
        self.set_or_remove(name, Some(value).filter(|value| *value != default));
    }

    pub(super) fn set_vector(&mut self, [x, y]: [&str; 2], value: Vec2, default: f64) {
        self.set_unless(x, value.x, default);
        self.set_unless(y, value.y, default);
    }

    /// Sets an attribute that was read from a file, and enforces the limit on their number.
    pub(super) fn add(&mut self, name: &str, value: &str, is_json: bool) -> ParseResult<()> {
        self.put(Attribute { name: name.to_owned(), value: value.to_owned(), is_json });
        if self.attributes.len() > MAX_ATTRIBUTES {
            return Err(self.error(Limit, format!("found more than {MAX_ATTRIBUTES} attributes")));
        }
        Ok(())
    }

    fn put(&mut self, attribute: Attribute) {
        match self.attributes.iter_mut().find(|old| old.name == attribute.name) {
            Some(old) => *old = attribute,
            None => self.attributes.push(attribute),
        }
    }

    /// Rewrites a relative path in an attribute, which is relative to the file `from`, to be
    /// relative to the file `to`.
    pub(super) fn rebase(&mut self, name: &str, from: &str, to: &str) {
        let is_relative = |path: &&str| {
            !paths::is_absolute(path) && !path.contains("://") && !paths::is_tiled_resource(path)
        };
        if let Some(path) = self.get(name).filter(is_relative) {
            self.set(name, paths::relative(to, &paths::resolve(from, path)));
        }
    }

    pub(super) fn remove(&mut self, name: &str) -> Option<String> {
        let index = self.attributes.iter().position(|attribute| attribute.name == name)?;
        Some(self.attributes.remove(index).value)
    }

    /// Returns an attribute's value. As in Tiled, an empty attribute counts as missing.
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|attribute| attribute.name == name);
        found.map(|attribute| attribute.value.as_str()).filter(|value| !value.is_empty())
    }

    pub(super) fn string(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().to_owned()
    }

    pub(super) fn missing(&self, name: &str) -> ParseError {
        self.error(MissingField, format!("missing {name:?}"))
    }

    pub(super) fn error(&self, kind: LoadErrorKind, cause: impl ToString) -> ParseError {
        ParseError::new(self.offset, kind, cause).with_label(self.label())
    }

    /// Gives an import error this element's position and label.
    pub(super) fn error_from(&self, error: ImportError) -> ParseError {
        self.error(error.kind, error.cause).with_source(error.source)
    }

    /// The name by which error messages refer to this element, such as `layer "Roof"`.
    pub(super) fn label(&self) -> String {
        let kind = shortened(&self.name);
        match (self.get("name"), self.get("id")) {
            (Some(name), _) => format!("{kind} {:?}", shortened(name)),
            (None, Some(id)) => format!("{kind} {}", shortened(id).escape_debug()),
            (None, None) => kind,
        }
    }
}
