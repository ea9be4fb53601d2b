//! Edits JSON text and leaves every other byte as it is. The text must be valid JSON.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::json;
use std::ops::Range;

/// One step of the path to a value.
#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// A member of an object, or an item of an array.
struct Entry {
    key: Option<String>,
    start: usize,
    value: Range<usize>,
}

/// Replaces the value at `path` with the text `value`. Missing members on the path are added, and
/// an index past the end adds an item. Returns `None` if the path leads through a value that is not
/// an object or an array.
pub(super) fn set(text: &str, path: &[Step<'_>], value: &str) -> Option<String> {
    let mut span = skip_space(text, 0)..text.trim_end().len();
    for (depth, step) in path.iter().enumerate() {
        let entries = entries(text, span.start)?;
        let found = match *step {
            Step::Key(key) => entries.iter().find(|entry| entry.key.as_deref() == Some(key)),
            Step::Index(index) => entries.get(index),
        };
        match found {
            Some(entry) => span = entry.value.clone(),
            None => return Some(append(text, span, &entries, &nested(&path[depth..], value))),
        }
    }
    Some(format!("{}{value}{}", &text[..span.start], &text[span.end..]))
}

/// Returns the text of a new entry that holds `value` at the end of `path`.
fn nested(path: &[Step<'_>], value: &str) -> String {
    let value = match path.get(1) {
        None => value.to_owned(),
        Some(Step::Key(_)) => format!("{{{}}}", nested(&path[1..], value)),
        Some(Step::Index(_)) => format!("[{}]", nested(&path[1..], value)),
    };
    match path[0] {
        Step::Key(key) => format!("{}: {value}", json!(key)),
        Step::Index(_) => value,
    }
}

/// Adds an entry to an object or an array, with the same whitespace before it as the last entry
/// has.
fn append(text: &str, container: Range<usize>, entries: &[Entry], entry: &str) -> String {
    let Some(last) = entries.last() else {
        let (before, after) = text.split_at(container.start + 1);
        let inner = &after[..skip_space(after, 0)];
        let indent = if inner.contains('\n') { format!("{inner}  ") } else { String::new() };
        return format!("{before}{indent}{entry}{after}");
    };
    let space = &text[text[..last.start].trim_end().len()..last.start];
    let space = if space.is_empty() { " " } else { space };
    let (before, after) = text.split_at(last.value.end);
    format!("{before},{space}{entry}{after}")
}

fn entries(text: &str, open: usize) -> Option<Vec<Entry>> {
    let is_object = match text.as_bytes().get(open)? {
        b'{' => true,
        b'[' => false,
        _ => return None,
    };
    let (mut entries, mut at) = (Vec::new(), skip_space(text, open + 1));
    while !matches!(text.as_bytes().get(at)?, b'}' | b']') {
        let (start, mut key) = (at, None);
        if is_object {
            let (name, end) = value_at::<String>(text, at)?;
            (key, at) = (Some(name), skip_space(text, skip_space(text, end) + 1));
        }
        let (_, end) = value_at::<IgnoredAny>(text, at)?;
        entries.push(Entry { key, start, value: at..end });
        at = skip_space(text, end);
        if text[at..].starts_with(',') {
            at = skip_space(text, at + 1);
        }
    }
    Some(entries)
}

/// The value that starts at `at`, and where it ends.
fn value_at<T: DeserializeOwned>(text: &str, at: usize) -> Option<(T, usize)> {
    let mut values = serde_json::Deserializer::from_str(text.get(at..)?).into_iter();
    Some((values.next()?.ok()?, at + values.byte_offset()))
}

fn skip_space(text: &str, at: usize) -> usize {
    text.len() - text.get(at..).unwrap_or_default().trim_start().len()
}

#[cfg(test)]
mod tests {
    use super::Step::{Index, Key};
    use super::set;

    #[test]
    fn only_the_value_changes() {
        let text = "{\r\n\t\"z\": \"},\\\"\", \"\\u0061\" : [1.50,{\"x\":2e0} ]\r\n}\r\n";
        let changed = set(text, &[Key("a"), Index(1), Key("x")], "7").unwrap();
        assert_eq!(changed, text.replace("2e0", "7"));
        assert_eq!(set(text, &[Key("z"), Key("x")], "7"), None);
    }

    #[test]
    fn new_entries_are_set_off_like_the_last() {
        let added = |text, path| set(text, path, "7").unwrap();
        assert_eq!(added("[\r\n\t1\r\n]", &[Index(1)]), "[\r\n\t1,\r\n\t7\r\n]");
        assert_eq!(added("[\n  ]", &[Index(0)]), "[\n    7\n  ]");
        assert_eq!(added("{\"a\": 1}", &[Key("b"), Key("c")]), "{\"a\": 1, \"b\": {\"c\": 7}}");
        assert_eq!(added("{}", &[Key("b")]), "{\"b\": 7}");
    }
}
