//! The list of the values that an LDtk project's IntGrids have.

use crate::palette::value_color;
use crate::tools::is_int_grid;
use crate::{Editor, theme};
use eframe::egui::{self, Sense, Ui, vec2};
use std::collections::BTreeSet;
use tilewright::prelude::Layer;
use tilewright::store::Property;

impl Editor {
    pub(super) fn show_values(&mut self, ui: &mut Ui) {
        let (Some(file), tools) = (self.workspace.map(), &mut self.tools) else { return };
        ui.weak("A preview of the rules. The LDtk file is not changed.");
        let list = |ui: &mut Ui| {
            for (id, layer) in file.map().layers().filter(|(_, layer)| is_int_grid(layer)) {
                ui.strong(layer.name());
                for value in values_of(layer).chain([0]) {
                    ui.horizontal(|ui| {
                        let (swatch, _) = ui.allocate_exact_size(vec2(18.0, 18.0), Sense::hover());
                        if value != 0 {
                            ui.painter().rect_filled(swatch, 2, value_color(layer, value));
                        }
                        let is_chosen = (tools.layer, tools.value) == (id.index(), value);
                        if theme::row(ui, is_chosen, &name_of(layer, value), &value.to_string())
                            .clicked()
                        {
                            (tools.layer, tools.value) = (id.index(), value);
                            tools.switch_to_painting();
                        }
                    });
                }
            }
        };
        theme::list_box(ui, |ui| {
            egui::ScrollArea::vertical().id_salt("values").auto_shrink(false).show(ui, list)
        });
    }

    /// Selects an IntGrid, unless one is selected, and its first value.
    pub(super) fn choose_first_value(&mut self) {
        let (Some(file), tools) = (self.workspace.map(), &mut self.tools) else { return };
        let grids = file.map().layers().filter(|(_, layer)| is_int_grid(layer));
        if let Some((id, layer)) = grids.min_by_key(|(id, _)| id.index() != tools.layer) {
            (tools.layer, tools.value) = (id.index(), values_of(layer).next().unwrap_or(1));
        }
    }
}

fn values_of(layer: &Layer) -> impl Iterator<Item = u32> {
    let colored = layer.info().ldtk.iter().flat_map(|ldtk| ldtk.colors.keys().copied());
    BTreeSet::from_iter(colored.chain(named_values(layer).map(|(_, value)| value))).into_iter()
}

/// An IntGrid has the names of its values as properties.
fn named_values(layer: &Layer) -> impl Iterator<Item = (&str, u32)> {
    layer.info().properties.iter().filter_map(|(name, property)| match property {
        Property::Int(value) => Some((name, u32::try_from(*value).ok()?)),
        _ => None,
    })
}

fn name_of(layer: &Layer, value: u32) -> String {
    match named_values(layer).find(|&(_, named)| named == value) {
        Some((name, _)) => name.to_owned(),
        None if value == 0 => "(clear)".to_owned(),
        None => format!("Value {value}"),
    }
}
