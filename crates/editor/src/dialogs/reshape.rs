//! Resizing a map, and adding a layer to it.

use super::form::{Footer, focus_if_idle, number_field, text_field};
use crate::editor::{Dialog, DialogStatus};
use crate::files::new;
use crate::{Editor, Outcome};
use eframe::egui::{self, Align, Align2, DragValue, Ui, vec2};
use tilewright::format::Format;
use tilewright::prelude::{CellPos, CellRect, Layer, Map, Role};

pub(crate) struct Resize {
    old: CellRect,
    width: u32,
    height: u32,
    /// The part of the map that stays where it is.
    anchor: Align2,
    footer: Footer,
}

impl Resize {
    pub(crate) fn new(map: &Map) -> Resize {
        let old = map.extent().rect();
        let (width, height) = (old.width(), old.height());
        Resize { old, width, height, anchor: Align2::LEFT_TOP, footer: Footer::default() }
    }

    fn show_anchors(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for (y, row) in [(Align::Min, "top"), (Align::Center, "middle"), (Align::Max, "bottom")] {
            ui.horizontal(|ui| {
                for (x, column) in
                    [(Align::Min, "left"), (Align::Center, "centre"), (Align::Max, "right")]
                {
                    let button = egui::Button::new("").selected(self.anchor == Align2([x, y]));
                    let name = format!("Keep the {row} {column}");
                    if ui
                        .add(button.min_size(vec2(24.0, 24.0)))
                        .accessible_name(&name)
                        .on_hover_text(name)
                        .clicked()
                    {
                        self.anchor = Align2([x, y]);
                    }
                }
            });
        }
    }
}

impl Dialog for Resize {
    fn title(&self) -> &str {
        "Resize the map"
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> DialogStatus {
        ui.set_width(340.0);
        egui::Grid::new("size").spacing([12.0, 6.0]).show(ui, |ui| {
            for (name, side, old) in [
                ("Width", &mut self.width, self.old.width()),
                ("Height", &mut self.height, self.old.height()),
            ] {
                ui.label(name);
                number_field(
                    ui,
                    &format!("New {}", name.to_lowercase()),
                    DragValue::new(side).speed(0.2),
                );
                ui.weak(format!("now {old}"));
                ui.end_row();
            }
            ui.label("Keep");
            ui.vertical(|ui| self.show_anchors(ui));
        });
        ui.weak(match editor.workspace.scene {
            Some(_) => "Objects, and the other actors of this scene, move with the cells.",
            None => "Objects move with the cells.",
        });
        let Resize { old, width, height, anchor, .. } = *self;
        self.footer.show(ui, "Resize", || {
            new::check_size(width, height)?;
            let start = |align: Align, old: u32, new: u32| {
                ((f64::from(old) - f64::from(new)) * f64::from(align.to_factor())) as i32
            };
            let by = CellPos::new(
                start(anchor.x(), old.width(), width),
                start(anchor.y(), old.height(), height),
            );
            let kept = CellRect::new(old.origin().offset(by.x, by.y), width, height)?;
            editor.workspace.resize_map(kept)?;
            editor.tools.selection = None;
            editor.canvas.camera.fit_again();
            Ok(())
        })
    }
}

#[derive(Default)]
pub(crate) struct AddLayer {
    name: String,
    /// `None` until the dialog is first shown, which sets it to one above the highest order in the
    /// map.
    sorting_order: Option<i32>,
    footer: Footer,
}

impl Dialog for AddLayer {
    fn title(&self) -> &str {
        "Add a layer"
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> DialogStatus {
        let Some(file) = editor.workspace.map() else { return DialogStatus::Closed };
        let top = file.map().layers().map(|(_, layer)| layer.sorting_order()).max().unwrap_or(0);
        let order = self.sorting_order.get_or_insert(top.saturating_add(1));
        ui.set_width(380.0);
        egui::Grid::new("layer").num_columns(2).spacing([12.0, 6.0]).show(ui, |ui| {
            ui.label("Name");
            focus_if_idle(&text_field(ui, "Layer name", &mut self.name, 270.0));
            ui.end_row();
            if file.format == Format::Native {
                ui.label("Sorting order");
                number_field(ui, "Sorting order", DragValue::new(order).speed(0.2));
            }
        });
        if file.format == Format::Native {
            let orders =
                file.map().layers().map(|(_, it)| format!("{} {}", it.name(), it.sorting_order()));
            ui.weak(format!(
                "Higher orders cover lower ones: {}.",
                orders.collect::<Vec<_>>().join(", ")
            ));
        }
        let order = *order;
        self.footer.show(ui, "Add", || add_layer(editor, self.name.trim(), order))
    }
}

fn add_layer(editor: &mut Editor, name: &str, sorting_order: i32) -> Outcome {
    let file = editor.workspace.map_mut()?;
    new::check_new_layer(file.map(), file.format, name)?;
    editor.tools.layer = file.map().layers().len();
    let layer = Layer::new(name).with_role(Role::from_name(name));
    Ok(file.author.add_layer(layer.with_sorting_order(sorting_order))?)
}
