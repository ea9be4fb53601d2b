//! Drawing through Bevy's 2D meshes.
//!
//! Tilewright's `MapDrawer` says what each camera sees of each map, with parallax and animation worked in. Each of its
//! draws becomes *pieces*: children of the map with a mesh, which only that camera shows.

mod cameras;
mod depth;
mod draw;
mod material;
mod meshes;
mod overlays;
mod pieces;

pub use depth::YSort;
pub use overlays::{Lamp, TilemapLight, TilemapLiquid};

use crate::{MapObject, Tilemap, TilemapHandle, TilemapSystems};
use bevy::asset::{AssetEventSystems, embedded_asset};
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy::sprite_render::{Material2dPlugin, SpriteRenderPlugin};

/// An app without Bevy's 2D renderer draws nothing.
pub(crate) fn add_to(app: &mut App) {
    if !app.is_plugin_added::<SpriteRenderPlugin>() {
        return;
    }
    embedded_asset!(app, "tiles.wgsl");
    let in_its_place = TilemapSystems::Draw
        .after(TransformSystems::Propagate)
        .after(CameraUpdateSystems)
        .before(AssetEventSystems)
        .before(VisibilitySystems::VisibilityPropagate);
    let keep_to_cameras =
        cameras::keep_pieces_to_their_cameras.after(VisibilitySystems::CheckVisibility);
    app.add_plugins(Material2dPlugin::<material::TileMaterial>::default())
        .register_required_components::<TilemapHandle, Visibility>()
        .register_required_components::<Tilemap, Visibility>()
        .register_required_components::<MapObject, Visibility>()
        .init_resource::<depth::Depths>()
        .configure_sets(PostUpdate, in_its_place)
        .add_systems(PostUpdate, cameras::make_cameras_viewers.before(TilemapSystems::Commit))
        .add_systems(
            PostUpdate,
            (draw::draw_maps, depth::sort_by_y).chain().in_set(TilemapSystems::Draw),
        )
        .add_systems(PostUpdate, keep_to_cameras);
}
