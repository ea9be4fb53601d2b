use tilewright::lua::Argument;
use tilewright::lua::mlua::{MultiValue, Result, Value};
use tilewright::prelude::{Rgba, Vec2};

/// Reads the arguments of a call one after another.
pub(super) struct Arguments<'a> {
    call: &'a str,
    values: &'a MultiValue,
    taken: usize,
}

impl<'a> Arguments<'a> {
    pub(super) fn new(call: &'a str, values: &'a MultiValue) -> Self {
        Self { call, values, taken: 0 }
    }

    pub(super) fn next(&mut self, name: &'a str) -> Argument<'a> {
        self.taken += 1;
        Argument::new(
            self.call,
            name,
            self.values.get(self.taken - 1).unwrap_or(const { &Value::Nil }),
        )
    }

    /// The argument that [`Arguments::next`] will give.
    pub(super) fn peek(&self) -> &Value {
        self.values.get(self.taken).unwrap_or(const { &Value::Nil })
    }

    pub(super) fn number_or(&mut self, name: &'a str, default: f64) -> Result<f64> {
        self.next(name).optional().map_or(Ok(default), Argument::number)
    }

    /// Reads a `Vector2`, or two numbers.
    pub(super) fn vector(&mut self, name: &'a str) -> Result<Vec2> {
        let is_pair = self
            .values
            .get(self.taken)
            .is_some_and(|value| value.is_number() || value.is_integer());
        let first = self.next(name);
        let vector = if is_pair {
            Vec2::new(first.number()?, self.next(name).number()?)
        } else {
            first.vector().map_err(|_| first.refuse("a Vector2 or two numbers"))?
        };
        Some(vector)
            .filter(|vector| vector.fits_f32())
            .ok_or_else(|| first.fail("it does not fit a 32-bit float"))
    }

    /// Reads red, green, blue and alpha. Each is 255 by default, and fractions are rounded.
    pub(super) fn color(&mut self) -> Result<Rgba> {
        let mut channel = |name| self.next(name).optional().map_or(Ok(255), channel);
        Ok(Rgba::new(channel("r")?, channel("g")?, channel("b")?, channel("a")?))
    }
}

pub(super) fn channel(argument: Argument<'_>) -> Result<u8> {
    let value = argument.number()?.round();
    if (0.0..=255.0).contains(&value) {
        Ok(value as u8)
    } else {
        Err(argument.refuse("a number from 0 to 255"))
    }
}
