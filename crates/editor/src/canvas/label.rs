//! Text on the canvas, which must be readable on any map.

use eframe::egui::{self, Color32, Painter, Pos2, vec2};

pub(super) const SHADOW: Color32 = Color32::from_black_alpha(170);

pub(super) fn label(painter: &Painter, left: Pos2, text: &str, color: Color32) {
    let text = painter.layout_no_wrap(text.to_owned(), egui::FontId::proportional(12.0), color);
    let rect = egui::Align2::LEFT_CENTER.anchor_size(left, text.size());
    painter.rect_filled(rect.expand2(vec2(3.0, 1.0)), 3, SHADOW);
    painter.galley(rect.min, text, color);
}
