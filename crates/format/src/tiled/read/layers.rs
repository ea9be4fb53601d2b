//! Reads the layers of a map, and flattens their groups.

use super::reader::Reader;
use super::{cells, properties, tilesets::Tilesets};
use crate::LoadErrorKind::{Limit, OutOfRange};
use crate::import::MAX_LAYERS;
use crate::json::ParseResult;
use crate::tiled::{
    Element,
    words::{BLEND_MODES, OBJECT_ORDERS},
};
use std::collections::{BTreeMap, BTreeSet};
use tilewright_grid::{CellRect, Field, Rgba, Tile, Vec2};
use tilewright_store::{Content, Layer, LayerInfo, Object, Repeat, Role, Scenery, SolidObjects};

/// The layers of a map, in the order of its file.
#[derive(Default)]
pub(super) struct Layers {
    pub(super) tiles: Vec<TileLayer>,
    pub(super) scenery: Vec<Scenery>,
    pub(super) infos: BTreeMap<u32, LayerInfo>,
    /// Whether the file gave every layer its id.
    pub(super) has_own_ids: bool,
}

pub(super) struct TileLayer {
    pub(super) info: LayerInfo,
    pub(super) tiles: Field<Tile>,
}

impl TileLayer {
    pub(super) fn to_layer(&self) -> Layer {
        let role = Role::from_name(&self.info.name);
        Layer::from(self.info.clone()).with_role(role).with_tiles(self.tiles.clone())
    }

    /// Returns the smallest rectangle round those of the layer's tiles that are outside `rect`.
    pub(super) fn outside(&self, rect: CellRect) -> CellRect {
        let cells = self.tiles.planes().flat_map(|(chunk, plane)| {
            (*plane.occupied() & !rect.mask_in(chunk)).cells().map(move |cell| chunk.cell(cell))
        });
        let cells = cells.map(|cell| CellRect::between(cell, cell.offset(1, 1)));
        cells.fold(CellRect::default(), CellRect::union)
    }
}

/// The state of a walk through the layers of one map.
struct LayerWalk<'a, 'b, 'c> {
    reader: &'a mut Reader<'b, 'c>,
    path: &'a str,
    tilesets: &'a Tilesets,
    /// The cells of the tile layers that have not been visited yet, by layer id.
    cells: BTreeMap<u32, Field<Tile>>,
    next_order: i32,
    found: Layers,
}

impl Reader<'_, '_> {
    /// Reads the layers, and takes their cells out of the tree.
    pub(super) fn layers(
        &mut self,
        path: &str,
        text: &str,
        map: &mut Element,
        tilesets: &Tilesets,
        bounds: Option<CellRect>,
    ) -> ParseResult<Layers> {
        let Numbering { drawn, has_own_ids } = number_layers(map)?;
        number_objects(map);
        let (next_order, found) = (1 - drawn as i32, Layers { has_own_ids, ..Layers::default() });
        let cells = cells::of_layers(map, text, bounds, self.importer)?;
        let mut walk = LayerWalk { reader: self, path, tilesets, cells, next_order, found };
        walk.children(map, &LayerInfo::new(""), "")?;
        Ok(walk.found)
    }
}

struct Numbering {
    /// The number of layers that are not groups.
    drawn: usize,
    has_own_ids: bool,
}

/// Gives an id to each layer that has none of its own.
fn number_layers(map: &mut Element) -> ParseResult<Numbering> {
    fn each(
        parent: &mut Element,
        visit: &mut impl FnMut(&mut Element) -> ParseResult<()>,
    ) -> ParseResult<()> {
        parent.children.iter_mut().filter(|child| child.is_layer()).try_for_each(|layer| {
            visit(layer)?;
            if layer.name == "group" { each(layer, visit) } else { Ok(()) }
        })
    }
    let (mut taken, mut all, mut drawn) = (BTreeSet::from([0]), 0, 0);
    each(map, &mut |layer| {
        (all, drawn) = (all + 1, drawn + usize::from(layer.name != "group"));
        if all > MAX_LAYERS {
            return Err(
                layer.error(Limit, format!("the map passes the limit of {MAX_LAYERS} layers"))
            );
        }
        if !taken.insert(layer.integer("id", 0..=i32::MAX as u32)?.unwrap_or(0)) {
            layer.remove("id");
        }
        Ok(())
    })?;
    let mut free = (1u32..).filter(|id| !taken.contains(id));
    each(map, &mut |layer| {
        if layer.get("id").is_none() {
            layer.set("id", free.next().unwrap_or_default());
        }
        Ok(())
    })?;
    Ok(Numbering { drawn, has_own_ids: taken.len() > all })
}

/// Gives an id to each object that has none, as Tiled does with maps from its early versions.
fn number_objects(map: &mut Element) {
    fn each(parent: &mut Element, visit: &mut impl FnMut(&mut Element)) {
        for layer in parent.children.iter_mut().filter(|child| child.is_layer()) {
            layer.children_named_mut("object").for_each(&mut *visit);
            each(layer, visit);
        }
    }
    let id_of = |element: &Element, name| {
        element.integer(name, 0..=u32::MAX).map(Option::unwrap_or_default)
    };
    let mut last = id_of(map, "nextobjectid").unwrap_or(0).saturating_sub(1);
    each(map, &mut |object| last = last.max(id_of(object, "id").unwrap_or(0)));
    each(map, &mut |object| {
        if matches!(id_of(object, "id"), Ok(0)) {
            last = last.saturating_add(1);
            object.set("id", last);
        }
    });
}

impl LayerWalk<'_, '_, '_> {
    fn children(
        &mut self,
        parent: &mut Element,
        parent_info: &LayerInfo,
        group: &str,
    ) -> ParseResult<()> {
        for element in parent.children.iter_mut().filter(|child| child.is_layer()) {
            let charged = self.reader.importer.spend_bytes(2 * group.len());
            charged.map_err(|error| element.error_from(error))?;
            let mut info = info(element, parent_info)?;
            self.reader.add_class_defaults(&mut info.properties, element)?;
            if element.name == "objectgroup" {
                info.solid_objects = SolidObjects::from_name(&info.name);
            }
            (info.group, info.sorting_order) = (group.to_owned(), self.next_order);
            self.found.infos.insert(info.source_id, info.clone());
            if element.name == "group" {
                self.found.scenery.push(Scenery { info: info.clone(), content: Content::Empty });
                let slash = if group.is_empty() { "" } else { "/" };
                self.children(element, &info, &format!("{group}{slash}{}", info.name))?;
                continue;
            }
            self.next_order += 1;
            if element.name == "layer" {
                let tiles = self.cells.remove(&info.source_id).unwrap_or_default();
                cells::strip(element);
                self.found.tiles.push(TileLayer { info, tiles });
            } else {
                let content = self.content(element, info.visible)?;
                let scenery = Scenery { info, content };
                write_tile_object_sizes(element, scenery.objects());
                self.found.scenery.push(scenery);
            }
        }
        Ok(())
    }

    fn content(&mut self, layer: &Element, is_visible: bool) -> ParseResult<Content> {
        if layer.name == "imagelayer" {
            let repeats = |name| layer.flag(name).map(Option::unwrap_or_default);
            let repeat = Repeat { x: repeats("repeatx")?, y: repeats("repeaty")? };
            let image = match self.reader.image(self.path, layer)? {
                Err(error) if is_visible => return Err(error),
                Err(error) => {
                    self.reader.left_out.push(format!("{}; its layer is hidden", error.message()));
                    None
                }
                Ok(image) => image,
            };
            return Ok(image.map_or(Content::Empty, |image| Content::Image(image, repeat)));
        }
        let objects = layer
            .children_named("object")
            .map(|object| self.reader.object(self.path, object, self.tilesets));
        let order = layer.word("draworder", OBJECT_ORDERS)?.unwrap_or_default();
        Ok(Content::Objects(objects.collect::<ParseResult<_>>()?, order))
    }
}

/// Writes the size of each tile object into its element. Early versions of Tiled left the size to
/// the tile, and Tiled cannot read such an object from JSON.
fn write_tile_object_sizes(layer: &mut Element, objects: &[Object]) {
    for (element, object) in layer.children_named_mut("object").zip(objects) {
        if element.get("gid").is_some() && element.get("template").is_none() {
            element.set_vector(["width", "height"], object.size, 0.0);
        }
    }
}

/// Reads a layer's settings, combined with those of the group that it is in.
fn info(layer: &Element, parent_info: &LayerInfo) -> ParseResult<LayerInfo> {
    let mut info = LayerInfo::new(layer.string("name"));
    info.source_id = layer.required_integer("id", 1..=u32::MAX)?;
    info.properties = properties::of(layer)?;
    info.visible = layer.flag("visible")?.unwrap_or(true) && parent_info.visible;
    info.opacity = layer.opacity()?.unwrap_or(1.0) * parent_info.opacity;
    info.tint = layer.color("tintcolor")?.unwrap_or(Rgba::WHITE).times(parent_info.tint);
    info.blend = layer.word("mode", BLEND_MODES)?.unwrap_or_default();
    info.offset = layer.vector(["offsetx", "offsety"], 0.0)? + parent_info.offset;
    let parallax = layer.vector(["parallaxx", "parallaxy"], 1.0)?;
    info.parallax =
        Vec2::new(parallax.x * parent_info.parallax.x, parallax.y * parent_info.parallax.y);
    if !(info.offset.fits_f32() && info.parallax.fits_f32()) {
        return Err(
            layer.error(OutOfRange, "with its groups', its offset or parallax is too large")
        );
    }
    Ok(info)
}
