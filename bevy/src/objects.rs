//! An entity for each of a map's objects.

use crate::Tilemap;
use crate::space::{local_scale, to_bevy};
use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tilewright::prelude::Map;
use tilewright::store::{Object, Scenery, Stamp};

/// An object from Tiled, or an entity or a level from LDtk. It is a child of its map, with a `Name`, and a
/// `Transform` at the object's position. The map itself draws the objects that have a picture.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// The name of its layer.
    pub layer: String,
    /// Its id, name, shape and properties.
    pub object: Object,
}

impl MapObject {
    /// Its class in Tiled, or its identifier in LDtk.
    pub fn class(&self) -> &str {
        self.object.properties.class()
    }

    /// Its width and height in the map's pixels.
    pub fn size(&self) -> Vec2 {
        to_bevy(self.object.size).as_vec2()
    }
}

/// Old files may give one id to several objects, which then go by their order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ObjectKey {
    id: u32,
    repeat: u32,
}

struct Spawned {
    entity: Entity,
    object: MapObject,
    transform: Transform,
}

/// The entities of one map's objects, and the state of the map that they show.
#[derive(Default)]
pub(crate) struct Objects {
    spawned: HashMap<ObjectKey, Spawned>,
    stamps: [Option<Stamp>; 2],
    origin: tilewright::grid::Vec2,
}

pub(crate) fn sync_objects(
    mut commands: Commands,
    maps: Query<(Entity, Ref<Tilemap>)>,
    mut all: Local<EntityHashMap<Objects>>,
) {
    let is_gone = |entity: &Entity, _: &mut Objects| {
        maps.get(*entity).ok().is_none_or(|(_, map)| map.is_added())
    };
    all.extract_if(is_gone).for_each(|(_, old)| despawn(&mut commands, old.spawned));
    for (entity, map) in &maps {
        let (objects, stamps) =
            (all.entry(entity).or_default(), [Some(map.definition_stamp()), map.objects_stamp()]);
        if (objects.stamps, objects.origin) != (stamps, map.origin()) {
            (objects.stamps, objects.origin) = (stamps, map.origin());
            objects.update(&mut commands, entity, &map);
        }
    }
}

impl Objects {
    /// Touches only the entities whose objects have changed, since a game may have moved or despawned the others.
    fn update(&mut self, commands: &mut Commands, parent: Entity, map: &Map) {
        let (mut old, mut repeats) =
            (std::mem::take(&mut self.spawned), HashMap::<u32, u32>::new());
        for (layer, object) in map.objects() {
            let repeat = *repeats.entry(object.id).and_modify(|count| *count += 1).or_default();
            let (key, transform) =
                (ObjectKey { id: object.id, repeat }, place(map, layer, &object));
            let object = MapObject { layer: layer.info.name.clone(), object: object.into_owned() };
            let parts = || (Name::new(object.object.name.clone()), transform, object.clone());
            let entity = match old.remove(&key) {
                None => commands.spawn((ChildOf(parent), parts())).id(),
                Some(was) if was.transform != transform => {
                    commands.entity(was.entity).try_insert(parts()).id()
                }
                Some(was) if was.object != object => {
                    commands.entity(was.entity).try_insert(object.clone()).id()
                }
                Some(was) => was.entity,
            };
            self.spawned.insert(key, Spawned { entity, object, transform });
        }
        despawn(commands, old);
    }
}

fn place(map: &Map, layer: &Scenery, object: &Object) -> Transform {
    let position = to_bevy(map.object_position(layer, object)) * local_scale(map);
    Transform::from_translation(position.as_vec2().extend(0.0))
        .with_rotation(Quat::from_rotation_z(-object.degrees.to_radians() as f32))
}

fn despawn(commands: &mut Commands, objects: HashMap<ObjectKey, Spawned>) {
    objects.values().for_each(|object| commands.entity(object.entity).try_despawn());
}
