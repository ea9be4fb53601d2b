//! Our types among those of a user's own program.

use tilewright::prelude::*;
use tilewright::rapier::{MapColliders, rapier2d::prelude::PhysicsWorld};
use tilewright_tests::maps;

#[test]
fn positions_convert_with_x_first() {
    assert_eq!(CellPos::from((3, -4)), CellPos::new(3, -4));
    assert_eq!(<[u32; 2]>::from(PixelSize::new(5, 6)), [5, 6]);
    assert_eq!(glam::IVec2::from(ChunkPos::new(1, 2)), glam::ivec2(1, 2));
    assert_eq!(Vec2::from(glam::vec2(0.5, 2.0)), Vec2::new(0.5, 2.0));
    assert_eq!(mint::Point2::from(Vec2::new(0.5, 2.0)), mint::Point2 { x: 0.5, y: 2.0 });
}

#[test]
fn vectors_have_the_usual_operations() {
    let (slope, down) = (Vec2::new(3.0, 4.0), Vec2::new(0.0, 1.0));
    assert_eq!([slope.dot(down), slope.cross(down), Vec2::ZERO.distance(slope)], [4.0, 3.0, 5.0]);
    assert_eq!([slope.normalized(), Vec2::ZERO.normalized()], [Some(Vec2::new(0.6, 0.8)), None]);
    assert_eq!(down.lerp(2.0 * slope, 0.5), Vec2::new(3.0, 4.5));
}

#[test]
fn a_stored_rectangle_comes_back_and_never_has_a_negative_size() {
    let rect = CellRect::new(CellPos::new(-2, 3), 4, 5).unwrap();
    let text = serde_json::to_string(&rect).unwrap();
    assert_eq!(text, r#"{"min":{"x":-2,"y":3},"end":{"x":2,"y":8}}"#);
    assert_eq!(serde_json::from_str::<CellRect>(&text).unwrap(), rect);
    assert_eq!(serde_json::from_str::<CellRect>(&text.replace("8", "1")).unwrap().height(), 0);
}

#[test]
fn a_large_map_prints_in_a_few_lines() {
    let text = format!("{:?}", LiveMap::from(maps::cave(CellRect::sized(512, 512))));
    assert!(text.len() < 400 && text.contains(r#"["ground", "solid"]"#), "{text}");
}

#[test]
fn a_borrowed_physics_world_can_be_used_again_after_a_sync() {
    let (map, physics) = (maps::cave(CellRect::sized(64, 64)), &mut PhysicsWorld::default());
    let mut colliders = MapColliders::default();
    colliders.sync(&map, physics);
    assert!(!physics.colliders.is_empty());
    colliders.clear(physics);
    assert!(physics.colliders.is_empty());
}
