//! A map and a physics world that tick together.

use std::sync::mpsc;
use tilewright_grid::{CellPos, CellRect, Layout, Material, PixelSize, Solidity, Tile, Vec2};
use tilewright_oracles::{contour::SHAPES, scenes::Scene};
use tilewright_rapier::rapier2d::prelude::*;
use tilewright_rapier::{ColliderOptions, ContactPhase, MapColliders, MapContact};
use tilewright_store::{Atlas, Extent, Layer, Map, MapBuilder, Object, Role};

pub(crate) const OWNER: u128 = 42;

pub(crate) fn builder(extent: Extent) -> MapBuilder {
    Map::builder(extent).tileset(Atlas::new("a.png", 8, 8, PixelSize::new(16, 16)).unwrap())
}

pub(crate) fn map_of(
    min: CellPos,
    end: CellPos,
    cell_size: f64,
    is_solid: impl Fn(CellPos) -> bool,
) -> Map {
    let scene = Scene::from_fn(CellRect::between(min, end), |cell| is_solid(cell).into());
    let layer = Layer::new("solid").with_role(Role::Colliding).with_tiles(scene.view());
    builder(Extent::Unbounded)
        .layout(Layout::orthogonal(cell_size).unwrap())
        .layer(layer)
        .build()
        .unwrap()
}

/// A floor whose top is at y = 5.
pub(crate) fn floor() -> Map {
    map_of(CellPos::new(-120, 5), CellPos::new(120, 8), 1.0, |_| true)
}

pub(crate) struct Game {
    pub(crate) map: Map,
    pub(crate) world: PhysicsWorld,
    pub(crate) colliders: MapColliders,
}

impl Game {
    pub(crate) fn new(map: Map) -> Game {
        let mut options = ColliderOptions::default();
        // Without friction a snag shows as the only loss of speed.
        (options.owner, options.friction) = (OWNER, 0.0);
        let size = map.layout().cell_size() as f32;
        let mut world =
            PhysicsWorld { gravity: Vector::new(0.0, 9.8 * size), ..Default::default() };
        world.integration_parameters.length_unit = size;
        Game { map, world, colliders: MapColliders::new(options) }
    }

    pub(crate) fn add(
        &mut self,
        body: RigidBodyBuilder,
        shape: ColliderBuilder,
        x: f32,
        y: f32,
    ) -> RigidBodyHandle {
        self.world.insert(body.translation(Vector::new(x, y)), shape).0
    }

    pub(crate) fn add_box(&mut self, x: f32, y: f32) -> RigidBodyHandle {
        self.add(
            RigidBodyBuilder::dynamic().lock_rotations(),
            ColliderBuilder::cuboid(0.4, 0.4),
            x,
            y,
        )
    }

    pub(crate) fn set(&mut self, x: i32, y: i32, id: u16) {
        self.map.set(self.map.layer_id("solid").unwrap(), CellPos::new(x, y), id.into()).unwrap();
    }

    pub(crate) fn run(&mut self, ticks: usize) -> Vec<MapContact> {
        let (sender, events) = mpsc::channel();
        let collector = ChannelEventCollector::new(sender, mpsc::channel().0, mpsc::channel().0);
        let mut contacts = Vec::new();
        for _ in 0..ticks {
            self.map.commit();
            self.colliders.sync(&self.map, &mut self.world);
            self.world.step_with_events(&self.colliders, &collector);
            let events: Vec<_> = events.try_iter().collect();
            contacts.extend(self.colliders.contacts(
                &events,
                &self.world.colliders,
                &self.world.narrow_phase,
            ));
        }
        contacts
    }

    pub(crate) fn phases(&mut self, ticks: usize) -> Vec<ContactPhase> {
        self.run(ticks).iter().map(|contact| contact.phase).collect()
    }
}

/// A locked box, a free box, a ball and a capsule, each reaching `half` from its centre.
pub(crate) fn bodies(half: f32) -> [(RigidBodyBuilder, ColliderBuilder); 4] {
    let (free, locked) =
        (RigidBodyBuilder::dynamic, || RigidBodyBuilder::dynamic().lock_rotations());
    [
        (locked(), ColliderBuilder::cuboid(half, half)),
        (free(), ColliderBuilder::cuboid(half, half)),
        (free(), ColliderBuilder::ball(half)),
        (locked(), ColliderBuilder::capsule_y(half / 2.0, half / 2.0)),
    ]
}

pub(crate) const PLATFORM: u16 = 3;
pub(crate) const TRIGGER: u16 = 4;
pub(crate) const ROUGH: u16 = 5;
pub(crate) const BOUNCY: u16 = 6;
/// The first of [`SHAPES`], which rises to the right.
pub(crate) const SLOPE: u16 = 7;

/// Gives the tiles from [`PLATFORM`] on their materials and, where the grid allows, their shapes.
pub(crate) fn describe_tiles(map: &mut Map) {
    for (id, solidity, friction, bounciness) in [
        (PLATFORM, Solidity::OneWay, None, None),
        (TRIGGER, Solidity::Trigger, None, None),
        (ROUGH, Solidity::Solid, Some(0.5), None),
        (BOUNCY, Solidity::Solid, None, Some(0.8)),
    ] {
        let mut material = Material::default();
        (material.solidity, material.friction, material.bounciness) =
            (solidity, friction, bounciness);
        map.set_tile_material(Tile::from(id), material).unwrap();
    }
    if map.layout().require_orthogonal().is_ok() {
        for (shape, id) in SHAPES.iter().zip(SLOPE..) {
            let polygon = Object::polygon(shape.iter().map(|&[x, y]| Vec2::new(x, y)));
            map.set_tile_shapes(Tile::from(id), vec![polygon]).unwrap();
        }
    }
}
