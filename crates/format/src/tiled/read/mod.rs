//! Makes a map of a tree.

mod cells;
mod classes;
mod csv;
mod layers;
mod lost;
mod objects;
mod project;
mod properties;
mod templates;
mod tileset;
mod tilesets;
mod wang;

pub(super) use project::project_files;

use super::words::{AXES, PARITIES, RENDER_ORDERS};
use super::{Element, Original, syntax};
use crate::LoadErrorKind::{OutOfRange, Terrain};
use crate::error::shortened;
use crate::import::{Importer, MAX_SIDE};
use crate::json::Parsed;
use crate::{Document, LoadError, native};
use classes::Classes;
use layers::{Layers, TileLayer};
use lost::Lost;
use templates::Templates;
use tilewright_grid::{CellPos, CellRect, Layout, Orientation, PixelSize, Stagger};
use tilewright_store::{BuildError, Extent, IdSource, Level, Map, MapBuilder, MapInfo, Properties};

/// What one load needs in every file that it reads.
struct Reader<'a, 'b> {
    /// The file that file properties start from: the map's, or that of its world.
    base: &'a str,
    importer: &'a mut Importer<'b>,
    templates: Templates,
    classes: Classes,
    lost: Vec<Lost>,
    left_out: Vec<String>,
}

/// Reads the map at `path`, with file properties that start from `base`.
pub(crate) fn read(
    [path, base]: [&str; 2],
    bytes: &[u8],
    importer: &mut Importer<'_>,
) -> Result<Document, LoadError> {
    let mut left_out = Vec::new();
    let classes = project::classes_for([path, base], importer, &mut left_out);
    let (templates, lost) = Default::default();
    let mut reader = Reader { base, importer, templates, classes, lost, left_out };
    syntax::parse(path, bytes, "map", |mut tree, text| {
        reader.adopt(path, &mut tree);
        reader.document(path, tree, text)
    })
}

impl Reader<'_, '_> {
    /// Gives the members of classes in a file's tree their types, and its file properties their start.
    fn adopt(&self, path: &str, tree: &mut Element) {
        tree.visit(&mut |element| match element.get("type") {
            Some("file") if path != self.base => element.rebase("value", path, self.base),
            Some("class") => self.classes.type_members(element),
            _ => {}
        });
    }

    /// Adds the defaults of their classes to the properties of an element.
    fn complete(&mut self, properties: &mut Properties, element: &Element) -> Parsed<()> {
        self.classes.complete(properties);
        self.importer.spend_properties(properties).map_err(|refusal| element.blame(refusal))
    }

    fn document(&mut self, path: &str, mut tree: Element, text: &str) -> Parsed<Document> {
        let is_infinite = tree.flag("infinite")?.unwrap_or(false);
        let layout = layout(&tree)?;
        let side = |name| tree.require(name, u32::from(!is_infinite)..=MAX_SIDE);
        let end = CellPos::new(side("width")? as i32, side("height")? as i32);
        let declared = CellRect::between(CellPos::default(), end);
        let mut info = info(&tree)?;
        self.complete(&mut info.properties, &tree)?;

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

        let build = |tilesets: &Map, info: MapInfo| {
            let builder = tilesets.builder_like(extent).layout(layout).info(info);
            let bare = builder.clone().build()?;
            Ok::<_, BuildError>((
                bare,
                tiles.iter().map(TileLayer::to_layer).fold(builder, MapBuilder::layer).build()?,
            ))
        };
        // The builder is the quickest to find that every cell's tile is known, as it is in most maps.
        info.left_out.clone_from(&self.left_out);
        let is_whole =
            self.lost.is_empty() && !lost::has_stale_objects(&info.scenery, &tilesets.map);
        let (bare, map) = match is_whole.then(|| build(&tilesets.map, info.clone())) {
            Some(Ok(built)) => built,
            _ => {
                let tilesets =
                    self.make_up_for_losses(&tree, &tilesets.map, &tiles, &info.scenery)?;
                info.left_out.clone_from(&self.left_out);
                build(&tilesets, info).map_err(|error| tree.fault(OutOfRange, error))?
            }
        };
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
        "oblique" => {
            let skew = |name| map.integer(name, i32::MIN..=i32::MAX).map(Option::unwrap_or_default);
            Orientation::Oblique { skew_x: skew("skewx")?, skew_y: skew("skewy")? }
        }
        other => {
            let wanted = "orthogonal, isometric, staggered, hexagonal or oblique";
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
