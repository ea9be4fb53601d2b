use crate::files::MapFile;
use tilewright::prelude::MapDrawer;
use tilewright::store::Stamp;
use tilewright_author::Preview;
use tilewright_player::TilemapView;

/// A map where it is shown.
pub(crate) struct Instance {
    /// The actor's place in the scene, if there is one.
    pub(crate) actor: Option<usize>,
    pub(crate) tilemap: Option<TilemapView>,
    /// The map's place in the workspace.
    pub(crate) map: usize,
    pub(crate) preview: Preview,
    pub(crate) drawer: MapDrawer,
    /// Why a layer cannot have the role that the Tilemap gives it.
    pub(crate) role_problem: Option<String>,
    /// What the preview's definition stamp is while it has the Tilemap's roles.
    with_roles: Option<Stamp>,
}

impl Instance {
    pub(crate) fn new(map: usize, file: &MapFile, owner: Option<(usize, TilemapView)>) -> Instance {
        let (preview, mut drawer) = (Preview::new(&file.author), MapDrawer::new());
        // A layer is painted where it is shown.
        drawer.options.parallax = false;
        let (actor, tilemap) = owner.unzip();
        let mut instance =
            Instance { actor, tilemap, map, preview, drawer, role_problem: None, with_roles: None };
        instance.sync(file);
        instance
    }

    pub(crate) fn sync(&mut self, file: &MapFile) {
        self.preview.sync(&file.author);
        if let Some(tilemap) = &self.tilemap
            && self.with_roles != Some(self.preview.map().definition_stamp())
        {
            self.role_problem = self.preview.adjust(|map| tilemap.assign_roles(map)).err();
            self.with_roles = Some(self.preview.map().definition_stamp());
        }
        for (id, layer) in file.map().layers() {
            self.preview.map_mut().set_visible(id, file.is_shown(layer));
        }
    }
}
