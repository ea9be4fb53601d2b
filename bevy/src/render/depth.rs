//! The z of each draw, and of the sprites that are sorted among a map's tiles.

use crate::Tilemap;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use std::ops::Range;
use tilewright::prelude::Map;

/// Sets the z of a sprite so that it passes behind and in front of the tiles that a map sorts by y.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
pub struct YSort {
    /// The map's entity.
    pub map: Entity,
    /// The sorting order that the map's `sort_by_y` has returned.
    pub order: i32,
    /// How far below its own position the sprite stands on the ground.
    pub foot: f32,
}

/// How one map's sorting orders and rows become a z. An order takes up half a unit from its own number on.
#[derive(Clone, Debug)]
pub(super) struct Depth {
    /// Less than 1 only if the orders would else leave the default camera's range.
    scale: f64,
    /// The y values, in the map's units, over which sorted things are spread.
    rows: Range<f64>,
}

#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Depths(EntityHashMap<Depth>);

impl Depth {
    /// `seen` is all that the cameras see. It is rounded widely, since every change sorts the pieces again.
    pub(super) fn new(map: &Map, seen: Range<f64>) -> Depth {
        let layers = map.layers().map(|(_, layer)| layer.info());
        let orders = layers
            .chain(map.info().scenery.iter().map(|layer| &layer.info))
            .map(|it| it.sorting_order);
        let scale = (500.0 / f64::from(orders.map(i32::unsigned_abs).max().unwrap_or(0))).min(1.0);
        let step = map.layout().cell_box().y * 128.0;
        Depth {
            scale,
            rows: ((seen.start / step).floor() - 1.0) * step
                ..((seen.end / step).ceil() + 1.0) * step,
        }
    }

    /// What is not sorted by y covers all of its order that is.
    pub(super) fn z(&self, order: i64, foot: Option<f64>) -> f32 {
        let Range { start, end } = self.rows;
        let share = foot.map_or(1.0, |y| ((y - start) / (end - start)).clamp(0.0, 1.0));
        ((order as f64 + share / 4.0) * self.scale) as f32
    }
}

/// The least z that still lies in front of another once the map's own z has been added to both.
pub(super) fn just_above(z: f32, map_z: f32) -> f32 {
    z + (z.abs() + map_z.abs() + 0.25) * f32::EPSILON * 2.0
}

pub(super) fn sort_by_y(
    depths: Res<Depths>,
    maps: Query<(&Tilemap, &GlobalTransform), Without<YSort>>,
    mut sprites: Query<(&YSort, &mut Transform, &mut GlobalTransform, Option<&mut Mesh2d>)>,
) {
    for (sort, mut transform, mut global, mesh) in &mut sprites {
        let (Ok((map, place)), Some(depth)) = (maps.get(sort.map), depths.get(&sort.map)) else {
            continue;
        };
        let foot = map.space(place).to_map(global.translation().xy() - Vec2::Y * sort.foot);
        // Where a sprite and a tile stand level, the sprite is in front.
        let z = depth.z(sort.order.into(), Some(foot.y + 0.5 / map.pixels_per_unit().y));
        let rise = place.transform_point(Vec3::Z * z).z - global.translation().z;
        if rise.abs() > f32::EPSILON * global.translation().z.abs() {
            transform.translation.z += rise;
            *global = GlobalTransform::from_translation(Vec3::Z * rise) * *global;
            // Bevy sorts a mesh again only when the mesh has changed.
            mesh.into_iter().for_each(|mut mesh| mesh.set_changed());
        }
    }
}
