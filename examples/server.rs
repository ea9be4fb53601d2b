//! A headless game server with its own rapier2d world: a shell is fired at a wall, and breaks the
//! cell that it hits. Nothing is drawn, and no image is decoded.
//!
//! `cargo run -p tilewright-examples --example server`

use std::sync::mpsc;
use tilewright::format::{self, LoadOptions};
use tilewright::prelude::LiveMap;
use tilewright::rapier::rapier2d::prelude::*;
use tilewright::rapier::{ContactPhase, MapColliders};

const FARM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/farm/maps/farm.tilemap.json");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let document = format::load(FARM, &LoadOptions::default())?;
    let mut map = LiveMap::new(document.map, document.terrains)?;
    let (solid, wall) = (map.layer_id("solid")?, map.terrains().id("wall")?);

    let mut world = PhysicsWorld { gravity: Vector::ZERO, ..Default::default() };
    let shell = RigidBodyBuilder::dynamic()
        .translation(Vector::new(22.5, 8.5))
        .linvel(Vector::new(20.0, 0.0));
    world.insert(shell, ColliderBuilder::ball(0.3).restitution(1.0));
    let (sender, events) = mpsc::channel();
    let collector = ChannelEventCollector::new(sender, mpsc::channel().0, mpsc::channel().0);
    let mut colliders = MapColliders::default();

    for tick in 0..120 {
        // A real server would send these to its clients.
        for change in map.commit().chunks() {
            println!(
                "tick {tick}: {} cells changed in chunk {}",
                change.cells.count(),
                change.chunk
            );
        }
        colliders.sync(&map, &mut world);
        world.step_with_events(&(), &collector);

        let events: Vec<_> = events.try_iter().collect();
        for contact in colliders.contacts(&events, &world.colliders, &world.narrow_phase) {
            let cell = contact.touch.cell;
            if contact.phase == ContactPhase::Enter && map.terrain(solid, cell) == Some(wall) {
                println!("tick {tick}: the shell breaks the wall at {cell}");
                map.set_terrain(solid, cell, None)?;
            }
        }
    }
    Ok(())
}
