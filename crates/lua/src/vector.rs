use tilewright_grid::{CellPos, Vec2};

/// The `Vector2` type of scripts. It has the fields `x` and `y`, arithmetic operators and the
/// method `Length`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector2(pub Vec2);

impl From<CellPos> for Vector2 {
    fn from(cell: CellPos) -> Self {
        Vector2(Vec2::new(cell.x.into(), cell.y.into()))
    }
}
