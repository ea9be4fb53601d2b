use crate::{ImagePart, Properties};
use tilewright_grid::{PixelSize, Rgba, Tile, Vec2};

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

/// How a [`Shape::Picture`] fills its object. What is smaller or larger than the object is aligned
/// with it at its [`Object::pivot`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFit {
    /// It takes the object's size.
    #[default]
    Stretch,
    /// It keeps its proportions, and is as large as fits.
    Inside,
    /// It keeps its proportions, covers the object, and is cut to that.
    Cover,
    /// It repeats from the top left.
    Repeat,
    /// It keeps its size, and is cut to the object.
    Cropped,
    /// It keeps its size.
    Uncropped,
    /// Its corners stay, and its edges and middle repeat. These are the widths of its borders in
    /// pixels, clockwise from the top.
    NineSlice([u16; 4]),
}

impl PictureFit {
    /// A bound on the parts that it takes to draw a picture on an object of this size.
    #[doc(hidden)]
    pub fn most_pieces(self, picture: PixelSize, object: PixelSize) -> usize {
        let [top, right, bottom, left] = match self {
            PictureFit::Repeat => [0; 4],
            PictureFit::NineSlice(borders) => borders.map(u32::from),
            _ => return 0,
        };
        let along = |side: u32, picture: u32, borders: u32| {
            (side / picture.saturating_sub(borders).max(1)) as usize + 3
        };
        along(object.width, picture.width, left + right).saturating_mul(along(
            object.height,
            picture.height,
            top + bottom,
        ))
    }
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
    /// How its picture fills it.
    pub fit: PictureFit,
    /// The point that an LDtk entity is placed by, from (0, 0) at its top left to (1, 1).
    pub pivot: Vec2,
    /// For an LDtk entity, the place of its level in [`Map::levels`](crate::Map::levels).
    pub level: Option<usize>,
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
            fit: PictureFit::default(),
            pivot: Vec2::ZERO,
            level: None,
        }
    }
}
