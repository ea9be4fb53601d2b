use crate::Vector2;
use mlua::{BorrowedStr, Error, Result, Table, UserDataRef, Value};
use std::{fmt::Display, ops::RangeInclusive};
use tilewright_grid::{Rgba, Vec2};

/// A value that a script passed to a function, together with the names of the function and of the
/// argument, which error messages quote.
///
/// Reading is strict: a numeric string is not a number, and 1.2 is not an integer, though 1.0 is.
#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    call: &'a str,
    name: &'a str,
    value: &'a Value,
}

impl<'a> Argument<'a> {
    /// Wraps `value` as the argument called `name` of the function called `call`.
    #[inline]
    pub fn new(call: &'a str, name: &'a str, value: &'a Value) -> Self {
        Self { call, name, value }
    }

    /// Returns `None` if the value is nil, and otherwise this argument.
    #[inline]
    pub fn optional(self) -> Option<Self> {
        (!self.value.is_nil()).then_some(self)
    }

    /// Reads the value as a finite number.
    #[inline]
    pub fn number(self) -> Result<f64> {
        self.as_number()
            .filter(|number| number.is_finite())
            .ok_or_else(|| self.refuse("a finite number"))
    }

    /// Reads the value as an integer in the range `allowed`.
    #[inline(always)]
    pub fn integer<T: TryFrom<i64> + PartialOrd + Display>(
        self,
        allowed: RangeInclusive<T>,
    ) -> Result<T> {
        let whole = match *self.value {
            Value::Integer(integer) => Some(integer),
            Value::Number(number) => Some(number as i64).filter(|&whole| whole as f64 == number),
            _ => None,
        };
        match whole.and_then(|whole| T::try_from(whole).ok()) {
            Some(integer) if allowed.contains(&integer) => Ok(integer),
            _ => Err(self.refuse_integer(allowed.start(), allowed.end())),
        }
    }

    /// Reads the value as true or false.
    pub fn boolean(self) -> Result<bool> {
        self.value.as_boolean().ok_or_else(|| self.refuse("true or false"))
    }

    /// Reads the value as a UTF-8 string.
    #[inline]
    pub fn text(self) -> Result<BorrowedStr> {
        self.value
            .as_string()
            .and_then(|text| text.to_str().ok())
            .ok_or_else(|| self.refuse("a UTF-8 string"))
    }

    /// Reads the value as a table.
    pub fn table(self) -> Result<&'a Table> {
        self.value.as_table().ok_or_else(|| self.refuse("a table"))
    }

    /// Reads the value as a userdata of type `T`. An error message describes that type as
    /// `expected`.
    pub fn userdata<T: 'static>(self, expected: &str) -> Result<UserDataRef<T>> {
        self.value
            .as_userdata()
            .and_then(|data| data.borrow().ok())
            .ok_or_else(|| self.refuse(expected))
    }

    /// Reads the value as a [`Vector2`].
    pub fn vector(self) -> Result<Vec2> {
        Ok(self.userdata::<Vector2>("a Vector2")?.0)
    }

    /// Makes the error for a wrong value: "call: name: found …, expected …".
    #[cold]
    pub fn refuse(self, expected: impl Display) -> Error {
        let found = match self.value {
            Value::String(text) => format!("the string {:?}", text.to_string_lossy()),
            Value::Number(number) => format!("{number:?}"),
            Value::Nil | Value::Boolean(_) | Value::Integer(_) => {
                self.value.to_string().unwrap_or_default()
            }
            Value::UserData(data) if data.is::<Vector2>() => "a Vector2".to_owned(),
            other => format!("a {}", other.type_name()),
        };
        self.fail(format_args!("found {found}, expected {expected}"))
    }

    #[cold]
    fn refuse_integer(self, least: &dyn Display, most: &dyn Display) -> Error {
        self.refuse(format_args!("an integer from {least} to {most}"))
    }

    /// Makes an error about this argument with any other cause: "call: name: cause".
    #[cold]
    pub fn fail(self, cause: impl Display) -> Error {
        Error::runtime(format!("{}: {}: {cause}", self.call, self.name))
    }

    /// Reads the value as a list without holes or named keys, and passes each item through `read`.
    /// An error names the item by its index.
    pub(crate) fn list<T>(self, mut read: impl FnMut(Argument<'_>) -> Result<T>) -> Result<Vec<T>> {
        let table = self.table()?;
        let (length, mut keys) = (table.raw_len(), 0);
        table.for_each(|_: Value, _: Value| {
            keys += 1;
            Ok(())
        })?;
        if keys != length {
            return Err(self.fail("expected a list, without holes or named keys"));
        }
        let item = |index| {
            let value = table.raw_get(index)?;
            // Formatting the item's name allocates, so only an item that failed is read again with
            // its name.
            read(Argument { value: &value, ..self }).or_else(|_| {
                read(Argument::new(self.call, &format!("{}[{index}]", self.name), &value))
            })
        };
        (1..=length).map(item).collect()
    }

    /// Reads one field of a table. An error names the field by its key.
    pub(crate) fn field<T>(self, key: &str, read: impl Fn(Argument<'_>) -> Result<T>) -> Result<T> {
        let value = self.table()?.get(key)?;
        read(Argument { value: &value, ..self })
            .or_else(|_| read(Argument::new(self.call, &format!("{}.{key}", self.name), &value)))
    }

    /// Returns the Lua value unchecked.
    pub(crate) fn value(self) -> &'a Value {
        self.value
    }

    /// Passes each entry of a table with string keys to `read`, in the order of the keys. An error
    /// names the entry by its key.
    pub(crate) fn entries(
        self,
        mut read: impl FnMut(&str, Argument<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut entries = Vec::new();
        self.table()?.for_each(|key: Value, value: Value| {
            let key = Argument { value: &key, ..self };
            entries.push((key.text().map_err(|_| key.refuse("a name as each key"))?, value));
            Ok(())
        })?;
        entries.sort_by(|(a, _), (b, _)| (**a).cmp(b));
        entries.iter().try_for_each(|(key, value)| {
            read(key, Argument::new(self.call, &format!("{}.{}", self.name, &**key), value))
        })
    }

    /// Reads a colour from a list whose length is in `channels`. Alpha is 255 if it is left out.
    pub(crate) fn color(self, channels: RangeInclusive<usize>) -> Result<Rgba> {
        match self.list(|channel| channel.integer(0..=u8::MAX))?[..] {
            [r, g, b] if channels.contains(&3) => Ok(Rgba::opaque(r, g, b)),
            [r, g, b, a] if channels.contains(&4) => Ok(Rgba::new(r, g, b, a)),
            ref found => {
                let forms: Vec<_> = channels
                    .map(|count| if count == 3 { "{r, g, b}" } else { "{r, g, b, a}" })
                    .collect();
                Err(self.fail(format_args!(
                    "found {} numbers, expected {}",
                    found.len(),
                    forms.join(" or ")
                )))
            }
        }
    }

    /// Whether the value is the string `word`.
    pub(crate) fn is_word(self, word: &str) -> bool {
        self.value.as_string().is_some_and(|text| text == word)
    }

    #[inline]
    fn as_number(self) -> Option<f64> {
        match *self.value {
            Value::Integer(integer) => Some(integer as f64),
            Value::Number(number) => Some(number),
            _ => None,
        }
    }
}
