//! How much of a box lies in liquid.

use crate::{Liquid, LiquidGrid, LiquidKind};
use tilewright_grid::{Bounds, CellPos, CellRect, ChunkPos, Mask, Side, Vec2};

/// The liquid in a box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Submerged {
    /// The share of the box that is under the surface, from 0 to 1.
    pub share: f64,
    /// The mean density of the liquid in the box, or 0 if there is none.
    pub density: f64,
    /// The kind of the lowest liquid in the box.
    pub kind: Option<LiquidKind>,
    /// The mean direction in which the liquid in the box is about to move. Each cell counts as -1,
    /// 0 or 1 along each axis, and as 0 when it is at rest.
    pub flow: Vec2,
}

/// Up to this area, each chunk of a rectangle is looked up. A larger rectangle may be mostly dry,
/// so the grid's wet chunks are listed instead.
const MAX_SEARCHED_CELLS: u64 = 1 << 20;

impl LiquidGrid {
    /// Returns the chunks of a rectangle that may hold liquid, row by row.
    fn wet_chunks_in(&self, rect: CellRect) -> impl Iterator<Item = ChunkPos> {
        let (mut searched, mut listed) = (rect, Vec::new());
        if rect.area() > MAX_SEARCHED_CELLS {
            searched = CellRect::default();
            let wet = self.cells.planes().map(|(chunk, _)| chunk);
            listed.extend(wet.filter(|&chunk| !rect.mask_in(chunk).is_empty()));
            listed.sort_unstable();
        }
        searched.chunks().chain(listed)
    }

    /// Measures the liquid in a box whose coordinates are in cells. A cell counts as filled to the
    /// height that [`LiquidGrid::draw`] shows. `blockers` is the same as for [`LiquidGrid::step`].
    pub fn submerged(
        &self,
        bounds: Bounds,
        mut blockers: impl FnMut(ChunkPos) -> Mask,
    ) -> Submerged {
        let (min, max) = (bounds.min, bounds.max);
        let cells = CellRect::between(
            CellPos::new(min.x.floor() as i32, min.y.floor() as i32),
            CellPos::new(max.x.ceil() as i32, max.y.ceil() as i32),
        );
        let (mut sum, mut lowest, mut last) = (Submerged::default(), i32::MIN, None);
        let mut amount_for = |cell: CellPos, kind| {
            last.take_if(|(chunk, _)| *chunk != cell.chunk());
            let (_, blocked) = last.get_or_insert_with(|| (cell.chunk(), blockers(cell.chunk())));
            self.get(cell).amount_for(kind).filter(|_| !blocked.get(cell.local())).map(i32::from)
        };
        for chunk in self.wet_chunks_in(cells.intersection(CellRect::WORLD)) {
            for cell in (*self.cells.occupied(chunk) & cells.mask_in(chunk))
                .cells()
                .map(|cell| chunk.cell(cell))
            {
                let (held, x, y) = (self.get(cell), f64::from(cell.x), f64::from(cell.y));
                let is_covered = self.get(cell.neighbor(Side::Up)) != Liquid::NONE;
                let surface =
                    if is_covered { y } else { y + 1.0 - f64::from(held.amount()) / 255.0 };
                let area =
                    (max.x.min(x + 1.0) - min.x.max(x)) * (max.y.min(y + 1.0) - min.y.max(surface));
                let Some(kind) = held.kind().filter(|_| area > 0.0) else { continue };
                let [left, right] = [Side::Left, Side::Right].map(|side| {
                    amount_for(cell.neighbor(side), kind)
                        .is_some_and(|other| other + 2 <= held.amount().into())
                });
                let falls =
                    amount_for(cell.neighbor(Side::Down), kind).is_some_and(|below| below < 255);
                sum.flow += Vec2::new(f64::from(right) - f64::from(left), falls.into()) * area;
                sum.density += self.liquids.properties(kind).density * area;
                sum.share += area;
                if cell.y > lowest {
                    (lowest, sum.kind) = (cell.y, Some(kind));
                }
            }
        }
        if sum.kind.is_none() {
            return sum;
        }
        let share = (sum.share / (bounds.size().x * bounds.size().y)).min(1.0);
        Submerged {
            share,
            density: sum.density / sum.share,
            kind: sum.kind,
            flow: sum.flow / sum.share,
        }
    }
}
