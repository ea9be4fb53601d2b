//! The menus, the tools and the status bar.

use super::icons;
use crate::command::{Command, MENUS};
use crate::tools::Tool;
use crate::{Editor, theme};
use eframe::egui::{self, Align, Button, RichText, Ui, vec2};
use tilewright::prelude::{Extent, Flips};

impl Editor {
    pub(super) fn show_menus(&mut self, ui: &mut Ui) {
        let plain = ui.style().clone();
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            for (title, groups) in MENUS {
                ui.menu_button(title, |ui| self.show_menu(ui, groups));
            }
            ui.set_style(plain);
            for group in [
                &[Command::Save, Command::Undo, Command::Redo][..],
                &[
                    Command::Grid,
                    Command::Colliders,
                    Command::Light,
                    Command::Regions,
                    Command::Objects,
                ],
                &[Command::Play, Command::RunGame],
            ] {
                ui.separator();
                group.iter().for_each(|&command| _ = self.button(ui, command));
            }
        });
    }

    fn show_menu(&mut self, ui: &mut Ui, groups: &[&[Command]]) {
        ui.set_min_width(210.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding.x = 6.0;
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &command in *group {
                let entry = Button::new(command.label()).shortcut_text(command.keys(ui.ctx()));
                self.add_command(ui, command, entry.selected(self.is_on(command).unwrap_or(false)));
            }
        }
    }

    pub(super) fn show_tools(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 4.0;
        for tool in Tool::ALL {
            if tool == Tool::Move && self.workspace.scene.is_none() {
                continue;
            } else if tool == Tool::Water {
                ui.separator();
            }
            let command = Command::Use(tool);
            let button = Button::selectable(self.tools.tool == tool, "").min_size(vec2(35.0, 35.0));
            let response =
                self.add_command(ui, command, button).on_hover_text(command.tooltip(ui.ctx()));
            let color = if response.enabled() {
                egui::Color32::from_gray(230)
            } else {
                ui.visuals().weak_text_color()
            };
            icons::paint(ui.painter(), tool, response.rect.center(), color);
        }
    }

    pub(super) fn show_status(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let left_to_right = egui::Layout::left_to_right(Align::Center);
            ui.allocate_ui_with_layout(vec2(250.0, 22.0), left_to_right, |ui| {
                ui.set_min_width(250.0);
                ui.add(egui::Label::new(self.cell_status().unwrap_or_default()).truncate());
            });
            ui.separator();
            ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
                if let Some(status) = self.map_status() {
                    ui.label(status);
                    ui.separator();
                }
                let text = match &self.notice {
                    Some(notice) if notice.is_problem => {
                        RichText::new(&notice.text).color(theme::PROBLEM)
                    }
                    Some(notice) => RichText::new(&notice.text).strong(),
                    None if self.workspace.map().is_none() => RichText::default(),
                    None if self.tools.is_pasting => {
                        RichText::new("Click to paste, with Shift to paste again. Escape stops.")
                    }
                    None => {
                        RichText::new(self.tools.tool.hint()).color(egui::Color32::from_gray(160))
                    }
                };
                ui.with_layout(left_to_right, |ui| ui.add(egui::Label::new(text).truncate()));
            });
        });
    }

    fn cell_status(&self) -> Option<String> {
        let (map, cell) = (self.workspace.map()?.map(), self.canvas.hovered?);
        let layer = self.tools.layer_in(map).ok()?;
        let contents = match map.get(layer, cell).tile() {
            None => "outside the map".to_owned(),
            Some(tile) if tile.is_empty() => "empty".to_owned(),
            Some(tile) => {
                let flipped = if tile.flips() == Flips::NONE { "" } else { ", flipped" };
                let terrain =
                    map.terrain(layer, cell).map(|it| format!(", {}", map.terrains()[it].name()));
                format!("tile {}{flipped}{}", tile.id(), terrain.unwrap_or_default())
            }
        };
        let value = map.layer(layer).values().get(cell);
        let value = if value == 0 { String::new() } else { format!("value {value}, ") };
        Some(format!("Cell {}, {}: {value}{contents}", cell.x, cell.y))
    }

    fn map_status(&self) -> Option<String> {
        let map = self.workspace.map()?.map();
        let size = match map.extent() {
            Extent::Bounded(rect) => format!("{} x {}", rect.width(), rect.height()),
            _ => "infinite".to_owned(),
        };
        let percent = 100.0 * self.canvas.camera.scale() / map.pixels_per_unit().x;
        Some(format!("{size} {}    {percent:.0}%", map.layout().orientation().name()))
    }
}
