//! Converts between cells and positions. The arithmetic is done in map pixels, in which Tiled's
//! positions are whole numbers.

mod neighbors;
mod oblique;
mod orientation;
mod staggered;

pub use orientation::{Axis, Orientation, Parity, Stagger};

use crate::{Bounds, CellPos, CellRect, GridError, PixelSize, Vec2};
use oblique::ObliqueGrid;
use staggered::StaggeredGrid;
use std::ops::Range;

/// The error of a call that works on some orientations only, and was given another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this needs {needed} map, but the map is {}", found.name())]
pub struct WrongGrid {
    needed: &'static str,
    found: Orientation,
}

/// How cells lie in the world. Positions here are relative to the map's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    orientation: Orientation,
    cell_size: f64,
    /// The size of a cell in map pixels, or `None` if tiles are stretched over square cells. A cell
    /// then counts as one pixel.
    pixels: Option<PixelSize>,
}

impl Layout {
    /// The most pixels along one side of a cell.
    pub const MAX_CELL_SIDE: u32 = 16_384;

    /// Square cells whose side is `cell_size` world units. Every tile is stretched over its cell.
    pub fn orthogonal(cell_size: f64) -> Result<Layout, GridError> {
        Layout::default().with_cell_size(cell_size)
    }

    /// A layout whose cells measure `cell` map pixels and are one world unit wide. Tiles keep their
    /// own size, and are aligned with the bottom-left corner of their cell. As in Tiled, staggered
    /// and hexagonal cells are drawn and picked as if odd sizes were one pixel less.
    pub fn new(orientation: Orientation, cell: PixelSize) -> Result<Layout, GridError> {
        let sides = if orientation.stagger().is_some() { 2 } else { 1 }..=Self::MAX_CELL_SIDE;
        if !sides.contains(&cell.width) || !sides.contains(&cell.height) {
            return Err(GridError::CellPixels(cell));
        }
        if let Orientation::Hexagonal { stagger, side } = orientation
            && side > stagger.axis_first([cell.width, cell.height])[0]
        {
            return Err(GridError::HexSide(side));
        }
        if let Orientation::Oblique { skew_x, skew_y } = orientation
            && (skew_x.unsigned_abs().max(skew_y.unsigned_abs()) > Self::MAX_CELL_SIDE
                || i64::from(skew_x * skew_y) >= cell.area() as i64)
        {
            return Err(GridError::Skew(skew_x, skew_y));
        }
        Ok(Layout { orientation, cell_size: 1.0, pixels: Some(cell) })
    }

    /// This layout with cells that are `cell_size` world units wide.
    pub fn with_cell_size(self, cell_size: f64) -> Result<Layout, GridError> {
        if cell_size > 0.0 && (cell_size as f32).is_normal() {
            Ok(Layout { cell_size, ..self })
        } else {
            Err(GridError::CellSize(cell_size))
        }
    }

    /// The shape of the cells.
    #[inline]
    pub fn orientation(self) -> Orientation {
        self.orientation
    }

    /// Returns an error unless the grid is orthogonal.
    #[inline]
    pub fn require_orthogonal(self) -> Result<(), WrongGrid> {
        self.require(self.orientation == Orientation::Orthogonal, "an orthogonal")
    }

    /// Whether the cells are hexagons.
    #[inline]
    pub fn has_hexagons(self) -> bool {
        matches!(self.orientation, Orientation::Hexagonal { .. })
    }

    /// Returns an error if the cells are hexagons.
    #[inline]
    pub fn require_four_sides(self) -> Result<(), WrongGrid> {
        self.require(!self.has_hexagons(), "an orthogonal, isometric or staggered")
    }

    #[inline]
    fn require(self, holds: bool, needed: &'static str) -> Result<(), WrongGrid> {
        if holds { Ok(()) } else { Err(WrongGrid { needed, found: self.orientation }) }
    }

    /// The width of a cell in world units.
    #[inline]
    pub fn cell_size(self) -> f64 {
        self.cell_size
    }

    /// The size of a cell in map pixels, unless tiles are stretched over the cells.
    #[inline]
    pub fn cell_pixels(self) -> Option<PixelSize> {
        self.pixels
    }

    /// The size of a cell's bounding box, in world units.
    #[inline]
    pub fn cell_box(self) -> Vec2 {
        self.to_world(self.box_pixels())
    }

    /// The cell under a point, or `None` if the cell's coordinates do not fit in `i32`. On a
    /// hexagonal grid it is the cell with the nearest centre, as in Tiled.
    #[inline]
    pub fn cell_at(self, point: Vec2) -> Option<CellPos> {
        let whole = |cell: f64| (f64::from(cell as i32) == cell).then_some(cell as i32);
        let [x, y] = self.locate(self.to_pixels(point));
        Some(CellPos::new(whole(x)?, whole(y)?))
    }

    /// The top-left corner of a cell's bounding box.
    #[inline]
    pub fn corner(self, cell: CellPos) -> Vec2 {
        self.to_world(self.corner_pixels(cell))
    }

    /// The centre of a cell.
    #[inline]
    pub fn center(self, cell: CellPos) -> Vec2 {
        self.to_world(self.corner_pixels(cell) + self.box_pixels() / 2.0)
    }

    /// The bounding box of a rectangle of cells.
    pub fn bounds(self, cells: CellRect) -> Bounds {
        // The outermost cells are in the corners, or beside them where lines are shifted.
        let ends = |lines: Range<i32>| lines.clone().take(2).chain(lines.rev().take(2));
        let boxes =
            ends(cells.rows()).flat_map(|y| ends(cells.columns()).map(move |x| CellPos::new(x, y)));
        let boxes =
            boxes.map(|cell| Bounds::from_min_size(self.corner_pixels(cell), self.box_pixels()));
        let Bounds { min, max } = boxes.reduce(Bounds::union).unwrap_or_else(|| {
            Bounds::from_min_size(self.corner_pixels(cells.origin()), Vec2::ZERO)
        });
        Bounds { min: self.to_world(min), max: self.to_world(max) }
    }

    /// A rectangle that contains every cell whose bounding box overlaps `area`. Unless the grid is
    /// orthogonal, it contains other cells too: a line or two at its edges, and on an isometric
    /// grid the cells toward its four corners.
    pub fn cells_in(self, area: Bounds) -> CellRect {
        let slack = if self.orientation == Orientation::Orthogonal { 0.0 } else { 1.0 };
        // The bounding box of an oblique cell may overlap cells that are far from it.
        let margin = self.oblique().map_or(Vec2::ZERO, |_| self.cell_box());
        let area = Bounds { min: area.min - margin, max: area.max + margin };
        let corners = area.corners().map(|corner| self.locate(self.to_pixels(corner)));
        let Bounds { min, max } =
            Bounds::around(corners.map(|[x, y]| Vec2::new(x, y))).unwrap_or_default();
        // The casts saturate, far outside any map.
        let cell = |x: f64, y: f64| CellPos::new(x as i32, y as i32);
        CellRect::between(
            cell(min.x - slack, min.y - slack),
            cell(max.x + slack + 1.0, max.y + slack + 1.0),
        )
    }

    /// [`Layout::corner`] in map pixels, where it is exact. If tiles are stretched over the cells,
    /// a cell counts as one pixel.
    #[inline(always)]
    pub fn corner_pixels(self, cell: CellPos) -> Vec2 {
        if self.orientation != Orientation::Orthogonal {
            return self.corner_pixels_on_any_grid(cell);
        }
        let size = self.box_pixels();
        Vec2::new(f64::from(cell.x) * size.x, f64::from(cell.y) * size.y)
    }

    fn corner_pixels_on_any_grid(self, cell: CellPos) -> Vec2 {
        let (x, y, size) = (f64::from(cell.x), f64::from(cell.y), self.box_pixels());
        match (self.orientation, self.staggered()) {
            (_, Some(grid)) => grid.corner(cell),
            (Orientation::Isometric { rows }, _) => Vec2::new(
                (x - y - 1.0) * size.x / 2.0 + self.top_corner(rows),
                (x + y) * size.y / 2.0,
            ),
            _ if let Some(oblique) = self.oblique() => oblique.point(x, y) - oblique.first_corner(),
            _ => Vec2::new(x * size.x, y * size.y),
        }
    }

    /// [`Layout::cell_box`] in map pixels.
    #[inline]
    pub fn box_pixels(self) -> Vec2 {
        let PixelSize { width, height } = self.pixels.unwrap_or(PixelSize::new(1, 1));
        if let Orientation::Oblique { skew_x, skew_y } = self.orientation {
            return PixelSize::new(width + skew_x.unsigned_abs(), height + skew_y.unsigned_abs())
                .into();
        }
        let kept = if self.orientation.stagger().is_some() { !1 } else { !0 };
        PixelSize::new(width & kept, height & kept).into()
    }

    /// Where the bottom-left corner of a tile is drawn, in map pixels from the top left of its
    /// cell's bounding box.
    #[inline]
    pub fn foot_pixels(self) -> Vec2 {
        self.oblique().map_or(Vec2::new(0.0, self.box_pixels().y), |it| it.first_corner() + it.down)
    }

    /// Converts an object's position, as Tiled stores it, to map pixels.
    ///
    /// The two differ only on isometric and oblique grids, where Tiled measures along the cells'
    /// axes. On an isometric grid, one cell along either axis counts as a cell's height in pixels.
    /// On an oblique grid, the position is measured as if there were no skew.
    pub fn project(self, object: Vec2) -> Vec2 {
        if let Some(oblique) = self.oblique() {
            return oblique.point(object.x / oblique.right.x, object.y / oblique.down.y);
        }
        let Orientation::Isometric { rows } = self.orientation else { return object };
        let size = self.box_pixels();
        let Vec2 { x, y } = object / size.y;
        Vec2::new((x - y) * size.x / 2.0 + self.top_corner(rows), (x + y) * size.y / 2.0)
    }

    /// The inverse of [`Layout::project`].
    pub fn unproject(self, pixel: Vec2) -> Vec2 {
        if let Some(oblique) = self.oblique() {
            let [x, y] = oblique.cells_to(pixel);
            return Vec2::new(x * oblique.right.x, y * oblique.down.y);
        }
        let Orientation::Isometric { rows } = self.orientation else { return pixel };
        let size = self.box_pixels();
        let across = (pixel.x - self.top_corner(rows)) * size.y / size.x;
        Vec2::new(pixel.y + across, pixel.y - across)
    }

    #[inline]
    fn oblique(self) -> Option<ObliqueGrid> {
        let Orientation::Oblique { skew_x, skew_y } = self.orientation else { return None };
        let cell = Vec2::from(self.pixels?);
        Some(ObliqueGrid {
            right: Vec2::new(cell.x, skew_y.into()),
            down: Vec2::new(skew_x.into(), cell.y),
        })
    }

    /// The x of the top corner of cell (0, 0) on an isometric grid, in map pixels.
    #[inline]
    fn top_corner(self, rows: u32) -> f64 {
        (f64::from(rows) * self.box_pixels().x / 2.0).floor()
    }

    #[inline]
    fn staggered(self) -> Option<StaggeredGrid> {
        let side = match self.orientation {
            Orientation::Hexagonal { side, .. } => side,
            _ => 0,
        };
        Some(StaggeredGrid::new(self.orientation.stagger()?, self.box_pixels(), side))
    }

    /// The column and the row under a map pixel. They are whole numbers, but may not fit in `i32`.
    #[inline]
    fn locate(self, point: Vec2) -> [f64; 2] {
        let size = self.box_pixels();
        match (self.orientation, self.staggered()) {
            (Orientation::Hexagonal { .. }, Some(grid)) => grid.nearest_center(point),
            (_, Some(grid)) => grid.diamond_under(point),
            (Orientation::Isometric { rows }, _) => {
                let (across, down) = ((point.x - self.top_corner(rows)) * size.y, point.y * size.x);
                [down + across, down - across].map(|part| (part / (size.x * size.y)).floor())
            }
            _ if let Some(oblique) = self.oblique() => oblique.cells_to(point).map(f64::floor),
            _ => [(point.x / size.x).floor(), (point.y / size.y).floor()],
        }
    }

    #[inline]
    fn to_world(self, pixels: Vec2) -> Vec2 {
        self.pixels.map_or(pixels, |cell| pixels / cell.width.into()) * self.cell_size
    }

    #[inline]
    fn to_pixels(self, point: Vec2) -> Vec2 {
        let cells = point / self.cell_size;
        let Some(cell) = self.pixels else { return cells };
        // `to_world` divides by the cell's width. A whole pixel must come back whole despite that
        // rounding.
        let restored = |cells: f64| {
            let pixels = cells * f64::from(cell.width);
            let is_whole = (pixels - pixels.round()).abs() <= pixels.abs() * 4.0 * f64::EPSILON;
            if is_whole { pixels.round() } else { pixels }
        };
        Vec2::new(restored(cells.x), restored(cells.y))
    }
}

/// Square cells of one world unit.
impl Default for Layout {
    fn default() -> Layout {
        Layout { orientation: Orientation::Orthogonal, cell_size: 1.0, pixels: None }
    }
}
