use super::{ParseError, ParseResult};
use crate::LoadErrorKind::{
    self, DuplicateField, MissingField, OutOfRange, Syntax, UnknownField, WrongType,
};
use crate::error::shortened;
use std::{fmt::Display, ops::RangeInclusive};

/// A value, and where it starts in the text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spanned<T> {
    pub(crate) value: T,
    pub(crate) offset: usize,
}

impl<T> Spanned<T> {
    pub(crate) fn error(&self, kind: LoadErrorKind, cause: impl ToString) -> ParseError {
        ParseError::new(self.offset, kind, cause)
    }

    /// Unwraps a required field, or reports it as missing from this object.
    pub(crate) fn require<V>(&self, name: &str, field: Option<V>) -> ParseResult<V> {
        field.ok_or_else(|| self.error(MissingField, format!("missing field {name:?}")))
    }
}

/// A position in JSON text. Each method reads the value at that position and moves past it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'a> {
    pub(super) text: &'a [u8],
    pub(super) at: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    /// Refuses anything but white space after the document.
    pub(crate) fn finish(mut self) -> ParseResult<()> {
        self.peek().map_or(Ok(()), |_| Err(self.unexpected(Syntax, "the end of the file")))
    }

    pub(crate) fn spanned<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<Spanned<T>> {
        self.peek();
        let offset = self.at;
        Ok(Spanned { value: read(self)?, offset })
    }

    /// Reads an object and refuses duplicate keys. The check searches a list of all keys so far, so
    /// `member` must accept only a few.
    pub(crate) fn object(
        &mut self,
        mut member: impl FnMut(Spanned<&str>, &mut Self) -> ParseResult<()>,
    ) -> ParseResult<Spanned<()>> {
        let mut seen = Vec::new();
        self.members(|key, cursor| {
            if seen.iter().any(|seen| seen == key.value) {
                return Err(key.error(DuplicateField, format!("duplicate field {:?}", key.value)));
            }
            seen.push(key.value.to_owned());
            member(key, cursor)
        })
    }

    /// Reads an object whose keys may repeat.
    pub(super) fn members(
        &mut self,
        mut member: impl FnMut(Spanned<&str>, &mut Self) -> ParseResult<()>,
    ) -> ParseResult<Spanned<()>> {
        self.sequence(*b"{}", "an object", |_, cursor| {
            if cursor.peek() != Some(b'"') {
                return Err(cursor.unexpected(Syntax, "a field name in double quotes"));
            }
            let Spanned { value: key, offset } = cursor.spanned(Self::string)?;
            cursor
                .expect(b':', "':'")
                .and_then(|()| member(Spanned { value: &key, offset }, cursor))
                .map_err(|error| error.in_field(&key))
        })
    }

    /// Reads an object whose keys are among `names`.
    pub(crate) fn fields(
        &mut self,
        names: &[&str],
        mut field: impl FnMut(&str, &mut Self) -> ParseResult<()>,
    ) -> ParseResult<Spanned<()>> {
        self.object(|key, cursor| {
            if !names.contains(&key.value) {
                let cause =
                    format!("unknown field {:?}; allowed are {}", key.value, names.join(", "));
                return Err(key.error(UnknownField, cause));
            }
            field(key.value, cursor)
        })
    }

    pub(crate) fn array<T>(
        &mut self,
        mut element: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<Spanned<Vec<T>>> {
        let mut value = Vec::new();
        let array = self.sequence(*b"[]", "an array", |index, cursor| {
            value.push(element(cursor).map_err(|error| error.in_element(index))?);
            Ok(())
        })?;
        Ok(Spanned { value, offset: array.offset })
    }

    pub(crate) fn string(&mut self) -> ParseResult<String> {
        if self.peek() != Some(b'"') {
            return Err(self.wrong_type("a string"));
        }
        let mut strings = serde_json::Deserializer::from_slice(&self.text[self.at..]).into_iter();
        let Some(Ok(string)) = strings.next() else {
            let cause = "found a string that is not closed, has a bad escape (write \\\\ for a backslash) or is not UTF-8";
            return Err(ParseError::new(self.at, Syntax, cause));
        };
        self.at += strings.byte_offset();
        Ok(string)
    }

    pub(crate) fn boolean(&mut self) -> ParseResult<bool> {
        let value = self.word().parse().map_err(|_| self.wrong_type("true or false"))?;
        self.at += self.word().len();
        Ok(value)
    }

    pub(crate) fn number(&mut self) -> ParseResult<f64> {
        let word = self.word();
        let value = word
            .parse()
            .ok()
            .filter(|_| is_number(word))
            .ok_or_else(|| self.wrong_type("a number"))?;
        self.at += word.len();
        Ok(value)
    }

    pub(crate) fn integer<T: TryFrom<i64> + PartialOrd + Display>(
        &mut self,
        allowed: RangeInclusive<T>,
    ) -> ParseResult<T> {
        let wanted = || match (allowed.start(), allowed.end()) {
            (only, end) if only == end => format!("the integer {only}"),
            (start, end) => format!("an integer from {start} to {end}"),
        };
        let word = self.word();
        if !is_number(word) {
            return Err(self.wrong_type(&wanted()));
        }
        if word.contains(['.', 'e', 'E']) || word == "-0" {
            return Err(self.unexpected(
                WrongType,
                &format!("{}, written without a point or an exponent", wanted()),
            ));
        }
        let value = word.parse().ok().and_then(|wide: i64| T::try_from(wide).ok());
        let value = value
            .filter(|value| allowed.contains(value))
            .ok_or_else(|| self.unexpected(OutOfRange, &wanted()))?;
        self.at += word.len();
        Ok(value)
    }

    /// Skips white space, and returns the next byte without moving past it.
    pub(super) fn peek(&mut self) -> Option<u8> {
        while let Some(b' ' | b'\n' | b'\r' | b'\t') = self.text.get(self.at) {
            self.at += 1;
        }
        self.text.get(self.at).copied()
    }

    pub(super) fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    pub(super) fn expect(&mut self, byte: u8, wanted: &str) -> ParseResult<()> {
        if self.eat(byte) { Ok(()) } else { Err(self.unexpected(Syntax, wanted)) }
    }

    /// Reports that the next value is not `wanted`. That is a type error if it is a JSON value, and
    /// otherwise a syntax error.
    pub(super) fn wrong_type(&mut self, wanted: &str) -> ParseError {
        let word = self.word();
        let is_value = matches!(self.peek(), Some(b'"' | b'[' | b'{'))
            || matches!(word, "true" | "false" | "null")
            || is_number(word);
        self.unexpected(if is_value { WrongType } else { Syntax }, wanted)
    }

    fn sequence(
        &mut self,
        [open, close]: [u8; 2],
        wanted: &str,
        mut item: impl FnMut(usize, &mut Self) -> ParseResult<()>,
    ) -> ParseResult<Spanned<()>> {
        self.spanned(|cursor| {
            if !cursor.eat(open) {
                return Err(cursor.wrong_type(wanted));
            }
            let mut index = 0;
            while !cursor.eat(close) {
                if index > 0 && !cursor.eat(b',') {
                    return Err(
                        cursor.unexpected(Syntax, &format!("',' or '{}'", char::from(close)))
                    );
                }
                item(index, cursor)?;
                index += 1;
            }
            Ok(())
        })
    }

    /// Returns the number or unquoted word that comes next, without moving past it.
    pub(super) fn word(&mut self) -> &'a str {
        self.peek();
        let rest = &self.text[self.at..];
        let length = rest
            .iter()
            .take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte))
            .count();
        str::from_utf8(&rest[..length]).unwrap_or_default()
    }

    fn unexpected(&mut self, kind: LoadErrorKind, wanted: &str) -> ParseError {
        let word = self.word();
        let found = match self.peek() {
            None => "the end of the file".to_owned(),
            Some(b'[') => "an array".to_owned(),
            Some(b'{') => "an object".to_owned(),
            Some(b'/') => "a comment".to_owned(),
            Some(b'"') => self
                .clone()
                .string()
                .map_or("a string".to_owned(), |text| format!("the string {:?}", shortened(&text))),
            Some(_) if !word.is_empty() => shortened(word),
            Some(_) => {
                let next =
                    String::from_utf8_lossy(&self.text[self.at..self.text.len().min(self.at + 4)]);
                format!("{:?}", next.chars().next().unwrap_or_default())
            }
        };
        ParseError::new(self.at, kind, format!("found {found}, expected {wanted}"))
    }
}

/// Whether a word is a number by JSON's grammar, which is stricter than Rust's.
pub(crate) fn is_number(word: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    is_digits(whole)
        && (whole == "0" || !whole.starts_with('0'))
        && is_digits(fraction)
        && is_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))
}
