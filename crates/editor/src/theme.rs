//! Colours and sizes.

use eframe::egui::{self, Color32, FontId, RichText, TextStyle, Ui, Vec2, vec2};
use tilewright::prelude::Rgba;

pub(crate) const WINDOW: Vec2 = vec2(1280.0, 800.0);
pub(crate) const SMALLEST_WINDOW: Vec2 = vec2(860.0, 560.0);

pub(crate) const ACCENT: Color32 = Color32::from_rgb(255, 200, 70);
pub(crate) const HIGHLIGHT: Color32 = Color32::from_rgb(130, 210, 255);
pub(crate) const PROBLEM: Color32 = Color32::from_rgb(255, 135, 120);
/// The background of palettes and lists.
pub(crate) const LIST_BACKGROUND: Color32 = Color32::from_rgb(24, 26, 31);
/// The colour of the canvas outside the maps.
pub(crate) const CANVAS_BACKGROUND: Rgba = Rgba::opaque(20, 21, 25);
/// The background of a map that has no colour of its own.
pub(crate) const MAP_BACKGROUND: Rgba = Rgba::opaque(74, 92, 118);

pub(crate) fn apply(ctx: &egui::Context) {
    ctx.set_theme(egui::Theme::Dark);
    // The zoom keys belong to the map, and must not scale the user interface.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.global_style_mut(|style| {
        for (kind, size) in [
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Small, 12.0),
            (TextStyle::Heading, 18.0),
        ] {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();

        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(36, 38, 45);
        visuals.window_fill = Color32::from_rgb(40, 43, 50);
        visuals.extreme_bg_color = LIST_BACKGROUND;
        // A blinking cursor needs constant repaints, which are slow on a software adapter.
        visuals.text_cursor.blink = false;
        visuals.selection.bg_fill = Color32::from_rgb(48, 98, 160);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(205);
        visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(225);
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(58, 61, 71);
        visuals.widgets.inactive.bg_fill = Color32::from_rgb(66, 70, 81);
    });
}

/// Shows the title of a section of the side panel, with buttons at the right of the same row.
pub(crate) fn section(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).strong().size(15.0));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), buttons);
    });
}

/// Draws a dark box around a list.
pub(crate) fn list_box<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = egui::Frame::new().fill(LIST_BACKGROUND).corner_radius(4).inner_margin(4);
    let filled = |ui: &mut Ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 2.0;
        contents(ui)
    };
    frame.show(ui, filled).inner
}

/// Shows one row of a list at full width, with a note at its right end.
pub(crate) fn row(ui: &mut Ui, is_selected: bool, text: &str, note: &str) -> egui::Response {
    let mut button = egui::Button::selectable(is_selected, text).truncate();
    button = button.right_text(RichText::new(note).small().color(Color32::from_gray(170)));
    ui.add(button.min_size(vec2(ui.available_width(), 0.0))).accessible_name(text)
}
