//! Draws image layers, and the objects that have a picture, as sprites.

use super::catalog::texture_of;
use super::{DrawError, Pose, Scene, past_halves};
use crate::{DrawList, Sprite, TextureId};
use std::ops::Range;
use tilewright_grid::{Flips, Orientation, Tile, Vec2};
use tilewright_store::{Content, Image, Map, Object, ObjectOrder, Repeat, Scenery, Shape, TileFit};

pub(super) const MAX_REPEATS: u64 = 1 << 20;

#[derive(Clone, Debug, Default)]
pub(super) struct SceneryDrawer {
    /// For each layer, the places of its objects with a picture, from back to front.
    orders: Vec<Vec<usize>>,
}

impl SceneryDrawer {
    pub(super) fn new(map: &Map) -> SceneryDrawer {
        let order = |layer: &Scenery| {
            let objects = layer.objects();
            let is_drawn = |object: &Object| {
                object.visible
                    && matches!(object.shape, Shape::Tile(_) | Shape::Picture(_) | Shape::Fill(_))
            };
            let mut order: Vec<_> =
                (0..objects.len()).filter(|&at| is_drawn(&objects[at])).collect();
            if let Content::Objects(_, ObjectOrder::TopDown) = layer.content {
                let y = |at: usize| map.layout().project(objects[at].position).y;
                order.sort_by(|&a, &b| y(a).total_cmp(&y(b)));
            }
            order
        };
        SceneryDrawer { orders: map.info().scenery.iter().map(order).collect() }
    }

    pub(super) fn draw(&self, scene: &Scene<'_>, list: &mut DrawList) -> Result<(), DrawError> {
        for (layer, order) in scene.map.info().scenery.iter().zip(&self.orders) {
            let Some(pose) = scene.pose(&layer.info) else { continue };
            if let Content::Image(image, repeat) = &layer.content {
                let too_many = || DrawError::Repeats(layer.info.name.clone());
                let copies = copies(scene, pose, image, *repeat).ok_or_else(too_many)?;
                let texture = texture_of(image, scene.textures)?;
                let size = scene.map.pixels_to_units(image.size().into());
                for [x, y] in copies {
                    let corner = pose.origin + Vec2::new(x as f64 * size.x, y as f64 * size.y);
                    let sprite = Sprite::new(texture, corner, size);
                    let sprite = Sprite { tint: pose.tint, order: pose.order, ..sprite };
                    list.sprite(&sprite, scene.textures, scene.view);
                }
            }
            let sprites = order.iter().filter_map(|&at| sprite(scene, pose, &layer.objects()[at]));
            sprites.for_each(|sprite| list.sprite(&sprite, scene.textures, scene.view));
        }
        Ok(())
    }
}

/// The columns and rows of an image's copies that are in view, unless they are too many.
fn copies(
    scene: &Scene<'_>,
    pose: Pose,
    image: &Image,
    repeat: Repeat,
) -> Option<impl Iterator<Item = [i64; 2]> + use<>> {
    let (size, seen) = (scene.map.pixels_to_units(image.size().into()), pose.visible);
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

fn sprite(scene: &Scene<'_>, pose: Pose, object: &Object) -> Option<Sprite> {
    let position = past_halves(scene.map.layout().project(object.position));
    let plain = Sprite::new(TextureId::WHITE, position, object.size);
    // In map pixels until the end.
    let sprite = match &object.shape {
        Shape::Tile(tile) => tile_sprite(scene, *tile, plain)?,
        Shape::Picture(part) => {
            let texture = scene.textures.id(part.image().name())?;
            Sprite { texture, source: Some(part.rect()), ..plain }
        }
        Shape::Fill(color) => Sprite { tint: *color, ..plain },
        _ => return None,
    };
    Some(Sprite {
        position: pose.origin + scene.map.pixels_to_units(sprite.position),
        size: scene.map.pixels_to_units(sprite.size),
        degrees: object.degrees + sprite.degrees,
        tint: sprite.tint.times(pose.tint).faded(object.opacity),
        order: pose.order,
        ..sprite
    })
}

fn tile_sprite(scene: &Scene<'_>, tile: Tile, plain: Sprite) -> Option<Sprite> {
    let (set, own) = scene.catalog.source(scene.map, tile)?;
    let animation = scene.catalog.animations.get(&tile.id());
    let frame = animation.map_or(own, |all| all.frames[all.frame_at(scene.options.time)]);
    let texels = Vec2::from(frame.rect.size());
    let room = if plain.size == Vec2::ZERO { own.rect.size().into() } else { plain.size };
    let mut size = room;
    if set.info().fit == TileFit::Contain {
        size = texels * (room.x / texels.x).min(room.y / texels.y);
    }
    let is_isometric = matches!(scene.map.layout().orientation(), Orientation::Isometric { .. });
    let pivot =
        set.info().object_pivot.unwrap_or(Vec2::new(if is_isometric { 0.5 } else { 0.0 }, 1.0));
    // From the position to the middle of the picture, before the object's own turn.
    let (offset, has) = (set.info().offset, |flip| tile.flips().contains(flip));
    let mut middle = Vec2::new(
        (0.5 - pivot.x) * room.x + offset.x * size.x / texels.x,
        (0.5 - pivot.y) * room.y + offset.y * size.y / texels.y,
    );
    let (mut mirrors, mut degrees) = ([has(Flips::HORIZONTAL), has(Flips::VERTICAL)], 0.0);
    if has(Flips::DIAGONAL) {
        // A quarter turn and a mirror, with the bottom left corner kept in its place.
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
