use crate::project::actors::Uid;
use crate::project::components::SpriteSpec;
use rapier2d_f64::prelude::RigidBodyHandle;
use std::{collections::BTreeMap, rc::Rc};
use tilewright::lua::LuaMap;
use tilewright::lua::mlua::{AnyUserData, Table, Value};
use tilewright::prelude::{MapDrawer, Vec2};

/// Names one actor for good. Unlike a uid, no later scene uses it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ActorId(pub(super) u64);

/// A position and a clockwise turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pose {
    pub(crate) position: Vec2,
    pub(crate) degrees: f64,
}

impl Pose {
    /// Where a child at `local` is.
    pub(crate) fn compose(self, local: Pose) -> Pose {
        Pose {
            position: self.position + turned(local.position, self.degrees),
            degrees: self.degrees + local.degrees,
        }
    }

    /// The inverse of [`Pose::compose`].
    pub(crate) fn localize(self, world: Pose) -> Pose {
        Pose {
            position: turned(world.position - self.position, -self.degrees),
            degrees: world.degrees - self.degrees,
        }
    }
}

fn turned(vector: Vec2, degrees: f64) -> Vec2 {
    // Not `f64::sin_cos`, whose last bit depends on the platform and would reach the state hash.
    let (sin, cos) = libm::sincos(degrees.to_radians());
    Vec2::new(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos)
}

pub(crate) struct Actor {
    pub(crate) uid: Uid,
    pub(crate) name: String,
    pub(crate) parent: Option<ActorId>,
    pub(crate) children: Vec<ActorId>,
    /// Relative to the parent.
    pub(crate) pose: Pose,
    /// What scripts hold.
    pub(crate) handle: AnyUserData,
    /// By key, which is the order of their callbacks.
    pub(crate) components: BTreeMap<Rc<str>, Component>,
    pub(crate) is_doomed: bool,
}

impl Actor {
    pub(crate) fn map(&self) -> Option<&LuaMap> {
        self.components.values().find_map(Component::map)
    }

    pub(crate) fn body(&self) -> Option<RigidBodyHandle> {
        self.components.values().find_map(|component| match component.part {
            Part::Body(body) => Some(body),
            _ => None,
        })
    }

    /// The components that scripts can still find.
    pub(crate) fn living(&self) -> impl Iterator<Item = (&Rc<str>, &Component)> {
        self.components
            .iter()
            .filter(|(_, component)| component.status < Status::Doomed || self.is_doomed)
    }
}

/// How far a component is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    /// It waits for `OnStart`.
    New,
    Started,
    /// It has had its `OnDestroy` because the game quits, and stays for the other scripts to find.
    Ended,
    /// It waits for `OnDestroy`.
    Doomed,
    /// It waits to be removed.
    Finished,
}

pub(crate) struct Component {
    pub(crate) type_name: String,
    /// What scripts hold.
    pub(crate) handle: Value,
    pub(crate) part: Part,
    pub(crate) status: Status,
    /// Of a built-in component other than a map. Those and scripts keep their own.
    pub(crate) enabled: bool,
}

impl Component {
    pub(crate) fn doom(&mut self) {
        self.status = match self.status {
            Status::Started | Status::Doomed => Status::Doomed,
            // What never started has nothing to undo.
            Status::New | Status::Ended | Status::Finished => Status::Finished,
        };
    }

    pub(crate) fn map(&self) -> Option<&LuaMap> {
        match &self.part {
            Part::Tilemap { map, .. } => Some(map),
            _ => None,
        }
    }
}

pub(crate) enum Part {
    /// The pose itself is the actor's.
    Transform,
    Tilemap {
        map: LuaMap,
        drawer: Box<MapDrawer>,
    },
    Sprite(SpriteSpec),
    Body(RigidBodyHandle),
    Script(Table),
}
