//! Writes a map's own attributes, and puts its tilesets and layers together.

use super::properties;
use super::writer::Writer;
use crate::import::{MAX_CELLS, MAX_SIDE, color_text};
use crate::losses::Losses;
use crate::native::tiled_properties;
use crate::tiled::words::{AXES, PARITIES, RENDER_ORDERS, word_for};
use crate::tiled::{Element, syntax};
use crate::{Document, Format, SaveError, SaveOptions, paths};
use std::io::Write;
use tilewright_grid::{CellPos, CellRect, Flips, Orientation};
use tilewright_store::{Extent, Property};

pub(crate) fn write(
    out: &mut dyn Write,
    path: &str,
    format: Format,
    document: &Document,
    options: &SaveOptions,
    losses: &mut Losses,
) -> Result<(), SaveError> {
    let (map, original) = (&document.map, document.original.as_deref());
    let base = document.imported_from.as_deref().unwrap_or(path);
    let objects = map.info().scenery.iter().flat_map(|layer| layer.objects());
    let next_object_id = objects.map(|object| object.id).max().unwrap_or(0).saturating_add(1);
    let mut tree =
        Writer { document, map, original, options, path, base, losses, next_object_id }.tree()?;
    if paths::relative(path, &paths::resolve(base, ".")) != "." {
        tree.visit(&mut |element| rebase(element, base, path));
    }
    let print = if format == Format::Tmx { syntax::to_xml } else { syntax::to_json };
    let text = print(&tree, losses);
    losses.check(options)?;
    Ok(out.write_all(text.as_bytes())?)
}

impl Writer<'_> {
    fn tree(&mut self) -> Result<Element, SaveError> {
        let mut tree = self
            .original
            .map_or_else(|| Element::new("map"), |original| original.tree.without_layers());
        // The output has the form of Tiled 1.8 whatever was read, so an early version number must
        // not stay.
        let version =
            tree.get("version").and_then(|version| version.strip_prefix("1.")?.parse().ok());
        if version.is_none_or(|minor: u32| minor < 5) {
            tree.set("version", "1.8");
        }
        self.grid(&mut tree)?;
        self.description(&mut tree)?;
        self.tilesets(&mut tree);
        self.layers(&mut tree);
        tree.raise_counter("nextobjectid", self.next_object_id);
        Ok(tree)
    }

    fn grid(&mut self, tree: &mut Element) -> Result<(), SaveError> {
        let (map, orientation) = (self.map, self.map.layout().orientation());
        let size = self.size()?;
        tree.set("orientation", orientation.name());
        tree.set(
            "renderorder",
            word_for(RENDER_ORDERS, map.info().render_order).unwrap_or_default(),
        );
        tree.set("width", size.width());
        tree.set("height", size.height());
        tree.set("tilewidth", map.tile_size().width);
        tree.set("tileheight", map.tile_size().height);
        tree.set("infinite", u8::from(!matches!(map.extent(), Extent::Bounded(_))));
        if let Orientation::Hexagonal { side, .. } = orientation {
            tree.set("hexsidelength", side);
        }
        if let Orientation::Oblique { skew_x, skew_y } = orientation {
            tree.set_unless("skewx", skew_x, 0);
            tree.set_unless("skewy", skew_y, 0);
        }
        if let Some(stagger) = orientation.stagger() {
            tree.set("staggeraxis", word_for(AXES, stagger.axis).unwrap_or_default());
            tree.set("staggerindex", word_for(PARITIES, stagger.shifted).unwrap_or_default());
        }
        Ok(())
    }

    /// Returns the size to declare in the file.
    fn size(&mut self) -> Result<CellRect, SaveError> {
        let (map, declared) = (self.map, self.map.info().declared);
        self.losses.add_if(map.extent() == Extent::Streamed, "the chunks that are not loaded");
        let Extent::Bounded(rect) = map.extent() else {
            let rows = match map.layout().orientation() {
                Orientation::Isometric { rows } => rows.min(u16::MAX.into()) as u16,
                _ => 1,
            };
            return Ok(declared.unwrap_or(CellRect::sized(rows, rows)));
        };
        let cells = rect.area().saturating_mul(map.layers().len() as u64);
        if rect.is_empty() || rect.width().max(rect.height()) > MAX_SIDE || cells > MAX_CELLS {
            let (width, height, layers) = (rect.width(), rect.height(), map.layers().len());
            return Err(SaveError::Unsupported(format!(
                "{layers} layers of {width}x{height} cells"
            )));
        }
        if let Some(declared) = declared
            && self.original.is_some_and(|original| original.map.extent() == map.extent())
        {
            return Ok(declared);
        }
        if rect.origin() != CellPos::default() {
            self.losses.add(format!("bounds that start at cell {}", rect.origin()));
        }
        Ok(rect)
    }

    fn description(&mut self, tree: &mut Element) -> Result<(), SaveError> {
        let (info, layout) = (self.map.info(), self.map.layout());
        let old = self.original.map(|original| original.map.info());
        tree.set_or_remove("backgroundcolor", info.background.map(color_text));
        tree.set_vector(["parallaxoriginx", "parallaxoriginy"], info.parallax_origin, 0.0);
        let mut properties = info.properties.clone();
        if layout.cell_pixels().is_none() || layout.cell_size() != 1.0 {
            properties.set(tiled_properties::CELL_SIZE, Property::Float(layout.cell_size()));
        }
        let Document { terrains, frame_on_load, .. } = self.document;
        for (_, terrain) in terrains.iter() {
            if terrain
                .frames()
                .iter()
                .flatten()
                .any(|&tile| tile.flips() != Flips::NONE || self.map.check_tile(tile).is_err())
            {
                return Err(SaveError::Unsupported(format!(
                    "the flipped or unknown tiles of terrain {:?}",
                    terrain.name()
                )));
            }
        }
        if *frame_on_load
            || terrains.iter().len() > 0
            || properties.get(tiled_properties::AUTOTILE).is_some()
        {
            properties.set(
                tiled_properties::AUTOTILE,
                tiled_properties::autotile_property(terrains, *frame_on_load),
            );
        }
        properties::update(tree, &properties, old.map(|old| &old.properties));
        Ok(())
    }
}

/// Rewrites an element's path, if it has one, from being relative to the file `from` to being
/// relative to the file `to`.
fn rebase(element: &mut Element, from: &str, to: &str) {
    let attribute = match element.name.as_str() {
        "tileset" | "image" => "source",
        "object" => "template",
        "export" => "target",
        "property" | "item" if element.get("type") == Some("file") => "value",
        _ => return,
    };
    element.rebase(attribute, from, to);
}
