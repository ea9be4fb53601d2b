use super::pose::Pose;
use super::sprite::SpriteState;
use crate::project::actors::Uid;
use crate::project::components::TilemapSpec;
use rapier2d_f64::prelude::RigidBodyHandle;
use std::{collections::BTreeMap, rc::Rc};
use tilewright::lua::LuaMap;
use tilewright::lua::mlua::{AnyUserData, Table, Value};
use tilewright::prelude::MapDrawer;

/// Identifies one actor for the whole run. Unlike a uid, it is never reused by a later scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ActorId(pub(super) u64);

pub(crate) struct Actor {
    pub(crate) uid: Uid,
    pub(crate) name: String,
    pub(crate) parent: Option<ActorId>,
    pub(crate) children: Vec<ActorId>,
    /// The actor's pose relative to its parent.
    pub(crate) pose: Pose,
    /// The Lua handle that scripts have to the actor.
    pub(crate) handle: AnyUserData,
    /// The components by key. Their callbacks run in the order of the keys.
    pub(crate) components: BTreeMap<Rc<str>, Component>,
    pub(crate) is_destroy_queued: bool,
}

impl Actor {
    pub(crate) fn map(&self) -> Option<&LuaMap> {
        self.components.values().find_map(Component::map)
    }

    pub(crate) fn body(&self) -> Option<RigidBodyHandle> {
        self.components.values().find_map(|component| match component.kind {
            ComponentKind::Body(body) => Some(body),
            _ => None,
        })
    }

    /// The components that scripts can still find. One that is queued for destruction is hidden,
    /// unless its whole actor is queued too.
    pub(crate) fn findable_components(&self) -> impl Iterator<Item = (&Rc<str>, &Component)> {
        self.components.iter().filter(|(_, component)| {
            component.status < Status::DestroyQueued || self.is_destroy_queued
        })
    }
}

/// The stage that a component has reached in its life cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    /// The component is waiting for `OnStart`.
    New,
    Started,
    /// The component has had its `OnDestroy` because the game is quitting. It stays so that other
    /// scripts can find it.
    DestroyedOnQuit,
    /// The component is waiting for `OnDestroy`.
    DestroyQueued,
    /// The component needs no more callbacks, and is waiting to be removed.
    Destroyed,
}

pub(crate) struct Component {
    pub(crate) type_name: String,
    /// The Lua handle that scripts have to the component.
    pub(crate) handle: Value,
    pub(crate) kind: ComponentKind,
    pub(crate) status: Status,
    /// Whether a Transform, SpriteRenderer or Rigidbody is enabled. Maps and scripts keep their own
    /// flag.
    pub(crate) enabled: bool,
}

impl Component {
    pub(crate) fn queue_destroy(&mut self) {
        self.status = match self.status {
            Status::Started | Status::DestroyQueued => Status::DestroyQueued,
            // A component that never started, or has had its `OnDestroy`, gets no callback.
            Status::New | Status::DestroyedOnQuit | Status::Destroyed => Status::Destroyed,
        };
    }

    pub(crate) fn map(&self) -> Option<&LuaMap> {
        match &self.kind {
            ComponentKind::Tilemap { map, .. } => Some(map),
            _ => None,
        }
    }
}

pub(crate) enum ComponentKind {
    /// A Transform has no data here, since the pose is stored in the actor.
    Transform,
    Tilemap {
        map: LuaMap,
        drawer: Box<MapDrawer>,
        spec: Box<TilemapSpec>,
    },
    Sprite(Box<SpriteState>),
    Body(RigidBodyHandle),
    Script(Table),
}
