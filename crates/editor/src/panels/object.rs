//! The panel that shows the selected object's properties.

use crate::objects::MapObject;
use crate::{Editor, theme};
use eframe::egui::{self, Label, Ui};
use tilewright::prelude::Vec2;
use tilewright::store::{Properties, Property, Shape};

impl Editor {
    pub(super) fn show_object(&self, ui: &mut Ui) {
        theme::section(ui, "Object", |_| {});
        let Some(MapObject { layer, object, .. }) = self.inspected_object() else {
            ui.weak("Click an object on the map.");
            return;
        };
        let pair = |Vec2 { x, y }| format!("{x}, {y}");
        let facts = [
            ("Name", object.name.clone()),
            ("Class", object.properties.class().to_owned()),
            ("Id", object.id.to_string()),
            ("Layer", layer.info.name.clone()),
            ("Shape", shape_text(&object.shape)),
            ("Position", pair(object.position)),
            ("Size", if object.size == Vec2::ZERO { String::new() } else { pair(object.size) }),
            (
                "Rotation",
                if object.degrees == 0.0 { String::new() } else { format!("{}°", object.degrees) },
            ),
            ("Visible", if object.visible { "" } else { "no" }.to_owned()),
        ];
        show_table(ui, "facts", facts.into_iter().filter(|(_, text)| !text.is_empty()));
        if object.properties.iter().len() > 0 {
            show_table(
                ui,
                "properties",
                object.properties.iter().map(|(name, value)| (name, property_text(value))),
            );
        }
        ui.weak("Change objects in Tiled or LDtk.");
    }
}

fn show_table<'a>(ui: &mut Ui, id: &str, rows: impl Iterator<Item = (&'a str, String)>) {
    theme::list_box(ui, |ui| {
        let width = ui.available_width();
        let grid = egui::Grid::new(id)
            .num_columns(2)
            .min_col_width(width * 0.35)
            .max_col_width(width * 0.6);
        grid.show(ui, |ui| {
            for (name, text) in rows {
                ui.add(Label::new(egui::RichText::new(name).color(theme::HIGHLIGHT)).wrap());
                ui.add(Label::new(text).wrap().selectable(true));
                ui.end_row();
            }
        });
    });
}

fn shape_text(shape: &Shape) -> String {
    match shape {
        Shape::Ellipse => "ellipse".to_owned(),
        Shape::Capsule => "capsule".to_owned(),
        Shape::Point => "point".to_owned(),
        Shape::Polygon(points) => format!("polygon of {} points", points.len()),
        Shape::Polyline(points) => format!("line of {} points", points.len()),
        Shape::Text(text) => format!("text {text:?}"),
        Shape::Tile(tile) => format!("tile {}", tile.id()),
        Shape::Picture(_) => "picture".to_owned(),
        _ => "rectangle".to_owned(),
    }
}

fn property_text(property: &Property) -> String {
    match property {
        Property::Bool(flag) => flag.to_string(),
        Property::Int(number) => number.to_string(),
        Property::Float(number) => number.to_string(),
        Property::Text(text) | Property::File(text) => text.clone(),
        Property::Color(it) => {
            format!("red {}, green {}, blue {}, alpha {}", it.r, it.g, it.b, it.a)
        }
        Property::Object(id @ 1..) => format!("object {id}"),
        Property::Class(members) => members_text(members),
        Property::List(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(property_text)).join(", "))
        }
        _ => "(not set)".to_owned(),
    }
}

fn members_text(members: &Properties) -> String {
    let each = members.iter().map(|(name, value)| format!("{name}: {}", property_text(value)));
    format!("{} {{{}}}", members.class(), Vec::from_iter(each).join(", ")).trim_start().to_owned()
}
