//! LDtk projects: one map with all levels at their places, or with one of them.

mod aseprite;
mod fields;
mod layers;
mod neighbors;
mod objects;
mod places;
mod rule;
mod rule_schema;
mod rules;
mod schema;
mod tiles;
mod tilesets;
mod values;

use crate::LoadErrorKind::{Io, Limit, MissingField, OutOfRange, Syntax, WrongType};
use crate::error::Place;
use crate::import::{FileKind, Importer, MAX_LAYERS, Reference, Refusal, parse_color};
use crate::{Document, LoadError, files, paths};
use neighbors::LevelNames;
use places::{Placed, Places};
use rule::Release;
use schema::{EntityDefinition, LayerDefinition, LayerInstance, LayerKind, Level, Project, World};
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::path::Path;
use tilesets::TilesetGrids;
use tilewright_autotile::{Terrains, rules::AutoLayer};
use tilewright_grid::{CellRect, Layout, Orientation, PixelSize, Rgba};
use tilewright_store::{Content, IdSource, Image, MapInfo, ObjectOrder, Scenery, SolidObjects};

/// What one load needs throughout.
struct Reader<'a, 'b> {
    path: &'a str,
    importer: &'a mut Importer<'b>,
    /// The side of the map's cells in pixels.
    cell: i64,
    bounds: CellRect,
    release: Release,
    layers: &'a [LayerDefinition],
    levels: &'a [Placed],
    sheets: TilesetGrids,
    /// The images of backgrounds, by path.
    backgrounds: BTreeMap<String, Image>,
    auto_layers: Vec<AutoLayer>,
    left_out: Vec<String>,
    /// The id of each entity by its iid.
    entity_ids: BTreeMap<&'a str, u32>,
    /// By uid.
    entity_kinds: BTreeMap<u32, &'a EntityDefinition>,
    next_id: u32,
}

/// What one level has of one layer.
#[derive(Clone, Copy)]
struct Piece<'a> {
    placed: &'a Placed,
    /// The place of that among the levels.
    level: usize,
    definition: &'a LayerDefinition,
    instance: &'a LayerInstance,
}

impl Piece<'_> {
    /// The map pixel that its positions count from.
    fn origin(self) -> [i64; 2] {
        let ([x, y], instance) = (self.placed.corner, self.instance);
        [x + i64::from(instance.px_offset_x), y + i64::from(instance.px_offset_y)]
    }

    fn label(self) -> String {
        format!("level {:?}, layer {:?}", self.placed.level.identifier, self.definition.identifier)
    }
}

pub(crate) fn read(
    path: &str,
    bytes: &[u8],
    importer: &mut Importer<'_>,
    level: Option<&str>,
) -> Result<Document, LoadError> {
    let Project {
        json_version,
        defs,
        default_grid_size,
        bg_color,
        world_layout,
        levels,
        mut worlds,
    } = parse(path, bytes)?;
    let blame = |refusal| blame(path, String::new(), refusal);
    worlds.insert(0, World { identifier: "World".to_owned(), world_layout, levels });
    let names = LevelNames::of(&worlds);
    let grids = grid_sizes(&defs.layers, default_grid_size).map_err(blame)?;
    let Places { mut levels, bounds } = Places::of(worlds, level, grids.clone()).map_err(blame)?;
    for placed in &mut levels {
        read_own_file(path, &mut placed.level, importer)?;
        placed.has_tiles = placed.level.layers().iter().any(|layer| layer.tiles().next().is_some());
    }

    let pieces = pieces(path, &defs.layers, &levels)?;
    let mut left_out = Vec::new();
    let (sheets, builder) =
        TilesetGrids::read(path, &defs.tilesets, &pieces, importer, bounds, &mut left_out)?;
    let (cell, entity_ids) = (*grids.start(), objects::entity_ids(&pieces));
    let entity_kinds = defs.entities.iter().map(|kind| (kind.uid, kind)).collect();
    let mut reader = Reader {
        path,
        importer,
        cell: cell.into(),
        bounds,
        release: Release::of(&json_version),
        layers: &defs.layers,
        levels: &levels,
        sheets,
        backgrounds: BTreeMap::new(),
        auto_layers: Vec::new(),
        left_out,
        entity_ids,
        entity_kinds,
        next_id: 1,
    };
    let layout = Layout::new(Orientation::Orthogonal, PixelSize::new(cell, cell));
    let mut builder =
        builder.layout(layout.map_err(|error| blame(Refusal::new(OutOfRange, error)))?);

    let (mut info, lowest) = (MapInfo::default(), -(pieces.len() as i32));
    for ((definition, pieces), order) in defs.layers.iter().rev().zip(&pieces).zip(lowest + 1..) {
        let looks = reader.layer_info(definition, pieces, order)?;
        if definition.kind == LayerKind::Entities {
            let mut looks = looks;
            looks.solid_objects = SolidObjects::from_name(&looks.name);
            let content =
                Content::Objects(reader.entities(pieces, looks.visible)?, ObjectOrder::Listed);
            info.scenery.push(Scenery { info: looks, content });
        } else {
            builder = builder.layer(reader.layer(definition, pieces, looks)?);
        }
    }
    let backgrounds = reader.level_objects(lowest)?;
    info.background = color(bg_color.as_deref()).map_err(blame)?;
    if level.is_some() {
        info.properties = backgrounds.objects()[0].properties.clone();
        info.background = color(levels[0].level.bg_color.as_deref()).map_err(blame)?;
    }
    info.layer_ids = Some(IdSource::Ldtk);
    info.scenery.insert(0, backgrounds);
    info.neighbors = levels.iter().map(|placed| names.neighbors(&placed.level)).collect();
    info.left_out = reader.left_out;
    let map = builder.info(info).build().map_err(|error| blame(Refusal::new(OutOfRange, error)))?;
    Ok(Document::new(map, Terrains::default().with_auto_layers(reader.auto_layers)))
}

/// The level files and images that a project names, unless it is damaged.
pub(crate) fn references(path: &str, bytes: &[u8]) -> Option<Vec<Reference>> {
    let Project { defs, levels, worlds, .. } = parse(path, bytes).ok()?;
    let levels = levels.into_iter().chain(worlds.into_iter().flat_map(|world| world.levels));
    let of_levels = levels.flat_map(|level| [level.external_rel_path, level.bg_rel_path]);
    let names = defs.tilesets.into_iter().map(|set| set.rel_path).chain(of_levels).flatten();
    let files = names.map(|name| paths::resolve(path, &name));
    Some(files.map(|path| Reference { path, kind: FileKind::Leaf }).collect())
}

fn blame(file: &str, path: String, refusal: Refusal) -> LoadError {
    LoadError { path, ..refusal.in_file(Path::new(file)) }
}

fn parse<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, LoadError> {
    let text = files::to_text(bytes, encoding_rs::UTF_8)
        .map_err(|error| LoadError::whole_file(Path::new(file), Io, error))?;
    serde_json::from_str(&text).map_err(|error| {
        // Keeping track of the path takes time, so it is left to a second pass.
        let again = serde_path_to_error::deserialize::<_, T>(
            &mut serde_json::Deserializer::from_str(&text),
        );
        let path = again
            .err()
            .map(|error| error.path().to_string())
            .filter(|path| !matches!(&**path, "." | "?"));
        let (line, column, message) = (error.line(), error.column(), error.to_string());
        let cause = message.trim_end_matches(&format!(" at line {line} column {column}"));
        let kind = match error.is_data() {
            true if cause.starts_with("missing") => MissingField,
            true => WrongType,
            false => Syntax,
        };
        LoadError {
            place: Some(Place { line, column }),
            ..blame(file, path.unwrap_or_default(), Refusal::new(kind, cause))
        }
    })
}

/// From the finest grid of the layers with cells to their coarsest.
fn grid_sizes(
    layers: &[LayerDefinition],
    default: u32,
) -> Result<std::ops::RangeInclusive<u32>, Refusal> {
    if layers.len() > MAX_LAYERS {
        return Err(Refusal::new(
            Limit,
            format!("the project passes the limit of {MAX_LAYERS} layers"),
        ));
    }
    let sizes = || {
        layers.iter().filter(|layer| layer.kind != LayerKind::Entities).map(|layer| layer.grid_size)
    };
    let (finest, coarsest) = (sizes().min().unwrap_or(default), sizes().max().unwrap_or(default));
    match [finest, coarsest].into_iter().find(|size| !(1..=Layout::MAX_CELL_SIDE).contains(size)) {
        Some(size) => Err(Refusal::new(
            OutOfRange,
            format!("found a grid size of {size}, expected 1 to {}", Layout::MAX_CELL_SIDE),
        )),
        None => Ok(finest..=coarsest),
    }
}

fn read_own_file(
    path: &str,
    level: &mut Level,
    importer: &mut Importer<'_>,
) -> Result<(), LoadError> {
    let (None, Some(file)) = (&level.layer_instances, &level.external_rel_path) else {
        return Ok(());
    };
    let file = paths::resolve(path, file);
    let own = importer.read(&file).and_then(|bytes| Ok(parse::<Level>(&file, &bytes)?));
    let own =
        own.map_err(|refusal| blame(path, format!("level {:?}", level.identifier), refusal))?;
    (level.layer_instances, level.field_instances) = (own.layer_instances, own.field_instances);
    Ok(())
}

/// The pieces of each layer, from the lowest layer up.
fn pieces<'a>(
    path: &str,
    layers: &'a [LayerDefinition],
    levels: &'a [Placed],
) -> Result<Vec<Vec<Piece<'a>>>, LoadError> {
    let by_uid: BTreeMap<_, _> =
        layers.iter().rev().enumerate().map(|(place, layer)| (layer.uid, (place, layer))).collect();
    let mut pieces = vec![Vec::new(); layers.len()];
    for (level, placed) in levels.iter().enumerate() {
        for instance in placed.level.layers() {
            let &(place, definition) = by_uid.get(&instance.layer_def_uid).ok_or_else(|| {
                let cause = format!(
                    "found a layer with the uid {}, which the project does not define",
                    instance.layer_def_uid
                );
                blame(
                    path,
                    format!("level {:?}", placed.level.identifier),
                    Refusal::new(OutOfRange, cause),
                )
            })?;
            pieces[place].push(Piece { placed, level, definition, instance });
        }
    }
    Ok(pieces)
}

fn color(text: Option<&str>) -> Result<Option<Rgba>, Refusal> {
    let refuse = |text| {
        Refusal::new(
            OutOfRange,
            format!("found {:?}, expected a colour such as #rrggbb", crate::error::shortened(text)),
        )
    };
    text.map(|text| parse_color(text).ok_or_else(|| refuse(text))).transpose()
}

fn opacity(stated: Option<f64>) -> Result<f64, Refusal> {
    match stated.unwrap_or(1.0) {
        opacity @ 0.0..=1.0 => Ok(opacity),
        other => {
            Err(Refusal::new(OutOfRange, format!("found an opacity of {other}, expected 0 to 1")))
        }
    }
}
