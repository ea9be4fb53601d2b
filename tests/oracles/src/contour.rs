//! Outlines from a table of unit edges, and merged rectangles.

use crate::scenes::Scene;
use std::collections::HashMap;
use tilewright_grid::{CellPos, CellRect, ChunkPos, Side};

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
    let edges = unit_edges(chunk, |cell| cell.chunk() == chunk && scene.is_solid(cell));
    // Two edges leave a corner where cells touch diagonally.
    let mut leaving: HashMap<Point, [Option<usize>; 2]> = HashMap::with_capacity(edges.len());
    for (index, [from, _]) in edges.iter().enumerate() {
        let slots = leaving.entry(*from).or_default();
        slots[usize::from(slots[0].is_some())] = Some(index);
    }
    let heading = |index: usize| [0, 1].map(|axis| edges[index][1][axis] - edges[index][0][axis]);
    let mut walked = vec![false; edges.len()];
    let mut loops = Vec::new();
    for first in 0..edges.len() {
        let (mut edge, mut corners) = (first, Vec::new());
        while !std::mem::replace(&mut walked[edge], true) {
            let [dx, dy] = heading(edge);
            let next = match leaving[&edges[edge][1]] {
                [_, Some(other)] if heading(other) == [-dy, dx] => other,
                [only, _] => only.expect("every corner has an edge leaving it"),
            };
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
