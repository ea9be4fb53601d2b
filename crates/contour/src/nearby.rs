//! What is round a box, looked up once for all the sweeps of a short move.

use crate::space::Space;
use arrayvec::ArrayVec;
use tilewright_grid::{Bounds, Obstacles, Piece};

/// This is enough for a box of two cells by three that stands in a corner.
const MAX_PIECES: usize = 16;

/// The plain cells and pieces that touch a window, each with its bounds.
#[derive(Default)]
pub(crate) struct Nearby<'s> {
    /// `None` if nothing was looked up, or if too much was found.
    window: Option<Bounds>,
    pieces: ArrayVec<(Bounds, Piece<'s>), MAX_PIECES>,
}

/// No window, so that each query looks its cells up itself.
pub(crate) static NOTHING: Nearby<'static> = Nearby { window: None, pieces: ArrayVec::new_const() };

impl<'s> Nearby<'s> {
    /// Looks up all that touches a window.
    #[inline]
    pub(crate) fn gather(&mut self, space: &'s Space<'_, impl Obstacles>, window: Bounds) {
        self.window = Some(window);
        self.pieces.clear();
        space.all_in(window, |piece| {
            if self.pieces.try_push((piece.bounds(), piece)).is_err() {
                self.window = None;
            }
        });
    }

    /// Visits what [`Space::all_in`] does, in the same order, and perhaps a few more.
    #[inline]
    pub(crate) fn all_in(
        &self,
        space: &'s Space<'_, impl Obstacles>,
        area: Bounds,
        mut visit: impl FnMut(Bounds, &Piece<'s>),
    ) {
        if self.window.is_some_and(|window| encloses(window, area)) {
            self.pieces.iter().for_each(|(bounds, piece)| visit(*bounds, piece));
        } else {
            space.all_in(area, |piece| visit(piece.bounds(), &piece));
        }
    }
}

#[inline]
fn encloses(outer: Bounds, inner: Bounds) -> bool {
    outer.min.x <= inner.min.x
        && outer.min.y <= inner.min.y
        && inner.max.x <= outer.max.x
        && inner.max.y <= outer.max.y
}
