use crate::{CellRect, Vec2};

/// An axis-aligned rectangle with floating-point corners. It is in world units, unless the call
/// that takes or returns it says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Bounds {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Bounds {
    /// The rectangle of `size` whose top-left corner is `min`.
    #[inline]
    pub fn from_min_size(min: Vec2, size: Vec2) -> Bounds {
        Bounds { min, max: min + size }
    }

    /// The rectangle of `size` that is centred on `center`.
    #[inline]
    pub fn from_center_size(center: Vec2, size: Vec2) -> Bounds {
        Bounds::from_min_size(center - size / 2.0, size)
    }

    /// The smallest rectangle round some points, or `None` without any.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Bounds> {
        points.into_iter().map(|point| Bounds { min: point, max: point }).reduce(Bounds::union)
    }

    /// The width and the height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.min + self.size() / 2.0
    }

    /// The corners, clockwise from the top left.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        let Bounds { min, max } = self;
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
    }

    /// This rectangle, moved by an offset.
    #[inline]
    pub fn moved(self, by: Vec2) -> Bounds {
        Bounds { min: self.min + by, max: self.max + by }
    }

    /// The smallest rectangle that contains both rectangles.
    #[inline]
    pub fn union(self, other: Bounds) -> Bounds {
        Bounds {
            min: Vec2::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Vec2::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// Whether the two rectangles overlap. Touching along an edge does not count.
    #[inline]
    pub fn overlaps(self, other: Bounds) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }
}

/// Converts a rectangle of cells, taking each cell as a square of one unit.
impl From<CellRect> for Bounds {
    fn from(cells: CellRect) -> Bounds {
        let corner = Vec2::new(cells.origin().x.into(), cells.origin().y.into());
        Bounds::from_min_size(corner, Vec2::new(cells.width().into(), cells.height().into()))
    }
}
