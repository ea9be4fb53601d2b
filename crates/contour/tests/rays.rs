//! Rays against a test of every exposed face.

use proptest::prelude::*;
use tilewright_contour::{Ray, RayHit};
use tilewright_grid::*;
use tilewright_oracles::{scenes::noise, seeded};

fn bounds() -> CellRect {
    CellRect::between(CellPos::new(-10, -10), CellPos::new(10, 10))
}

fn cast(
    from: Vec2,
    direction: Vec2,
    length: f64,
    is_solid: impl Fn(CellPos) -> bool,
) -> Option<RayHit> {
    Ray::new(from, direction, length).unwrap().cast(&Cells(is_solid))
}

/// A grid of one's own.
struct Cells<F>(F);

impl<F: Fn(CellPos) -> bool> Obstacles for Cells<F> {
    fn layout(&self) -> Layout {
        Layout::default()
    }

    fn is_plain(&self, cell: CellPos) -> bool {
        bounds().contains(cell) && self.0(cell)
    }

    fn chunks(&self) -> Vec<ChunkPos> {
        bounds().chunks().collect()
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_nearest_exposed_face_is_hit(seed: u64, x in -20.0..20.0, y in -20.0..20.0, angle in 0.0..6.3f64, length in 0.0..40.0) {
        let solid = |cell| bounds().contains(cell) && noise(seed, cell).is_multiple_of(4);
        let (from, direction) = (Vec2::new(x, y), Vec2::new(angle.cos(), angle.sin()));
        let mut nearest = (length, None);
        for (cell, side) in bounds().cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
            let normal = Vec2::new(side.dx().into(), side.dy().into());
            let along = |v: Vec2| v.x * normal.x + v.y * normal.y;
            let middle = Layout::default().center(cell) + normal * 0.5;
            let distance = along(middle - from) / along(direction);
            let on_face = (from + direction * distance - middle).length() <= 0.5;
            let exposed = solid(cell) && !solid(cell.neighbor(side));
            if exposed && on_face && along(direction) < 0.0 && (0.0..nearest.0).contains(&distance) {
                nearest = (distance, Some((cell, normal)));
            }
        }
        let hit = cast(from, direction, length, solid);
        prop_assert_eq!(hit.map(|hit| (hit.cell, hit.normal)), nearest.1);
        prop_assert!(hit.is_none_or(|hit| (hit.distance - nearest.0).abs() < 1e-9));
    }
}

#[test]
fn rays_through_lattice_points_do_not_leak_through_a_diagonal_wall() {
    for step in -5..5 {
        let from = Vec2::new(f64::from(step) + 2.0, f64::from(step) - 2.0);
        let hit = cast(from, Vec2::new(-1.0, 1.0), 9.0, |cell| cell.x == cell.y).unwrap();
        assert!((hit.distance - 8f64.sqrt()).abs() < 1e-9);
    }
}

#[test]
fn a_ray_from_a_surface_hits_it_only_going_in() {
    let floor = |cell: CellPos| cell.y >= 5;
    let hit = cast(Vec2::new(0.5, 5.0), Vec2::new(0.0, 1.0), 1.0, floor).unwrap();
    assert_eq!(
        (hit.cell, hit.normal, hit.distance),
        (CellPos::new(0, 5), Vec2::new(0.0, -1.0), 0.0)
    );
    assert_eq!(cast(Vec2::new(0.5, 5.0), Vec2::new(0.0, -1.0), f64::INFINITY, floor), None);
}

#[test]
fn far_and_degenerate_rays_end() {
    let hit = cast(Vec2::new(0.5, -1e12), Vec2::new(0.0, 1e-300), f64::INFINITY, |_| true).unwrap();
    assert_eq!(hit.cell, CellPos::new(0, -10));
    assert_eq!(cast(Vec2::new(1e300, 1e300), Vec2::new(1.0, 0.0), f64::INFINITY, |_| true), None);
    assert!(Ray::new(Vec2::ZERO, Vec2::ZERO, 1.0).is_err());
    assert!(Ray::new(Vec2::ZERO, Vec2::new(1.0, 0.0), f64::NAN).is_err());
}
