//! Bodies on a map, in a real rapier world.

use proptest::prelude::*;
use std::sync::mpsc;
use tilewright_contour::Ray;
use tilewright_grid::{CellPos, CellRect, ChunkPos, Layout, Plane, Side, Tile, Vec2};
use tilewright_oracles::{scenes::Scene, seeded};
use tilewright_rapier::rapier2d::prelude::*;
use tilewright_rapier::{ColliderOptions, ContactPhase, MapColliders, MapContact};
use tilewright_store::{Atlas, Extent, Layer, Map, MapBuilder, PixelSize, Role};

const OWNER: u128 = 42;

fn builder(extent: Extent) -> MapBuilder {
    Map::builder(extent).tileset(Atlas::new("a.png", 8, 8, PixelSize::new(1, 1)).unwrap())
}

fn map_of(min: CellPos, end: CellPos, cell_size: f64, is_solid: impl Fn(CellPos) -> bool) -> Map {
    let scene = Scene::from_fn(CellRect::between(min, end), |cell| is_solid(cell).into());
    let layer = Layer::new("solid").with_role(Role::Colliding).with_tiles(scene.view());
    builder(Extent::Unbounded)
        .layout(Layout::orthogonal(cell_size).unwrap())
        .layer(layer)
        .build()
        .unwrap()
}

/// A floor whose top is at y = 5.
fn floor() -> Map {
    map_of(CellPos::new(-120, 5), CellPos::new(120, 8), 1.0, |_| true)
}

struct Game {
    map: Map,
    world: PhysicsWorld,
    colliders: MapColliders,
}

impl Game {
    fn new(map: Map) -> Game {
        let mut options = ColliderOptions::default();
        options.owner = OWNER;
        let size = map.layout().cell_size() as f32;
        let mut world =
            PhysicsWorld { gravity: Vector::new(0.0, 9.8 * size), ..Default::default() };
        world.integration_parameters.length_unit = size;
        Game { map, world, colliders: MapColliders::new(options) }
    }

    fn add(
        &mut self,
        body: RigidBodyBuilder,
        shape: ColliderBuilder,
        x: f32,
        y: f32,
    ) -> RigidBodyHandle {
        self.world.insert(body.translation(Vector::new(x, y)), shape).0
    }

    fn add_box(&mut self, x: f32, y: f32) -> RigidBodyHandle {
        self.add(
            RigidBodyBuilder::dynamic().lock_rotations(),
            ColliderBuilder::cuboid(0.4, 0.4),
            x,
            y,
        )
    }

    fn set(&mut self, x: i32, y: i32, id: u16) {
        self.map.set(self.map.layer_id("solid").unwrap(), CellPos::new(x, y), id.into()).unwrap();
    }

    fn run(&mut self, ticks: usize) -> Vec<MapContact> {
        let (sender, events) = mpsc::channel();
        let collector = ChannelEventCollector::new(sender, mpsc::channel().0, mpsc::channel().0);
        let mut contacts = Vec::new();
        for _ in 0..ticks {
            self.map.commit();
            self.colliders.sync(&self.map, &mut self.world);
            self.world.step_with_events(&(), &collector);
            let events: Vec<_> = events.try_iter().collect();
            contacts.extend(self.colliders.contacts(
                &events,
                &self.world.colliders,
                &self.world.narrow_phase,
            ));
        }
        contacts
    }

    fn phases(&mut self, ticks: usize) -> Vec<ContactPhase> {
        self.run(ticks).iter().map(|contact| contact.phase).collect()
    }
}

/// A locked box, a free box, a ball and a capsule, each reaching `half` from its centre.
fn bodies(half: f32) -> [(RigidBodyBuilder, ColliderBuilder); 4] {
    let (free, locked) =
        (RigidBodyBuilder::dynamic, || RigidBodyBuilder::dynamic().lock_rotations());
    [
        (locked(), ColliderBuilder::cuboid(half, half)),
        (free(), ColliderBuilder::cuboid(half, half)),
        (free(), ColliderBuilder::ball(half)),
        (locked(), ColliderBuilder::capsule_y(half / 2.0, half / 2.0)),
    ]
}

#[test]
fn bodies_slide_over_200_cells_without_a_snag() {
    // The floor lies at a chunk's top, middle and bottom, and pillars end under it at the seams.
    for (size, top) in [(1.0, 0), (1.0, 5), (1.0, 31), (0.16, 5), (16.0, 5)] {
        let solid = |at: CellPos| at.y == top || at.x.rem_euclid(32) % 31 == 0;
        let map = map_of(CellPos::new(-140, top), CellPos::new(140, top + 4), size.into(), solid);
        for speed in [2.0f32, 10.0, 40.0, -10.0] {
            for (body, shape) in bodies(0.4 * size) {
                let (mut game, case) =
                    (Game::new(map.clone()), format!("{size} {top} {speed} {:?}", shape.shape));
                if speed < 0.0 {
                    // The same holds for a host that leaves the unit as it is, as the player does.
                    game.world.integration_parameters.length_unit = 1.0;
                }
                let body = game.add(
                    body,
                    shape,
                    -100.0 * speed.signum() * size,
                    (top as f32 - 0.4) * size,
                );
                assert_eq!(game.phases(20), [ContactPhase::Enter]);
                game.world.bodies[body].set_linvel(Vector::new(speed * size, 0.0), true);
                for _ in 0..(200.0 / speed.abs() * 60.0) as usize {
                    assert_eq!(game.phases(1), [], "{case}");
                    let velocity = game.world.bodies[body].linvel() / size;
                    assert!(
                        (velocity.x / speed - 1.0).abs() < 0.01 && velocity.y.abs() < 0.05,
                        "{case}: {velocity}"
                    );
                    let manifolds =
                        game.world.narrow_phase.contact_pairs().flat_map(|pair| pair.manifolds());
                    for manifold in
                        manifolds.filter(|manifold| !manifold.data.solver_contacts.is_empty())
                    {
                        assert!(
                            manifold.data.normal.y.abs() > 0.999,
                            "{case}: {}",
                            manifold.data.normal
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn a_box_pressed_on_a_wall_falls_freely_past_seams() {
    let mut game = Game::new(map_of(CellPos::new(32, -80), CellPos::new(34, 200), 1.0, |_| true));
    let body = game.add_box(31.6, -70.0);
    for _ in 0..900 {
        game.world.bodies[body].set_linvel(Vector::new(5.0, 10.0), true);
        game.run(1);
        assert!(game.world.bodies[body].linvel().y >= 10.0);
    }
    assert!((game.world.bodies[body].translation().x - 31.6).abs() < 0.02);
}

#[test]
fn a_locked_box_runs_into_a_wall_in_the_next_chunk_and_leaves_it_again() {
    for wall in [31, 32, 33] {
        let mut game = Game::new(map_of(CellPos::new(0, 0), CellPos::new(40, 8), 1.0, |at| {
            at.y >= 5 || at.x == wall
        }));
        let body = game.add_box(28.0, 4.6);
        for (push, ticks) in [(10.0, 60), (-10.0, 6)] {
            for _ in 0..ticks {
                game.world.bodies[body].set_linvel(Vector::new(push, 0.0), true);
                game.run(1);
            }
            let expected = Vector::new(wall as f32 - if push > 0.0 { 0.4 } else { 1.4 }, 4.6);
            assert!(
                (game.world.bodies[body].translation() - expected).length() < 0.03,
                "wall at {wall}"
            );
        }
    }
}

#[test]
fn a_wall_further_on_in_the_next_chunk_does_not_make_the_seam_catch() {
    // A floor that shared its vertex with the wall would let normals tilt at its other end too.
    let map = map_of(CellPos::new(0, 0), CellPos::new(64, 8), 1.0, |at| {
        at.y >= 5 || at.x == 4 || at.x == 60
    });
    for speed in [2.0f32, 10.0, 40.0, -2.0, -10.0, -40.0] {
        for phase in 0..16u8 {
            let mut game = Game::new(map.clone());
            let body = game.add_box(32.0 - speed.signum() * (3.0 + f32::from(phase) * 0.043), 4.6);
            game.run(20);
            game.world.bodies[body].set_linvel(Vector::new(speed, 0.0), true);
            game.run((6.0 / speed.abs() * 60.0) as usize);
            let velocity = game.world.bodies[body].linvel();
            assert!(
                (velocity.x / speed - 1.0).abs() < 0.01,
                "speed {speed}, phase {phase}: {velocity}"
            );
        }
    }
}

#[test]
fn a_bullet_names_the_cell_of_a_merged_outline() {
    let mut game = Game::new(floor());
    let bullet = RigidBodyBuilder::dynamic().linvel(Vector::new(0.0, 300.0));
    let bullet = game.add(bullet, ColliderBuilder::ball(0.05), -17.5, -20.0);
    let [contact] = game.run(20)[..] else { panic!("expected one contact") };
    assert_eq!(
        (contact.owner, contact.body, contact.touch.cell),
        (OWNER, Some(bullet), CellPos::new(-18, 5))
    );
    assert!((contact.touch.normal - Vec2::new(0.0, -1.0)).length() < 1e-6);

    let hit = game
        .colliders
        .cast_ray(&Ray::new(Vec2::new(32.0, 0.0), Vec2::new(1.0, 1.0), f64::INFINITY).unwrap())
        .unwrap();
    assert_eq!((hit.owner, hit.at.cell.y, hit.at.side), (OWNER, 5, Side::Up));
}

#[test]
fn edits_under_and_beside_a_sleeping_body() {
    let mut game = Game::new(floor());
    let body = game.add_box(10.5, 4.0);
    assert_eq!(game.phases(200), [ContactPhase::Enter]);
    let built = game.colliders.shapes_built();

    game.set(10, 5, 2);
    assert_eq!(game.phases(1), []);
    assert!(game.world.bodies[body].is_sleeping() && game.colliders.shapes_built() == built);

    game.set(20, 5, 0);
    assert_eq!(game.phases(200), []);
    assert_eq!(game.colliders.shapes_built(), built + 1);

    game.set(10, 5, 0);
    assert_eq!(game.phases(90), [ContactPhase::Exit, ContactPhase::Enter]);
    assert!((game.world.bodies[body].translation().y - 5.6).abs() < 0.02);

    let queries = game.world.query_pipeline();
    assert!(game.colliders.collider_in_cell(CellPos::new(10, 5), &queries).is_some());
    assert!(game.colliders.collider_in_cell(CellPos::new(10, 6), &queries).is_none());
}

#[test]
fn switching_off_moving_and_clearing_end_the_contact_and_wake_the_body() {
    let changes: [fn(&mut Game); 3] = [
        |game| game.map.set_enabled(false),
        |game| game.map.set_origin(Vec2::new(0.0, 100.0)).unwrap(),
        |game| {
            game.colliders.clear(&mut game.world);
            game.map = builder(Extent::Unbounded).build().unwrap();
        },
    ];
    for change in changes {
        let mut game = Game::new(floor());
        let body = game.add_box(32.0, 4.0);
        assert_eq!(game.phases(200), [ContactPhase::Enter]);
        change(&mut game);
        assert_eq!(game.phases(60), [ContactPhase::Exit]);
        assert!(game.world.bodies[body].translation().y > 8.0);
    }
}

#[test]
fn edits_made_while_switched_off_collide_once_it_is_on() {
    let mut game = Game::new(floor());
    game.map.set_enabled(false);
    game.run(1);
    game.set(0, -40, 1);
    let ghost = game.add_box(0.5, -41.0);
    assert_eq!(game.phases(60), []);
    game.world.remove_body(ghost);
    game.map.set_enabled(true);
    game.add_box(0.5, -41.0);
    assert_eq!(game.run(60)[0].touch.cell, CellPos::new(0, -40));
}

#[test]
fn a_block_that_appears_against_a_floating_sleeper_pushes_it_out() {
    let mut game = Game::new(floor());
    game.world.gravity = Vector::ZERO;
    let body = game.add_box(2.8, -40.5);
    game.run(200);
    assert!(game.world.bodies[body].is_sleeping());
    game.set(3, -41, 1);
    game.run(60);
    assert!(game.world.bodies[body].translation().x < 2.62);
}

#[test]
fn a_sensor_enters_and_exits_once_across_seams() {
    let mut game = Game::new(floor());
    let body = RigidBodyBuilder::dynamic().gravity_scale(0.0).linvel(Vector::new(20.0, 0.0));
    game.add(body, ColliderBuilder::ball(0.4).sensor(true), 10.5, 4.8);
    let [enter, exit] = game.run(400)[..] else { panic!("expected two contacts") };
    assert!(
        enter.is_sensor
            && enter.touch.cell == CellPos::new(10, 5)
            && enter.touch.normal == Vec2::new(0.0, -1.0)
    );
    assert_eq!(exit.phase, ContactPhase::Exit);
}

#[test]
fn a_billion_cells_out_the_callers_origin_keeps_physics_exact() {
    let far = CellPos::new(1_000_000_000, -1_000_000_000);
    let mut game = Game::new(map_of(far.offset(0, 5), far.offset(9, 6), 1.0, |_| true));
    game.run(1);
    game.colliders.set_physics_origin(Layout::default().corner(far));
    let body = game.add_box(3.5, 0.0);
    assert_eq!(game.run(120)[0].touch.cell, far.offset(3, 5));
    assert!((game.world.bodies[body].translation().y - 4.6).abs() < 0.01);
}

#[test]
fn rapiers_own_queries_see_new_tiles_before_the_step() {
    let mut game = Game::new(floor());
    game.run(1);
    game.set(3, 1, 1);
    game.map.commit();
    game.colliders.sync(&game.map, &mut game.world);
    let ray = tilewright_rapier::rapier2d::prelude::Ray::new(Vector::new(3.5, 0.0), Vector::Y);
    assert_eq!(
        game.world.cast_ray(&ray, 2.0, true, QueryFilter::default()).map(|(_, distance)| distance),
        Some(1.0)
    );
}

#[derive(Debug, PartialEq)]
struct Geometry {
    chunk: ChunkPos,
    place: Vector,
    vertices: Vec<Vector>,
    segments: Vec<[u32; 2]>,
}

fn geometry(colliders: &MapColliders, world: &PhysicsWorld) -> Vec<Geometry> {
    assert_eq!(world.bodies.len(), colliders.colliders().count());
    let describe = |(chunk, handle)| {
        let collider: &Collider = &world.colliders[handle];
        let line = collider.shape().as_polyline().unwrap();
        for pair in line.indices().windows(2).filter(|pair| pair[0][1] == pair[1][0]) {
            let [a, b, c] =
                [pair[0][0], pair[0][1], pair[1][1]].map(|at| line.vertices()[at as usize]);
            assert!((b - a).perp_dot(c - b) > 0.0, "only a convex corner shares its vertex");
        }
        Geometry {
            chunk,
            place: collider.translation(),
            vertices: line.vertices().to_vec(),
            segments: line.indices().to_vec(),
        }
    };
    colliders.colliders().map(describe).collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn after_any_edits_the_colliders_equal_a_fresh_build(steps in prop::collection::vec((0..20, -2..2, -2..2, 0..3u16), 1..120)) {
        let colliding = |name| Layer::new(name).with_role(Role::Colliding);
        let mut game = Game::new(builder(Extent::Streamed).layer(colliding("solid")).layer(colliding("more")).build().unwrap());
        let (more, mut snapshot) = (game.map.layer_id("more").unwrap(), game.map.clone());
        for (action, x, y, id) in steps {
            let (cell, map) = (CellPos::new(x, y), &mut game.map);
            match action {
                0..3 => map.load_chunk(cell.chunk(), vec![Plane::uniform(Tile::from(id)).into(), Default::default()]).unwrap(),
                3 => map.evict_chunk(cell.chunk()).unwrap(),
                4 => snapshot = map.clone(),
                5 => *map = snapshot.clone(),
                6 => map.set_origin(Vec2::new(x.into(), y.into())).unwrap(),
                7..9 => drop(map.set_now(more, cell, id.into())),
                9..15 => game.set(x, y, id),
                _ => {
                    game.run(1);
                    let mut fresh = Game::new(game.map.clone());
                    fresh.run(1);
                    prop_assert_eq!(geometry(&game.colliders, &game.world), geometry(&fresh.colliders, &fresh.world));
                }
            }
        }
    }
}
