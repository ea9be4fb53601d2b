use crate::{Contest, job, job_on};
use tilewright::contour::{Corner, Outlines};
use tilewright::grid::{Field, Halo};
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

/// The chains that colliders are made of. The plain side walks each chunk alone, which spares it
/// the looks across borders, so ours are checked against the plain edges.
pub(super) fn contour(scene: Scene) -> Contest {
    let (tiles, rect, mut outlines) = (Field::from(scene.view()), scene.rect, Outlines::new());
    let is_solid = |cell| !tiles.get(cell).is_empty();
    for chunk in rect.chunks() {
        outlines.trace_chains(&Halo::gather(chunk, |at| *tiles.occupied(at)));
        let mut ours: Vec<_> = outlines
            .iter()
            .flat_map(|it| Vec::from_iter(it.edges()))
            .flat_map(unit_edges)
            .collect();
        let mut theirs = contour::unit_edges(chunk, is_solid);
        [&mut ours, &mut theirs].into_iter().for_each(|edges| edges.sort_unstable());
        assert_eq!(ours, theirs);
    }
    let mut trace = move |chunk| {
        outlines.trace_chains(&Halo::gather(chunk, |at| *tiles.occupied(at)));
        outlines.len()
    };
    Contest {
        ours: job(move || rect.chunks().map(&mut trace).sum::<usize>()),
        peer: job(move || {
            rect.chunks().map(|chunk| contour::loops(&scene, chunk).len()).sum::<usize>()
        }),
    }
}

fn unit_edges([from, to]: [Corner; 2]) -> impl Iterator<Item = [contour::Point; 2]> {
    let [[x, y], [across, down]] =
        [[from.x, from.y], [to.x - from.x, to.y - from.y]].map(|it| it.map(i32::from));
    let at = move |step: i32| [x + step * across.signum(), y + step * down.signum()];
    (0..(across + down).abs()).map(move |step| [at(step), at(step + 1)])
}

/// A bit for each cell in, and the corners out.
pub(super) fn contour_traffic(scene: &Scene) -> u64 {
    let corners = scene.rect.chunks().flat_map(|chunk| contour::loops(scene, chunk)).flatten();
    scene.rect.area() / 8 + (corners.count() * size_of::<Corner>()) as u64
}
