use super::words::{self, LAYERS, Words};
use crate::LoadErrorKind::{self, Limit, MissingField, OutOfRange};
use crate::error::shortened;
use crate::import::{Refusal, parse_color};
use crate::json::{Fault, Parsed};
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use tilewright_grid::{Rgba, Vec2};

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
    /// Where the file has this element's cells, if they need no copy in `text`.
    pub(super) cells: Range<usize>,
    /// Where it starts in its file.
    pub(super) offset: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Attribute {
    pub(super) name: String,
    pub(super) value: String,
    /// Whether the value is JSON other than a string, as a JSON file had it.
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
        words::meaning(LAYERS, &self.name).is_some()
    }

    pub(super) fn child(&self, name: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.name == name)
    }

    pub(super) fn all(&self, name: &str) -> impl Iterator<Item = &Element> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(super) fn all_mut(&mut self, name: &str) -> impl Iterator<Item = &mut Element> {
        self.children.iter_mut().filter(move |child| child.name == name)
    }

    /// The children named `name` of the children named `list`.
    pub(super) fn listed(&self, list: &str, name: &str) -> impl Iterator<Item = &Element> {
        self.all(list).flat_map(move |list| list.all(name))
    }

    /// The child with this name, which is added if there is none.
    pub(super) fn child_or_new(&mut self, name: &str) -> &mut Element {
        let found = self.children.iter().position(|child| child.name == name);
        let index = found.unwrap_or_else(|| {
            self.children.push(Element::at(name, self.offset));
            self.children.len() - 1
        });
        &mut self.children[index]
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

    /// Sets an attribute that a file has.
    pub(super) fn add(&mut self, name: &str, value: &str, is_json: bool) -> Parsed<()> {
        self.put(Attribute { name: name.to_owned(), value: value.to_owned(), is_json });
        if self.attributes.len() > MAX_ATTRIBUTES {
            return Err(self.fault(Limit, format!("found more than {MAX_ATTRIBUTES} attributes")));
        }
        Ok(())
    }

    fn put(&mut self, attribute: Attribute) {
        match self.attributes.iter_mut().find(|old| old.name == attribute.name) {
            Some(old) => *old = attribute,
            None => self.attributes.push(attribute),
        }
    }

    pub(super) fn remove(&mut self, name: &str) -> Option<String> {
        let index = self.attributes.iter().position(|attribute| attribute.name == name)?;
        Some(self.attributes.remove(index).value)
    }

    /// An attribute. As in Tiled, an empty one is none.
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|attribute| attribute.name == name);
        found.map(|attribute| attribute.value.as_str()).filter(|value| !value.is_empty())
    }

    pub(super) fn string(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().to_owned()
    }

    pub(super) fn parse<T>(
        &self,
        name: &str,
        wanted: impl Display,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Parsed<Option<T>> {
        let Some(text) = self.get(name) else { return Ok(None) };
        parse(text.trim_ascii()).map(Some).ok_or_else(|| {
            self.fault(OutOfRange, format!("found {name}={:?}, expected {wanted}", shortened(text)))
        })
    }

    pub(super) fn integer<T: TryFrom<i64> + PartialOrd + Display>(
        &self,
        name: &str,
        allowed: RangeInclusive<T>,
    ) -> Parsed<Option<T>> {
        let wanted = format_args!("an integer from {} to {}", allowed.start(), allowed.end());
        let fitting = |text: &str| T::try_from(parse_integer(text)?).ok();
        self.parse(name, wanted, |text| fitting(text).filter(|value| allowed.contains(value)))
    }

    /// An integer that the element must have.
    pub(super) fn require(&self, name: &str, allowed: RangeInclusive<u32>) -> Parsed<u32> {
        self.integer(name, allowed)?.ok_or_else(|| self.missing(name))
    }

    pub(super) fn number(&self, name: &str) -> Parsed<Option<f64>> {
        self.parse(name, "a number", parse_number)
    }

    pub(super) fn vector(&self, [x, y]: [&str; 2], default: f64) -> Parsed<Vec2> {
        Ok(Vec2::new(self.number(x)?.unwrap_or(default), self.number(y)?.unwrap_or(default)))
    }

    pub(super) fn opacity(&self) -> Parsed<Option<f64>> {
        let fraction = |text: &str| parse_number(text).filter(|part| (0.0..=1.0).contains(part));
        self.parse("opacity", "a number from 0 to 1", fraction)
    }

    pub(super) fn flag(&self, name: &str) -> Parsed<Option<bool>> {
        self.parse(name, "0, 1, false or true", parse_flag)
    }

    pub(super) fn color(&self, name: &str) -> Parsed<Option<Rgba>> {
        self.parse(name, "a colour such as #rrggbb or #aarrggbb", parse_color)
    }

    pub(super) fn word<T: Copy>(&self, name: &str, known: Words<T>) -> Parsed<Option<T>> {
        let wanted = std::fmt::from_fn(|f| {
            let known: Vec<_> = known.iter().map(|&(word, _)| word).collect();
            write!(f, "one of {}", known.join(", "))
        });
        self.parse(name, wanted, |word| words::meaning(known, word))
    }

    pub(super) fn missing(&self, name: &str) -> Fault {
        self.fault(MissingField, format!("missing {name:?}"))
    }

    pub(super) fn fault(&self, kind: LoadErrorKind, cause: impl ToString) -> Fault {
        Fault::new(self.offset, kind, cause).in_part(self.label())
    }

    pub(super) fn blame(&self, refusal: Refusal) -> Fault {
        self.fault(refusal.kind, refusal.cause)
    }

    /// What a message calls it.
    pub(super) fn label(&self) -> String {
        let kind = shortened(&self.name);
        match (self.get("name"), self.get("id")) {
            (Some(name), _) => format!("{kind} {:?}", shortened(name)),
            (None, Some(id)) => format!("{kind} {}", shortened(id).escape_debug()),
            (None, None) => kind,
        }
    }
}

/// A number that drawing and physics can take.
pub(super) fn parse_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|&number: &f64| (number as f32).is_finite())
}

/// Other programs than Tiled also write `16.0`.
pub(super) fn parse_integer(text: &str) -> Option<i64> {
    let whole = |number: f64| Some(number as i64).filter(|&whole| whole as f64 == number);
    text.parse().ok().or_else(|| parse_number(text).and_then(whole))
}

pub(super) fn parse_flag(text: &str) -> Option<bool> {
    let is = |word: &str| text.eq_ignore_ascii_case(word);
    (is("1") || is("true")).then_some(true).or((is("0") || is("false")).then_some(false))
}
