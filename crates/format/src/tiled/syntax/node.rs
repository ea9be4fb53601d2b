use crate::json::is_number;
use crate::tiled::attributes::parse_number;
use crate::tiled::element::Attribute;
use std::{borrow::Cow, collections::BTreeMap, fmt::Write};

/// A JSON value to be printed. Unlike serde_json's values, it can hold text that is JSON already.
pub(super) enum Node<'a> {
    Raw(Cow<'a, str>),
    String(Cow<'a, str>),
    /// CSV text, which is printed as an array and keeps its line breaks.
    Csv(&'a str),
    Array(Vec<Node<'a>>),
    Object(Members<'a>),
}

/// The members of an object, sorted by name as Tiled writes them.
pub(super) type Members<'a> = BTreeMap<&'a str, Node<'a>>;

impl<'a> Node<'a> {
    pub(super) fn raw(json: impl Into<Cow<'a, str>>) -> Self {
        Node::Raw(json.into())
    }

    pub(super) fn string(text: impl Into<Cow<'a, str>>) -> Self {
        Node::String(text.into())
    }

    /// Returns a JSON number if the text is a number, and otherwise a string.
    pub(super) fn number(text: &'a str) -> Self {
        match parse_number(text.trim_ascii()) {
            _ if is_number(text) => Node::raw(text),
            Some(number) => Node::raw(number.to_string()),
            None => Node::string(text),
        }
    }

    /// Converts an attribute of unknown type: to raw JSON if it was read as that, and otherwise to
    /// a string.
    pub(super) fn plain(Attribute { value, is_json, .. }: &'a Attribute) -> Self {
        if *is_json { Node::raw(value) } else { Node::string(value) }
    }

    pub(super) fn print(&self, out: &mut String, depth: usize) {
        match self {
            Node::Raw(json) => out.push_str(json),
            Node::String(text) => out.push_str(&serde_json::Value::from(&**text).to_string()),
            Node::Csv(text) => _ = write!(out, "[{text}]"),
            Node::Array(items) => {
                print_lines(out, ['[', ']'], depth, items, |out, item| item.print(out, depth + 1));
            }
            Node::Object(members) => {
                print_lines(out, ['{', '}'], depth, members, |out, (key, value)| {
                    Node::string(*key).print(out, depth);
                    out.push_str(": ");
                    value.print(out, depth + 1);
                })
            }
        }
    }
}

fn print_lines<T>(
    out: &mut String,
    [open, close]: [char; 2],
    depth: usize,
    items: impl IntoIterator<Item = T>,
    mut print: impl FnMut(&mut String, T),
) {
    out.push(open);
    let mut comma = "";
    for item in items {
        _ = write!(out, "{comma}\n{:depth$} ", "");
        print(out, item);
        comma = ",";
    }
    if !comma.is_empty() {
        _ = write!(out, "\n{:depth$}", "");
    }
    out.push(close);
}
