//! The keywords that Tiled uses as attribute values, and what each stands for.

use tilewright_grid::{Axis, Parity, Vec2};
use tilewright_store::{BlendMode, ObjectOrder, RenderOrder, WangKind};

pub(super) type Words<T> = &'static [(&'static str, T)];

/// The elements that are layers, and the `type` of each in JSON.
pub(super) const LAYERS: Words<&str> = &[
    ("layer", "tilelayer"),
    ("objectgroup", "objectgroup"),
    ("imagelayer", "imagelayer"),
    ("group", "group"),
];

pub(super) const AXES: Words<Axis> = &[("x", Axis::X), ("y", Axis::Y)];

pub(super) const PARITIES: Words<Parity> = &[("odd", Parity::Odd), ("even", Parity::Even)];

pub(super) const RENDER_ORDERS: Words<RenderOrder> = &[
    ("right-down", RenderOrder::RightDown),
    ("right-up", RenderOrder::RightUp),
    ("left-down", RenderOrder::LeftDown),
    ("left-up", RenderOrder::LeftUp),
];

pub(super) const OBJECT_ORDERS: Words<ObjectOrder> =
    &[("topdown", ObjectOrder::TopDown), ("index", ObjectOrder::Listed)];

pub(super) const BLEND_MODES: Words<BlendMode> = &[
    ("normal", BlendMode::Normal),
    ("add", BlendMode::Add),
    ("multiply", BlendMode::Multiply),
    ("screen", BlendMode::Screen),
    ("overlay", BlendMode::Overlay),
    ("darken", BlendMode::Darken),
    ("lighten", BlendMode::Lighten),
    ("color-dodge", BlendMode::ColorDodge),
    ("color-burn", BlendMode::ColorBurn),
    ("hard-light", BlendMode::HardLight),
    ("soft-light", BlendMode::SoftLight),
    ("difference", BlendMode::Difference),
    ("exclusion", BlendMode::Exclusion),
];

pub(super) const WANG_KINDS: Words<WangKind> =
    &[("corner", WangKind::Corner), ("edge", WangKind::Edge), ("mixed", WangKind::Mixed)];

pub(super) const PIVOTS: Words<Option<Vec2>> = &[
    ("unspecified", None),
    ("topleft", Some(Vec2::new(0.0, 0.0))),
    ("top", Some(Vec2::new(0.5, 0.0))),
    ("topright", Some(Vec2::new(1.0, 0.0))),
    ("left", Some(Vec2::new(0.0, 0.5))),
    ("center", Some(Vec2::new(0.5, 0.5))),
    ("right", Some(Vec2::new(1.0, 0.5))),
    ("bottomleft", Some(Vec2::new(0.0, 1.0))),
    ("bottom", Some(Vec2::new(0.5, 1.0))),
    ("bottomright", Some(Vec2::new(1.0, 1.0))),
];

pub(super) fn value_for<T: Copy>(words: Words<T>, word: &str) -> Option<T> {
    words.iter().find(|(known, _)| *known == word).map(|&(_, value)| value)
}

pub(super) fn word_for<T: PartialEq<U>, U>(words: Words<T>, value: U) -> Option<&'static str> {
    words.iter().find(|(_, known)| *known == value).map(|&(word, _)| word)
}
