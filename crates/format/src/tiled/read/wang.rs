//! Reads Wang sets, which Tiled's editor calls terrain sets.

use super::properties;
use crate::LoadErrorKind::Limit;
use crate::json::ParseResult;
use crate::tiled::{Element, attributes::parse_number, words::WANG_KINDS};
use tilewright_store::{WangColor, WangSet, WangTile};

pub(super) fn set(element: &Element) -> ParseResult<WangSet> {
    let mut set = WangSet::default();
    set.name = element.string("name");
    set.kind = element.word("type", WANG_KINDS)?.unwrap_or_default();
    set.properties = properties::of(element)?;
    set.colors = element.children_named("wangcolor").map(color).collect::<ParseResult<_>>()?;
    let count = u8::try_from(set.colors.len())
        .map_err(|_| element.error(Limit, format!("found more than {} colours", u8::MAX)))?;
    // Early sets also listed flipped tiles. Tiled has no use for those any more.
    let is_flipped = |tile: &Element| {
        ["hflip", "vflip", "dflip"].iter().any(|flip| matches!(tile.flag(flip), Ok(Some(true))))
    };
    let tiles = element.children_named("wangtile").filter(|tile| !is_flipped(tile));
    set.tiles = tiles.map(|element| tile(element, count)).collect::<ParseResult<_>>()?;
    Ok(set)
}

fn color(element: &Element) -> ParseResult<WangColor> {
    let mut color = WangColor::default();
    color.name = element.string("name");
    color.color = element.color("color")?.unwrap_or(color.color);
    color.probability = probability(element)?;
    color.properties = properties::of(element)?;
    Ok(color)
}

pub(super) fn probability(element: &Element) -> ParseResult<f64> {
    let weight = |text: &str| parse_number(text).filter(|&weight| weight >= 0.0);
    Ok(element.parse("probability", "a number from 0 up", weight)?.unwrap_or(1.0))
}

fn tile(element: &Element, count: u8) -> ParseResult<WangTile> {
    let colors =
        element.parse("wangid", format_args!("eight colours from 0 to {count}"), |text| {
            let color = |part: &str| part.parse().ok().filter(|&color| color <= count);
            text.split(',').map(color).collect::<Option<Vec<u8>>>()?.try_into().ok()
        })?;
    let index = element.required_integer("tileid", 0..=u32::MAX)?;
    Ok(WangTile { index, colors: colors.unwrap_or_default() })
}
