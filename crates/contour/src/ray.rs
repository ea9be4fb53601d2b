use crate::space::{Space, swept};
use crate::vector::grown;
use crate::{Contact, QueryError};
use std::ops::Range;
use tilewright_grid::{Bounds, CellPos, Material, Obstacles, Orientation, Side, Vec2};

/// A line from a point, with a direction and a length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    from: Vec2,
    direction: Vec2,
    length: f64,
}

/// Where a ray enters solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The cell whose tile was hit.
    pub cell: CellPos,
    /// The unit normal, pointing out of the map.
    pub normal: Vec2,
    /// The surface's material.
    pub material: Material,
    /// The point on the surface.
    pub point: Vec2,
    /// How far that is from the ray's start.
    pub distance: f64,
}

impl Ray {
    /// A ray of `length` world units, which may be infinite. `from` must be finite,
    /// `direction` finite and not zero, and `length` at least zero.
    pub fn new(from: Vec2, direction: Vec2, length: f64) -> Result<Ray, QueryError> {
        let scaled = direction / direction.x.abs().max(direction.y.abs());
        let direction = scaled / scaled.length();
        let finite = [from.x, from.y, direction.x, direction.y].iter().all(|n| n.is_finite());
        (finite && length >= 0.0).then_some(Ray { from, direction, length }).ok_or(QueryError::Ray)
    }

    /// Where it starts.
    pub fn start(&self) -> Vec2 {
        self.from
    }

    /// Its direction, of length 1.
    pub fn direction(&self) -> Vec2 {
        self.direction
    }

    /// Its length.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The first place where the ray passes from air into solid, or meets the side that a one-way
    /// tile faces.
    ///
    /// Surfaces are one-sided, as outlines are, so a ray that starts in solid has to leave it
    /// before it can hit. The time depends on the cells crossed, and a long ray skips the chunks
    /// that hold nothing.
    pub fn cast(&self, obstacles: &impl Obstacles) -> Option<RayHit> {
        let space = Some(Space::near(obstacles, self.from)).filter(|_| obstacles.is_enabled())?;
        let start = Bounds::from_min_size(space.localize(self.from), Vec2::ZERO);
        // The velocity is in pixels for each world unit, so that the time of a hit is its distance.
        let velocity = self.direction / space.scale;
        let (distance, Contact { cell, normal, material, .. }) =
            if space.reach.is_none() && space.layout.orientation() == Orientation::Orthogonal {
                space.search(start, velocity, self.length, 256.0, |span| self.walk(&space, span))
            } else {
                let look = |span| nearest_edge(&space, start, velocity, span);
                space.search(start, velocity, self.length, 3.0, look)
            }?;
        let point = self.from + self.direction * distance;
        Some(RayHit { cell, normal, material, point, distance })
    }

    /// Steps along the ray from cell to cell, on an orthogonal grid without pieces.
    fn walk(&self, space: &Space<'_, impl Obstacles>, span: Range<f64>) -> Option<(f64, Contact)> {
        let (start, size) = (self.from - space.obstacles.origin(), space.layout.cell_box());
        let x = Axis { start: start.x / size.x, speed: self.direction.x / size.x };
        let y = Axis { start: start.y / size.y, speed: self.direction.y / size.y };
        // The walk starts a little early, so that no line between cells is missed between two
        // spans.
        let early = (span.start - size.x.min(size.y)).max(0.0);
        let mut cell = CellPos::new(x.cell_at(early)?, y.cell_at(early)?);
        let mut was_solid = space.is_plain(cell);
        loop {
            // The walk steps along one axis at a time, even through a corner, so that no ray slips
            // between two cells.
            let (across, down) = (x.time_to_leave(cell.x), y.time_to_leave(cell.y));
            let (time, heading) = if across < down {
                (across, if x.speed > 0.0 { Side::Right } else { Side::Left })
            } else {
                (down, if y.speed > 0.0 { Side::Down } else { Side::Up })
            };
            if time > span.end {
                return None;
            }
            cell = cell.neighbor(heading);
            let solid = space.is_plain(cell);
            if solid && !was_solid {
                let normal = Vec2::ZERO - heading.normal();
                return Some((time.abs(), Contact::new(cell, normal, Material::default())));
            }
            was_solid = solid;
        }
    }
}

/// The first edge that faces a ray and that the ray crosses before `span` ends.
fn nearest_edge(
    space: &Space<'_, impl Obstacles>,
    start: Bounds,
    velocity: Vec2,
    span: Range<f64>,
) -> Option<(f64, Contact)> {
    // Edges count as a little longer, so nothing slips between two, and as a little thick, so a
    // ray from a surface hits it.
    let (slack, mut best) = (space.cell.x * 1e-6, None::<(f64, Contact)>);
    let area = grown(swept(start, velocity, &span), Vec2::new(slack, slack));
    space.edges_in(area, |edge| {
        let (along, away) = (edge.to - edge.from, edge.from - start.min);
        let (facing, length) = (velocity.cross(along), along.length());
        let (time, share) = (away.cross(along) / facing, away.cross(velocity) / facing);
        let is_crossed = facing < 0.0 && (-slack..=length + slack).contains(&(share * length));
        let is_in_time = (-slack * space.scale..=span.end).contains(&time);
        if is_crossed && is_in_time && best.is_none_or(|(least, _)| time < least) {
            best = Some((time, edge.contact()));
        }
    });
    best.map(|(time, contact)| (if time > 0.0 { time } else { 0.0 }, contact))
}

/// A ray along one axis, in cells.
struct Axis {
    start: f64,
    speed: f64,
}

impl Axis {
    /// The column or row that the ray is in at a time, or `None` far outside any map. On a line
    /// between two cells it is the one behind, so that a ray which starts on a surface hits it.
    fn cell_at(&self, time: f64) -> Option<i32> {
        let at = self.start + self.speed * time;
        let cell = if self.speed > 0.0 { at.ceil() - 1.0 } else { at.floor() };
        (cell.abs() < 2e9).then_some(cell as i32)
    }

    fn time_to_leave(&self, cell: i32) -> f64 {
        let line = f64::from(cell) + f64::from(self.speed > 0.0);
        if self.speed == 0.0 { f64::INFINITY } else { (line - self.start) / self.speed }
    }
}
