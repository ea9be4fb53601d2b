//! From a shape in a tile's picture to convex polygons in its cell.

use super::{Flaw, polygon};
use crate::{Object, Shape, TileFit, Tileset};
use std::f64::consts::TAU;
use tilewright_grid::{Bounds, Flips, Layout, Vec2};

pub(super) const MAX_CORNERS: usize = 256;
/// Of one tile. Each is clipped against all that it meets.
pub(super) const MAX_SHAPES: usize = 64;
/// In cells. Every query looks as far round as any piece of the map reaches.
pub(super) const MAX_REACH: f64 = 64.0;
/// The same for an object, from its position. Products of coordinates are exact up to here.
pub(super) const MAX_OBJECT_REACH: f64 = 8192.0;
/// The edges of a whole ellipse. They stay within 1% of its radius.
const ROUND_EDGES: usize = 24;

fn times(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(a.x * b.x, a.y * b.y)
}

fn over(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(a.x / b.x, a.y / b.y)
}

/// The nearest point of a lattice with about 4096 steps to a cell, and with every half pixel. On
/// it the products of coordinates are exact, so edges that should coincide do.
pub(super) fn on_lattice(layout: Layout, point: Vec2) -> Vec2 {
    let cell = layout.box_pixels();
    let side = (cell.x.max(cell.y) as u32).next_power_of_two();
    let step = (f64::from(side) / 4096.0).min(0.5);
    let snapped = |part: f64| (part / step).round_ties_even() * step + 0.0;
    Vec2::new(snapped(point.x), snapped(point.y))
}

/// [`on_lattice`] for a point that counts from its cell.
pub(super) fn snap(layout: Layout, point: Vec2) -> Result<Vec2, Flaw> {
    let cell = layout.box_pixels();
    let is_near = point.x.abs() <= MAX_REACH * cell.x && point.y.abs() <= MAX_REACH * cell.y;
    is_near.then(|| on_lattice(layout, point)).ok_or(Flaw::TooFar)
}

/// A point turned clockwise round the origin.
pub(super) fn turned(Vec2 { x, y }: Vec2, degrees: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    Vec2::new(x * cos - y * sin, x * sin + y * cos)
}

/// Where a tile's picture is drawn in its cell.
pub(super) struct Fit {
    layout: Layout,
    /// Map pixels to a pixel of the picture.
    scale: Vec2,
    /// The box that the picture is in the middle of. It stands on the cell's bottom-left corner.
    frame: Vec2,
    picture: Vec2,
    offset: Vec2,
}

impl Fit {
    /// A tile without a picture counts as one of `tile_size`.
    pub(super) fn new(layout: Layout, set: &Tileset, index: u32, tile_size: Vec2) -> Fit {
        let picture = set.picture(index).map_or(tile_size, |(_, rect)| rect.size().into());
        let (cell, info) =
            (layout.cell_pixels().map_or(layout.box_pixels(), Vec2::from), set.info());
        let stretch = over(cell, picture);
        let least = stretch.x.min(stretch.y);
        let (scale, frame) = match (layout.cell_pixels(), info.fit) {
            (None, _) | (_, TileFit::Stretch) => (stretch, cell),
            (_, TileFit::Contain) => (Vec2::new(least, least), cell),
            (_, TileFit::Own) => (Vec2::new(1.0, 1.0), picture),
        };
        Fit { layout, scale, frame, picture, offset: times(info.offset, scale) }
    }

    /// For shapes in a cell of `size` pixels, which stands on the bottom left of one of the map's.
    pub(super) fn of_value(layout: Layout, size: Vec2) -> Fit {
        let frame = if layout.cell_pixels().is_some() { size } else { layout.box_pixels() };
        Fit { layout, scale: over(frame, size), frame, picture: size, offset: Vec2::ZERO }
    }

    /// The convex polygons of a shape under some flips. One that is only a mark has none.
    pub(super) fn polygons(&self, shape: &Object, flips: Flips) -> Result<Vec<Vec<Vec2>>, Flaw> {
        let Some(corners) = corners_of(shape)? else { return Ok(Vec::new()) };
        let place =
            |at| snap(self.layout, self.place(shape.position + turned(at, shape.degrees), flips));
        polygon::convex_parts(corners.into_iter().map(place).collect::<Result<_, _>>()?)
    }

    fn place(&self, pixel: Vec2, flips: Flips) -> Vec2 {
        let (mut at, mut frame) = (times(pixel - self.picture / 2.0, self.scale), self.frame);
        let is_hexagonal = self.layout.require_four_sides().is_err();
        if flips.contains(Flips::DIAGONAL) && !is_hexagonal {
            (at, frame) = (Vec2::new(at.y, at.x), Vec2::new(frame.y, frame.x));
        }
        let sign = |flip| if flips.contains(flip) { -1.0 } else { 1.0 };
        let middle = self.layout.foot_pixels() + Vec2::new(frame.x, -frame.y) / 2.0;
        at = times(at, Vec2::new(sign(Flips::HORIZONTAL), sign(Flips::VERTICAL)));
        if is_hexagonal {
            let turn = |flip, degrees| if flips.contains(flip) { degrees } else { 0.0 };
            at = turned(at, turn(Flips::DIAGONAL, 60.0) + turn(Flips::HEX_TURN, 120.0));
        }
        middle + self.offset + at
    }
}

/// From the object's position, before its turn.
pub(super) fn corners_of(object: &Object) -> Result<Option<Vec<Vec2>>, Flaw> {
    let half = Vec2::new(object.size.x.abs(), object.size.y.abs()) / 2.0;
    Ok(Some(match &object.shape {
        Shape::Rectangle => Bounds::from_min_size(Vec2::ZERO, object.size).corners().to_vec(),
        Shape::Ellipse => rounded(object.size, half),
        Shape::Capsule => rounded(object.size, Vec2::new(1.0, 1.0) * half.x.min(half.y)),
        Shape::Polygon(points) | Shape::Polyline(points) if points.len() > MAX_CORNERS => {
            return Err(Flaw::Corners(points.len()));
        }
        Shape::Polyline(points) if points.first() != points.last() => return Err(Flaw::Open),
        Shape::Polygon(points) | Shape::Polyline(points) => points.clone(),
        Shape::Point | Shape::Text(_) | Shape::Tile(_) | Shape::Picture(_) | Shape::Fill(_) => {
            return Ok(None);
        }
    }))
}

/// A rectangle whose corners are quarters of an ellipse.
fn rounded(size: Vec2, radii: Vec2) -> Vec<Vec2> {
    let straight = Vec2::new(size.x.abs(), size.y.abs()) / 2.0 - radii;
    let mut corners = Vec::new();
    for (quarter, [x, y]) in [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].iter().enumerate()
    {
        let middle = size / 2.0 + times(straight, Vec2::new(*x, *y));
        corners.extend((quarter * ROUND_EDGES / 4..=(quarter + 1) * ROUND_EDGES / 4).map(|step| {
            let (sin, cos) = libm::sincos(TAU * step as f64 / ROUND_EDGES as f64);
            middle + times(radii, Vec2::new(cos, sin))
        }));
    }
    corners
}
