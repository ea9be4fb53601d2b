//! Outlines from a table of unit edges, merged rectangles, and plain sums on polygons.

use crate::scenes::Scene;
use tilewright_grid::{
    Axis, Bounds, CellPos, CellRect, ChunkPos, Flips, Layout, Orientation, Parity, PixelSize, Side,
    Stagger, Vec2,
};

/// A corner of the lattice, relative to a chunk.
pub type Point = [i32; 2];

/// The unit edges of a chunk's solid cells that face air, clockwise round the solid.
pub fn unit_edges(chunk: ChunkPos, is_solid: impl Fn(CellPos) -> bool) -> Vec<[Point; 2]> {
    let mut edges = Vec::new();
    for y in 0..32 {
        for x in 0..32 {
            let cell = chunk.origin().offset(x, y);
            if !is_solid(cell) {
                continue;
            }
            let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
            for (index, side) in Side::ALL.into_iter().enumerate() {
                if !is_solid(cell.neighbor(side)) {
                    edges.push([corners[index], corners[(index + 1) % 4]]);
                }
            }
        }
    }
    edges
}

/// The closed loops of one chunk taken alone, with collinear edges merged.
pub fn loops(scene: &Scene, chunk: ChunkPos) -> Vec<Vec<Point>> {
    // The chunk with a ring of air round it.
    let mut solid = [[false; 34]; 34];
    let part = scene.rect.intersection(CellRect::of_chunk(chunk));
    for y in part.rows() {
        let first = CellPos::new(part.origin().x, y);
        let tiles =
            &scene.tiles[scene.rect.index_of(first).unwrap_or(0)..][..part.width() as usize];
        let row = &mut solid[first.local().y() + 1][first.local().x() + 1..];
        row.iter_mut().zip(tiles).for_each(|(solid, tile)| *solid = !tile.is_empty());
    }
    let edges =
        unit_edges(ChunkPos::new(0, 0), |at| solid[(at.y + 1) as usize][(at.x + 1) as usize]);
    // Two edges leave a corner where cells touch diagonally.
    let mut leaving = [[[None::<u16>; 2]; 33]; 33];
    for (&[[x, y], _], index) in edges.iter().zip(0..) {
        let slots = &mut leaving[y as usize][x as usize];
        slots[usize::from(slots[0].is_some())] = Some(index);
    }
    let heading = |index: usize| [0, 1].map(|axis| edges[index][1][axis] - edges[index][0][axis]);
    let mut walked = vec![false; edges.len()];
    let mut loops = Vec::new();
    for first in 0..edges.len() {
        let (mut edge, mut corners) = (first, Vec::new());
        while !std::mem::replace(&mut walked[edge], true) {
            let [dx, dy] = heading(edge);
            let [x, y] = edges[edge][1];
            let next = usize::from(match leaving[y as usize][x as usize] {
                [_, Some(other)] if heading(other.into()) == [-dy, dx] => other,
                [only, _] => only.expect("every corner has an edge leaving it"),
            });
            if heading(next) != [dx, dy] {
                corners.push(edges[next][0]);
            }
            edge = next;
        }
        if !corners.is_empty() {
            loops.push(corners);
        }
    }
    loops
}

/// Loops in a form that does not depend on where each one starts or on their order.
pub fn canonical(mut loops: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    for corners in &mut loops {
        let edge = |index: usize| (corners[index], corners[(index + 1) % corners.len()]);
        let least = (0..corners.len()).min_by_key(|&index| edge(index)).unwrap_or(0);
        corners.rotate_left(least);
    }
    loops.sort();
    loops
}

/// A chunk's solid cells as rectangles, each grown right and then down.
pub fn rectangles(chunk: ChunkPos, is_solid: impl Fn(CellPos) -> bool) -> Vec<CellRect> {
    let cell = |x: usize, y: usize| chunk.origin().offset(x as i32, y as i32);
    let mut free: [[bool; 32]; 32] =
        std::array::from_fn(|y| std::array::from_fn(|x| is_solid(cell(x, y))));
    let mut rectangles = Vec::new();
    for y in 0..32 {
        for x in 0..32 {
            let right = x + free[y][x..].iter().take_while(|&&free| free).count();
            if right > x {
                let bottom =
                    y + free[y..].iter().take_while(|row| !row[x..right].contains(&false)).count();
                free[y..bottom].iter_mut().for_each(|row| row[x..right].fill(false));
                rectangles.push(CellRect::between(cell(x, y), cell(right, bottom)));
            }
        }
    }
    rectangles
}

/// Collision polygons for tiles of 16x16 pixels: a slope, two halves of a gentle one, a steep one,
/// a slab, a thin wall, a concave cup, an anticlockwise arrow, and one that reaches past its cell.
pub const SHAPES: [&[[f64; 2]]; 9] = [
    &[[0.0, 16.0], [16.0, 0.0], [16.0, 16.0]],
    &[[0.0, 16.0], [16.0, 8.0], [16.0, 16.0]],
    &[[0.0, 8.0], [16.0, 0.0], [16.0, 16.0], [0.0, 16.0]],
    &[[8.0, 16.0], [16.0, 0.0], [16.0, 16.0]],
    &[[0.0, 12.0], [16.0, 12.0], [16.0, 16.0], [0.0, 16.0]],
    &[[7.0, 0.0], [7.25, 0.0], [7.25, 16.0], [7.0, 16.0]],
    &[
        [0.0, 0.0],
        [4.0, 0.0],
        [5.0, 11.0],
        [12.0, 12.0],
        [12.0, 3.0],
        [16.0, 3.0],
        [16.0, 16.0],
        [0.0, 16.0],
    ],
    &[[8.0, 1.0], [1.0, 15.0], [8.0, 9.5], [15.0, 14.0]],
    &[[-9.0, 5.0], [7.0, -13.0], [27.0, 20.0]],
];

/// One of [`SHAPES`] in a unit cell under some flips.
pub fn flipped(shape: &[[f64; 2]], flips: Flips) -> Vec<Vec2> {
    let place = |&[x, y]: &[f64; 2]| {
        let [x, y] = if flips.contains(Flips::DIAGONAL) { [y, x] } else { [x, y] };
        let mirror = |flip, part: f64| if flips.contains(flip) { 16.0 - part } else { part };
        Vec2::new(mirror(Flips::HORIZONTAL, x), mirror(Flips::VERTICAL, y)) / 16.0
    };
    shape.iter().map(place).collect()
}

/// The start and the end of each edge of a polygon.
pub fn sides(polygon: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// How often some edges go clockwise round a point.
pub fn winding(edges: impl Iterator<Item = [Vec2; 2]>, point: Vec2) -> i32 {
    let passes = |[a, b]: &[Vec2; 2]| (a.y <= point.y) != (b.y <= point.y);
    let is_right = |[a, b]: &[Vec2; 2]| a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x) > point.x;
    edges.filter(passes).filter(is_right).map(|[a, b]| if a.y < b.y { 1 } else { -1 }).sum()
}

/// The area that any simple polygon has inside a box.
pub fn area_in(polygon: &[Vec2], Bounds { min, max }: Bounds) -> f64 {
    let depths: [&dyn Fn(Vec2) -> f64; 4] =
        [&|at| at.x - min.x, &|at| max.x - at.x, &|at| at.y - min.y, &|at| max.y - at.y];
    let clipped = depths.iter().fold(polygon.to_vec(), |polygon, depth| {
        let cut = |[a, b]: [Vec2; 2]| {
            let crosses = (depth(a) < 0.0) != (depth(b) < 0.0);
            let crossing = crosses.then(|| a + (b - a) * (depth(a) / (depth(a) - depth(b))));
            [(depth(a) >= 0.0).then_some(a), crossing]
        };
        sides(&polygon).flat_map(cut).flatten().collect()
    });
    let twice =
        sides(&clipped).map(|ends| ends.map(|at| at - min)).map(|[a, b]| a.x * b.y - a.y * b.x);
    twice.sum::<f64>().abs() / 2.0
}

/// A layout of each kind: both axes and parities, odd sizes, and hexagons with no side or no tip.
pub fn layouts() -> Vec<Layout> {
    let mut kinds = vec![Orientation::Orthogonal, Orientation::Isometric { rows: 5 }];
    for (axis, shifted, side) in [
        (Axis::X, Parity::Odd, 9),
        (Axis::X, Parity::Even, 0),
        (Axis::Y, Parity::Odd, 6),
        (Axis::Y, Parity::Even, 14),
    ] {
        let stagger = Stagger { axis, shifted };
        kinds.extend([Orientation::Staggered(stagger), Orientation::Hexagonal { stagger, side }]);
    }
    let sized = |kind| [(24, 14), (21, 15)].map(|(w, h)| Layout::new(kind, PixelSize::new(w, h)));
    kinds.into_iter().flat_map(sized).map(|layout| layout.expect("the sizes fit")).collect()
}
