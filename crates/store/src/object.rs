use crate::{ImagePart, Properties};
use tilewright_grid::{Rgba, Tile, Vec2};

/// What an [`Object`] is. Unless it says otherwise, a shape fills the object's size, down and to
/// the right of its position.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle.
    #[default]
    Rectangle,
    /// An ellipse.
    Ellipse,
    /// A rectangle whose short sides are half circles.
    Capsule,
    /// The position alone.
    Point,
    /// A closed line through points that count from the position.
    Polygon(Vec<Vec2>),
    /// An open line through points that count from the position.
    Polyline(Vec<Vec2>),
    /// Text, which the game draws.
    Text(String),
    /// A tile, drawn with [`crate::TilesetInfo::object_pivot`] at the position.
    Tile(Tile),
    /// A part of an image, which is drawn.
    Picture(ImagePart),
    /// A rectangle of one colour, which is drawn.
    Fill(Rgba),
}

/// A thing with a place of its own: a Tiled object, an LDtk entity or a tile's collision shape.
/// Start from the default and set fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// The number that properties refer to it by.
    pub id: u32,
    /// The name.
    pub name: String,
    /// The class and the properties, with those that its template and its tile give it.
    pub properties: Properties,
    /// In pixels, which [`tilewright_grid::Layout::project`] turns into map pixels.
    pub position: Vec2,
    /// In pixels.
    pub size: Vec2,
    /// The turn round the position, clockwise.
    pub degrees: f64,
    /// Whether it is drawn, if it has a picture. It is by default.
    pub visible: bool,
    /// From 0 to 1, the default.
    pub opacity: f64,
    /// What it is.
    pub shape: Shape,
}

impl Default for Object {
    fn default() -> Object {
        Object {
            id: 0,
            name: String::new(),
            properties: Properties::default(),
            position: Vec2::ZERO,
            size: Vec2::ZERO,
            degrees: 0.0,
            visible: true,
            opacity: 1.0,
            shape: Shape::default(),
        }
    }
}
