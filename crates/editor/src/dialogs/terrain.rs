use super::form::{Footer, focus_if_idle, text_field};
use crate::editor::{Dialog, DialogStatus};
use crate::palette::Palette;
use crate::tools::BrushKind;
use crate::{Editor, Outcome, theme};
use eframe::egui::{self, Color32, Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use tilewright::prelude::{Connect, Map, Terrain, Tile};

/// The mask of joined sides for each slot of the dialog, row by row. The slots form a 3 x 3 block,
/// a column, a row and a single cell, so the right tiles look seamless in them.
const SLOTS: [usize; 16] = [6, 14, 12, 4, 7, 15, 13, 5, 3, 11, 9, 1, 2, 10, 8, 0];
const SIDES: [&str; 4] = ["up", "right", "down", "left"];
/// The slot of the tile that joins on all sides, which is the one that usually has variants.
const INNER_SLOT: usize = 5;
const SLOT_POINTS: f32 = 54.0;

/// Defines or changes a terrain by a click on each of its 16 tiles.
#[derive(Default)]
pub(crate) struct TerrainForm {
    /// The name of the terrain that is being changed, or `None` for a new one.
    edited: Option<String>,
    name: String,
    joins_only_itself: bool,
    /// The variants for each mask.
    frames: [Vec<Tile>; 16],
    /// The slot that gets the next tile that is clicked.
    slot: usize,
    /// The slot that gets the next variant: the one that was last filled or chosen.
    variant_slot: usize,
    last_tile: Tile,
    /// The last tile that was clicked without Shift. The buttons that fill all slots start there.
    first_of_all: Tile,
    footer: Footer,
}

impl TerrainForm {
    pub(crate) fn editing(terrain: &Terrain) -> TerrainForm {
        let frames: [_; 16] =
            std::array::from_fn(|mask| terrain.frames().get(mask).cloned().unwrap_or_default());
        TerrainForm {
            edited: Some(terrain.name().to_owned()),
            name: terrain.name().to_owned(),
            joins_only_itself: terrain.connect() == Connect::Same,
            slot: INNER_SLOT,
            variant_slot: INNER_SLOT,
            last_tile: frames[SLOTS[INNER_SLOT]].first().copied().unwrap_or_default(),
            frames,
            ..TerrainForm::default()
        }
    }

    fn show_slots(&mut self, ui: &mut Ui, palette: &mut Palette<'_>) {
        let (all, _) =
            ui.allocate_exact_size(egui::Vec2::splat(SLOT_POINTS * 4.0 + 6.0), Sense::hover());
        for (slot, mask) in SLOTS.into_iter().enumerate() {
            let start = |line: usize| line as f32 * SLOT_POINTS + if line == 3 { 6.0 } else { 0.0 };
            let rect = Rect::from_min_size(
                all.min + vec2(start(slot % 4), start(slot / 4)),
                egui::Vec2::splat(SLOT_POINTS),
            );
            let response = ui.interact(rect, ui.scope_id().with(slot), Sense::CLICK);
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Button, true, describe(mask))
            });
            ui.painter().rect_filled(rect.shrink(0.5), 0, theme::LIST_BACKGROUND);
            match self.frames[mask].as_slice() {
                [] => sketch(ui, rect.shrink(0.5), mask),
                [first, others @ ..] => {
                    palette.paint_tile(ui, *first, rect.shrink(0.5));
                    if !others.is_empty() {
                        let (count, font) =
                            (format!("+{}", others.len()), egui::FontId::proportional(13.0));
                        ui.painter().circle_filled(
                            rect.center(),
                            12.0,
                            Color32::from_black_alpha(190),
                        );
                        ui.painter().text(
                            rect.center(),
                            egui::Align2::CENTER_CENTER,
                            count,
                            font,
                            Color32::WHITE,
                        );
                    }
                }
            }
            for (marked, rect, color) in [
                (self.slot, rect, theme::ACCENT),
                (self.variant_slot, rect.shrink(4.0), theme::HIGHLIGHT),
            ] {
                if slot == marked {
                    for stroke in [Stroke::new(4.0, Color32::BLACK), Stroke::new(2.5, color)] {
                        ui.painter().rect_stroke(rect, 0, stroke, StrokeKind::Inside);
                    }
                }
            }
            if response.on_hover_text(describe(mask)).clicked() {
                (self.slot, self.variant_slot) = (slot, slot);
            }
        }
    }

    /// Adds a variant, or removes it if the slot has it already.
    fn toggle_variant(&mut self, tile: Tile) {
        let variants = &mut self.frames[SLOTS[self.variant_slot]];
        if variants.contains(&tile) {
            variants.retain(|&other| other != tile);
        } else {
            variants.push(tile);
        }
    }

    fn assign_tile(&mut self, tile: Tile) {
        self.frames[SLOTS[self.slot]] = vec![tile];
        (self.variant_slot, self.first_of_all) = (self.slot, tile);
        let next = (1..16)
            .map(|ahead| (self.slot + ahead) % 16)
            .find(|&it| self.frames[SLOTS[it]].is_empty());
        self.slot = next.unwrap_or(self.slot);
    }

    /// Shows the buttons that fill all 16 slots from either of the two usual layouts of a terrain
    /// in an atlas.
    fn show_shortcuts(&mut self, ui: &mut Ui, map: &Map) {
        let owner = map.tileset_of(self.first_of_all);
        let columns = owner.and_then(|(set, index)| Some((set.atlas()?.columns(), index)));
        let columns = columns.filter(|&(columns, index)| index % columns + 4 <= columns);
        let block = columns
            .map(|(columns, _)| std::array::from_fn(|it| it as u32 / 4 * columns + it as u32 % 4));
        let run = Some(SLOTS.map(|mask| mask as u32));
        ui.weak("Or take all, from the last click on:");
        ui.horizontal(|ui| {
            for (label, hint, offsets) in [
                ("4 x 4 block", "The atlas has them as they are shown here.", block),
                ("16 in a row", "They follow each other by the sum of their joined sides: up 1, right 2, down 4, left 8.", run),
            ] {
                let exists = |offsets: &[u32; 16]| owner.is_some_and(|(set, index)| offsets.iter().all(|it| set.has(index + it)));
                let offsets = offsets.filter(exists);
                if ui.add_enabled(offsets.is_some(), egui::Button::new(label)).on_hover_text(hint).clicked() {
                    for (mask, offset) in SLOTS.into_iter().zip(offsets.unwrap_or_default()) {
                        self.frames[mask] = Tile::new(self.first_of_all.id() + offset).into_iter().collect();
                    }
                    (self.slot, self.variant_slot) = (INNER_SLOT, INNER_SLOT);
                }
            }
        });
    }
}

impl Dialog for TerrainForm {
    fn title(&self) -> &str {
        if self.edited.is_some() { "Edit the terrain" } else { "New terrain" }
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> DialogStatus {
        let Some(file) = editor.workspace.map() else { return DialogStatus::Closed };
        let (map, textures) = (file.map(), &editor.workspace.textures);
        let mut palette = Palette { map, textures, thumbnails: &mut editor.thumbnails };
        ui.set_width(700.0);
        ui.label("Click a tile for the yellow slot. Shift-click adds a variant to the blue slot, or removes one.");
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(SLOT_POINTS * 4.0 + 14.0);
                self.show_slots(ui, &mut palette);
                ui.label(describe(SLOTS[self.slot]));
                self.show_shortcuts(ui, map);
            });
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), 300.0), Sense::hover());
            let room = egui::UiBuilder::new()
                .max_rect(rect)
                .layout(egui::Layout::top_down(egui::Align::Min));
            let used = self.frames.iter().flatten().map(|tile| tile.id()).collect();
            if let Some(tile) = palette.show(&mut ui.new_child(room), self.last_tile, &used).clicked
            {
                self.last_tile = tile;
                if is_shift_click(ui) {
                    self.toggle_variant(tile)
                } else {
                    self.assign_tile(tile)
                }
                ui.ctx().request_repaint();
            }
        });
        ui.horizontal(|ui| {
            ui.label("Name");
            focus_if_idle(&text_field(ui, "Terrain name", &mut self.name, 186.0));
            ui.checkbox(&mut self.joins_only_itself, "Joins only itself, and not any tile");
        });
        let connect = if self.joins_only_itself { Connect::Same } else { Connect::Any };
        let terrain = || Terrain::new(self.name.trim(), self.frames.clone()).with_connect(connect);
        let verb = if self.edited.is_some() { "Apply" } else { "Create" };
        self.footer.show(ui, verb, || define(editor, self.edited.as_deref(), terrain()))
    }
}

/// Asks the click itself, since Shift may be up again by the end of a slow frame.
fn is_shift_click(ui: &Ui) -> bool {
    let has_shift = |event: &_| matches!(event, egui::Event::PointerButton { modifiers, .. } if modifiers.shift);
    ui.input(|input| input.modifiers.shift || input.events.iter().any(has_shift))
}

fn define(editor: &mut Editor, edited: Option<&str>, terrain: Terrain) -> Outcome {
    let missing = terrain.frames().iter().filter(|tiles| tiles.is_empty()).count();
    if missing > 0 {
        return Err(format!("{missing} of the 16 slots still need a tile.").into());
    }
    let name = terrain.name().to_owned();
    let author = &mut editor.workspace.map_mut()?.author;
    match edited {
        Some(old) => author.redefine_terrain(author.map().terrains().id(old)?, terrain)?,
        None => author.define_terrain(terrain)?,
    }
    (editor.tools.kind, editor.tools.terrain) = (BrushKind::Terrain, Some(name));
    editor.tools.switch_to_painting();
    Ok(())
}

fn describe(mask: usize) -> String {
    let joined: Vec<_> =
        (0..4).filter(|side| mask >> side & 1 == 1).map(|side| SIDES[side]).collect();
    if joined.is_empty() {
        "Joins nothing".to_owned()
    } else {
        format!("Joins {}", joined.join(", "))
    }
}

/// Draws the shape that a slot's tile should have.
fn sketch(ui: &Ui, rect: Rect, mask: usize) {
    let [up, right, down, left] =
        [1, 2, 4, 8].map(|side| if mask & side == 0 { 10.0 } else { 0.0 });
    let shape = Rect::from_min_max(rect.min + vec2(left, up), rect.max - vec2(right, down));
    let round = |a: f32, b: f32| a.min(b) as u8;
    let corners = egui::CornerRadius {
        nw: round(up, left),
        ne: round(up, right),
        sw: round(down, left),
        se: round(down, right),
    };
    ui.painter().rect_filled(shape, corners, Color32::from_gray(92));
}
