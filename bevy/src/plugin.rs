use crate::asset::TilemapLoader;
use crate::{
    TilemapChanged, TilemapFailed, TilemapFile, TilemapSystems, commit, objects, spawn, viewers,
};
use bevy::asset::AssetTrackingSystems;
use bevy::prelude::*;

/// Loads, commits and draws maps. Add it after `DefaultPlugins`, or on a server after `MinimalPlugins`,
/// `AssetPlugin` and `TransformPlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct TilewrightPlugin;

impl Plugin for TilewrightPlugin {
    fn build(&self, app: &mut App) {
        let commit = (viewers::follow_viewers, commit::commit, objects::sync_objects).chain();
        app.init_asset::<TilemapFile>()
            .init_asset_loader::<TilemapLoader>()
            .add_message::<TilemapChanged>()
            .add_message::<TilemapFailed>()
            .configure_sets(PreUpdate, TilemapSystems::Load.after(AssetTrackingSystems))
            .configure_sets(PostUpdate, TilemapSystems::Commit.before(TransformSystems::Propagate))
            .add_systems(PreUpdate, spawn::load_maps.in_set(TilemapSystems::Load))
            .add_systems(PostUpdate, commit.in_set(TilemapSystems::Commit));
        #[cfg(feature = "render")]
        crate::render::add_to(app);
    }

    #[cfg(feature = "avian")]
    fn finish(&self, app: &mut App) {
        crate::avian::add_to(app);
    }
}
