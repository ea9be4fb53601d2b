use eframe::egui::{PointerButton, Pos2};
use tilewright::prelude::{CellPos, CellRect, Vec2};
use tilewright_author::Pen;

/// A drag that is in progress on the canvas.
#[derive(Clone, Copy)]
pub(super) struct Gesture {
    pub(super) button: PointerButton,
    pub(super) start: Pos2,
    pub(super) kind: GestureKind,
}

#[derive(Clone, Copy)]
pub(super) enum GestureKind {
    Pan,
    Stroke(Pen),
    Rectangle(Pen, CellPos),
    Select(CellPos),
    Pour,
    Path(CellPos),
    Move { actor: usize, from: Vec2, step: Option<Vec2> },
}

/// The rectangle with two cells in opposite corners.
pub(super) fn spanning(a: CellPos, b: CellPos) -> CellRect {
    let end = CellPos::new(a.x.max(b.x).saturating_add(1), a.y.max(b.y).saturating_add(1));
    CellRect::between(CellPos::new(a.x.min(b.x), a.y.min(b.y)), end)
}
