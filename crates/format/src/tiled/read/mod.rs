//! Makes a map of a tree.

mod cells;
mod csv;
mod layers;
mod objects;
mod properties;
mod templates;
mod tileset;
mod tilesets;
mod wang;

use super::words::{AXES, PARITIES, RENDER_ORDERS};
use super::{Element, Original, syntax};
use crate::LoadErrorKind::{OutOfRange, Terrain};
use crate::error::shortened;
use crate::import::{Importer, MAX_SIDE};
use crate::json::{Fault, Parsed};
use crate::{Document, LoadError, native};
use layers::{Layers, TileLayer};
use templates::Templates;
use tilewright_grid::{CellPos, CellRect, Layout, Orientation, PixelSize, Stagger};
use tilewright_store::{BuildError, Extent, IdSource, Level, Map, MapBuilder, MapInfo};

/// What one load needs in every file that it reads.
struct Reader<'a> {
    /// The map's file.
    path: &'a str,
    importer: Importer<'a>,
    templates: Templates,
}

pub(crate) fn read(
    path: &str,
    bytes: &[u8],
    importer: Importer<'_>,
) -> Result<Document, LoadError> {
    let mut reader = Reader { path, importer, templates: Templates::default() };
    syntax::parse(path, bytes, "map", |tree, text| reader.document(path, tree, text))
}

impl Reader<'_> {
    /// Makes the file properties in the tree of another file start from the map, as its own do.
    fn adopt(&self, path: &str, tree: &mut Element) {
        tree.visit(&mut |element| {
            if element.get("type") == Some("file") {
                element.rebase("value", path, self.path);
            }
        });
    }

    fn document(&mut self, path: &str, mut tree: Element, text: &str) -> Parsed<Document> {
        let is_infinite = tree.flag("infinite")?.unwrap_or(false);
        let layout = layout(&tree)?;
        let side = |name| tree.require(name, u32::from(!is_infinite)..=MAX_SIDE);
        let end = CellPos::new(side("width")? as i32, side("height")? as i32);
        let declared = CellRect::between(CellPos::default(), end);
        let mut info = info(&tree)?;

        let tilesets = self.tilesets(path, &mut tree)?;
        let (terrains, frame_on_load) = native::notes::autotile(&info.properties, &tilesets.map)
            .map_err(|cause| tree.fault(Terrain, cause))?;
        let Layers { mut tiles, scenery, infos, has_own_ids } =
            self.layers(path, text, &mut tree, &tilesets, (!is_infinite).then_some(declared))?;
        // An early map's layer may be shifted or larger, and its tiles then widen the map.
        let bounds =
            || tiles.iter().map(|layer| layer.outside(declared)).fold(declared, CellRect::union);
        let extent = if is_infinite { Extent::Unbounded } else { Extent::Bounded(bounds()) };
        info.declared = Some(declared).filter(|_| extent != Extent::Bounded(declared));
        info.scenery = scenery;
        // A native map leaves the first of these marks, and an LDtk project the second.
        let is_converted = info.properties.get(native::notes::CELL_SIZE).is_some()
            || info.scenery.iter().flat_map(|layer| layer.objects()).any(Level::is_described_by);
        info.layer_ids = has_own_ids.then_some(if is_converted {
            IdSource::Conversion
        } else {
            IdSource::Tiled
        });
        if frame_on_load && info.declared.is_none() {
            tiles.iter_mut().for_each(|layer| terrains.frame(extent.rect(), &mut layer.tiles));
        }

        let builder = tilesets.map.builder_like(extent).layout(layout).info(info);
        let place = |error| place(error, &tree, &tiles, &tilesets.map);
        let bare = builder.clone().build().map_err(place)?;
        let map = tiles.iter().map(TileLayer::to_layer).fold(builder, MapBuilder::layer);
        let map = map.build().map_err(place)?;
        let original = Original { tree, map: bare, layers: infos };
        Ok(Document {
            terrains,
            frame_on_load,
            original: Some(original.into()),
            ..Document::new(map, Default::default())
        })
    }
}

fn layout(map: &Element) -> Parsed<Layout> {
    let stagger = || -> Parsed<_> {
        let (axis, shifted) = (map.word("staggeraxis", AXES)?, map.word("staggerindex", PARITIES)?);
        Ok(Stagger { axis: axis.unwrap_or_default(), shifted: shifted.unwrap_or_default() })
    };
    let orientation = match map.get("orientation").ok_or_else(|| map.missing("orientation"))? {
        "orthogonal" => Orientation::Orthogonal,
        "isometric" => Orientation::Isometric { rows: map.require("height", 0..=MAX_SIDE)? },
        "staggered" => Orientation::Staggered(stagger()?),
        "hexagonal" => {
            let side = map.integer("hexsidelength", 0..=u32::MAX)?.unwrap_or(0);
            Orientation::Hexagonal { stagger: stagger()?, side }
        }
        other => {
            let wanted = "orthogonal, isometric, staggered or hexagonal";
            let cause = format!("found the orientation {:?}, expected {wanted}", shortened(other));
            return Err(map.fault(OutOfRange, cause));
        }
    };
    let pixels = |name| map.require(name, 1..=Layout::MAX_CELL_SIDE);
    Layout::new(orientation, PixelSize::new(pixels("tilewidth")?, pixels("tileheight")?))
        .map_err(|error| map.fault(OutOfRange, error))
}

fn info(map: &Element) -> Parsed<MapInfo> {
    let mut info = MapInfo::default();
    info.properties = properties::of(map)?;
    info.background = map.color("backgroundcolor")?;
    info.render_order = map.word("renderorder", RENDER_ORDERS)?.unwrap_or_default();
    info.parallax_origin = map.vector(["parallaxoriginx", "parallaxoriginy"], 0.0)?;
    Ok(info)
}

/// The builder finds an unknown tile fastest, but knows neither its cell nor its element.
fn place(error: BuildError, map: &Element, layers: &[TileLayer], tilesets: &Map) -> Fault {
    let unknown = layers.iter().find_map(|layer| layer.unknown_tile(tilesets));
    unknown.unwrap_or_else(|| map.fault(OutOfRange, error))
}
