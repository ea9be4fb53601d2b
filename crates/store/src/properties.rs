use std::collections::BTreeMap;
use tilewright_grid::Rgba;

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A field that was left without a value.
    Unset,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Text, or the name of an enum's value.
    Text(String),
    /// A colour.
    Color(Rgba),
    /// A path from the map's folder.
    File(String),
    /// The [`crate::Object::id`] of an object, or 0 for none.
    Object(u32),
    /// Named members.
    Class(Properties),
    /// Values in order.
    List(Vec<Property>),
}

impl Property {
    /// Whether the value counts as true, for a flag such as `Collidable`. Early maps have only text
    /// properties, so text is true unless it is empty, `0`, or `false` or `no` in any letter case.
    pub fn is_true(&self) -> bool {
        match self {
            Property::Unset => false,
            Property::Bool(flag) => *flag,
            Property::Text(text) => {
                !["", "0", "false", "no"].iter().any(|no| text.eq_ignore_ascii_case(no))
            }
            other => other.as_number() != Some(0.0),
        }
    }

    /// The value as a number, if it is a number or text that spells one.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Property::Int(number) => Some(*number as f64),
            Property::Float(number) => Some(*number),
            Property::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }
}

/// The class and the named values that an author has given a map, a layer, a tileset, a tile or an
/// object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties {
    class: String,
    values: BTreeMap<String, Property>,
}

impl Properties {
    /// No class and no values.
    pub const NONE: &Properties = &Properties { class: String::new(), values: BTreeMap::new() };

    /// The class, which early versions of Tiled call the type. Empty if there is none.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Sets the class.
    pub fn set_class(&mut self, class: impl Into<String>) {
        self.class = class.into();
    }

    /// The value with this name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.values.get(name)
    }

    /// Adds or replaces a value.
    pub fn set(&mut self, name: impl Into<String>, value: Property) {
        self.values.insert(name.into(), value);
    }

    /// The values, sorted by name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Property)> {
        self.values.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether there is neither a class nor a value.
    pub fn is_empty(&self) -> bool {
        self == Self::NONE
    }
}

impl<Name: Into<String>> FromIterator<(Name, Property)> for Properties {
    fn from_iter<I: IntoIterator<Item = (Name, Property)>>(values: I) -> Properties {
        let values = values.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Properties { class: String::new(), values }
    }
}
