use crate::command::{Command, TURNS};
use crate::palette::Palette;
use crate::tools::{BrushKind, MAX_SIZE, is_int_grid};
use crate::{Editor, theme};
use eframe::egui::{self, DragValue, Sense, Ui, vec2};
use std::num::NonZeroU8;
use tilewright::autotile::TerrainId;
use tilewright::prelude::{LiveMap, Tile};
use tilewright_author::TileStamp;

/// The height of the row under the palette, and the least height of the palette itself, in points.
const BOTTOM_ROW_HEIGHT: f32 = 34.0;
const MIN_PALETTE_HEIGHT: f32 = 130.0;

impl Editor {
    pub(super) fn show_brush(&mut self, ui: &mut Ui, bottom: f32) {
        let Some(file) = self.workspace.map() else { return };
        let (has_terrain, tools) =
            (file.map().layout().require_four_sides().is_ok(), &mut self.tools);
        let mut tabs = vec![(BrushKind::Tile, "Tile"), (BrushKind::Terrain, "Terrain")];
        if file.map().layers().any(|(_, layer)| is_int_grid(layer)) {
            tabs.push((BrushKind::Value, "Value"));
        }
        let mut is_switched = false;
        ui.horizontal(|ui| {
            for (kind, name) in tabs {
                let tab =
                    egui::Button::new(name).selected(tools.kind == kind).min_size(vec2(56.0, 0.0));
                let tab = ui.add_enabled(has_terrain || kind == BrushKind::Tile, tab);
                if tab.on_disabled_hover_text("Hexagonal maps have no terrain.").clicked() {
                    (tools.kind, is_switched) = (kind, true);
                    tools.switch_to_painting();
                }
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let mut size = tools.size.get();
                let field = ui.add(DragValue::new(&mut size).range(1..=MAX_SIZE).speed(0.1));
                field
                    .accessible_name("Brush size")
                    .on_hover_text("The side of the brush, in cells ([ and ])");
                tools.size = NonZeroU8::new(size).unwrap_or(tools.size);
                ui.label("Size");
            });
        });
        if is_switched && self.tools.kind == BrushKind::Value {
            self.choose_first_value();
        }
        let room = vec2(
            ui.available_width(),
            (bottom - ui.cursor().top() - BOTTOM_ROW_HEIGHT).max(MIN_PALETTE_HEIGHT),
        );
        let (rect, _) = ui.allocate_exact_size(room, Sense::hover());
        let inner = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect));
        match self.tools.kind {
            BrushKind::Tile => self.show_tiles(inner),
            BrushKind::Terrain => self.show_terrains(inner),
            BrushKind::Value => self.show_values(inner),
        }
        self.show_typed_cell(ui);
    }

    fn show_tiles(&mut self, ui: &mut Ui) {
        self.show_turns(ui);
        let (Some(file), tools) = (self.workspace.map(), &mut self.tools) else { return };
        let (map, textures) = (file.map(), &self.workspace.textures);
        let mut palette = Palette { map, textures, thumbnails: &mut self.thumbnails };
        let mut chosen = None;
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::hover());
            ui.painter().rect_filled(rect, 2, theme::LIST_BACKGROUND);
            palette.paint_tile(ui, tools.first_tile(), rect);
            ui.label("Tile ID");
            let (mut id, last) =
                (tools.first_tile().id(), map.tilesets().last().map_or(0, |set| set.ids().end - 1));
            if ui
                .add(DragValue::new(&mut id).range(0..=last).speed(0.1))
                .accessible_name("Tile ID")
                .changed()
            {
                chosen = Tile::new(id);
            }
            if ui
                .add(egui::Button::new("0: erase").selected(tools.first_tile().is_empty()))
                .clicked()
            {
                chosen = Some(Tile::EMPTY);
            }
        });
        let marked =
            tools.stamp.cells().cells().map(|cell| tools.stamp.tile_at(cell).id()).collect();
        let input = palette.show(ui, tools.first_tile(), &marked);
        let dragged = input.dragged.and_then(|[from, to]| TileStamp::between(map, from, to));
        if let Some(stamp) = input.clicked.or(chosen).map(TileStamp::from).or(dragged) {
            tools.stamp = stamp;
            tools.switch_to_painting();
        }
    }

    fn show_turns(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (command, text) in TURNS.into_iter().zip(["Flip X", "Flip Y", "Left", "Right"]) {
                self.button_named(ui, command, text);
            }
            let cells = self.tools.stamp.cells();
            if cells.area() > 1 {
                ui.weak(format!("{} x {}", cells.width(), cells.height()));
            }
        });
    }

    fn show_terrains(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            self.button(ui, Command::AddTerrain);
            self.button_named(ui, Command::EditTerrain, "Edit…");
            self.button_named(ui, Command::RemoveTerrain, "Remove");
        });
        let (Some(file), tools) = (self.workspace.map(), &mut self.tools) else { return };
        let (map, textures) = (file.map(), &self.workspace.textures);
        let mut palette = Palette { map, textures, thumbnails: &mut self.thumbnails };
        let terrains = map.terrains().iter().map(|(id, terrain)| Some((id, terrain.name())));
        let list = |ui: &mut Ui| {
            for terrain in terrains.chain([None]) {
                ui.horizontal(|ui| {
                    let (rect, icon) = ui.allocate_exact_size(vec2(24.0, 24.0), Sense::CLICK);
                    if let Some((id, _)) = terrain.filter(|_| ui.is_rect_visible(rect)) {
                        palette.paint_tile(ui, terrain_icon(map, id), rect);
                    }
                    let name = terrain.map(|(_, name)| name);
                    let row = theme::row(
                        ui,
                        tools.terrain.as_deref() == name,
                        name.unwrap_or("(clear)"),
                        "",
                    );
                    if row.clicked() || icon.clicked() {
                        tools.terrain = name.map(str::to_owned);
                        tools.switch_to_painting();
                    }
                });
            }
            if map.terrains().iter().len() == 0 {
                ui.weak(
                    "A terrain chooses each tile to fit its neighbours. Make one from 16 tiles.",
                );
            }
        };
        theme::list_box(ui, |ui| {
            egui::ScrollArea::vertical().id_salt("terrains").auto_shrink(false).show(ui, list)
        });
    }

    fn show_typed_cell(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let cell = &mut self.tools.typed_cell;
            for (axis, value) in [("X", &mut cell.x), ("Y", &mut cell.y)] {
                ui.label(axis);
                ui.add(DragValue::new(value).speed(0.1)).accessible_name(format!("Cell {axis}"));
            }
            if ui.button("Paint this cell").on_hover_text("Applies the brush at X and Y").clicked()
            {
                let outcome = self.paint_typed_cell();
                self.report(outcome);
            }
        });
    }
}

/// Chooses the tile to show as a terrain's icon: one with an edge on top, or for a Wang colour the
/// tile that has the most of that colour.
fn terrain_icon(map: &LiveMap, id: TerrainId) -> Tile {
    let terrain = &map.terrains()[id];
    let frames = terrain.frames();
    let own =
        frames.get(0b1110).filter(|_| frames.len() == 16).into_iter().chain(frames.iter().rev());
    own.flatten().next().copied().or_else(|| wang_icon(map, terrain.name())).unwrap_or_default()
}

fn wang_icon(map: &LiveMap, name: &str) -> Option<Tile> {
    let sets = map
        .tilesets()
        .iter()
        .flat_map(|tiles| tiles.info().wang_sets.iter().map(move |set| (tiles, set)));
    let colors = sets.flat_map(|(tiles, set)| {
        (1..=u8::MAX).zip(&set.colors).map(move |color| (tiles, set, color))
    });
    let matching = colors.filter(|(_, _, (_, color))| name.ends_with(&color.name));
    let score = |set: &str, color: &str| (name.contains(set) && name != color, color.len());
    let (tiles, set, (number, _)) = matching
        .min_by_key(|(_, set, (_, color))| std::cmp::Reverse(score(&set.name, &color.name)))?;
    let best = set
        .tiles
        .iter()
        .rev()
        .max_by_key(|tile| tile.colors.iter().filter(|&&it| it == number).count())?;
    Tile::new(tiles.ids().start.checked_add(best.index)?)
}
