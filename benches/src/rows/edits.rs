use crate::{Contest, Job, job};
use std::collections::HashMap;
use tilewright::prelude::*;
use tilewright::rapier::MapColliders;
use tilewright::rapier::rapier2d::prelude::{
    self as rapier, ColliderBuilder, ColliderHandle, PhysicsWorld, Pose, RigidBodyBuilder,
    SharedShape, Vector,
};
use tilewright_oracles::contour::rectangles;
use tilewright_oracles::scenes::{STANDARD, noise};
use tilewright_tests::maps;

/// The cells that are edited. They are the same on a map of any size.
const YARD: CellRect = CellRect::sized(120, 64);

/// A cave in which one cell after another is dug out or filled in.
struct Digger {
    map: Map,
    solid: LayerId,
    edits: i32,
}

impl Digger {
    fn new(rect: CellRect) -> Digger {
        let map = maps::cave(rect);
        Digger { solid: map.layer_id("solid").unwrap(), map, edits: 0 }
    }

    /// Every second edit takes the one before back, so the cave stays a cave.
    fn edit(&mut self) -> CellPos {
        let [x, y, ..] = noise(2, CellPos::new(self.edits / 2, 0)).to_le_bytes().map(u32::from);
        let cell = CellPos::new((x % YARD.width()) as i32, (y % YARD.height()) as i32);
        self.edits += 1;
        self.map
            .set_now(self.solid, cell, Tile::from(u16::from(!self.map.is_solid(cell))))
            .unwrap();
        cell
    }
}

/// A physics world with one ball that stays awake on top of the cave.
fn world() -> PhysicsWorld {
    let mut world = PhysicsWorld { gravity: Vector::new(0.0, 9.8), ..Default::default() };
    let x =
        (0..).find(|&x| tilewright_oracles::scenes::is_rock(1, CellPos::new(x + 200, 0))).unwrap()
            + 200;
    let ball =
        RigidBodyBuilder::dynamic().translation(Vector::new(x as f32 + 0.5, -0.4)).can_sleep(false);
    world.insert(ball, ColliderBuilder::ball(0.4));
    world
}

/// One collider for each chunk: a compound with a cuboid for each merged rectangle.
#[derive(Default)]
struct Rectangles(HashMap<ChunkPos, ColliderHandle>);

impl Rectangles {
    fn rebuild(&mut self, map: &Map, chunk: ChunkPos, world: &mut PhysicsWorld) {
        let solid = map.occupied(Role::Colliding, chunk);
        let cuboid = |rect: CellRect| {
            let half = Vector::new(rect.width() as f32, rect.height() as f32) / 2.0;
            let center = Vector::new(rect.origin().x as f32, rect.origin().y as f32) + half;
            (Pose::from_translation(center), SharedShape::cuboid(half.x, half.y))
        };
        let parts: Vec<_> =
            rectangles(chunk, |cell| solid.get(cell.local())).into_iter().map(cuboid).collect();
        match self.0.get(&chunk) {
            _ if parts.is_empty() => {
                _ = self.0.remove(&chunk).map(|old| world.remove_collider(old))
            }
            Some(&old) => world.colliders[old].set_shape(SharedShape::compound(parts)),
            None => {
                _ = self
                    .0
                    .insert(chunk, world.insert_collider(ColliderBuilder::compound(parts), None))
            }
        }
    }
}

pub(super) fn step() -> Contest {
    let (mut digger, mut ours, mut colliders) =
        (Digger::new(STANDARD), world(), MapColliders::default());
    let (mut peer_digger, mut peer, mut boxes) =
        (Digger::new(STANDARD), world(), Rectangles::default());
    colliders.sync(&digger.map, &mut ours);
    STANDARD.chunks().for_each(|chunk| boxes.rebuild(&peer_digger.map, chunk, &mut peer));
    let mut step_ours = move |world: &mut PhysicsWorld| {
        digger.edit();
        colliders.sync(&digger.map, world);
        world.step();
    };
    let mut step_peer = move |world: &mut PhysicsWorld| {
        let chunk = peer_digger.edit().chunk();
        boxes.rebuild(&peer_digger.map, chunk, world);
        world.step();
    };
    for _ in 0..51 {
        step_ours(&mut ours);
        step_peer(&mut peer);
    }
    for x in YARD.columns() {
        let ray = rapier::Ray::new(Vector::new(x as f32 + 0.5, -1.0), Vector::Y);
        let depth = |world: &PhysicsWorld| {
            world.cast_ray(&ray, 999.0, true, Default::default()).map(|hit| hit.1.round())
        };
        assert_eq!(depth(&ours), depth(&peer));
    }
    Contest { ours: job(move || step_ours(&mut ours)), peer: job(move || step_peer(&mut peer)) }
}

pub(super) fn scale() -> Contest {
    Contest {
        ours: through_every_cache(STANDARD),
        peer: through_every_cache(CellRect::sized(128, 128)),
    }
}

/// An edit, its commit, the colliders and the draw data of a 1920x1080 view.
fn through_every_cache(rect: CellRect) -> Job {
    let (mut digger, mut world, mut colliders) =
        (Digger::new(rect), world(), MapColliders::default());
    let (textures, mut drawer, mut list) =
        (maps::textures(&digger.map), MapDrawer::new(), DrawList::new());
    let view = View::new(PixelSize::new(1920, 1080), Vec2::ZERO, 16.0).unwrap();
    let mut edit = move |world: &mut PhysicsWorld| {
        digger.edit();
        colliders.sync(&digger.map, world);
        list.clear();
        drawer.draw(&digger.map, &textures, &view, &mut list).unwrap();
        drawer.batches_built()
    };
    let built = edit(&mut world);
    assert!(edit(&mut world) <= built + 1);
    Box::new(move |times| {
        // Rapier lists changes until its next step, which is not timed here: `edit_step` has it.
        world.step();
        let start = std::time::Instant::now();
        (0..times).for_each(|_| _ = edit(&mut world));
        start.elapsed()
    })
}
