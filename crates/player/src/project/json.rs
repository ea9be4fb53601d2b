//! Parses JSON into types, with errors that name the line and the field.

use serde::de::{self, DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use std::{collections::BTreeMap, fmt};
use tilewright::grid::Vec2;

/// Parses text that starts on `first_line` of its file.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, first_line: usize) -> Result<T, String> {
    let explain = |path: &str, error: &serde_json::Error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let path = if matches!(path, "." | "?") { String::new() } else { format!("{path}, ") };
        format!(
            "{path}line {}, column {}: {}",
            first_line + error.line().max(1) - 1,
            error.column(),
            plain_words(cause)
        )
    };
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| explain(&error.path().to_string(), error.inner()))?;
    reader.end().map(|()| value).map_err(|error| explain(".", &error))
}

/// Returns the line of the value at a path such as `actors[2].components.map`. If only the start of
/// the path exists, it returns the line of that part.
pub(super) fn line_of(text: &str, mut path: &str) -> Option<usize> {
    let mut value: &RawValue = serde_json::from_str(text).ok()?;
    while let Some((inner, rest)) = step_into(value, path) {
        (value, path) = (inner, rest.strip_prefix('.').unwrap_or(rest));
    }
    let offset = value.get().as_ptr().addr() - text.as_ptr().addr();
    Some(text[..offset].split('\n').count())
}

/// The value that the start of a path names, and the rest of the path.
fn step_into<'v, 'p>(value: &'v RawValue, path: &'p str) -> Option<(&'v RawValue, &'p str)> {
    if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(value.get()) {
        let (index, rest) = path.strip_prefix('[')?.split_once(']')?;
        return Some((items.get(index.parse::<usize>().ok()?)?, rest));
    }
    // A key may contain dots, so the longest key that matches the path is taken.
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(value.get()).ok()?;
    let fits = |rest: &&str| rest.is_empty() || rest.starts_with(['.', '[']);
    fields
        .into_iter()
        .rev()
        .find_map(|(key, inner)| Some((inner, path.strip_prefix(&key).filter(fits)?)))
}

/// Rewrites one of serde's messages without the names of Rust's types.
pub(super) fn plain_words(message: &str) -> String {
    let words = [
        ("value", "a JSON value; JSON has no comments, bare words or NaN"),
        ("f64", "a number"),
        ("u8", "an integer from 0 to 255"),
        ("u32", "a positive integer"),
        ("u64", "an integer from 0 up"),
        ("i32", "a 32-bit integer"),
    ];
    let Some((found, expected)) = message.rsplit_once("expected ") else {
        return message.to_owned();
    };
    let plain =
        words.iter().find(|(rust, _)| *rust == expected).map_or(expected, |(_, plain)| plain);
    format!("{found}expected {}", if plain.starts_with("struct ") { "an object" } else { plain })
}

/// A position, read from `{"x": 1, "y": 2}` or `[1, 2]`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

impl From<Point> for Vec2 {
    fn from(Point { x, y }: Point) -> Vec2 {
        Vec2::new(x, y)
    }
}

/// A number that is finite even as a 32-bit float.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Real(pub(crate) f64);

/// A [`Real`] that is not below zero.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct NonNegative(pub(crate) f64);

/// A [`Real`] above zero.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Positive(pub(crate) f64);

macro_rules! checked_number {
    ($name:ident, $holds:expr, $expected:literal) => {
        impl TryFrom<f64> for $name {
            type Error = String;

            fn try_from(value: f64) -> Result<Self, String> {
                let fits = (value as f32).is_finite() && $holds(value as f32);
                fits.then_some(Self(value)).ok_or_else(|| {
                    format!("found {value:?}, expected {} that fits a 32-bit float", $expected)
                })
            }
        }
    };
}
checked_number!(Real, |_| true, "a number");
checked_number!(NonNegative, |value| value >= 0.0, "a number from zero up");
checked_number!(Positive, |value: f32| value > 0.0 && value.is_normal(), "a number above zero");

/// A JSON object in which a duplicate key is an error.
#[derive(Clone, Debug)]
pub(crate) struct Object<V>(pub(crate) BTreeMap<String, V>);

impl<V> Default for Object<V> {
    fn default() -> Self {
        Object(BTreeMap::new())
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Object<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object::default())
    }
}

impl<'de, V: Deserialize<'de>> Visitor<'de> for Object<V> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if self.0.contains_key(&key) {
                return Err(de::Error::custom(format_args!("duplicate field `{key}`")));
            }
            self.0.insert(key, map.next_value()?);
        }
        Ok(self)
    }
}
