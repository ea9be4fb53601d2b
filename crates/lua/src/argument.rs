use mlua::{BorrowedStr, Error, Result, Table, UserDataRef, Value};
use std::{fmt::Display, ops::RangeInclusive};
use tilewright_grid::Rgba;

/// A value from a script with the names that an error needs. It converts nothing: a numeric string
/// is no number, and 1.2 is no integer, though 1.0 is.
#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    call: &'a str,
    name: &'a str,
    value: &'a Value,
}

impl<'a> Argument<'a> {
    /// The argument `name` of the function `call`.
    #[inline]
    pub fn new(call: &'a str, name: &'a str, value: &'a Value) -> Self {
        Self { call, name, value }
    }

    /// `None` if the value is nil.
    #[inline]
    pub fn optional(self) -> Option<Self> {
        (!self.value.is_nil()).then_some(self)
    }

    /// The value as a finite number.
    #[inline]
    pub fn number(self) -> Result<f64> {
        self.as_number()
            .filter(|number| number.is_finite())
            .ok_or_else(|| self.refuse("a finite number"))
    }

    /// The value as an integer in a range.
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

    /// The value as true or false.
    pub fn boolean(self) -> Result<bool> {
        self.value.as_boolean().ok_or_else(|| self.refuse("true or false"))
    }

    /// The value as text.
    #[inline]
    pub fn text(self) -> Result<BorrowedStr> {
        self.value
            .as_string()
            .and_then(|text| text.to_str().ok())
            .ok_or_else(|| self.refuse("a UTF-8 string"))
    }

    /// The value as a table.
    pub fn table(self) -> Result<&'a Table> {
        self.value.as_table().ok_or_else(|| self.refuse("a table"))
    }

    /// The value as a userdata of type `T`, which an error calls `expected`.
    pub fn userdata<T: 'static>(self, expected: &str) -> Result<UserDataRef<T>> {
        self.value
            .as_userdata()
            .and_then(|data| data.borrow().ok())
            .ok_or_else(|| self.refuse(expected))
    }

    /// The error for a value that is not what was `expected`.
    #[cold]
    pub fn refuse(self, expected: impl Display) -> Error {
        let found = match self.value {
            Value::String(text) => format!("the string {:?}", text.to_string_lossy()),
            Value::Number(number) => format!("{number:?}"),
            Value::Nil | Value::Boolean(_) | Value::Integer(_) => {
                self.value.to_string().unwrap_or_default()
            }
            Value::UserData(data) if data.is::<crate::Vector2>() => "a Vector2".to_owned(),
            other => format!("a {}", other.type_name()),
        };
        self.fail(format_args!("found {found}, expected {expected}"))
    }

    #[cold]
    fn refuse_integer(self, least: &dyn Display, most: &dyn Display) -> Error {
        self.refuse(format_args!("an integer from {least} to {most}"))
    }

    /// The error for any other `cause`.
    #[cold]
    pub fn fail(self, cause: impl Display) -> Error {
        Error::runtime(format!("{}: {}: {cause}", self.call, self.name))
    }

    /// The items of the value as a list, which has no holes and no other keys. Each goes through
    /// `read`, and errors name it by its index.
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
            // Reading again for the error spares every good item the making of its name.
            read(Argument { value: &value, ..self }).or_else(|_| {
                read(Argument::new(self.call, &format!("{}[{index}]", self.name), &value))
            })
        };
        (1..=length).map(item).collect()
    }

    /// One field of the value as a table, which errors name by its key.
    pub(crate) fn field<T>(self, key: &str, read: impl Fn(Argument<'_>) -> Result<T>) -> Result<T> {
        let value = self.table()?.get(key)?;
        read(Argument { value: &value, ..self })
            .or_else(|_| read(Argument::new(self.call, &format!("{}.{key}", self.name), &value)))
    }

    /// The value as it is.
    pub(crate) fn value(self) -> &'a Value {
        self.value
    }

    /// The entries of the value as a table with text keys, sorted by key. Errors name each by its key.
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

    /// The value as a list of channels, of a length in `channels`. Alpha is 255 if it is left out.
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

    /// Whether the value is this word.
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
