//! Tints the cells of an IntGrid by their values, so that a value shows even where no rule lays a
//! tile for it.

use super::cells::CellPainter;
use super::label::label;
use crate::palette::value_color;
use eframe::egui::{Color32, vec2};
use tilewright::prelude::{CellRect, Layer};

/// More cells than this would be slow to colour in every frame.
const MAX_CELLS: u64 = 1 << 16;
const OPACITY: f32 = 0.3;

pub(super) fn draw_values(cells: &CellPainter<'_>, layer: &Layer, whole: CellRect) {
    let visible = cells.visible(whole);
    if visible.area() > MAX_CELLS {
        let corner = cells.camera.rect().left_bottom() + vec2(10.0, -56.0);
        return label(cells.painter, corner, "Zoom in to see the values.", Color32::WHITE);
    }
    let filled = visible
        .cells()
        .map(|cell| (cell, layer.values().get(cell)))
        .filter(|&(_, value)| value != 0);
    cells.fill(
        filled.map(|(cell, value)| (cell, value_color(layer, value).gamma_multiply(OPACITY))),
    );
}
