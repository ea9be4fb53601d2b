use crate::files::MapFile;
use tilewright::prelude::MapDrawer;
use tilewright::store::Stamp;
use tilewright_author::Preview;
use tilewright_player::TilemapView;

/// One map as the canvas shows it. A scene has an instance for each actor with a map.
pub(crate) struct Instance {
    /// The index of the actor in the scene, or `None` if a map is open by itself.
    pub(crate) actor: Option<usize>,
    pub(crate) tilemap: Option<TilemapView>,
    /// The index of the map's file in `Workspace::maps`.
    pub(crate) map: usize,
    pub(crate) preview: Preview,
    pub(crate) drawer: MapDrawer,
    /// Why a layer cannot have the role that the Tilemap gives it.
    pub(crate) role_problem: Option<String>,
    /// The preview's definition stamp when the Tilemap's roles were last assigned. A new stamp
    /// means that they must be assigned again.
    roles_stamp: Option<Stamp>,
}

impl Instance {
    pub(crate) fn new(map: usize, file: &MapFile, owner: Option<(usize, TilemapView)>) -> Instance {
        let (preview, mut drawer) = (Preview::new(&file.author), MapDrawer::new());
        // Parallax would draw a layer away from the cells that the pointer paints.
        drawer.options.parallax = false;
        let (actor, tilemap) = owner.unzip();
        let mut instance = Instance {
            actor,
            tilemap,
            map,
            preview,
            drawer,
            role_problem: None,
            roles_stamp: None,
        };
        instance.sync(file);
        instance
    }

    pub(crate) fn sync(&mut self, file: &MapFile) {
        self.preview.sync(&file.author);
        if let Some(tilemap) = &self.tilemap
            && self.roles_stamp != Some(self.preview.map().definition_stamp())
        {
            self.role_problem = self.preview.adjust(|map| tilemap.assign_roles(map)).err();
            self.roles_stamp = Some(self.preview.map().definition_stamp());
        }
        for (id, layer) in file.map().layers() {
            self.preview.map_mut().set_visible(id, file.is_shown(layer));
        }
    }
}
