//! Reads a map's own attributes, and puts its tilesets and layers together.

use super::layers::{Layers, TileLayer};
use super::reader::Reader;
use super::{project, properties, stand_ins};
use crate::LoadErrorKind::{OutOfRange, Terrain};
use crate::error::shortened;
use crate::import::{Importer, MAX_SIDE};
use crate::json::ParseResult;
use crate::tiled::words::{AXES, PARITIES, RENDER_ORDERS};
use crate::tiled::{Element, OriginalFile, syntax};
use crate::{Document, LoadError, native};
use tilewright_grid::{CellPos, CellRect, Layout, Orientation, PixelSize, Stagger};
use tilewright_store::{BuildError, Extent, IdSource, Level, Map, MapBuilder, MapInfo};

/// Reads the map at `path`. Its file properties are made relative to the file `base`.
pub(crate) fn read(
    [path, base]: [&str; 2],
    bytes: &[u8],
    importer: &mut Importer<'_>,
) -> Result<Document, LoadError> {
    let mut left_out = Vec::new();
    let classes = project::classes_for([path, base], importer, &mut left_out);
    let (templates, missing_files) = Default::default();
    let mut reader = Reader { base, importer, templates, classes, missing_files, left_out };
    syntax::parse(path, bytes, "map", |mut tree, text| {
        reader.resolve_properties(path, &mut tree);
        reader.document(path, tree, text)
    })
}

impl Reader<'_, '_> {
    fn document(&mut self, path: &str, mut tree: Element, text: &str) -> ParseResult<Document> {
        let is_infinite = tree.flag("infinite")?.unwrap_or(false);
        let layout = layout(&tree)?;
        let side = |name| tree.required_integer(name, u32::from(!is_infinite)..=MAX_SIDE);
        let end = CellPos::new(side("width")? as i32, side("height")? as i32);
        let declared = CellRect::between(CellPos::default(), end);
        let mut info = info(&tree)?;
        self.add_class_defaults(&mut info.properties, &tree)?;

        let tilesets = self.tilesets(path, &mut tree)?;
        let (terrains, frame_on_load) =
            native::tiled_properties::autotile(&info.properties, &tilesets.map)
                .map_err(|cause| tree.error(Terrain, cause))?;
        let Layers { mut tiles, scenery, infos, has_own_ids } =
            self.layers(path, text, &mut tree, &tilesets, (!is_infinite).then_some(declared))?;
        // In maps from early versions of Tiled a layer may be shifted or larger than the map. Its
        // tiles then widen the map.
        let bounds =
            || tiles.iter().map(|layer| layer.outside(declared)).fold(declared, CellRect::union);
        let extent = if is_infinite { Extent::Unbounded } else { Extent::Bounded(bounds()) };
        info.declared = Some(declared).filter(|_| extent != Extent::Bounded(declared));
        info.scenery = scenery;
        // A map that was converted from a native one has the cell size property, and one from an
        // LDtk project has level objects.
        let is_converted = info.properties.get(native::tiled_properties::CELL_SIZE).is_some()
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
            let without_cells = builder.clone().build()?;
            Ok::<_, BuildError>((
                without_cells,
                tiles.iter().map(TileLayer::to_layer).fold(builder, MapBuilder::layer).build()?,
            ))
        };
        // In most maps every tile is in a tileset, and trying to build is the quickest way to find
        // that out.
        info.left_out.clone_from(&self.left_out);
        let is_intact = self.missing_files.is_empty()
            && !stand_ins::has_unknown_object_tiles(&info.scenery, &tilesets.map);
        let (without_cells, map) = match is_intact.then(|| build(&tilesets.map, info.clone())) {
            Some(Ok(built)) => built,
            _ => {
                let tilesets = self.add_stand_ins(&tree, &tilesets.map, &tiles, &info.scenery)?;
                info.left_out.clone_from(&self.left_out);
                build(&tilesets, info).map_err(|error| tree.error(OutOfRange, error))?
            }
        };
        let original = OriginalFile { tree, map: without_cells, layers: infos };
        Ok(Document {
            terrains,
            frame_on_load,
            original: Some(original.into()),
            ..Document::new(map, Default::default())
        })
    }
}

fn layout(map: &Element) -> ParseResult<Layout> {
    let stagger = || -> ParseResult<_> {
        let (axis, shifted) = (map.word("staggeraxis", AXES)?, map.word("staggerindex", PARITIES)?);
        Ok(Stagger { axis: axis.unwrap_or_default(), shifted: shifted.unwrap_or_default() })
    };
    let orientation = match map.get("orientation").ok_or_else(|| map.missing("orientation"))? {
        "orthogonal" => Orientation::Orthogonal,
        "isometric" => {
            Orientation::Isometric { rows: map.required_integer("height", 0..=MAX_SIDE)? }
        }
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
            return Err(map.error(OutOfRange, cause));
        }
    };
    let pixels = |name| map.required_integer(name, 1..=Layout::MAX_CELL_SIDE);
    Layout::new(orientation, PixelSize::new(pixels("tilewidth")?, pixels("tileheight")?))
        .map_err(|error| map.error(OutOfRange, error))
}

fn info(map: &Element) -> ParseResult<MapInfo> {
    let mut info = MapInfo::default();
    info.properties = properties::of(map)?;
    info.background = map.color("backgroundcolor")?;
    info.render_order = map.word("renderorder", RENDER_ORDERS)?.unwrap_or_default();
    info.parallax_origin = map.vector(["parallaxoriginx", "parallaxoriginy"], 0.0)?;
    Ok(info)
}
