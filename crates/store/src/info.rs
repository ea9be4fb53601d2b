//! What a map has besides its cells and tilesets. None of it changes while the map lives.

use crate::{Image, LdtkLayer, Neighbor, Object, Properties, Shape, SolidObjects};
use std::sync::Arc;
use tilewright_grid::{CellRect, Rgba, Vec2};

/// The name, appearance and properties that layers of every kind have. The appearance includes the
/// effects of the groups that the layer is in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerInfo {
    /// The name, which need not be unique.
    pub name: String,
    /// The names of the groups that it is in, from the outermost, with `/` between them.
    pub group: String,
    /// The layer's id in its source file, or 0 if it has none.
    pub source_id: u32,
    /// The class and the properties.
    pub properties: Properties,
    /// Where it is drawn: higher orders cover lower ones.
    pub sorting_order: i32,
    /// Whether it is drawn. A hidden layer still collides.
    pub visible: bool,
    /// The opacity, from 0 to 1.
    pub opacity: f64,
    /// A colour that multiplies the layer's colours.
    pub tint: Rgba,
    /// How far it is drawn from its place, in map pixels.
    pub offset: Vec2,
    /// How fast it scrolls with the view: 1 as the map does, 0 not at all.
    pub parallax: Vec2,
    /// A parallax origin that overrides [`MapInfo::parallax_origin`]. Each map of a Tiled world has
    /// its own.
    pub parallax_origin: Option<Vec2>,
    /// How its colours mix with those under it.
    pub blend: BlendMode,
    /// Whether the layer is y-sorted. Its tiles and objects, and the sprites of the same sorting
    /// order, are then drawn from the top of the map down, so that each covers what stands behind
    /// it.
    pub is_sorted_by_y: bool,
    /// For an object layer, which of its objects collide.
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

    /// Whether `path` spells the layer's groups and its name, as in `house/roof`.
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
    /// The layer covers what is under it.
    #[default]
    Normal,
    /// The colours are added.
    Add,
    /// The colours are multiplied, which darkens.
    Multiply,
    /// The inverses of the colours are multiplied, which lightens.
    Screen,
    /// The layer multiplies what is dark under it, and screens what is light.
    Overlay,
    /// The darker colour stays.
    Darken,
    /// The lighter colour stays.
    Lighten,
    /// The layer brightens what is under it.
    ColorDodge,
    /// The layer darkens what is under it.
    ColorBurn,
    /// The layer multiplies where it is dark, and screens where it is light.
    HardLight,
    /// A gentler [`BlendMode::HardLight`].
    SoftLight,
    /// The darker colour is subtracted from the lighter.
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
    /// The layer's objects as the file has them. [`Map::objects_in`](crate::Map::objects_in) gives
    /// them with a game's edits.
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

/// The order in which an orthogonal map's tiles are drawn, and so cover each other. It always goes
/// row by row.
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

/// The program that gave a map's layers their ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IdSource {
    /// Tiled.
    Tiled,
    /// LDtk.
    Ldtk,
    /// A conversion to Tiled's format, which may give other ids when it is run again.
    Conversion,
}

/// A map's properties and settings, and its layers without cells. Start from the default and set
/// fields.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapInfo {
    /// The class and the properties.
    pub properties: Properties,
    /// The colour that the author chose to lie under everything. The host clears the screen to it.
    pub background: Option<Rgba>,
    /// The order in which tiles cover each other.
    pub render_order: RenderOrder,
    /// The map pixel at which parallax shifts no layer, when the view is centred on it.
    pub parallax_origin: Vec2,
    /// The size that the map's file declares, where that is not its extent.
    pub declared: Option<CellRect>,
    /// The source of each layer's [`LayerInfo::source_id`]. Such an id stays the same when its
    /// layer is renamed, so saves identify layers by it. `None` if any layer has no id in the file.
    pub layer_ids: Option<IdSource>,
    /// The object layers, image layers and groups.
    pub scenery: Vec<Scenery>,
    /// For each level of an LDtk project, the levels that it touches.
    pub neighbors: Vec<Vec<Neighbor>>,
    /// Messages for the map's author about everything in its file that could not be used.
    pub left_out: Vec<String>,
}
