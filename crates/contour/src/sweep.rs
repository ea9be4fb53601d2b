//! Sweeps a moving box against convex pieces.
//!
//! Only the box's *core*, which is smaller by a thin skin, ever hits anything. The box then goes
//! back along its way to where it just touches. So it rests exactly on a surface, and slides along
//! one without meeting the buried edges of the next cell.

use crate::Contact;
use crate::nearby::Nearby;
use crate::space::{Space, edges_of, swept};
use crate::vector::{grown, outward, touch, unit};
use std::ops::Range;
use tilewright_grid::{Bounds, Material, Obstacles, Piece, Side, Solidity, Vec2};

/// The thickness of the skin on each axis, in cells. It is far above the rounding error of a
/// position anywhere in the world. The two numbers differ and are not simple fractions, so that the
/// core's corner never lands exactly on a seam.
const SKIN: Vec2 = Vec2::new(1.0471e-5, 1.3183e-5);

/// The span of time in which a moving core is inside a piece. The move lasts from time 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    enter: f64,
    leave: f64,
    /// The normal of the side that the core enters by. It may have any length.
    normal: Vec2,
    /// The time at which the full-size box reaches that side.
    arrive: f64,
    /// The time at which the full-size box is out of the piece again.
    clear: f64,
}

impl Crossing {
    /// When the core of the box `area` is inside a piece, if ever. A core that does not move is
    /// inside either always or never.
    pub(crate) fn of(piece: &Piece<'_>, area: Bounds, core: Bounds, by: Vec2) -> Option<Crossing> {
        Crossing::within(piece, piece.bounds(), area, core, by)
    }

    /// `bounds` are those of the piece.
    #[inline(always)]
    fn within(
        piece: &Piece<'_>,
        bounds: Bounds,
        area: Bounds,
        core: Bounds,
        by: Vec2,
    ) -> Option<Crossing> {
        let never = f64::INFINITY;
        let mut at =
            Crossing { enter: -never, leave: never, normal: by, arrive: 0.0, clear: never };
        // Each side comes with the gaps from it to the core and to the box, and how fast they close.
        let mut pass = |normal, core_gap: f64, box_gap: f64, approach: f64| {
            if approach > 0.0 && core_gap / approach > at.enter {
                (at.enter, at.arrive, at.normal) =
                    (core_gap / approach, box_gap / approach, normal);
            } else if approach < 0.0 {
                (at.leave, at.clear) =
                    (at.leave.min(core_gap / approach), at.clear.min(box_gap / approach));
            }
            (approach != 0.0 || core_gap < 0.0).then_some(())
        };
        let Bounds { min, max } = bounds;
        pass(Side::Up.normal(), min.y - core.max.y, min.y - area.max.y, by.y)?;
        pass(Side::Right.normal(), core.min.x - max.x, area.min.x - max.x, -by.x)?;
        pass(Side::Down.normal(), core.min.y - max.y, area.min.y - max.y, -by.y)?;
        pass(Side::Left.normal(), min.x - core.max.x, min.x - area.max.x, by.x)?;
        for [from, to] in edges_of(piece).filter(|[from, to]| from.x != to.x && from.y != to.y) {
            let normal = outward(to - from);
            let gap = |Bounds { min, max }| {
                let x = if normal.x > 0.0 { min.x } else { max.x };
                (Vec2::new(x, if normal.y > 0.0 { min.y } else { max.y }) - from).dot(normal)
            };
            pass(normal, gap(core), gap(area), -by.dot(normal))?;
        }
        (at.enter < at.leave).then_some(at)
    }

    /// Whether the box arrives from outside at the side on which a one-way piece stops it.
    pub(crate) fn lands_on(&self, material: Material, drops_through: bool) -> bool {
        let is_passed = drops_through && material.facing == Side::Up;
        !is_passed && self.enter >= 0.0 && self.normal.dot(material.facing.normal()) > 0.0
    }

    #[inline]
    pub(crate) fn hit(&self, piece: &Piece<'_>) -> Hit {
        let contact = Contact::new(piece.cell, unit(self.normal), piece.material);
        Hit { time: self.arrive.clamp(0.0, 1.0), contact }
    }

    /// The share of a move that takes a box out of all that it crosses, if the move is enough.
    pub(crate) fn time_to_clear(crossings: &mut [Crossing]) -> Option<f64> {
        crossings.sort_by(|a, b| a.enter.total_cmp(&b.enter));
        let past =
            |time, at: &Crossing| if at.enter < time && time < at.leave { at.clear } else { time };
        Some(crossings.iter().fold(0.0, past)).filter(|&time| time <= 1.0)
    }

    #[inline]
    fn is_during_move(&self) -> bool {
        self.enter <= 1.0 && self.leave > 0.0
    }
}

/// A box on a straight move, prepared for tests against many pieces.
struct Pass {
    area: Bounds,
    core: Bounds,
    by: Vec2,
    /// A box round the core's whole way, which leaves out what the full-size box only touches.
    reach: Bounds,
}

impl Pass {
    /// `bounds` are those of the piece.
    #[inline(always)]
    fn crossing(&self, piece: &Piece<'_>, bounds: Bounds) -> Option<Crossing> {
        // Most pieces only touch the box, and this rules them out without a division.
        if !touch(bounds, self.reach) {
            return None;
        }
        Crossing::within(piece, bounds, self.area, self.core, self.by)
            .filter(Crossing::is_during_move)
    }
}

/// Where a move ends early.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    /// The share of the move that was free.
    pub(crate) time: f64,
    pub(crate) contact: Contact,
}

impl<O: Obstacles> Space<'_, O> {
    pub(crate) fn skin(&self) -> Vec2 {
        SKIN * self.cell.x
    }

    #[inline]
    pub(crate) fn crossing(&self, piece: &Piece<'_>, area: Bounds, by: Vec2) -> Option<Crossing> {
        self.pass(area, by).crossing(piece, piece.bounds())
    }

    #[inline]
    fn pass(&self, area: Bounds, by: Vec2) -> Pass {
        let reach = swept(grown(area, -self.skin() / 2.0), by, &(0.0..1.0));
        Pass { area, core: grown(area, -self.skin()), by, reach }
    }

    fn search_move<T>(
        &self,
        area: Bounds,
        by: Vec2,
        look: impl FnMut(Range<f64>) -> Option<T>,
    ) -> Option<T> {
        let stride = (area.size().x / self.cell.x).max(area.size().y / self.cell.y).max(3.0);
        self.search(area, by, 1.0, stride, look)
    }

    /// The first thing that stops a box on a straight move.
    pub(crate) fn sweep<'s>(
        &'s self,
        nearby: &Nearby<'s>,
        area: Bounds,
        by: Vec2,
        drops_through: bool,
    ) -> Option<Hit> {
        if by == Vec2::ZERO {
            return None;
        }
        let pass = self.pass(area, by);
        self.search_move(area, by, |span| {
            let mut best: Option<([f64; 2], Crossing, Piece<'_>)> = None;
            nearby.all_in(self, swept(area, by, &span), |bounds, piece| {
                let Some(at) = pass.crossing(piece, bounds) else { return };
                let stops = match piece.material.solidity {
                    Solidity::Solid => true,
                    Solidity::OneWay => {
                        at.lands_on(piece.material, drops_through)
                            && !self.is_on_its_way_through(piece, &at, area, by)
                    }
                    _ => false,
                };
                // If a flat side meets several cells at once, the one nearest to its middle is
                // reported.
                let middle = area.center() + by * at.arrive.max(0.0);
                let key = [at.enter, (bounds.center() - middle).length()];
                if stops && at.enter <= span.end && best.is_none_or(|(least, ..)| key <= least) {
                    best = Some((key, at, *piece));
                }
            });
            best.map(|(_, at, piece)| at.hit(&piece))
        })
    }

    /// Whether a box that lands on a one-way piece is already passing through it. It is if it
    /// overlaps a one-way piece of the same cell, or the slope that goes on from the tip that it
    /// meets.
    fn is_on_its_way_through(
        &self,
        piece: &Piece<'_>,
        at: &Crossing,
        area: Bounds,
        by: Vec2,
    ) -> bool {
        let (bounds, there) = (piece.bounds(), area.moved(by * at.arrive.max(0.0)));
        let up = piece.material.facing.normal();
        let height = bounds.min.dot(up).max(bounds.max.dot(up));
        let mut top = edges_of(piece).map(|[from, _]| from).filter(|&at| at.dot(up) == height);
        let tip = top.next().filter(|_| top.next().is_none() && at.normal.cross(up) == 0.0);
        let mut is_through = false;
        self.pieces_in(bounds, |other| {
            let has_tip = tip
                .is_some_and(|tip| touch(other.bounds(), Bounds::from_min_size(tip, Vec2::ZERO)));
            is_through |= other.material.solidity == Solidity::OneWay
                && other.material.facing == piece.material.facing
                && (other.cell == piece.cell || has_tip)
                && self.crossing(&other, there, Vec2::ZERO).is_some();
        });
        is_through
    }

    /// Visits the triggers that a box is in at any time of a straight move. One may come twice.
    pub(crate) fn triggers(&self, area: Bounds, by: Vec2, mut visit: impl FnMut(Piece<'_>)) {
        if self.reach.is_none() || !self.obstacles.may_have_passable_pieces() {
            return;
        }
        self.search_move::<()>(area, by, |span| {
            self.pieces_in(swept(area, by, &span), |piece| {
                let is_trigger = piece.material.solidity == Solidity::Trigger;
                if is_trigger && self.crossing(&piece, area, by).is_some() {
                    visit(piece);
                }
            });
            None
        });
    }

    /// Adds a crossing for each solid piece that a box is in at any time of a short move.
    pub(crate) fn solid_crossings<'s>(
        &'s self,
        nearby: &Nearby<'s>,
        area: Bounds,
        by: Vec2,
        crossings: &mut Vec<Crossing>,
    ) {
        let pass = self.pass(area, by);
        nearby.all_in(self, swept(area, by, &(0.0..1.0)), |bounds, piece| {
            let is_solid = piece.material.solidity == Solidity::Solid;
            crossings.extend(pass.crossing(piece, bounds).filter(|_| is_solid));
        });
    }
}
