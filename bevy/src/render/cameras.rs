//! What each camera sees.

use crate::{MapSpace, TilemapViewer};
use bevy::camera::visibility::VisibleEntities;
use bevy::math::bounding::Aabb2d;
use bevy::prelude::*;
use std::any::TypeId;
use tilewright::prelude::{Bounds, Map, Picture, PixelSize, View};
use tilewright::render::RenderError;

/// The only camera that shows a piece.
#[derive(Component)]
pub(super) struct ShownBy(pub(super) Entity);

/// The upright box round what a camera sees.
pub(super) fn seen_by(camera: &Camera, transform: &GlobalTransform) -> Option<Aabb2d> {
    let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    let [a, b, c, d] = corners
        .map(|corner| camera.ndc_to_world(transform, corner.extend(0.5)).map(Vec3::truncate));
    let corners = [a?, b?, c?, d?];
    camera.is_active.then(|| Aabb2d::from_point_cloud(Isometry2d::IDENTITY, &corners))
}

/// A view with the same middle as an area, and at least as large. It has one pixel for each of the map's
/// where it can, so that the meshes do not depend on the camera's zoom.
pub(super) fn view_of(map: &Map, space: &MapSpace<'_>, area: Aabb2d) -> Result<View, RenderError> {
    let (bounds, per_unit): (Bounds, _) = (space.bounds_of(area), map.pixels_per_unit());
    let in_pixels = |at: tilewright::grid::Vec2| {
        tilewright::grid::Vec2::new(at.x * per_unit.x, at.y * per_unit.y)
    };
    let (size, center) = (in_pixels(bounds.size()), in_pixels(bounds.center() - map.origin()));
    let largest_side = Picture::MAX_AREA.isqrt() as f64 - 4.0;
    let zoom = (largest_side / size.x.max(size.y)).log2().floor().min(0.0).exp2();
    let [width, height] = [size.x, size.y].map(|side| (side * zoom / 2.0).ceil() as u32 * 2 + 2);
    let size = PixelSize::new(width, height);
    View::of_map_pixels(map, center - tilewright::grid::Vec2::from(size) / (2.0 * zoom), size, zoom)
}

pub(super) fn make_cameras_viewers(
    mut commands: Commands,
    cameras: Query<(Entity, &Camera, &GlobalTransform, Option<&TilemapViewer>), With<Camera2d>>,
) {
    for (entity, camera, transform, old) in &cameras {
        let new = seen_by(camera, transform)
            .map(|area| TilemapViewer { size: (area.max - area.min).round() });
        match new {
            _ if new.as_ref() == old => {}
            Some(viewer) => _ = commands.entity(entity).try_insert(viewer),
            None => _ = commands.entity(entity).try_remove::<TilemapViewer>(),
        }
    }
}

/// Render layers are the game's to use, so pieces are taken off the other cameras' lists instead.
pub(super) fn keep_pieces_to_their_cameras(
    mut cameras: Query<(Entity, &mut VisibleEntities)>,
    pieces: Query<&ShownBy>,
) {
    for (camera, mut visible) in &mut cameras {
        let is_for_others = |entity| pieces.get(entity).is_ok_and(|shown_by| shown_by.0 != camera);
        visible.get_mut(TypeId::of::<Mesh2d>()).retain(|&entity| !is_for_others(entity));
    }
}
