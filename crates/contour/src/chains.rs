//! Outlines on any grid and with any shapes: the edges of a chunk's surface, joined end to end.

use crate::edges::{Edge, Scratch};
use crate::piece_index::PieceIndex;
use crate::space::Space;
use crate::vector::{faces, unit};
use crate::{Corner, Outline, Outlines};
use std::cmp::Ordering;
use std::ops::Range;
use tilewright_grid::{
    Bounds, CellPos, CellRect, ChunkPos, Halo, Layout, Material, Obstacles, Piece, Solidity, Vec2,
};

/// A stretch of surface that has one material. Its points are in world units, measured from the
/// [`Layout::corner`] of its chunk's first cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chain<'a> {
    /// The corners in order. A loop does not repeat its first.
    pub corners: &'a [Vec2],
    /// Whether it is a loop.
    pub is_closed: bool,
    /// For an open chain, a point of the surface just before its start, if the surface goes on
    /// there. Box2D takes this as a ghost vertex.
    pub before: Option<Vec2>,
    /// For an open chain, a point of the surface just past its end, if the surface goes on there.
    pub after: Option<Vec2>,
    /// The chain's material. A one-way tile has chains only along the edges that face its one-way
    /// side.
    pub material: Material,
}

/// The outlines of one chunk on any grid, with its shapes and materials. For plain cells on an
/// orthogonal grid, [`crate::Outlines`] gives the same surface many times faster.
#[derive(Clone, Debug, Default)]
pub struct Chains {
    corners: Vec<Vec2>,
    /// For each chain, its range of `corners`, and its other fields.
    spans: Vec<(Range<usize>, Chain<'static>)>,
}

impl Chains {
    /// How near something must be to a chunk's cells and pieces to affect its chains, as a share of
    /// a cell.
    pub const MARGIN: f64 = 0.25;

    /// No chains.
    pub fn new() -> Self {
        Self::default()
    }

    /// The chains, in an order that depends on the obstacles alone.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Chain<'_>> {
        let with_corners = |(span, chain): &(Range<usize>, Chain<'static>)| Chain {
            corners: &self.corners[span.clone()],
            ..*chain
        };
        self.spans.iter().map(with_corners)
    }

    /// Traces a chunk's solid as if it stood alone and were all of one material, which gives closed
    /// loops only.
    pub fn trace_loops(&mut self, obstacles: &impl Obstacles, chunk: ChunkPos) {
        self.trace_chains(&IsolatedChunk { obstacles, chunk }, chunk);
    }

    /// Traces the surface of a chunk's cells, without the edges that lie in or against solid of
    /// any chunk. A surface that goes on in another chunk or material is an open chain.
    pub fn trace_chains(&mut self, obstacles: &impl Obstacles, chunk: ChunkPos) {
        self.corners.clear();
        self.spans.clear();
        let space = Space::new(obstacles, obstacles.layout().corner_pixels(chunk.origin()));
        let mut scratch = Scratch::with_index(PieceIndex::new(&space, space.area_of(chunk)));
        let mut edges = Vec::with_capacity(128);
        let mut add_edges =
            |piece| space.visit_surface(&piece, &mut scratch, |edge| edges.push(edge));
        space.rim_of(chunk).cells().for_each(|at| add_edges(space.plain(chunk.cell(at))));
        space.pieces_of(CellRect::of_chunk(chunk), add_edges);
        if obstacles.may_have_passable_pieces() {
            shorten_edges_under_platforms(&space, &mut edges);
        }
        edges.sort_by(|a, b| order(a.from, b.from));

        let next = link(&edges);
        let mut has_predecessor = vec![false; edges.len()];
        next.iter().flatten().for_each(|&edge| has_predecessor[edge] = true);
        let (mut is_walked, mut run) = (vec![false; edges.len()], Vec::new());
        // Open chains are walked first, so that only loops are left after them.
        for first in (0..edges.len()).filter(|&edge| !has_predecessor[edge]).chain(0..edges.len()) {
            run.clear();
            let walk = std::iter::successors(Some(first), |&edge| next[edge]);
            let fresh = walk.take_while(|&edge| !std::mem::replace(&mut is_walked[edge], true));
            run.extend(fresh.map(|edge| edges[edge]));
            self.add(&space, &run, has_predecessor[first]);
        }
    }

    /// Gives the same surface as [`Chains::trace_chains`] far sooner, for a chunk of plain
    /// rectangles of the size `cell`.
    pub fn trace_plain(&mut self, solid: &Halo, cell: Vec2) {
        self.corners.clear();
        self.spans.clear();
        let mut outlines = Outlines::new();
        outlines.trace_chains(solid);
        let place = |at: Corner| Vec2::new(f64::from(at.x) * cell.x, f64::from(at.y) * cell.y);
        for Outline { corners, ghosts } in outlines.iter() {
            let (start, material) = (self.corners.len(), Material::default());
            self.corners.extend(corners.iter().copied().map(place));
            let (before, after) = ghosts.map(|it| (place(it.before), place(it.after))).unzip();
            let chain =
                Chain { corners: &[], is_closed: ghosts.is_none(), before, after, material };
            self.spans.push((start..self.corners.len(), chain));
        }
    }

    fn add(&mut self, space: &Space<'_, impl Obstacles>, run: &[Edge], is_closed: bool) {
        let (Some(first), Some(last)) = (run.first(), run.last()) else { return };
        let (start, mut heading) = (self.corners.len(), is_closed.then_some(last.heading));
        for edge in run {
            if heading.replace(edge.heading).is_none_or(|old| old.cross(edge.heading) != 0.0) {
                self.corners.push(edge.from * space.scale);
            }
        }
        let (mut before, mut after) = (None, None);
        if !is_closed {
            self.corners.push(last.to * space.scale);
            before = ghost(space, reversed(*first), reversed, -1.0);
            after = ghost(space, *last, |edge| edge, 1.0);
        }
        let chain = Chain { corners: &[], is_closed, before, after, material: first.material };
        self.spans.push((start..self.corners.len(), chain));
    }
}

fn order(a: Vec2, b: Vec2) -> Ordering {
    a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x))
}

/// Shortens a solid edge a little where it ends at the start or the end of a one-way platform. A
/// body rests slightly sunk into the platform, and would otherwise catch on that edge.
fn shorten_edges_under_platforms(space: &Space<'_, impl Obstacles>, edges: &mut [Edge]) {
    let Some(area) = Bounds::around(edges.iter().flat_map(|edge| [edge.from, edge.to])) else {
        return;
    };
    let (mut platforms, mut scratch) = (Vec::new(), Scratch::default());
    space.pieces_in(area, |piece| {
        if piece.material.solidity == Solidity::OneWay {
            space.visit_surface(&piece, &mut scratch, |edge| platforms.push(edge));
        }
    });
    for side in edges {
        let heading = side.heading;
        let above =
            || platforms.iter().filter(|platform| !faces(heading, platform.material.facing));
        let length = (space.cell.x / 32.0).min((side.to - side.from).length() / 4.0);
        if above().any(|platform| platform.from == side.from) {
            side.from += unit(side.heading) * length;
        }
        if above().any(|platform| platform.to == side.to) {
            side.to -= unit(side.heading) * length;
        }
    }
}

fn reversed(edge: Edge) -> Edge {
    Edge { from: edge.to, to: edge.from, heading: -edge.heading, ..edge }
}

/// A number from -2 to 2 that rises with the angle of the clockwise turn from one edge to the next.
fn sharpness(from: &Edge, to: &Edge) -> f64 {
    let (sin, cos) = (from.heading.cross(to.heading), from.heading.dot(to.heading));
    (1.0 - cos / (sin.abs() + cos.abs())) * if sin > 0.0 { 1.0 } else { -1.0 }
}

/// For each of the sorted `edges`, the index of the edge that follows it. Taking the sharpest
/// clockwise turn keeps apart shapes that meet at a corner.
fn link(edges: &[Edge]) -> Vec<Option<usize>> {
    let mut is_taken = vec![false; edges.len()];
    let follow = |edge: &Edge| {
        let first = edges.partition_point(|other| order(other.from, edge.to).is_lt());
        let leaving = (first..edges.len()).take_while(|&other| edges[other].from == edge.to);
        let turn = |&other: &usize| sharpness(edge, &edges[other]);
        let next = leaving
            .filter(|&other| edges[other].material == edge.material)
            .max_by(|a, b| turn(a).total_cmp(&turn(b)))?;
        (!std::mem::replace(&mut is_taken[next], true)).then_some(next)
    };
    edges.iter().map(follow).collect()
}

/// The ghost vertex for an edge: a point a little way along the surface past its end. To look
/// before the start instead, `view` reverses the edges and `way` is -1.
fn ghost(
    space: &Space<'_, impl Obstacles>,
    end: Edge,
    view: fn(Edge) -> Edge,
    way: f64,
) -> Option<Vec2> {
    let mut best: Option<Edge> = None;
    space.edges_in(Bounds::from_min_size(end.to, Vec2::ZERO), |edge| {
        let edge = view(edge);
        // From the top of a solid cell the surface goes on along a one-way platform, and not down
        // the side under it.
        let is_platform = |edge: &Edge| edge.material.solidity == Solidity::OneWay;
        let preference = |edge: &Edge| (is_platform(edge), sharpness(&end, edge) * way);
        let goes_on = edge.from == end.to
            && (!is_platform(&edge) || faces(end.heading * way, edge.material.facing));
        if goes_on && best.is_none_or(|best| preference(&edge) > preference(&best)) {
            best = Some(edge);
        }
    });
    let most = space.cell.x.min(space.cell.y) * Chains::MARGIN / 2.0;
    let along =
        |edge: Edge| edge.from + unit(edge.heading) * (edge.to - edge.from).length().min(most);
    best.map(|edge| along(edge) * space.scale)
}

/// The solid cells and pieces of one chunk alone, all with the default material.
struct IsolatedChunk<'a, O> {
    obstacles: &'a O,
    chunk: ChunkPos,
}

impl<O: Obstacles> Obstacles for IsolatedChunk<'_, O> {
    fn layout(&self) -> Layout {
        self.obstacles.layout()
    }

    fn is_plain(&self, cell: CellPos) -> bool {
        cell.chunk() == self.chunk && self.obstacles.is_plain(cell)
    }

    fn chunks(&self) -> Vec<ChunkPos> {
        vec![self.chunk]
    }

    fn reach(&self) -> Option<Bounds> {
        self.obstacles.reach()
    }

    fn pieces<'a>(&'a self, cells: CellRect, mut visit: impl FnMut(Piece<'a>)) {
        self.obstacles.pieces(cells.intersection(CellRect::of_chunk(self.chunk)), |piece| {
            if piece.material.solidity == Solidity::Solid {
                visit(Piece { material: Material::default(), ..piece });
            }
        });
    }
}
