use crate::collision_switch::{collides, switchable_layers};
use crate::command::Command;
use crate::tools::Tool;
use crate::{Editor, Outcome, theme};
use eframe::egui::{self, Align, RichText, Ui};
use std::cmp::Reverse;
use tilewright::prelude::{Map, Role};
use tilewright::store::AnyLayer;

/// What the user has done to a layer in the list.
enum LayerInput {
    Select,
    Show(bool),
    Collide(bool),
}

impl Editor {
    /// Lists the layers of cells and of objects in their drawing order, the topmost first.
    pub(super) fn show_layers(&mut self, ui: &mut Ui) {
        if self.workspace.map().is_none() {
            return;
        }
        theme::section(ui, "Layers", |ui| {
            self.button_named(ui, Command::RemoveLayer, "Remove");
            self.button_named(ui, Command::AddLayer, "Add…");
        });
        // The list shows the preview, since a Tilemap may give the layers other roles than they
        // have in the file.
        self.workspace.sync_previews();
        let Some((map, _)) = self.painted() else { return };
        let (mut layers, mut input): (Vec<_>, _) =
            (switchable_layers(map).enumerate().collect(), None);
        layers.sort_by_key(|&(index, layer)| Reverse((map.layer_info(layer).sorting_order, index)));
        let list = |ui: &mut Ui| {
            for (_, layer) in layers {
                if let Some(done) = ui.horizontal(|ui| self.show_layer(ui, map, layer)).inner {
                    input = Some((layer, done));
                }
            }
        };
        theme::list_box(ui, |ui| {
            egui::ScrollArea::vertical().id_salt("layers").max_height(154.0).show(ui, list)
        });
        if let Some((layer, input)) = input {
            let outcome = self.change_layer(layer, input);
            self.report(outcome);
        }
        ui.add_space(6.0);
    }

    fn show_layer(&self, ui: &mut Ui, map: &Map, layer: AnyLayer) -> Option<LayerInput> {
        let (info, mut input) = (map.layer_info(layer), None);
        let (name, mut is_shown, mut is_solid) = (&info.name, info.visible, collides(map, layer));
        let checkbox = ui.checkbox(&mut is_shown, "").accessible_name(format!("Show {name}"));
        if checkbox.on_hover_text("Show or hide, in the editor only").changed() {
            input = Some(LayerInput::Show(is_shown));
        }
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            let hint = match self.workspace.scene {
                Some(_) => "Whether the layer collides. This is saved in the scene's Tilemap.",
                None => {
                    "Whether the layer collides in this preview. A scene's Tilemap can save that."
                }
            };
            let checkbox = ui.checkbox(&mut is_solid, RichText::new("collides").small());
            if checkbox.accessible_name(format!("{name} collides")).on_hover_text(hint).changed() {
                input = Some(LayerInput::Collide(is_solid));
            }
            let (is_selected, note) = match layer {
                AnyLayer::Cells(id) => {
                    let is_backdrop = map.layer(id).role() == Role::Backdrop;
                    (
                        self.tools.layer == id.index(),
                        if is_backdrop { "backdrop" } else { &info.group },
                    )
                }
                _ => (false, "objects"),
            };
            let row = ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
                theme::row(ui, is_selected, name, note)
            });
            if row.inner.clicked() {
                input = Some(LayerInput::Select);
            }
        });
        input
    }

    fn change_layer(&mut self, layer: AnyLayer, input: LayerInput) -> Outcome {
        match (input, layer) {
            (LayerInput::Select, AnyLayer::Cells(id)) => {
                self.tools.layer = id.index();
                if self.tools.tool == Tool::Inspect {
                    self.tools.switch_to_painting();
                }
            }
            (LayerInput::Select, _) => {
                (self.tools.tool, self.canvas.hides_objects) = (Tool::Inspect, false)
            }
            (LayerInput::Show(is_shown), _) => {
                let file = self.workspace.map_mut()?;
                let info = file.map().layer_info(layer).clone();
                file.set_shown(&info, is_shown);
            }
            (LayerInput::Collide(collides), _) => self.workspace.set_collides(layer, collides)?,
        }
        Ok(())
    }
}
