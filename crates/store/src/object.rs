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
    /// A closed line through points that are measured from the position.
    Polygon(Vec<Vec2>),
    /// An open line through points that are measured from the position.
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

/// How a [`Shape::Picture`] fills its object. A picture that is smaller or larger than the object
/// is aligned with it at [`Object::pivot`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFit {
    /// The picture is stretched to the object's size.
    #[default]
    Stretch,
    /// The picture keeps its proportions, and is as large as fits inside the object.
    Inside,
    /// The picture keeps its proportions, covers the object, and is cropped to it.
    Cover,
    /// The picture repeats from the top left.
    Repeat,
    /// The picture keeps its size, and is cropped to the object.
    Cropped,
    /// The picture keeps its size.
    Uncropped,
    /// The picture's corners stay, and its edges and middle repeat. The numbers are the widths of
    /// its borders in pixels, clockwise from the top.
    NineSlice([u16; 4]),
}

impl PictureFit {
    /// An upper bound on the number of pieces that a repeating picture is drawn in, on an object of
    /// this size. It is 0 for a picture that does not repeat.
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
    /// The position in pixels, which [`tilewright_grid::Layout::project`] turns into map pixels.
    pub position: Vec2,
    /// The size in pixels.
    pub size: Vec2,
    /// The clockwise rotation round the position, in degrees.
    pub degrees: f64,
    /// Whether the object is drawn, if it has a picture. The default is true.
    pub visible: bool,
    /// The opacity, from 0 to 1. The default is 1.
    pub opacity: f64,
    /// The object's shape, tile, picture or text.
    pub shape: Shape,
    /// How its picture fills it.
    pub fit: PictureFit,
    /// The point that an LDtk entity is placed by, from (0, 0) at its top left to (1, 1).
    pub pivot: Vec2,
    /// For an LDtk entity, the index of its level in [`Map::levels`](crate::Map::levels).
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
