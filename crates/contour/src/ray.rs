use std::ops::Range;
use tilewright_grid::{CellPos, CellRect, Layout, Side, Vec2};

/// A line from a point, with a direction and a length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    from: Vec2,
    direction: Vec2,
    length: f64,
}

/// Where a ray enters a solid cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The solid cell.
    pub cell: CellPos,
    /// The side that was hit, which gives the normal.
    pub side: Side,
    /// The point on that side.
    pub point: Vec2,
    /// How far that is from the ray's start.
    pub distance: f64,
}

impl Ray {
    /// A ray of `length` world units, which may be infinite. `None` unless `from` is finite,
    /// `direction` finite and not zero, and `length` at least zero.
    pub fn new(from: Vec2, direction: Vec2, length: f64) -> Option<Ray> {
        let scaled = direction / direction.x.abs().max(direction.y.abs());
        let direction = scaled / scaled.length();
        let finite = [from.x, from.y, direction.x, direction.y].iter().all(|n| n.is_finite());
        (finite && length >= 0.0).then_some(Ray { from, direction, length })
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

    /// The first place where the ray passes from air into a solid cell of `bounds`, in a grid
    /// whose cell (0, 0) starts at `origin`. Like the outlines it is one-sided: a ray that starts
    /// in solid first has to leave it. The cost follows the cells crossed inside `bounds`.
    pub fn cast(
        &self,
        origin: Vec2,
        layout: Layout,
        bounds: CellRect,
        is_solid: impl Fn(CellPos) -> bool,
    ) -> Option<RayHit> {
        let size = layout.cell_size();
        let start = (self.from - origin) / size;
        let bounds = bounds.intersection(CellRect::WORLD);
        let x = Axis { start: start.x, speed: self.direction.x, cells: bounds.columns() };
        let y = Axis { start: start.y, speed: self.direction.y, cells: bounds.rows() };
        let skipped = x.time_to_near()?.max(y.time_to_near()?);

        let is_solid = |cell| bounds.contains(cell) && is_solid(cell);
        let mut cell = CellPos::new(x.cell_at(skipped), y.cell_at(skipped));
        let mut was_solid = is_solid(cell);
        while !x.is_past(cell.x) && !y.is_past(cell.y) {
            // One axis at a time even through a lattice point, so nothing slips between two cells.
            let (across, down) = (x.time_to_leave(cell.x), y.time_to_leave(cell.y));
            let (time, heading) = if across < down {
                (across, if x.speed > 0.0 { Side::Right } else { Side::Left })
            } else {
                (down, if y.speed > 0.0 { Side::Down } else { Side::Up })
            };
            let distance = time.abs() * size;
            if distance > self.length || !distance.is_finite() {
                break;
            }
            cell = cell.neighbor(heading);
            let solid = is_solid(cell);
            if solid && !was_solid {
                let side = heading.clockwise().clockwise();
                return Some(RayHit {
                    cell,
                    side,
                    point: self.from + self.direction * distance,
                    distance,
                });
            }
            was_solid = solid;
        }
        None
    }
}

/// A ray along one axis, in cells.
struct Axis {
    start: f64,
    speed: f64,
    cells: Range<i32>,
}

impl Axis {
    /// When the ray comes within a cell of the bounds, if it ever does.
    fn time_to_near(&self) -> Option<f64> {
        let nearest =
            self.start.clamp(f64::from(self.cells.start) - 1.0, f64::from(self.cells.end) + 1.0);
        let time = if nearest == self.start { 0.0 } else { (nearest - self.start) / self.speed };
        (time >= 0.0 && time.is_finite()).then_some(time)
    }

    /// On a line between two cells this is the one behind, so a ray from a surface hits it.
    fn cell_at(&self, time: f64) -> i32 {
        let at = self.start + self.speed * time;
        let cell = if self.speed > 0.0 { at.ceil() - 1.0 } else { at.floor() };
        (cell as i32).clamp(self.cells.start - 1, self.cells.end)
    }

    fn time_to_leave(&self, cell: i32) -> f64 {
        let line = f64::from(cell) + f64::from(self.speed > 0.0);
        if self.speed == 0.0 { f64::INFINITY } else { (line - self.start) / self.speed }
    }

    fn is_past(&self, cell: i32) -> bool {
        cell < self.cells.start && self.speed <= 0.0 || cell >= self.cells.end && self.speed >= 0.0
    }
}
