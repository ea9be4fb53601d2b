use crate::save::Losses;
use crate::tiled::Element;
use std::fmt::Write;

pub(in crate::tiled) fn to_xml(tree: &Element, losses: &mut Losses) -> String {
    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    element(&mut out, tree, 0, losses);
    out
}

fn element(out: &mut String, tree: &Element, depth: usize, losses: &mut Losses) {
    _ = write!(out, "{:depth$}<{}", "", tree.name);
    for attribute in &tree.attributes {
        if !is_name(&attribute.name) {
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
        tree.children.iter().for_each(|child| element(out, child, depth + 1, losses));
        _ = write!(out, "{:depth$}", "");
    }
    _ = writeln!(out, "</{}>", tree.name);
}

fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && name.chars().all(|letter| letter.is_alphanumeric() || "_-.:".contains(letter))
}

/// A reader turns line ends and tabs in an attribute into spaces, unless they are references.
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
                ""
            }
        });
        text = &text[at + special.len()..];
    }
    out.push_str(text);
}
