//! Rewrites what early versions of Tiled wrote in today's form, as Tiled does when it opens a file.

use crate::json::ParseResult;
use crate::tiled::attributes::parse_integer;
use crate::tiled::element::Element;

pub(super) fn tree(element: &mut Element) -> ParseResult<()> {
    match element.name.as_str() {
        "tileset" => terrains(element)?,
        "wangset" => wang_colors(element)?,
        "imagelayer" => image_position(element),
        "property" | "item" if element.get("value").is_none() && !element.text.is_empty() => {
            let text = std::mem::take(&mut element.text);
            element.set("value", text);
        }
        _ => {}
    }
    element.children.iter_mut().try_for_each(tree)
}

/// Early versions stored an image layer's offset as `x` and `y`.
fn image_position(layer: &mut Element) {
    let position = ["x", "y"].map(|axis| layer.remove(axis));
    if layer.get("offsetx").is_none() && layer.get("offsety").is_none() {
        for (name, value) in ["offsetx", "offsety"].into_iter().zip(position) {
            value.into_iter().filter(|value| value != "0").for_each(|value| layer.set(name, value));
        }
    }
}

/// Converts the terrain types of early versions to the colours of one Wang corner set.
fn terrains(tileset: &mut Element) -> ParseResult<()> {
    let lists = tileset.children.extract_if(.., |child| child.name == "terraintypes");
    let terrains = lists.flat_map(|list| list.children).filter(|child| child.name == "terrain");
    let color = |(index, terrain): (usize, Element)| {
        // Terrains had no colour, and a step of the golden ratio keeps neighbours apart.
        let color = format!("#{:06x}", (index as u32 + 1).wrapping_mul(0x9E37_79B9) >> 8);
        Element { name: "wangcolor".into(), ..terrain }.with("color", color).with("probability", 1)
    };
    let mut children: Vec<_> = terrains.enumerate().map(color).collect();
    let count = children.len() as i64;
    for tile in tileset.children_named_mut("tile").filter(|_| count > 0) {
        let corners = tile.parse("terrain", "four terrains with commas between them", |text| {
            let color = |part: &str| match part.trim() {
                "" => Some(0),
                index => parse_integer(index)
                    .map(|index| if (0..count).contains(&index) { index + 1 } else { 0 }),
            };
            <[i64; 4]>::try_from(text.split(',').map(color).collect::<Option<Vec<_>>>()?).ok()
        })?;
        tile.remove("terrain");
        if let Some([top_left, top_right, bottom_left, bottom_right]) = corners {
            let colors = format!("0,{top_right},0,{bottom_right},0,{bottom_left},0,{top_left}");
            let wang_tile = Element::at("wangtile", tile.offset).with("tileid", tile.string("id"));
            children.push(wang_tile.with("wangid", colors));
        }
    }
    if count > 0 {
        let set = Element { children, ..Element::at("wangset", tileset.offset) };
        let set = set.with("name", "Terrains").with("type", "corner").with("tile", -1);
        tileset.child_or_new("wangsets").children.insert(0, set);
    }
    Ok(())
}

/// Converts an early Wang set, in which edges and corners had separate colours and a Wang id was
/// eight hexadecimal digits.
fn wang_colors(set: &mut Element) -> ParseResult<()> {
    let (mut edges, mut corners) = (Vec::new(), Vec::new());
    let names = ["wangcolor", "wangedgecolor", "wangcornercolor"];
    let colors = set.children.iter_mut().filter(|child| names.contains(&child.name.as_str()));
    for (color, number) in colors.zip(1..) {
        match std::mem::replace(&mut color.name, "wangcolor".into()).as_str() {
            "wangedgecolor" => edges.push(number),
            "wangcornercolor" => corners.push(number),
            _ => {}
        }
    }
    if edges.is_empty() != corners.is_empty() {
        set.set("type", if edges.is_empty() { "corner" } else { "edge" });
    }
    for tile in set.children_named_mut("wangtile") {
        let colors = tile.parse("wangid", "eight colours", |text| -> Option<Vec<u32>> {
            if text.contains(',') {
                return text.split(',').map(|color| color.trim().parse().ok()).collect();
            }
            let digits = u32::from_str_radix(text.trim_start_matches("0x"), 16).ok()?;
            Some((0..8).map(|place| digits >> (4 * place) & 0xF).collect())
        })?;
        let joined = |(place, color): (usize, u32)| {
            let numbers = if place % 2 == 0 { &edges } else { &corners };
            let number = color.checked_sub(1).and_then(|index| numbers.get(index as usize));
            number.unwrap_or(&color).to_string()
        };
        let colors: Vec<_> = colors.into_iter().flatten().enumerate().map(joined).collect();
        tile.set("wangid", colors.join(","));
    }
    Ok(())
}
