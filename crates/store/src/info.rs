//! What a map has besides its cells and tilesets. None of it changes while the map lives.

use crate::{Image, LdtkLayer, Neighbor, Object, Properties, Shape, SolidObjects};
use std::sync::Arc;
use tilewright_grid::{CellRect, Rgba, Vec2};

/// What layers of every kind have. The looks include those of the groups that the layer is in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerInfo {
    /// The name. Several layers may have the same.
    pub name: String,
    /// The names of the groups that it is in, from the outermost, with `/` between them.
    pub group: String,
    /// The number that its file knows it by, or 0.
    pub source_id: u32,
    /// The class and the properties.
    pub properties: Properties,
    /// Where it is drawn: higher orders cover lower ones.
    pub sorting_order: i32,
    /// Whether it is drawn. A hidden layer still collides.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f64,
    /// Multiplies its colours.
    pub tint: Rgba,
    /// How far it is drawn from its place, in map pixels.
    pub offset: Vec2,
    /// How fast it scrolls with the view: 1 as the map does, 0 not at all.
    pub parallax: Vec2,
    /// Its own [`MapInfo::parallax_origin`], as each map of a Tiled world has one.
    pub parallax_origin: Option<Vec2>,
    /// How its colours mix with those under it.
    pub blend: BlendMode,
    /// Whether its tiles and objects, and the sprites of the same sorting order, are drawn from the
    /// top of the map down, so that each covers what stands behind it.
    pub is_sorted_by_y: bool,
    /// For a layer of objects: those that collide.
    pub solid_objects: SolidObjects,
    /// For a layer of an LDtk project: how it lies in each level.
    pub ldtk: Option<Arc<LdtkLayer>>,
}

impl LayerInfo {
    /// A plain, visible layer at sorting order 0.
    pub fn new(name: impl Into<String>) -> LayerInfo {
        LayerInfo {
            name: name.into(),
            group: String::new(),
            source_id: 0,
            properties: Properties::default(),
            sorting_order: 0,
            visible: true,
            opacity: 1.0,
            tint: Rgba::WHITE,
            offset: Vec2::ZERO,
            parallax: Vec2::new(1.0, 1.0),
            parallax_origin: None,
            blend: BlendMode::Normal,
            is_sorted_by_y: false,
            solid_objects: SolidObjects::None,
            ldtk: None,
        }
    }

    /// Whether `path` is its groups and its name, as in `house/roof`.
    pub fn has_path(&self, path: &[u8]) -> bool {
        let name =
            path.strip_prefix(self.group.as_bytes()).and_then(|rest| rest.strip_prefix(b"/"));
        name == Some(self.name.as_bytes())
    }
}

/// How the colours of a layer mix with those under it. These are Tiled's modes, with the formulas of
/// the W3C's "Compositing and Blending".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BlendMode {
    /// They cover them.
    #[default]
    Normal,
    /// They are added.
    Add,
    /// They are multiplied, which darkens.
    Multiply,
    /// Their inverses are multiplied, which lightens.
    Screen,
    /// They multiply what is dark under them, and screen what is light.
    Overlay,
    /// The darker stays.
    Darken,
    /// The lighter stays.
    Lighten,
    /// They brighten what is under them.
    ColorDodge,
    /// They darken what is under them.
    ColorBurn,
    /// They multiply where they are dark, and screen where they are light.
    HardLight,
    /// A gentler [`BlendMode::HardLight`].
    SoftLight,
    /// The darker is taken from the lighter.
    Difference,
    /// A [`BlendMode::Difference`] with less contrast.
    Exclusion,
}

/// The order in which a layer's objects are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObjectOrder {
    /// By the y of their positions, and then as listed.
    #[default]
    TopDown,
    /// As listed.
    Listed,
}

/// Along which axes an image repeats without end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Repeat {
    /// To the left and the right.
    pub x: bool,
    /// Up and down.
    pub y: bool,
}

/// What a [`Scenery`] layer holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Content {
    /// Objects or entities.
    Objects(Vec<Object>, ObjectOrder),
    /// One image, with its top left at the layer's offset.
    Image(Image, Repeat),
    /// Nothing of its own: a group, or an image layer without an image.
    Empty,
}

/// A layer without cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenery {
    /// Its name, looks and properties.
    pub info: LayerInfo,
    /// What it holds.
    pub content: Content,
}

impl Scenery {
    /// Its objects as the file has them; see [`Map::objects_in`](crate::Map::objects_in).
    pub fn objects(&self) -> &[Object] {
        match &self.content {
            Content::Objects(objects, _) => objects,
            Content::Image(..) | Content::Empty => &[],
        }
    }

    pub(crate) fn images(&self) -> impl Iterator<Item = &Image> {
        let own = if let Content::Image(image, _) = &self.content { Some(image) } else { None };
        own.into_iter().chain(self.objects().iter().filter_map(|object| match &object.shape {
            Shape::Picture(part) => Some(part.image()),
            _ => None,
        }))
    }
}

/// The order in which an orthogonal map's tiles cover each other. Rows always come one by one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RenderOrder {
    /// Each row from the left, and the top row first.
    #[default]
    RightDown,
    /// Each row from the left, and the bottom row first.
    RightUp,
    /// Each row from the right, and the top row first.
    LeftDown,
    /// Each row from the right, and the bottom row first.
    LeftUp,
}

/// What has numbered a map's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IdSource {
    /// Tiled.
    Tiled,
    /// LDtk.
    Ldtk,
    /// A conversion to Tiled, which may number them otherwise when it is made again.
    Conversion,
}

/// What a map says about itself. Start from the default and set fields.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapInfo {
    /// The class and the properties.
    pub properties: Properties,
    /// The colour that the author chose to lie under everything. The host clears the screen to it.
    pub background: Option<Rgba>,
    /// The order in which tiles cover each other.
    pub render_order: RenderOrder,
    /// With the middle of the view at this map pixel, parallax moves no layer.
    pub parallax_origin: Vec2,
    /// The size that the map's file declares, where that is not its extent.
    pub declared: Option<CellRect>,
    /// The editor whose file states each layer's [`LayerInfo::source_id`]. Such an id stays when
    /// its layer is renamed, so saves go by it. `None` if the file has no ids, or lacks some.
    pub layer_ids: Option<IdSource>,
    /// The object layers, image layers and groups.
    pub scenery: Vec<Scenery>,
    /// For each level of an LDtk project, the levels that it touches.
    pub neighbors: Vec<Vec<Neighbor>>,
    /// What its file has that could not be used, in messages for its author.
    pub left_out: Vec<String>,
}
