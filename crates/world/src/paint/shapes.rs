//! Rectangles, circles and lines as regions.

use super::region::check_counts;
use crate::{MapError, Region};
use tilewright_grid::{Axis, CellPos, CellRect, ChunkPos, Layout, Mask, Orientation};

impl Region {
    /// The largest radius of a circle.
    pub const MAX_RADIUS: u32 = 1024;
    /// The most columns or rows between the ends of a line.
    pub const MAX_LINE: u32 = 65_536;

    /// The cells of a rectangle.
    pub fn rect(rect: CellRect) -> Result<Region, MapError> {
        check_counts(rect.area(), rect.chunks().take(Region::MAX_CHUNKS + 1).count())?;
        Ok(Region::of_area(rect, |chunk| rect.mask_in(chunk)))
    }

    /// The cells whose centre is at most `radius` from that of `center`, where neighbouring cells
    /// are 1 apart. On a grid of diamonds the circle lies flat on the ground, and so looks like an
    /// ellipse.
    pub fn circle(layout: Layout, center: CellPos, radius: u32) -> Result<Region, MapError> {
        if radius > Region::MAX_RADIUS {
            return Err(MapError::CircleRadius(radius));
        }
        let reach = if layout.orientation().stagger().is_some() { 2 * radius } else { radius };
        let square = CellRect::of_cell(center).grown(reach).intersection(CellRect::WORLD);
        let (middle, skew) = (layout.to_axes(center), skew(layout));
        let is_inside = |cell| {
            let place = layout.to_axes(cell);
            let (dx, dy) = (place.x - middle.x, place.y - middle.y);
            dx * dx + dy * dy + skew * dx * dy <= (radius * radius) as i32
        };
        Ok(Region::of_area(square, |chunk| Mask::from_fn(|cell| is_inside(chunk.cell(cell)))))
    }

    /// A shortest chain of cells from `from` to `to` that keeps to the straight line. Each shares
    /// an edge with the next, so terrain joins along it and no flood gets through.
    pub fn line(layout: Layout, from: CellPos, to: CellPos) -> Result<Region, MapError> {
        let length = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
        if length > Region::MAX_LINE {
            return Err(MapError::LineLength(length));
        }
        if !CellRect::WORLD.grown(Region::MAX_LINE).contains(from) {
            return Ok(Region::new());
        }
        // The ends are sorted, so that both directions give the same cells.
        let (first, last) = (layout.to_axes(from.min(to)), layout.to_axes(from.max(to)));
        let (dx, dy) = (last.x - first.x, last.y - first.y);
        let (across, down) = (i64::from(dx.abs()), i64::from(dy.abs()));
        let cuts_corners = skew(layout) * dx.signum() * dy.signum() < 0;
        let mut region = Region::new();
        let (mut x, mut y) = (0, 0);
        loop {
            let place = first.offset(x as i32 * dx.signum(), y as i32 * dy.signum());
            region.insert(layout.from_axes(place));
            if (x, y) == (across, down) {
                return Ok(region);
            }
            let off_line = |&(x, y): &(i64, i64)| (x * down - y * across).abs();
            let steps = match cuts_corners {
                false => [(x + 1, y), (x, y + 1)],
                true if across > down => [(x + 1, y), (x + 1, y + 1)],
                true => [(x + 1, y + 1), (x, y + 1)],
            };
            let steps = steps.into_iter().filter(|&(x, y)| x <= across && y <= down);
            (x, y) = steps.min_by_key(off_line).unwrap_or((across, down));
        }
    }

    fn of_area(area: CellRect, mask_at: impl Fn(ChunkPos) -> Mask) -> Region {
        Region::from_masks(area.chunks().map(|chunk| (chunk, mask_at(chunk))))
    }
}

/// Twice the cosine of the angle between the axes of [`Layout::to_axes`], if the cells were regular
/// polygons.
fn skew(layout: Layout) -> i32 {
    match layout.orientation() {
        Orientation::Hexagonal { stagger, .. } if stagger.axis == Axis::Y => 1,
        Orientation::Hexagonal { .. } => -1,
        _ => 0,
    }
}
