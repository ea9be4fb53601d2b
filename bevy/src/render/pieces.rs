//! The entities that show one map to one camera, kept from frame to frame while their meshes stay the same.

use super::cameras::ShownBy;
use super::material::TileMaterial;
use super::meshes::MeshKey;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

/// All that making and changing pieces takes.
#[derive(SystemParam)]
pub(super) struct PieceAssets<'w, 's> {
    pub(super) commands: Commands<'w, 's>,
    pub(super) images: ResMut<'w, Assets<Image>>,
    pub(super) materials: ResMut<'w, Assets<TileMaterial>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    pieces: Query<'w, 's, PieceParts, With<ShownBy>>,
}

type PieceParts = (
    &'static mut Transform,
    &'static mut GlobalTransform,
    &'static mut Mesh2d,
    &'static mut RenderLayers,
);

/// Whose pieces they are.
#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    pub(super) map: Entity,
    pub(super) camera: Entity,
    pub(super) transform: &'a GlobalTransform,
    pub(super) layers: &'a RenderLayers,
}

struct Piece {
    entity: Entity,
    /// The z by which Bevy last sorted it.
    z: f32,
}

/// The pieces that look alike, which share a mesh.
struct Alike {
    mesh: Handle<Mesh>,
    pieces: Vec<Piece>,
    /// How many of them this frame has shown so far.
    shown: usize,
}

#[derive(Default)]
pub(super) struct Pieces(HashMap<(MeshKey, AssetId<TileMaterial>), Alike>);

impl Pieces {
    pub(super) fn show(
        &mut self,
        assets: &mut PieceAssets<'_, '_>,
        owner: Owner<'_>,
        (key, make): (MeshKey, &dyn Fn() -> Mesh),
        material: &Handle<TileMaterial>,
        transform: Transform,
    ) {
        let new = || Alike { mesh: assets.meshes.add(make()), pieces: Vec::new(), shown: 0 };
        let alike = self.0.entry((key, material.id())).or_insert_with(new);
        // Transforms have propagated already in this frame.
        let global = *owner.transform * transform;
        let (z, next) = (global.translation().z, alike.pieces.get_mut(alike.shown));
        match next.and_then(|piece| Some((assets.pieces.get_mut(piece.entity).ok()?, piece))) {
            Some(((mut old, mut old_global, mut mesh, mut layers), piece)) => {
                if std::mem::replace(&mut piece.z, z) != z {
                    // Bevy sorts a mesh again only when the mesh has changed.
                    mesh.set_changed();
                }
                old.set_if_neq(transform);
                old_global.set_if_neq(global);
                if *layers != *owner.layers {
                    layers.clone_from(owner.layers);
                }
            }
            None => {
                let looks = (
                    Mesh2d(alike.mesh.clone()),
                    MeshMaterial2d(material.clone()),
                    owner.layers.clone(),
                );
                let place = (
                    ChildOf(owner.map),
                    ShownBy(owner.camera),
                    transform,
                    global,
                    NoFrustumCulling,
                );
                let entity = assets.commands.spawn((looks, place)).id();
                alike.pieces.insert(alike.shown, Piece { entity, z });
            }
        }
        alike.shown += 1;
    }

    /// Despawns the pieces that were not shown since the last call.
    pub(super) fn end_frame(&mut self, commands: &mut Commands) {
        self.0.retain(|_, alike| {
            let shown = std::mem::take(&mut alike.shown);
            alike
                .pieces
                .drain(shown..)
                .for_each(|piece| commands.entity(piece.entity).try_despawn());
            shown > 0
        });
    }
}
