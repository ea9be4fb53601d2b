//! The geometry of staggered and hexagonal grids.
//!
//! A *line* is a column if the stagger axis is X, and a row if it is Y. Every other line is shifted
//! by half a cell. The formulas work in distances *along* the stagger axis and *across* it, so that
//! they serve both axes.

use super::Stagger;
use crate::{CellPos, Vec2};

/// The dimensions of a staggered or hexagonal grid, in map pixels.
#[derive(Clone, Copy)]
pub(super) struct StaggeredGrid {
    stagger: Stagger,
    /// The distance along the axis from a cell's tip to the start of its straight side.
    tip: f64,
    /// The length of a hexagon's straight side, which is 0 for a diamond.
    side: f64,
    /// The size of a cell across the axis.
    breadth: f64,
}

impl StaggeredGrid {
    #[inline]
    pub(super) fn new(stagger: Stagger, cell: Vec2, side: u32) -> StaggeredGrid {
        let ([length, breadth], side) = (stagger.axis_first([cell.x, cell.y]), f64::from(side));
        StaggeredGrid { stagger, tip: ((length - side) / 2.0).trunc(), side, breadth }
    }

    /// The distance from one line to the next.
    #[inline]
    fn pitch(self) -> f64 {
        self.tip + self.side
    }

    /// How far a line is shifted across the axis.
    #[inline]
    fn shift(self, line: f64) -> f64 {
        let is_shifted = self.stagger.shifts(line.rem_euclid(2.0) as i32);
        if is_shifted { self.breadth / 2.0 } else { 0.0 }
    }

    #[inline]
    fn point(self, along: f64, across: f64) -> Vec2 {
        let [x, y] = self.stagger.axis_first([along, across]);
        Vec2::new(x, y)
    }

    #[inline]
    pub(super) fn corner(self, cell: CellPos) -> Vec2 {
        let [line, place] = self.stagger.axis_first([cell.x, cell.y]).map(f64::from);
        self.point(line * self.pitch(), place * self.breadth + self.shift(line))
    }

    /// A hexagon's corners in order from its first tip, measured from the top left of its bounding
    /// box.
    pub(super) fn hexagon(self) -> [Vec2; 6] {
        let (near, far, middle) = (self.tip, self.pitch(), self.breadth / 2.0);
        [
            self.point(0.0, middle),
            self.point(near, 0.0),
            self.point(far, 0.0),
            self.point(far + self.tip, middle),
            self.point(far, self.breadth),
            self.point(near, self.breadth),
        ]
    }

    /// The column and the row of the hexagon whose centre is nearest to a point. A tie goes to the
    /// earlier line, and then to the earlier cell.
    pub(super) fn nearest_center(self, point: Vec2) -> [f64; 2] {
        let [along, across] = self.stagger.axis_first([point.x, point.y]);
        let along = along - self.tip - (self.side / 2.0).floor();
        let nearest_in = |line: f64| {
            let across = across - self.shift(line);
            let place = (across / self.breadth).ceil() - 1.0;
            let away = [along - line * self.pitch(), across - (place + 0.5) * self.breadth];
            (away[0] * away[0] + away[1] * away[1], [line, place])
        };
        let line = (along / self.pitch()).floor();
        let (before, after) = (nearest_in(line), nearest_in(line + 1.0));
        self.stagger.axis_first(if after.0 < before.0 { after.1 } else { before.1 })
    }

    /// The column and the row of the diamond under a point. A point on an edge belongs to the
    /// diamond in the line that is not shifted.
    pub(super) fn diamond_under(self, point: Vec2) -> [f64; 2] {
        let [along, across] = self.stagger.axis_first([point.x, point.y]);
        let first = f64::from(self.stagger.shifts(0));
        let line = ((along / self.tip - first) / 2.0).floor() * 2.0 + first;
        let place = (across / self.breadth).floor();
        let away = [along - (line + 1.0) * self.tip, across - (place + 0.5) * self.breadth];
        let half = self.breadth / 2.0;
        let is_inside = away[0].abs() * half + away[1].abs() * self.tip <= self.tip * half;
        self.stagger.axis_first(if is_inside {
            [line, place]
        } else {
            [line + away[0].signum(), place - f64::from(away[1] < 0.0)]
        })
    }
}
