//! Tells endless maps where their chunks are needed.

use crate::Tilemap;
use crate::commit::Failures;
use bevy::math::bounding::Aabb2d;
use bevy::prelude::*;
use tilewright::stream::ViewerId;

/// Keeps the chunks of every endless map loaded round its entity. Each 2D camera is given one, and on a
/// server each player needs one.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform)]
pub struct TilemapViewer {
    /// The width and the height of what it sees, in Bevy's units.
    pub size: Vec2,
}

pub(crate) fn follow_viewers(
    mut maps: Query<(Entity, &mut Tilemap)>,
    viewers: Query<(Entity, &TilemapViewer)>,
    mut removed: RemovedComponents<TilemapViewer>,
    transforms: TransformHelper,
    mut failures: Failures,
) {
    let removed: Vec<_> = removed.read().collect();
    // This runs before transforms propagate, and a viewer that has just jumped must not wait a frame.
    let place = |entity| transforms.compute_global_transform(entity).unwrap_or_default();
    for (entity, mut map) in maps.iter_mut().filter(|(_, map)| map.is_endless()) {
        let (map, transform) = (map.bypass_change_detection(), place(entity));
        removed.iter().for_each(|viewer| _ = map.remove_viewer(ViewerId(viewer.to_bits())));
        for (viewer, TilemapViewer { size }) in &viewers {
            let area = Aabb2d::new(place(viewer).translation().xy(), size.abs() / 2.0);
            let cells = map.space(&transform).cells_in(area);
            if let Err(error) = map.set_viewer(ViewerId(viewer.to_bits()), cells) {
                failures.report(entity, error);
            }
        }
    }
}
