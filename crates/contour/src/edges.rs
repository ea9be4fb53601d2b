//! Finds the surface of plain cells and pieces together. The surface is what is left of each edge
//! when the parts that lie in or against other solid are cut away. Pieces lie on a lattice that
//! makes every test here exact.

use crate::piece_index::PieceIndex;
use crate::space::{Space, edges_of};
use crate::vector::{faces, grown, outward, touch, unit};
use tilewright_grid::{Bounds, CellPos, Material, Obstacles, Piece, Solidity, Vec2};

/// A place where something meets a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The cell whose tile was met.
    pub cell: CellPos,
    /// The unit normal, pointing out of the map.
    pub normal: Vec2,
    /// The surface's material.
    pub material: Material,
    /// The index of the platform that was met, or `None` for the map itself. The cell of a block
    /// platform is (0, 0).
    pub platform: Option<usize>,
}

impl Contact {
    pub(crate) fn new(cell: CellPos, normal: Vec2, material: Material) -> Contact {
        Contact { cell, normal, material, platform: None }
    }

    /// The surface that is nearest to a world position, if one is within a quarter of a cell. At a
    /// corner it takes the side that faces most like `normal`, which may be zero.
    pub fn near(obstacles: &impl Obstacles, point: Vec2, normal: Vec2) -> Option<Contact> {
        let space = Space::near(obstacles, point);
        let (point, mut best) = (space.localize(point), None::<(f64, Contact)>);
        space.edges_in(grown(Bounds::from_min_size(point, Vec2::ZERO), space.cell / 4.0), |edge| {
            let (along, contact) = (edge.to - edge.from, edge.contact());
            let share = ((point - edge.from).dot(along) / along.dot(along)).clamp(0.0, 1.0);
            let distance = (edge.from + along * share - point).length() / space.cell.x;
            let score = distance - contact.normal.dot(normal) / 64.0;
            if distance <= 0.25 && best.is_none_or(|(least, _)| score < least) {
                best = Some((score, contact));
            }
        });
        best.map(|(_, contact)| contact)
    }
}

/// A straight stretch of surface with solid on its right.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) from: Vec2,
    pub(crate) to: Vec2,
    /// The vector of the whole edge that this was cut from. It is exact, while `from` and `to` may
    /// be rounded.
    pub(crate) heading: Vec2,
    pub(crate) cell: CellPos,
    pub(crate) material: Material,
}

impl Edge {
    pub(crate) fn contact(&self) -> Contact {
        Contact::new(self.cell, unit(outward(self.heading)), self.material)
    }
}

/// A position along an edge, as a fraction. It is divided only once, at the end, so that two edges
/// which cross get exactly the same point.
#[derive(Clone, Copy)]
struct Fraction {
    part: f64,
    whole: f64,
}

impl Fraction {
    const START: Fraction = Fraction { part: 0.0, whole: 1.0 };
    const END: Fraction = Fraction { part: 1.0, whole: 1.0 };

    #[inline]
    fn value(self) -> f64 {
        self.part / self.whole
    }

    #[inline]
    fn of(self, [from, to]: [Vec2; 2]) -> Vec2 {
        (from * self.whole + (to - from) * self.part) / self.whole + Vec2::ZERO
    }
}

/// Buffers for [`Space::visit_surface`].
#[derive(Default)]
pub(crate) struct Scratch<'a> {
    /// If there is an index, it holds all that touches the pieces whose surface is asked for.
    index: Option<PieceIndex<'a>>,
    /// The pieces that may hide an edge, each with its bounds.
    near: Vec<(Bounds, Piece<'a>)>,
    hidden: Vec<[Fraction; 2]>,
}

impl<'a> Scratch<'a> {
    pub(crate) fn with_index(index: PieceIndex<'a>) -> Self {
        Scratch { index: Some(index), ..Scratch::default() }
    }
}

impl<O: Obstacles> Space<'_, O> {
    /// Visits the surface of everything that touches an area.
    pub(crate) fn edges_in(&self, area: Bounds, mut visit: impl FnMut(Edge)) {
        let mut scratch = Scratch::default();
        self.all_in(area, |piece| self.visit_surface(&piece, &mut scratch, &mut visit));
    }

    /// Visits the parts of a piece's edges that are surface.
    pub(crate) fn visit_surface<'s>(
        &'s self,
        piece: &Piece<'_>,
        Scratch { index, near, hidden }: &mut Scratch<'s>,
        mut visit: impl FnMut(Edge),
    ) {
        let Piece { cell, material, rank, .. } = *piece;
        let mut across = (rank == 0).then(|| self.layout.neighbors(cell));
        let mut has_looked = false;
        for ends @ [from, to] in edges_of(piece) {
            let (heading, neighbor) = (to - from, across.as_mut().and_then(Iterator::next));
            let counts = match material.solidity {
                Solidity::Solid => from != to && !neighbor.is_some_and(|at| self.is_plain(at)),
                Solidity::OneWay => faces(heading, material.facing),
                _ => false,
            };
            if !counts {
                continue;
            }
            if !std::mem::replace(&mut has_looked, true) {
                self.find_occluders(piece, index.as_ref(), near);
            }
            hidden.clear();
            let area = Bounds { min: from, max: from }.union(Bounds { min: to, max: to });
            let alongside = near.iter().filter(|(bounds, _)| holds_a_stretch(*bounds, area));
            hidden.extend(alongside.filter_map(|(_, other)| hidden_by(other, piece, ends)));
            hidden.sort_by(|a, b| a[0].value().total_cmp(&b[0].value()));
            let mut start = Fraction::START;
            for &[enter, leave] in hidden.iter().chain(&[[Fraction::END; 2]]) {
                if start.value() < enter.value() {
                    visit(Edge {
                        from: start.of(ends),
                        to: enter.of(ends),
                        heading,
                        cell,
                        material,
                    });
                }
                start = if start.value() < leave.value() { leave } else { start };
            }
        }
    }

    /// Collects the pieces that may hide edges of `piece`. Solid hides anything. A one-way piece
    /// hides only pieces of its own cell, so that every platform in a stack keeps its surface.
    fn find_occluders<'s>(
        &'s self,
        piece: &Piece<'_>,
        index: Option<&PieceIndex<'s>>,
        near: &mut Vec<(Bounds, Piece<'s>)>,
    ) {
        near.clear();
        let mut consider = |bounds: Bounds, other: &Piece<'s>| {
            let (theirs, is_same_cell) = (other.material.solidity, other.cell == piece.cell);
            let is_alike =
                (theirs, other.material.facing) == (piece.material.solidity, piece.material.facing);
            let hides = theirs == Solidity::Solid || is_same_cell && is_alike;
            if hides && !(is_same_cell && other.rank == piece.rank) {
                near.push((bounds, *other));
            }
        };
        let area = piece.bounds();
        if piece.rank != 0 {
            self.plain_in(area, |other| consider(other.bounds(), &other));
        }
        match index {
            Some(index) => index.pieces_in(area, consider),
            None => self.pieces_in(area, |other| consider(other.bounds(), &other)),
        }
    }
}

/// Whether more than one point of an edge can be in `bounds`. `edge` is the box round it.
#[inline]
fn holds_a_stretch(bounds: Bounds, edge: Bounds) -> bool {
    let is_across =
        edge.min.x == edge.max.x || bounds.min.x < edge.max.x && edge.min.x < bounds.max.x;
    let is_down =
        edge.min.y == edge.max.y || bounds.min.y < edge.max.y && edge.min.y < bounds.max.y;
    touch(bounds, edge) && is_across && is_down
}

/// The stretch of an edge of `piece` that lies in `other` or against it.
fn hidden_by(other: &Piece<'_>, piece: &Piece<'_>, [from, to]: [Vec2; 2]) -> Option<[Fraction; 2]> {
    let priority = |at: &Piece<'_>| (at.material.solidity == Solidity::Solid, at.rank, at.cell);
    let (mut enter, mut leave) = (Fraction::START, Fraction::END);
    for [start, end] in edges_of(other) {
        let (first, last) = ((end - start).cross(from - start), (end - start).cross(to - start));
        let crossing = Fraction { part: first, whole: first - last };
        if first == 0.0 && last == 0.0 {
            // The two edges lie on one line. If they are back to back, both are hidden. If they
            // face the same way, the one with the higher priority stays.
            if (end - start).dot(to - from) > 0.0 && priority(other) < priority(piece) {
                return None;
            }
        } else if first <= 0.0 && last <= 0.0 {
            return None;
        } else if first < 0.0 && crossing.value() > enter.value() {
            enter = crossing;
        } else if last < 0.0 && crossing.value() < leave.value() {
            leave = crossing;
        }
    }
    (enter.value() < leave.value()).then_some([enter, leave])
}
