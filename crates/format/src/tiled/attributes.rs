//! Parses attributes as numbers, flags, colours and keywords. A missing attribute gives `None`, and
//! an invalid one is an error.

use super::Element;
use super::words::{self, Words};
use crate::LoadErrorKind::OutOfRange;
use crate::error::shortened;
use crate::import::parse_color;
use crate::json::ParseResult;
use std::{fmt::Display, ops::RangeInclusive};
use tilewright_grid::{Rgba, Vec2};

impl Element {
    pub(super) fn parse<T>(
        &self,
        name: &str,
        wanted: impl Display,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> ParseResult<Option<T>> {
        let Some(text) = self.get(name) else { return Ok(None) };
        parse(text.trim_ascii()).map(Some).ok_or_else(|| {
            self.error(OutOfRange, format!("found {name}={:?}, expected {wanted}", shortened(text)))
        })
    }

    pub(super) fn integer<T: TryFrom<i64> + PartialOrd + Display>(
        &self,
        name: &str,
        allowed: RangeInclusive<T>,
    ) -> ParseResult<Option<T>> {
        let wanted = format_args!("an integer from {} to {}", allowed.start(), allowed.end());
        let in_type = |text: &str| T::try_from(parse_integer(text)?).ok();
        self.parse(name, wanted, |text| in_type(text).filter(|value| allowed.contains(value)))
    }

    /// Parses an integer attribute that the element must have.
    pub(super) fn required_integer(
        &self,
        name: &str,
        allowed: RangeInclusive<u32>,
    ) -> ParseResult<u32> {
        self.integer(name, allowed)?.ok_or_else(|| self.missing(name))
    }

    /// Raises a counter attribute, such as `nextobjectid`, to at least `least`.
    pub(super) fn raise_counter(&mut self, name: &str, least: u32) {
        let current = self.integer(name, 0..=u32::MAX).ok().flatten();
        self.set(name, least.max(current.unwrap_or(0)));
    }

    pub(super) fn number(&self, name: &str) -> ParseResult<Option<f64>> {
        self.parse(name, "a number", parse_number)
    }

    pub(super) fn vector(&self, [x, y]: [&str; 2], default: f64) -> ParseResult<Vec2> {
        Ok(Vec2::new(self.number(x)?.unwrap_or(default), self.number(y)?.unwrap_or(default)))
    }

    pub(super) fn opacity(&self) -> ParseResult<Option<f64>> {
        let fraction = |text: &str| parse_number(text).filter(|part| (0.0..=1.0).contains(part));
        self.parse("opacity", "a number from 0 to 1", fraction)
    }

    pub(super) fn flag(&self, name: &str) -> ParseResult<Option<bool>> {
        self.parse(name, "0, 1, false or true", parse_flag)
    }

    pub(super) fn color(&self, name: &str) -> ParseResult<Option<Rgba>> {
        self.parse(name, "a colour such as #rrggbb or #aarrggbb", parse_color)
    }

    pub(super) fn word<T: Copy>(&self, name: &str, known: Words<T>) -> ParseResult<Option<T>> {
        let wanted = std::fmt::from_fn(|f| {
            let known: Vec<_> = known.iter().map(|&(word, _)| word).collect();
            write!(f, "one of {}", known.join(", "))
        });
        self.parse(name, wanted, |word| words::value_for(known, word))
    }
}

/// Parses a number that is finite even as an `f32`, as drawing and physics need.
pub(super) fn parse_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|&number: &f64| (number as f32).is_finite())
}

/// Parses an integer. It accepts the form `16.0` too, which programs other than Tiled write.
pub(super) fn parse_integer(text: &str) -> Option<i64> {
    let whole = |number: f64| Some(number as i64).filter(|&whole| whole as f64 == number);
    text.parse().ok().or_else(|| parse_number(text).and_then(whole))
}

pub(super) fn parse_flag(text: &str) -> Option<bool> {
    let is = |word: &str| text.eq_ignore_ascii_case(word);
    (is("1") || is("true")).then_some(true).or((is("0") || is("false")).then_some(false))
}
