//! The palette, in which the user clicks a tile of a tileset, or drags over several.

use crate::theme;
use eframe::egui::{
    self, Color32, Event, PointerButton, Pos2, Rect, Response, Sense, Stroke, StrokeKind,
    TextureHandle, Ui, pos2, vec2,
};
use std::collections::{HashMap, HashSet};
use tilewright::grid::PixelRect;
use tilewright::prelude::{Layer, Map, Picture, Textures, Tile};
use tilewright::render::{Texture, Version};
use tilewright::store::Tileset;

/// The longest side of a tile's thumbnail, in pixels. Tiles are uploaded one by one, so an atlas of
/// any size works on any GPU.
const THUMBNAIL: u32 = 128;
/// The smallest and the largest side of a tile in the palette, in points, before it is zoomed.
const SIDES: std::ops::RangeInclusive<f32> = 17.0..=49.0;

pub(crate) fn picture_of<'a>(
    map: &Map,
    textures: &'a Textures,
    tile: Tile,
) -> Option<(&'a Texture, PixelRect)> {
    let (set, index) = map.tileset_of(tile)?;
    let (image, rect) = set.picture(index)?;
    Some((textures.get(textures.id(image.name())?)?, rect))
}

/// The colour that an LDtk project gives a value of an IntGrid.
pub(crate) fn value_color(layer: &Layer, value: u32) -> Color32 {
    let color = layer.info().ldtk.as_ref().and_then(|ldtk| ldtk.colors.get(&value));
    color.map_or(Color32::GRAY, |it| Color32::from_rgb(it.r, it.g, it.b))
}

/// Uploads a part of a picture as an egui texture, scaled down to at most `longest` pixels a side.
pub(crate) fn upload(ui: &Ui, picture: &Picture, part: PixelRect, longest: u32) -> TextureHandle {
    let step = part.width.max(part.height).div_ceil(longest).max(1);
    let lines = |first: u32, length: u32| (first..first + length).step_by(step as usize);
    let pixels = lines(part.y, part.height)
        .flat_map(|y| lines(part.x, part.width).map(move |x| picture.get(x, y).unwrap_or_default()))
        .map(|pixel| Color32::from_rgba_unmultiplied(pixel.r, pixel.g, pixel.b, pixel.a));
    let size = [part.width, part.height].map(|side| side.div_ceil(step) as usize);
    let options = egui::TextureOptions {
        minification: egui::TextureFilter::Linear,
        ..egui::TextureOptions::NEAREST
    };
    ui.ctx().load_texture("tile", egui::ColorImage::new(size, pixels.collect()), options)
}

/// Draws a texture centred in `room` and as large as fits, and returns the rectangle that it
/// covers.
pub(crate) fn paint_fitted(ui: &Ui, texture: &TextureHandle, room: Rect) -> Rect {
    let size = texture.resolution_vec2() * (room.size() / texture.resolution_vec2()).min_elem();
    let (rect, whole) = (
        Rect::from_center_size(room.center(), size),
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
    );
    ui.painter().image(texture.id(), rect, whole, Color32::WHITE);
    rect
}

/// Caches the thumbnails of the tiles that have been shown.
#[derive(Default)]
pub(crate) struct Thumbnails(HashMap<(Version, [u32; 4]), TextureHandle>);

/// What the user has done in a palette in this frame.
#[derive(Default)]
pub(crate) struct PaletteInput {
    pub(crate) clicked: Option<Tile>,
    /// The tile where a drag began, and the tile that it has reached.
    pub(crate) dragged: Option<[Tile; 2]>,
}

/// Draws a map's tiles in the user interface.
pub(crate) struct Palette<'a> {
    pub(crate) map: &'a Map,
    pub(crate) textures: &'a Textures,
    pub(crate) thumbnails: &'a mut Thumbnails,
}

impl Palette<'_> {
    pub(crate) fn paint_tile(&mut self, ui: &Ui, tile: Tile, room: Rect) {
        let Some((texture, part)) = picture_of(self.map, self.textures, tile) else { return };
        let key = (texture.version(), [part.x, part.y, part.width, part.height]);
        let new = || upload(ui, texture.picture(), part, THUMBNAIL);
        paint_fitted(ui, self.thumbnails.0.entry(key).or_insert_with(new), room);
    }

    /// Shows one tileset at a time, laid out like its atlas, with outlines round the `chosen` tile
    /// and the `marked` ids. It scrolls to the `chosen` tile whenever something else has changed that.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        chosen: Tile,
        marked: &HashSet<u32>,
    ) -> PaletteInput {
        let (sets, id) = (self.map.tilesets(), ui.scope_id().with("palette"));
        let Some(last_set) = sets.len().checked_sub(1) else { return PaletteInput::default() };
        let mut state: PaletteState = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let is_new = chosen != state.chosen;
        let owner = sets.iter().position(|set| is_new && set.ids().contains(&chosen.id()));
        state.tileset = owner.unwrap_or(state.tileset).min(last_set);
        if sets.len() > 1 {
            let list = egui::ComboBox::from_id_salt("tileset").width(ui.available_width());
            let name = |index: usize| name_of(&sets[index], index);
            list.truncate()
                .show_index(ui, &mut state.tileset, sets.len(), name)
                .accessible_name("Tileset");
        }
        let input = theme::list_box(ui, |ui| {
            let width = ui.available_width() - ui.spacing().scroll.allocated_width();
            if ui.rect_contains_pointer(ui.max_rect()) {
                state.zoom =
                    (state.zoom + ui.input(|input| input.zoom_delta()).log2()).clamp(0.0, 2.5);
            }
            let layout = TileSlots::new(&sets[state.tileset], width, state.zoom);
            let scroll = egui::ScrollArea::both().id_salt(state.tileset).auto_shrink(false);
            scroll
                .show(ui, |ui| {
                    let (all, _) = ui.allocate_exact_size(layout.size(), Sense::hover());
                    if let Some(slot) = owner.and_then(|_| layout.slot_of(chosen)) {
                        ui.scroll_to_rect(layout.square(slot).translate(all.min.to_vec2()), None);
                    }
                    let seen = ui.clip_rect().intersect(all).translate(-all.min.to_vec2());
                    let mut clicked = None;
                    for (tile, square) in layout.tiles_in(seen) {
                        let outline = match tile.id() == chosen.id() {
                            true => Some(theme::ACCENT),
                            false => marked.contains(&tile.id()).then_some(theme::HIGHLIGHT),
                        };
                        if self
                            .button(ui, tile, square.translate(all.min.to_vec2()), outline)
                            .clicked()
                        {
                            clicked = Some(tile);
                        }
                    }
                    PaletteInput { clicked, dragged: state.follow_drag(ui, &layout, all) }
                })
                .inner
        });
        state.chosen = input.clicked.unwrap_or(chosen);
        ui.data_mut(|data| data.insert_temp(id, state));
        input
    }

    fn button(&mut self, ui: &Ui, tile: Tile, rect: Rect, outline: Option<Color32>) -> Response {
        let name = || format!("Tile {}", tile.id());
        let response = ui.interact(rect, ui.scope_id().with(tile.id()), Sense::CLICK);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name()));
        self.paint_tile(ui, tile, Rect::from_min_size(rect.min, rect.size() - vec2(1.0, 1.0)));
        if let Some(color) = outline.or(response.hovered().then_some(Color32::WHITE)) {
            for stroke in [Stroke::new(3.0, Color32::BLACK), Stroke::new(2.0, color)] {
                ui.painter().rect_stroke(rect, 0, stroke, StrokeKind::Inside);
            }
        }
        response.on_hover_ui(|ui| {
            ui.label(name());
            let (large, _) = ui.allocate_exact_size(vec2(64.0, 64.0), Sense::hover());
            self.paint_tile(ui, tile, large);
            ui.small("Ctrl+wheel zooms");
        })
    }
}

/// The state that a palette keeps from frame to frame.
#[derive(Clone, Copy, Default)]
struct PaletteState {
    chosen: Tile,
    tileset: usize,
    /// The zoom as a power of two, so that 1 doubles the size.
    zoom: f32,
    /// The tile on which the button went down, while it is held.
    drag_start: Option<Tile>,
}

impl PaletteState {
    /// Returns the two ends of a drag that has moved in this frame. It reads the events one by one,
    /// since on a slow machine a whole drag can fall into one frame.
    fn follow_drag(&mut self, ui: &Ui, slots: &TileSlots<'_>, all: Rect) -> Option<[Tile; 2]> {
        let (seen, mut ends) = (ui.clip_rect().intersect(all), None);
        let tile_at = |point: Pos2| {
            let inside = point.max(seen.min).min(seen.max - vec2(1.0, 1.0)) - all.min.to_vec2();
            Some(slots.tiles_in(Rect::from_min_size(inside, vec2(0.5, 0.5))).next()?.0)
        };
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                    let is_on_top =
                        ui.ctx().layer_id_at(pos).is_none_or(|top| top == ui.layer_id());
                    self.drag_start =
                        tile_at(pos).filter(|_| pressed && seen.contains(pos) && is_on_top);
                }
                Event::PointerMoved(to) => {
                    ends = self.drag_start.zip(tile_at(to)).map(Into::into).or(ends)
                }
                _ => {}
            }
        }
        self.drag_start.take_if(|_| !ui.input(|input| input.pointer.primary_down()));
        ends
    }
}

/// The layout of a tileset's tiles in the palette. Slots are numbered row by row.
struct TileSlots<'a> {
    set: &'a Tileset,
    /// For a collection of images, the index of the tile in each slot, which skips unused indices.
    /// It is empty for an atlas.
    collected: Vec<u32>,
    columns: u32,
    count: u32,
    side: f32,
}

impl<'a> TileSlots<'a> {
    fn new(set: &'a Tileset, width: f32, zoom: f32) -> TileSlots<'a> {
        let collected: Vec<_> = set.indices().take_while(|_| set.atlas().is_none()).collect();
        let (columns, count) = match set.atlas() {
            Some(atlas) => (atlas.columns(), set.ids().len() as u32),
            None => ((width / SIDES.end()).max(1.0) as u32, collected.len() as u32),
        };
        let side = (width / columns as f32).clamp(*SIDES.start(), *SIDES.end()) * zoom.exp2();
        TileSlots { set, collected, columns, count, side: side.floor() }
    }

    fn size(&self) -> egui::Vec2 {
        vec2(self.columns as f32, self.count.div_ceil(self.columns) as f32) * self.side
    }

    fn slot_of(&self, tile: Tile) -> Option<u32> {
        let index = tile.id().checked_sub(self.set.ids().start)?;
        Some(self.collected.binary_search(&index).map_or(index, |slot| slot as u32))
    }

    fn square(&self, slot: u32) -> Rect {
        let corner = pos2((slot % self.columns) as f32, (slot / self.columns) as f32) * self.side;
        Rect::from_min_size(corner, egui::Vec2::splat(self.side))
    }

    fn tiles_in(&self, area: Rect) -> impl Iterator<Item = (Tile, Rect)> {
        let lines = |range: egui::Rangef| {
            (range.min / self.side) as u32..(range.max / self.side).ceil() as u32
        };
        let columns = lines(area.x_range()).filter(|&column| column < self.columns);
        let slots = lines(area.y_range())
            .flat_map(move |row| columns.clone().map(move |it| row * self.columns + it));
        slots.filter(|&slot| slot < self.count).filter_map(|slot| {
            let index = self.collected.get(slot as usize).copied().unwrap_or(slot);
            Some((Tile::new(self.set.ids().start + index)?, self.square(slot)))
        })
    }
}

fn name_of(set: &Tileset, index: usize) -> String {
    Some(set.info().name.clone())
        .filter(|it| !it.is_empty())
        .unwrap_or_else(|| format!("Tileset {}", index + 1))
}
