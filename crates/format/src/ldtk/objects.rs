//! Converts entities and levels to objects.

use super::aseprite;
use super::level_layer::LevelLayer;
use super::parse::{color, opacity};
use super::placement::PlacedLevel;
use super::reader::Reader;
use super::schema::{
    BackgroundPosition, Entity, EntityDefinition, LayerKind, TileRect, TileRenderMode,
};
use crate::LoadErrorKind::OutOfRange;
use crate::import::ImportError;
use crate::{LoadError, paths};
use std::collections::btree_map::{BTreeMap, Entry};
use tilewright_grid::{PixelRect, PixelSize, Vec2};
use tilewright_store::{
    Content, LayerInfo, Object, ObjectOrder, PictureFit, Property, Scenery, Shape,
};

/// Numbers the entities from 1, in the order in which they become objects. This is done up front,
/// because a field may refer to a later entity.
pub(super) fn entity_ids<'a>(layers: &[Vec<LevelLayer<'a>>]) -> BTreeMap<&'a str, u32> {
    let level_layers = layers
        .iter()
        .flatten()
        .filter(|level_layer| level_layer.definition.kind == LayerKind::Entities);
    let entities = level_layers.flat_map(|level_layer| &level_layer.instance.entity_instances);
    entities.zip(1..).filter_map(|(entity, id)| Some((entity.iid.as_deref()?, id))).collect()
}

fn pixels([x, y]: [i64; 2]) -> Vec2 {
    Vec2::new(x as f64, y as f64)
}

impl EntityDefinition {
    fn fit(&self) -> PictureFit {
        match self.tile_render_mode {
            TileRenderMode::Stretch => PictureFit::Stretch,
            TileRenderMode::FitInside => PictureFit::Inside,
            TileRenderMode::Cover => PictureFit::Cover,
            TileRenderMode::Repeat => PictureFit::Repeat,
            TileRenderMode::FullSizeCropped => PictureFit::Cropped,
            TileRenderMode::FullSizeUncropped => PictureFit::Uncropped,
            TileRenderMode::NineSlice => {
                PictureFit::NineSlice(self.nine_slice_borders[..].try_into().unwrap_or_default())
            }
        }
    }
}

impl Reader<'_, '_> {
    pub(super) fn entities(
        &mut self,
        level_layers: &[LevelLayer<'_>],
        is_visible: bool,
    ) -> Result<Vec<Object>, LoadError> {
        let mut objects = Vec::new();
        for &level_layer in level_layers {
            for entity in &level_layer.instance.entity_instances {
                let label = || format!("{}, entity {:?}", level_layer.label(), entity.identifier);
                let mut object = self
                    .entity(level_layer, entity)
                    .map_err(|error| error.at(self.path, label()))?;
                object.visible = !is_visible || level_layer.instance.visible != Some(false);
                objects.push(object);
            }
        }
        Ok(objects)
    }

    fn entity(
        &mut self,
        level_layer: LevelLayer<'_>,
        entity: &Entity,
    ) -> Result<Object, ImportError> {
        let mut object = Object::default();
        object.name.clone_from(&entity.identifier);
        let unknown = EntityDefinition::default();
        let definition = entity
            .def_uid
            .and_then(|uid| self.entity_definitions.get(&uid).copied())
            .unwrap_or(&unknown);
        let (width, height) =
            (entity.width.unwrap_or(definition.width), entity.height.unwrap_or(definition.height));
        object.size = PixelSize::new(width, height).into();
        let [x, y] =
            entity.pivot.unwrap_or([definition.pivot_x, definition.pivot_y]).map(f64::from);
        let pivot = Vec2::new(x * object.size.x, y * object.size.y);
        object.position = pixels(level_layer.origin()) + pixels(entity.px.map(i64::from)) - pivot;
        (object.pivot, object.level) = (Vec2::new(x, y), Some(level_layer.level));
        object.properties.set_class(&entity.identifier);
        object.properties.set("level", Property::Text(level_layer.placed.level.identifier.clone()));
        if !entity.tags.is_empty() {
            object.properties.set(
                "tags",
                Property::List(entity.tags.iter().cloned().map(Property::Text).collect()),
            );
        }
        entity.iid.iter().for_each(|iid| object.properties.set("iid", Property::Text(iid.clone())));
        self.add_fields(
            &mut object.properties,
            &entity.field_instances,
            level_layer.origin(),
            level_layer.definition.grid_size.into(),
        )?;
        object.shape = entity.tile.as_ref().and_then(|tile| self.picture(tile)).unwrap_or_default();
        if let Shape::Picture(part) = &object.shape {
            (object.fit, object.opacity) = (definition.fit(), opacity(definition.tile_opacity)?);
            let part_count =
                object.fit.most_pieces(part.rect().size(), PixelSize::new(width, height));
            self.importer.spend_bytes(part_count.saturating_mul(size_of::<Object>()))?;
        }
        self.finish(object)
    }

    fn picture(&self, &TileRect { tileset_uid, x, y, w, h, src_rect }: &TileRect) -> Option<Shape> {
        let (image, [x, y, width, height]) =
            (self.tilesets.0.get(&tileset_uid)?.image.as_ref()?, src_rect.unwrap_or([x, y, w, h]));
        image.part(PixelRect { x, y, width, height }).map(Shape::Picture)
    }

    fn finish(&mut self, mut object: Object) -> Result<Object, ImportError> {
        if !(object.position.fits_f32() && object.size.fits_f32()) {
            return Err(ImportError::new(OutOfRange, "its position or its size is too large"));
        }
        self.importer.spend_object(&object)?;
        object.id = self.next_id;
        self.next_id += 1;
        Ok(object)
    }

    /// Builds a layer with an object for each level, followed by that level's background image, if
    /// any.
    pub(super) fn level_objects(&mut self, order: i32) -> Result<Scenery, LoadError> {
        let (mut info, mut objects, path) =
            (LayerInfo::new(tilewright_store::Level::LAYER), Vec::new(), self.path);
        info.sorting_order = order;
        for placed in self.levels {
            let locate =
                |error: ImportError| error.at(path, format!("level {:?}", placed.level.identifier));
            objects.push(self.level(placed).map_err(locate)?);
            if let (Some(file), Some(place)) = (&placed.level.bg_rel_path, &placed.level.bg_pos) {
                objects.extend(self.background(placed, file, place).map_err(locate)?);
            }
        }
        Ok(Scenery { info, content: Content::Objects(objects, ObjectOrder::Listed) })
    }

    fn level(
        &mut self,
        PlacedLevel { level, world, corner, in_world, .. }: &PlacedLevel,
    ) -> Result<Object, ImportError> {
        let mut object = Object::default();
        object.name.clone_from(&level.identifier);
        (object.position, object.size) =
            (pixels(*corner), PixelSize::new(level.px_wid, level.px_hei).into());
        object.shape = color(level.bg_color.as_deref())?.map(Shape::Fill).unwrap_or_default();
        object.properties.set_class(tilewright_store::Level::CLASS);
        object.properties.set("world", Property::Text(world.to_string()));
        object.properties.set("depth", Property::Int(level.world_depth.into()));
        for (name, pixel) in
            tilewright_store::Level::IN_WORLD.into_iter().zip(in_world.iter().flatten())
        {
            object.properties.set(name, Property::Int(*pixel));
        }
        level.iid.iter().for_each(|iid| object.properties.set("iid", Property::Text(iid.clone())));
        self.add_fields(&mut object.properties, &level.field_instances, *corner, self.cell_side)?;
        self.finish(object)
    }

    /// Returns one object for a level's background image, or one for each copy if the image
    /// repeats.
    fn background(
        &mut self,
        placed: &PlacedLevel,
        file: &str,
        place: &BackgroundPosition,
    ) -> Result<Vec<Object>, ImportError> {
        let image = match self.backgrounds.entry(paths::resolve(self.path, file)) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(slot) => {
                let image = aseprite::image(self.importer, slot.key())?;
                slot.insert(image).clone()
            }
        };
        self.importer.spend_texture(&image)?;
        let mut object = |part: PixelRect, corner: Vec2, size: Vec2| {
            let mut object = Object::default();
            object.properties.set_class("background");
            (object.position, object.size) = (pixels(placed.corner) + corner, size);
            object.shape = image.part(part).map(Shape::Picture).unwrap_or_default();
            self.finish(object)
        };
        let [left, top] = place.top_left_px;
        let [x, y, width, height] = place.crop_rect.map(|pixels| pixels.round() as u32);
        if placed.level.bg_mode.as_deref() != Some("Repeat") {
            let [across, down] =
                [0, 1].map(|axis| f64::from(place.crop_rect[2 + axis] * place.scale[axis]));
            let (corner, size) = (Vec2::new(left.into(), top.into()), Vec2::new(across, down));
            return Ok(vec![object(PixelRect { x, y, width, height }, corner, size)?]);
        }
        let mut copies = Vec::new();
        let Some(crop) = image.part(PixelRect { x, y, width, height }).map(|part| part.rect())
        else {
            return Ok(copies);
        };
        for row in repeats(top, crop.height, placed.level.px_hei) {
            for column in repeats(left, crop.width, placed.level.px_wid) {
                let size = PixelSize::new(column.length, row.length);
                let corner = Vec2::new(column.in_level.into(), row.in_level.into());
                copies.push(object(
                    PixelRect::new(x + column.in_image, y + row.in_image, size),
                    corner,
                    size.into(),
                )?);
            }
        }
        Ok(copies)
    }
}

/// The visible part of one copy of a repeating image, along one axis.
struct Span {
    in_level: u32,
    in_image: u32,
    length: u32,
}

/// Lists the copies of an image that cover a level along one axis, given that one of them starts at
/// pixel `start`.
fn repeats(start: f32, image: u32, level: u32) -> impl Iterator<Item = Span> {
    let (mut in_level, mut in_image) = (0, (-start as i64).rem_euclid(image.max(1).into()) as u32);
    std::iter::from_fn(move || {
        let span = Span { in_level, in_image, length: (image - in_image).min(level - in_level) };
        (in_level, in_image) = (in_level + span.length, 0);
        (span.length > 0).then_some(span)
    })
}
