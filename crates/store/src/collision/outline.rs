//! Turns a collision shape in a tile's picture into convex polygons in the tile's cell.

use super::{Flaw, polygon};
use crate::{Object, Shape, TileFit, Tileset};
use std::f64::consts::TAU;
use tilewright_grid::{Bounds, Flips, Layout, Vec2};

pub(super) const MAX_CORNERS: usize = 256;
/// The most collision shapes of one tile. Each shape is clipped against all the others that it
/// meets.
pub(super) const MAX_SHAPES: usize = 64;
/// How far a shape may reach from its own cell, in cells. Every query has to look as far as the
/// furthest piece of the map reaches.
pub(super) const MAX_REACH: f64 = 64.0;
/// How far an object may reach from its position, in cells. Up to this distance, products of
/// coordinates are exact.
pub(super) const MAX_OBJECT_REACH: f64 = 8192.0;
/// The number of edges that stand for a whole ellipse. They stay within 1% of its radius.
const ROUND_EDGES: usize = 24;

fn scaled_by(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(a.x * b.x, a.y * b.y)
}

fn divided_by(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(a.x / b.x, a.y / b.y)
}

/// Rounds a point to a lattice that has about 4096 steps to a cell, and includes every half pixel.
/// On this lattice the products of coordinates are exact, so edges that should coincide really do.
pub(super) fn on_lattice(layout: Layout, point: Vec2) -> Vec2 {
    let cell = layout.box_pixels();
    let side = (cell.x.max(cell.y) as u32).next_power_of_two();
    let step = (f64::from(side) / 4096.0).min(0.5);
    let snapped = |part: f64| (part / step).round_ties_even() * step + 0.0;
    Vec2::new(snapped(point.x), snapped(point.y))
}

/// Like [`on_lattice`], for a point that is measured from its cell. It refuses one beyond
/// [`MAX_REACH`].
pub(super) fn snap(layout: Layout, point: Vec2) -> Result<Vec2, Flaw> {
    let cell = layout.box_pixels();
    let is_near = point.x.abs() <= MAX_REACH * cell.x && point.y.abs() <= MAX_REACH * cell.y;
    is_near.then(|| on_lattice(layout, point)).ok_or(Flaw::TooFar)
}

/// A point turned clockwise round the origin.
pub(super) fn rotated(Vec2 { x, y }: Vec2, degrees: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    Vec2::new(x * cos - y * sin, x * sin + y * cos)
}

/// Where a tile's picture is drawn in its cell.
pub(super) struct TilePlacement {
    layout: Layout,
    /// The map pixels that one pixel of the picture covers.
    scale: Vec2,
    /// The size of the box that the picture is centred in. The box is aligned with the cell's
    /// bottom-left corner.
    frame: Vec2,
    picture: Vec2,
    offset: Vec2,
}

impl TilePlacement {
    /// The placement of a tileset's tile. A tile without a picture is taken to be of `tile_size`.
    pub(super) fn new(layout: Layout, set: &Tileset, index: u32, tile_size: Vec2) -> TilePlacement {
        let picture = set.picture(index).map_or(tile_size, |(_, rect)| rect.size().into());
        let (cell, info) =
            (layout.cell_pixels().map_or(layout.box_pixels(), Vec2::from), set.info());
        let stretch = divided_by(cell, picture);
        let least = stretch.x.min(stretch.y);
        let (scale, frame) = match (layout.cell_pixels(), info.fit) {
            (None, _) | (_, TileFit::Stretch) => (stretch, cell),
            (_, TileFit::Contain) => (Vec2::new(least, least), cell),
            (_, TileFit::Own) => (Vec2::new(1.0, 1.0), picture),
        };
        TilePlacement { layout, scale, frame, picture, offset: scaled_by(info.offset, scale) }
    }

    /// The placement of a value's shapes. They lie in a cell of `size` pixels, which is aligned
    /// with the bottom left of a map cell.
    pub(super) fn of_value(layout: Layout, size: Vec2) -> TilePlacement {
        let frame = if layout.cell_pixels().is_some() { size } else { layout.box_pixels() };
        TilePlacement {
            layout,
            scale: divided_by(frame, size),
            frame,
            picture: size,
            offset: Vec2::ZERO,
        }
    }

    /// The convex polygons of a shape, when its tile has these flips. A shape that only marks a
    /// place, such as a point, has none.
    pub(super) fn polygons(&self, shape: &Object, flips: Flips) -> Result<Vec<Vec<Vec2>>, Flaw> {
        let Some(corners) = corners_of(shape)? else { return Ok(Vec::new()) };
        let place =
            |at| snap(self.layout, self.place(shape.position + rotated(at, shape.degrees), flips));
        polygon::convex_parts(corners.into_iter().map(place).collect::<Result<_, _>>()?)
    }

    fn place(&self, pixel: Vec2, flips: Flips) -> Vec2 {
        let (mut at, mut frame) = (scaled_by(pixel - self.picture / 2.0, self.scale), self.frame);
        let is_hexagonal = self.layout.require_four_sides().is_err();
        if flips.contains(Flips::DIAGONAL) && !is_hexagonal {
            (at, frame) = (Vec2::new(at.y, at.x), Vec2::new(frame.y, frame.x));
        }
        let sign = |flip| if flips.contains(flip) { -1.0 } else { 1.0 };
        let middle = self.layout.foot_pixels() + Vec2::new(frame.x, -frame.y) / 2.0;
        at = scaled_by(at, Vec2::new(sign(Flips::HORIZONTAL), sign(Flips::VERTICAL)));
        if is_hexagonal {
            let turn = |flip, degrees| if flips.contains(flip) { degrees } else { 0.0 };
            at = rotated(at, turn(Flips::DIAGONAL, 60.0) + turn(Flips::HEX_TURN, 120.0));
        }
        middle + self.offset + at
    }
}

/// The corners of an object's shape, measured from its position and not yet rotated. `None` for
/// points, text and anything that is drawn.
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
        let middle = size / 2.0 + scaled_by(straight, Vec2::new(*x, *y));
        corners.extend((quarter * ROUND_EDGES / 4..=(quarter + 1) * ROUND_EDGES / 4).map(|step| {
            let (sin, cos) = libm::sincos(TAU * step as f64 / ROUND_EDGES as f64);
            middle + scaled_by(radii, Vec2::new(cos, sin))
        }));
    }
    corners
}
