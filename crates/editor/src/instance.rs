use crate::files::MapFile;
use tilewright::prelude::{LiveMap, Map, MapDrawer, Role};
use tilewright::store::{AnyLayer, SolidObjects, Stamp};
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
    /// The preview's definition stamp when its layers' roles were last assigned. A new stamp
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
        if self.roles_stamp != Some(self.preview.map().definition_stamp()) {
            match &self.tilemap {
                Some(tilemap) => {
                    self.role_problem = self.preview.adjust(|map| tilemap.assign_roles(map)).err()
                }
                None => self.preview.adjust(|map| apply_switches(map, file)),
            }
            self.roles_stamp = Some(self.preview.map().definition_stamp());
        }
        for layer in all_layers(file.map()) {
            let is_shown = file.is_shown(file.map().layer_info(layer));
            if self.preview.map().layer_info(layer).visible != is_shown {
                self.preview.map_mut().set_visible(layer, is_shown);
            }
        }
    }

    /// Discards whatever was played on the preview, and gives its layers their roles again.
    pub(crate) fn reset(&mut self, file: &MapFile) {
        self.preview.reset(&file.author);
        self.roles_stamp = None;
        self.sync(file);
    }
}

/// Lists a map's layers of every kind.
pub(crate) fn all_layers(map: &Map) -> impl Iterator<Item = AnyLayer> {
    let scenery = (0..map.info().scenery.len()).map(AnyLayer::Scenery);
    map.layers().map(|(id, _)| AnyLayer::Cells(id)).chain(scenery)
}

/// Makes the layers collide or not, as the user has switched them for a map by itself.
fn apply_switches(map: &mut LiveMap, file: &MapFile) {
    for layer in all_layers(file.map()) {
        match (layer, file.collides(file.map().layer_info(layer))) {
            (AnyLayer::Cells(id), Some(true)) => {
                map.set_solids(id, map.all_solid(id));
                map.set_role(id, Role::Colliding);
            }
            (AnyLayer::Cells(id), Some(false)) if map.layer(id).role() == Role::Colliding => {
                map.set_role(id, Role::Decoration);
            }
            (AnyLayer::Scenery(index), Some(true)) => {
                map.set_solid_objects(index, SolidObjects::All)
            }
            (AnyLayer::Scenery(index), Some(false)) => {
                map.set_solid_objects(index, SolidObjects::None)
            }
            _ => {}
        }
    }
}
