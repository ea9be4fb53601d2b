//! Prints a tree of elements as Tiled's XML.

use crate::losses::Losses;
use crate::tiled::Element;
use std::fmt::Write;

pub(in crate::tiled) fn to_xml(tree: &Element, losses: &mut Losses) -> String {
    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    element(&mut out, [tree, tree], 0, losses);
    out
}

fn element(out: &mut String, [root, tree]: [&Element; 2], depth: usize, losses: &mut Losses) {
    if !is_name(&tree.name, root) {
        return losses.add(format!("the element {:?}", tree.name));
    }
    _ = write!(out, "{:depth$}<{}", "", tree.name);
    for attribute in &tree.attributes {
        if !is_name(&attribute.name, root) {
            losses.add(format!("the field {:?} of {}", attribute.name, tree.label()));
            continue;
        }
        _ = write!(out, " {}=\"", attribute.name);
        escape(out, &attribute.value, true, losses);
        out.push('"');
    }
    if tree.children.is_empty() && tree.text.is_empty() {
        return out.push_str("/>\n");
    }
    out.push('>');
    escape(out, &tree.text, false, losses);
    if !tree.children.is_empty() {
        out.push('\n');
        tree.children.iter().for_each(|child| element(out, [root, child], depth + 1, losses));
        _ = write!(out, "{:depth$}", "");
    }
    _ = writeln!(out, "</{}>", tree.name);
}

/// Whether every XML reader accepts the name. A namespace prefix must be one that needs no
/// declaration, or one that the map declares.
fn is_name(name: &str, root: &Element) -> bool {
    let may_start = |letter: char| match letter {
        '\u{80}'..'À' | '\u{300}'..'\u{370}' | '\u{2190}'..'\u{2C00}' => false,
        _ => letter.is_alphabetic() || letter == '_',
    };
    let may_follow = |letter| may_start(letter) || matches!(letter, '0'..='9' | '-' | '.');
    let is_part = |part: &str| part.starts_with(may_start) && part.chars().all(may_follow);
    let is_bound = |prefix| {
        matches!(prefix, "xml" | "xmlns") || root.get(&format!("xmlns:{prefix}")).is_some()
    };
    name.split_once(':')
        .map_or_else(|| is_part(name), |(prefix, own)| is_bound(prefix) && is_part(own))
}

/// Appends escaped text. In an attribute, line ends and tabs are escaped too, since a reader would
/// turn them into spaces.
fn escape(out: &mut String, mut text: &str, is_attribute: bool, losses: &mut Losses) {
    let is_special = |letter| match letter {
        '"' | '\n' | '\t' => is_attribute,
        _ => matches!(letter, ..' ' | '&' | '<' | '>' | '\u{FFFE}' | '\u{FFFF}'),
    };
    while let Some((at, special)) = text.match_indices(is_special).next() {
        out.push_str(&text[..at]);
        out.push_str(match special {
            "&" => "&amp;",
            "<" => "&lt;",
            ">" => "&gt;",
            "\"" => "&quot;",
            "\t" => "&#9;",
            "\n" => "&#10;",
            "\r" => "&#13;",
            _ => {
                losses.add("control characters in text");
                // Replace the character. Dropping it could join the rest into a keyword, such as a
                // type's name.
                if special.trim().is_empty() { " " } else { "\u{FFFD}" }
            }
        });
        text = &text[at + special.len()..];
    }
    out.push_str(text);
}
