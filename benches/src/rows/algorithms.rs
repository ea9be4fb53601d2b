use crate::{Contest, job, job_on};
use tilewright::contour::{Corner, Outline, Outlines};
use tilewright::grid::Field;
use tilewright_oracles::autotile::{self, Rule};
use tilewright_oracles::{contour, scenes::Scene};
use tilewright_tests::maps;

/// One terrain with three variants for each mask.
pub(super) fn autotile(scene: Scene) -> Contest {
    let rules = [Rule::consecutive(1, 3, false)];
    let (terrains, rect) = (maps::terrains(&rules), scene.rect);
    let (mut tuned, mut plain) = (Field::from(scene.view()), scene.clone());
    terrains.frame(rect, &mut tuned);
    autotile::frame(&rules, &mut plain);
    assert!(tuned == Field::from(plain.view()));
    Contest {
        ours: job_on(move || Field::from(scene.view()), move |tiles| terrains.frame(rect, tiles)),
        peer: job_on(move || plain.clone(), move |scene| autotile::frame(&rules, scene)),
    }
}

pub(super) fn contour(scene: Scene) -> Contest {
    let (tiles, rect, mut outlines) = (Field::from(scene.view()), scene.rect, Outlines::new());
    for chunk in rect.chunks() {
        outlines.trace_loops(tiles.occupied(chunk));
        let points = |outline: Outline<'_>| {
            outline.corners.iter().map(|at| [at.x.into(), at.y.into()]).collect()
        };
        assert_eq!(
            contour::canonical(outlines.iter().map(points).collect()),
            contour::canonical(contour::loops(&scene, chunk))
        );
    }
    let mut trace = move |chunk| {
        outlines.trace_loops(tiles.occupied(chunk));
        outlines.len()
    };
    Contest {
        ours: job(move || rect.chunks().map(&mut trace).sum::<usize>()),
        peer: job(move || {
            rect.chunks().map(|chunk| contour::loops(&scene, chunk).len()).sum::<usize>()
        }),
    }
}

/// A bit for each cell in, and the corners out.
pub(super) fn contour_traffic(scene: &Scene) -> u64 {
    let corners = scene.rect.chunks().flat_map(|chunk| contour::loops(scene, chunk)).flatten();
    scene.rect.area() / 8 + (corners.count() * size_of::<Corner>()) as u64
}
