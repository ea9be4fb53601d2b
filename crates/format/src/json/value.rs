//! A tree of JSON values, in which arrays of cells are left as unparsed text.

use super::cursor::is_number;
use super::{Cursor, ParseError, ParseResult};
use crate::LoadErrorKind::{Limit, WrongType};
use crate::error::shortened;

const MAX_DEPTH: usize = 200;
const MAX_VALUES: usize = 1 << 24;

#[derive(Debug)]
pub(crate) struct Value<'a> {
    pub(crate) offset: usize,
    /// The value's text, exactly as it is in the file.
    pub(crate) text: &'a str,
    pub(crate) kind: Kind<'a>,
}

#[derive(Debug)]
pub(crate) enum Kind<'a> {
    Null,
    Bool(bool),
    Number,
    String(String),
    Array(Vec<Value<'a>>),
    Object(Vec<(String, Value<'a>)>),
    /// A flat array named `data` that starts with a number. Its contents have not been checked.
    Cells,
}

impl<'a> Value<'a> {
    pub(crate) fn parse(text: &'a str) -> ParseResult<Value<'a>> {
        let mut cursor = Cursor::new(text.as_bytes());
        let value = Parser { text, count: 0 }.value(&mut cursor, "", 0)?;
        cursor.finish().map(|()| value)
    }

    pub(crate) fn wrong_type(&self, wanted: &str) -> ParseError {
        let found = match self.kind {
            Kind::Array(_) | Kind::Cells => "an array".to_owned(),
            Kind::Object(_) => "an object".to_owned(),
            _ => shortened(self.text),
        };
        ParseError::new(self.offset, WrongType, format!("found {found}, expected {wanted}"))
    }

    pub(crate) fn items(&self) -> ParseResult<&[Value<'a>]> {
        if let Kind::Array(items) = &self.kind {
            Ok(items)
        } else {
            Err(self.wrong_type("an array"))
        }
    }

    /// The members of an object that are not null.
    pub(crate) fn members(&self) -> ParseResult<impl Iterator<Item = (&str, &Value<'a>)>> {
        let Kind::Object(members) = &self.kind else { return Err(self.wrong_type("an object")) };
        let members = members.iter().filter(|(_, value)| !matches!(value.kind, Kind::Null));
        Ok(members.map(|(key, value)| (key.as_str(), value)))
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Value<'a>> {
        self.members().ok()?.filter(|&(name, _)| name == key).last().map(|(_, value)| value)
    }

    /// The content of a string, or the text of a number, `true` or `false`.
    pub(crate) fn scalar(&self) -> ParseResult<&str> {
        match &self.kind {
            Kind::String(text) => Ok(text),
            Kind::Number | Kind::Bool(_) => Ok(self.text),
            _ => Err(self.wrong_type("a string or a number")),
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    count: usize,
}

impl<'a> Parser<'a> {
    fn value(
        &mut self,
        cursor: &mut Cursor<'a>,
        key: &str,
        depth: usize,
    ) -> ParseResult<Value<'a>> {
        let (first, offset) = (cursor.peek(), cursor.at);
        self.count += 1;
        if depth > MAX_DEPTH || self.count > MAX_VALUES {
            let cause = format!(
                "the file passes the limit of {MAX_VALUES} values, nested {MAX_DEPTH} deep"
            );
            return Err(ParseError::new(offset, Limit, cause));
        }
        let kind = match first {
            Some(b'"') => Kind::String(cursor.string()?),
            Some(b'[') if key == "data" && skip_cells(cursor) => Kind::Cells,
            Some(b'[') => {
                Kind::Array(cursor.array(|cursor| self.value(cursor, "", depth + 1))?.value)
            }
            Some(b'{') => {
                let mut members = Vec::new();
                cursor.members(|key, cursor| {
                    members.push((key.value.to_owned(), self.value(cursor, key.value, depth + 1)?));
                    Ok(())
                })?;
                Kind::Object(members)
            }
            _ => word(cursor)?,
        };
        Ok(Value { offset, text: &self.text[offset..cursor.at], kind })
    }
}

fn word<'a>(cursor: &mut Cursor<'a>) -> ParseResult<Kind<'a>> {
    let word = cursor.word();
    let kind = match word {
        "null" => Kind::Null,
        "true" | "false" => Kind::Bool(word == "true"),
        _ if is_number(word) => Kind::Number,
        _ => return Err(cursor.wrong_type("a value")),
    };
    cursor.at += word.len();
    Ok(kind)
}

fn skip_cells(cursor: &mut Cursor<'_>) -> bool {
    let inside = &cursor.text[cursor.at + 1..];
    let is_numeric = matches!(inside.trim_ascii_start(), [b'0'..=b'9' | b'-', ..]);
    let end =
        memchr::memchr3(b']', b'[', b'"', inside).filter(|&end| is_numeric && inside[end] == b']');
    end.inspect(|end| cursor.at += end + 2).is_some()
}
