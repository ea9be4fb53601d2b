//! Builds a map from a whole project.

use super::level_layer::by_layer;
use super::neighbors::LevelNames;
use super::objects;
use super::parse::{self, color};
use super::placement::LevelPlacement;
use super::reader::Reader;
use super::rule::LdtkVersion;
use super::schema::{LayerDefinition, LayerKind, Level, Project, World};
use super::tilesets::TilesetGrids;
use crate::LoadErrorKind::{Limit, OutOfRange};
use crate::import::{FileKind, ImportError, Importer, MAX_LAYERS, Reference};
use crate::{Document, LoadError, paths};
use std::collections::BTreeMap;
use tilewright_autotile::Terrains;
use tilewright_grid::{Layout, Orientation, PixelSize};
use tilewright_store::{Content, IdSource, MapInfo, ObjectOrder, Scenery, SolidObjects};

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
    } = parse::json(path, bytes)?;
    let locate = |error: ImportError| error.at(path, String::new());
    worlds.insert(0, World { identifier: "World".to_owned(), world_layout, levels });
    let names = LevelNames::of(&worlds);
    let grids = grid_sizes(&defs.layers, default_grid_size).map_err(locate)?;
    let LevelPlacement { mut levels, bounds } =
        LevelPlacement::of(worlds, level, grids.clone()).map_err(locate)?;
    for placed in &mut levels {
        read_level_file(path, &mut placed.level, importer)?;
        placed.has_tiles = placed.level.layers().iter().any(|layer| layer.tiles().next().is_some());
    }

    let level_layers = by_layer(path, &defs.layers, &levels)?;
    let mut left_out = Vec::new();
    let (tilesets, builder) =
        TilesetGrids::read(path, &defs.tilesets, &level_layers, importer, bounds, &mut left_out)?;
    let (cell, entity_ids) = (*grids.start(), objects::entity_ids(&level_layers));
    let entity_definitions = defs.entities.iter().map(|kind| (kind.uid, kind)).collect();
    let mut reader = Reader {
        path,
        importer,
        cell_side: cell.into(),
        bounds,
        version: LdtkVersion::of(&json_version),
        layers: &defs.layers,
        levels: &levels,
        tilesets,
        backgrounds: BTreeMap::new(),
        auto_layers: Vec::new(),
        left_out,
        entity_ids,
        entity_definitions,
        next_id: 1,
    };
    let layout = Layout::new(Orientation::Orthogonal, PixelSize::new(cell, cell));
    let mut builder =
        builder.layout(layout.map_err(|error| locate(ImportError::new(OutOfRange, error)))?);

    let (mut info, lowest) = (MapInfo::default(), -(level_layers.len() as i32));
    for ((definition, level_layers), order) in
        defs.layers.iter().rev().zip(&level_layers).zip(lowest + 1..)
    {
        let mut layer_info = reader.layer_info(definition, level_layers, order)?;
        if definition.kind == LayerKind::Entities {
            layer_info.solid_objects = SolidObjects::from_name(&layer_info.name);
            let content = Content::Objects(
                reader.entities(level_layers, layer_info.visible)?,
                ObjectOrder::Listed,
            );
            info.scenery.push(Scenery { info: layer_info, content });
        } else {
            builder = builder.layer(reader.layer(definition, level_layers, layer_info)?);
        }
    }
    let backgrounds = reader.level_objects(lowest)?;
    info.background = color(bg_color.as_deref()).map_err(locate)?;
    if level.is_some() {
        info.properties = backgrounds.objects()[0].properties.clone();
        info.background = color(levels[0].level.bg_color.as_deref()).map_err(locate)?;
    }
    info.layer_ids = Some(IdSource::Ldtk);
    info.scenery.insert(0, backgrounds);
    info.neighbors = levels.iter().map(|placed| names.neighbors(&placed.level)).collect();
    info.left_out = reader.left_out;
    let map =
        builder.info(info).build().map_err(|error| locate(ImportError::new(OutOfRange, error)))?;
    Ok(Document::new(map, Terrains::default().with_auto_layers(reader.auto_layers)))
}

/// Lists the level files and images that a project refers to. Returns `None` if it is damaged.
pub(crate) fn references(path: &str, bytes: &[u8]) -> Option<Vec<Reference>> {
    let Project { defs, levels, worlds, .. } = parse::json(path, bytes).ok()?;
    let levels = levels.into_iter().chain(worlds.into_iter().flat_map(|world| world.levels));
    let of_levels = levels.flat_map(|level| [level.external_rel_path, level.bg_rel_path]);
    let names = defs.tilesets.into_iter().map(|set| set.rel_path).chain(of_levels).flatten();
    let files = names.map(|name| paths::resolve(path, &name));
    Some(files.map(|path| Reference { path, kind: FileKind::Leaf }).collect())
}

/// Returns the range of grid sizes that the layers use, not counting entity layers.
fn grid_sizes(
    layers: &[LayerDefinition],
    default: u32,
) -> Result<std::ops::RangeInclusive<u32>, ImportError> {
    if layers.len() > MAX_LAYERS {
        return Err(ImportError::new(
            Limit,
            format!("the project passes the limit of {MAX_LAYERS} layers"),
        ));
    }
    let sizes = || {
        layers.iter().filter(|layer| layer.kind != LayerKind::Entities).map(|layer| layer.grid_size)
    };
    let (finest, coarsest) = (sizes().min().unwrap_or(default), sizes().max().unwrap_or(default));
    match [finest, coarsest].into_iter().find(|size| !(1..=Layout::MAX_CELL_SIDE).contains(size)) {
        Some(size) => Err(ImportError::new(
            OutOfRange,
            format!("found a grid size of {size}, expected 1 to {}", Layout::MAX_CELL_SIDE),
        )),
        None => Ok(finest..=coarsest),
    }
}

/// Reads a level's layers and fields from its separate file, if the project stores them there.
fn read_level_file(
    path: &str,
    level: &mut Level,
    importer: &mut Importer<'_>,
) -> Result<(), LoadError> {
    let (None, Some(file)) = (&level.layer_instances, &level.external_rel_path) else {
        return Ok(());
    };
    let file = paths::resolve(path, file);
    let own = importer.read(&file).and_then(|bytes| Ok(parse::json::<Level>(&file, &bytes)?));
    let own = own.map_err(|error| error.at(path, format!("level {:?}", level.identifier)))?;
    (level.layer_instances, level.field_instances) = (own.layer_instances, own.field_instances);
    Ok(())
}
