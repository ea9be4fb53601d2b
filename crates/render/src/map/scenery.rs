//! Draws image layers, and the objects that have a picture, as sprites.

use super::catalog::texture_of;
use super::fitting::{PicturePart, picture_parts};
use super::placing::SORT_OFFSET;
use super::{LayerView, Scene, nudge_half_pixels};
use crate::limits::MAX_REPEATS;
use crate::{DrawList, RenderError, Sprite, TextureId};
use std::ops::Range;
use tilewright_grid::{Flips, Tile, Vec2};
use tilewright_store::{
    Content, Image, Map, Object, ObjectOrder, PictureFit, Property, Repeat, Scenery, Shape, Stamp,
    TileFit,
};

#[derive(Clone, Debug, Default)]
pub(super) struct SceneryDrawer {
    /// For each layer, the indices of its objects that have a picture, from back to front.
    orders: Vec<Vec<usize>>,
    /// The stamp that the map's objects had when `orders` was computed.
    stamp: Option<Stamp>,
}

impl SceneryDrawer {
    pub(super) fn new(map: &Map) -> SceneryDrawer {
        let order = |layer: &Scenery| {
            let drawn = |at: usize| {
                let is_pictured = matches!(
                    layer.objects()[at].shape,
                    Shape::Tile(_) | Shape::Picture(_) | Shape::Fill(_)
                );
                let object = is_pictured.then(|| map.object_in(layer, at))??;
                object.visible.then(|| (at, map.layout().project(object.position).y))
            };
            let mut order: Vec<_> = (0..layer.objects().len()).filter_map(drawn).collect();
            if let Content::Objects(_, ObjectOrder::TopDown) = layer.content {
                order.sort_by(|a, b| a.1.total_cmp(&b.1));
            }
            order.into_iter().map(|(at, _)| at).collect()
        };
        SceneryDrawer {
            orders: map.info().scenery.iter().map(order).collect(),
            stamp: map.objects_stamp(),
        }
    }

    pub(super) fn draw(
        &mut self,
        scene: &Scene<'_>,
        list: &mut DrawList,
    ) -> Result<(), RenderError> {
        if self.stamp != scene.map.objects_stamp() {
            *self = SceneryDrawer::new(scene.map);
        }
        for (layer, order) in scene.map.info().scenery.iter().zip(&self.orders) {
            for layer_view in scene.layer_views(&layer.info) {
                layer_view.request_y_sort(list);
                if let Content::Image(image, repeat) = &layer.content {
                    let too_many = || RenderError::Repeats(layer.info.name.clone());
                    let copies = copies(scene, layer_view, image, *repeat).ok_or_else(too_many)?;
                    let texture = texture_of(image, scene.textures)?;
                    let size = scene.map.pixels_to_units(image.size().into());
                    for [x, y] in copies {
                        let corner =
                            layer_view.origin + Vec2::new(x as f64 * size.x, y as f64 * size.y);
                        let sprite = layer_view.apply_to(Sprite::new(texture, corner, size));
                        list.sprite(&sprite, scene.textures, scene.view);
                    }
                }
                for object in order.iter().filter_map(|&at| scene.map.object_in(layer, at)) {
                    if layer_view.level.is_none_or(|level| object.level == Some(level as usize)) {
                        draw_object(scene, layer_view, &object, list);
                    }
                }
            }
        }
        Ok(())
    }
}

/// Lists the column and the row of each copy of an image that is in view. Returns `None` if there
/// are too many.
fn copies(
    scene: &Scene<'_>,
    layer_view: LayerView,
    image: &Image,
    repeat: Repeat,
) -> Option<impl Iterator<Item = [i64; 2]> + use<>> {
    let (size, seen) = (scene.map.pixels_to_units(image.size().into()), layer_view.visible);
    let along = |repeats: bool, seen: Range<f64>, size: f64| match repeats {
        true => (seen.start / size).floor() as i64..(seen.end / size).ceil() as i64,
        false => 0..1,
    };
    let columns = along(repeat.x, seen.min.x..seen.max.x, size.x);
    let rows = along(repeat.y, seen.min.y..seen.max.y, size.y);
    let count = |range: &Range<i64>| range.end.abs_diff(range.start).max(1);
    (count(&columns).saturating_mul(count(&rows)) <= MAX_REPEATS)
        .then(|| rows.flat_map(move |y| columns.clone().map(move |x| [x, y])))
}

fn draw_object(scene: &Scene<'_>, layer_view: LayerView, object: &Object, list: &mut DrawList) {
    let position = nudge_half_pixels(scene.map.layout().project(object.position));
    let plain = Sprite::new(TextureId::WHITE, position, object.size);
    let foot = layer_view.is_sorted_by_y.then(|| {
        let sort_y = Vec2::new(0.0, position.y + sort_offset(scene.map, object));
        layer_view.origin.y + scene.map.pixels_to_units(sort_y).y * layer_view.scale
    });
    // Adds a sprite whose position and size are in map pixels.
    let mut add = |sprite: Sprite| {
        let sprite = Sprite {
            position: layer_view.origin
                + scene.map.pixels_to_units(sprite.position) * layer_view.scale,
            size: scene.map.pixels_to_units(sprite.size) * layer_view.scale,
            degrees: object.degrees + sprite.degrees,
            foot,
            ..sprite
        };
        let mut sprite = layer_view.apply_to(sprite);
        sprite.tint = sprite.tint.faded(object.opacity);
        list.sprite(&sprite, scene.textures, scene.view);
    };
    match &object.shape {
        Shape::Tile(tile) => tile_sprite(scene, *tile, plain).into_iter().for_each(add),
        Shape::Picture(part) => {
            let Some(texture) = scene.textures.id(part.image().name()) else { return };
            let whole = Sprite { texture, source: Some(part.rect()), ..plain };
            if object.fit == PictureFit::Stretch {
                return add(whole);
            }
            for PicturePart { source, corner, size } in picture_parts(object, part.rect()) {
                let pivot = Vec2::new(-corner.x / size.x, -corner.y / size.y);
                add(Sprite { source: Some(source), size, pivot, ..whole });
            }
        }
        Shape::Fill(color) => add(Sprite { tint: *color, ..plain }),
        _ => {}
    }
}

/// Returns what to add to an object's y, in pixels, to get the y by which it is sorted.
fn sort_offset(map: &Map, object: &Object) -> f64 {
    let own = object
        .properties
        .get(SORT_OFFSET)
        .and_then(Property::as_number)
        .filter(|it| it.is_finite());
    let set = if let Shape::Tile(tile) = object.shape { map.tileset_of(tile) } else { None };
    let pivot = set.map_or(0.0, |(set, _)| map.tile_object_pivot(set).y);
    (1.0 - pivot) * object.size.y + own.unwrap_or(0.0)
}

fn tile_sprite(scene: &Scene<'_>, tile: Tile, plain: Sprite) -> Option<Sprite> {
    let (set, own) = scene.catalog.source(scene.map, tile)?;
    let animation = scene.catalog.animations.get(&tile.id());
    let frame = animation.map_or(own, |all| all.frames[all.frame_at(scene.options.time)]);
    let texels = Vec2::from(frame.rect.size());
    let room = if plain.size == Vec2::ZERO { own.rect.size().into() } else { plain.size };
    let mut size = room;
    if set.info().fit == TileFit::Contain || set.info().keeps_proportions {
        size = texels * (room.x / texels.x).min(room.y / texels.y);
    }
    let pivot = scene.map.tile_object_pivot(set);
    // `middle` leads from the object's position to the middle of the picture, before the object's
    // own rotation.
    let (offset, has) = (set.info().offset, |flip| tile.flips().contains(flip));
    let mut middle = Vec2::new(
        (0.5 - pivot.x) * room.x + offset.x * size.x / texels.x,
        (0.5 - pivot.y) * room.y + offset.y * size.y / texels.y,
    );
    let (mut mirrors, mut degrees) = ([has(Flips::HORIZONTAL), has(Flips::VERTICAL)], 0.0);
    if has(Flips::DIAGONAL) {
        // A diagonal flip is a quarter turn and a mirror, which keep the bottom-left corner in its
        // place.
        let shift = (room.y - room.x) / 2.0;
        middle = Vec2::new(middle.y + shift, -middle.x - shift);
        (mirrors, degrees) = ([mirrors[1], !mirrors[0]], 90.0);
    }
    let [width, height] = [(size.x, mirrors[0]), (size.y, mirrors[1])]
        .map(|(side, is_mirrored)| if is_mirrored { -side } else { side });
    Some(Sprite {
        texture: frame.texture,
        source: Some(frame.rect),
        pivot: Vec2::new(0.5 - middle.x / width, 0.5 - middle.y / height),
        size: Vec2::new(width, height),
        degrees,
        ..plain
    })
}
