//! Staggered and hexagonal grids, which are lines of cells with every other line shifted. The sums
//! are written for lines that follow each other *along* the stagger's axis, so they serve both axes.

use super::Stagger;
use crate::{CellPos, Vec2};

/// All lengths are map pixels.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    stagger: Stagger,
    /// From a cell's tip to its straight side.
    tip: f64,
    /// The straight side. A diamond has none.
    side: f64,
    /// The size of a cell across the axis.
    breadth: f64,
}

impl Lines {
    #[inline]
    pub(super) fn new(stagger: Stagger, cell: Vec2, side: u32) -> Lines {
        let ([length, breadth], side) = (stagger.lengthwise([cell.x, cell.y]), f64::from(side));
        Lines { stagger, tip: ((length - side) / 2.0).trunc(), side, breadth }
    }

    #[inline]
    fn pitch(self) -> f64 {
        self.tip + self.side
    }

    #[inline]
    fn shift(self, line: f64) -> f64 {
        let is_shifted = self.stagger.shifts(line.rem_euclid(2.0) as i32);
        if is_shifted { self.breadth / 2.0 } else { 0.0 }
    }

    #[inline]
    fn point(self, along: f64, across: f64) -> Vec2 {
        let [x, y] = self.stagger.lengthwise([along, across]);
        Vec2::new(x, y)
    }

    #[inline]
    pub(super) fn corner(self, cell: CellPos) -> Vec2 {
        let [line, place] = self.stagger.lengthwise([cell.x, cell.y]).map(f64::from);
        self.point(line * self.pitch(), place * self.breadth + self.shift(line))
    }

    /// A hexagon's corners from the top left of its box, going round from its first tip.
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

    /// A tie goes to the earlier line, and then to the earlier cell.
    pub(super) fn nearest_center(self, point: Vec2) -> [f64; 2] {
        let [along, across] = self.stagger.lengthwise([point.x, point.y]);
        let along = along - self.tip - (self.side / 2.0).floor();
        let nearest_in = |line: f64| {
            let across = across - self.shift(line);
            let place = (across / self.breadth).ceil() - 1.0;
            let away = [along - line * self.pitch(), across - (place + 0.5) * self.breadth];
            (away[0] * away[0] + away[1] * away[1], [line, place])
        };
        let line = (along / self.pitch()).floor();
        let (before, after) = (nearest_in(line), nearest_in(line + 1.0));
        self.stagger.lengthwise(if after.0 < before.0 { after.1 } else { before.1 })
    }

    /// An edge belongs to the diamond of the line that is not shifted.
    pub(super) fn diamond_under(self, point: Vec2) -> [f64; 2] {
        let [along, across] = self.stagger.lengthwise([point.x, point.y]);
        let first = f64::from(self.stagger.shifts(0));
        let line = ((along / self.tip - first) / 2.0).floor() * 2.0 + first;
        let place = (across / self.breadth).floor();
        let away = [along - (line + 1.0) * self.tip, across - (place + 0.5) * self.breadth];
        let half = self.breadth / 2.0;
        let is_inside = away[0].abs() * half + away[1].abs() * self.tip <= self.tip * half;
        self.stagger.lengthwise(if is_inside {
            [line, place]
        } else {
            [line + away[0].signum(), place - f64::from(away[1] < 0.0)]
        })
    }
}
