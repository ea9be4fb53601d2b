//! Attributes as numbers, flags, colours and words. One that is there must be valid.

use super::Element;
use super::words::{self, Words};
use crate::LoadErrorKind::OutOfRange;
use crate::error::shortened;
use crate::import::parse_color;
use crate::json::Parsed;
use std::{fmt::Display, ops::RangeInclusive};
use tilewright_grid::{Rgba, Vec2};

impl Element {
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
