use crate::json::is_number;
use crate::tiled::attributes::parse_number;
use crate::tiled::element::Attribute;
use std::{borrow::Cow, collections::BTreeMap, fmt::Write};

/// JSON on its way out. Unlike serde_json's values it can hold text that is JSON already.
pub(super) enum Node<'a> {
    Raw(Cow<'a, str>),
    String(Cow<'a, str>),
    /// An array of the numbers in some CSV, whose lines it keeps.
    Csv(&'a str),
    Array(Vec<Node<'a>>),
    Object(Members<'a>),
}

/// Sorted, as Tiled writes them.
pub(super) type Members<'a> = BTreeMap<&'a str, Node<'a>>;

impl<'a> Node<'a> {
    pub(super) fn raw(json: impl Into<Cow<'a, str>>) -> Self {
        Node::Raw(json.into())
    }

    pub(super) fn string(text: impl Into<Cow<'a, str>>) -> Self {
        Node::String(text.into())
    }

    /// The number that some text spells, or else that text.
    pub(super) fn number(text: &'a str) -> Self {
        match parse_number(text.trim_ascii()) {
            _ if is_number(text) => Node::raw(text),
            Some(number) => Node::raw(number.to_string()),
            None => Node::string(text),
        }
    }

    /// The value of an attribute that we know nothing about.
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
