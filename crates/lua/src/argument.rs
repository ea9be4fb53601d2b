use mlua::{BorrowedStr, Error, Result, Table, UserDataRef, Value};
use std::{fmt::Display, ops::RangeInclusive};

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
    #[inline]
    pub fn integer<T: TryFrom<i64> + PartialOrd + Display>(
        self,
        allowed: RangeInclusive<T>,
    ) -> Result<T> {
        let whole = self.as_number().filter(|&number| number as i64 as f64 == number);
        match whole.and_then(|number| T::try_from(number as i64).ok()) {
            Some(integer) if allowed.contains(&integer) => Ok(integer),
            _ => Err(self.refuse(format_args!(
                "an integer from {} to {}",
                allowed.start(),
                allowed.end()
            ))),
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
            other => format!("a {}", other.type_name()),
        };
        self.fail(format_args!("found {found}, expected {expected}"))
    }

    /// The error for any other `cause`.
    #[cold]
    pub fn fail(self, cause: impl Display) -> Error {
        Error::runtime(format!("{}: {}: {cause}", self.call, self.name))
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
