use crate::command::Command;
use crate::{Editor, theme};
use eframe::egui::{self, Ui};
use tilewright::prelude::Role;

impl Editor {
    /// Lists the layers in their drawing order, the topmost first.
    pub(super) fn show_layers(&mut self, ui: &mut Ui) {
        if self.workspace.map().is_none() {
            return;
        }
        theme::section(ui, "Layers", |ui| {
            self.button_named(ui, Command::RemoveLayer, "Remove");
            self.button_named(ui, Command::AddLayer, "Add…");
        });
        // A Tilemap may give the layers other roles than they have in the file.
        let shown = self.workspace.current().into_iter().flat_map(|it| it.preview.map().layers());
        let roles: Vec<_> = shown.map(|(_, layer)| layer.role()).collect();
        let Ok(file) = self.workspace.map_mut() else { return };
        let (mut layers, mut toggled): (Vec<_>, _) = (file.map().layers().collect(), None);
        layers.sort_by_key(|(id, layer)| std::cmp::Reverse((layer.sorting_order(), *id)));
        let list = |ui: &mut Ui| {
            for &(id, layer) in &layers {
                ui.horizontal(|ui| {
                    let (mut is_shown, name) = (file.is_shown(layer), layer.name());
                    let checkbox =
                        ui.checkbox(&mut is_shown, "").accessible_name(format!("Show {name}"));
                    if checkbox.on_hover_text("Show or hide, in the editor only").changed() {
                        toggled = Some((layer.clone(), is_shown));
                    }
                    let note = match roles.get(id.index()) {
                        Some(Role::Colliding) => "collides",
                        Some(Role::Backdrop) => "backdrop",
                        _ => &layer.info().group,
                    };
                    if theme::row(ui, self.tools.layer == id.index(), name, note).clicked() {
                        self.tools.layer = id.index();
                    }
                });
            }
        };
        theme::list_box(ui, |ui| {
            egui::ScrollArea::vertical().id_salt("layers").max_height(154.0).show(ui, list)
        });
        if let Some((layer, is_shown)) = toggled {
            file.set_shown(&layer, is_shown);
        }
        ui.add_space(6.0);
    }
}
