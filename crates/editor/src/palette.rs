//! A tileset's tiles, to click on.

use crate::theme;
use eframe::egui::{self, Color32, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui, pos2, vec2};
use std::collections::HashMap;
use tilewright::grid::PixelRect;
use tilewright::prelude::{Map, Picture, Textures, Tile};
use tilewright::render::{Texture, Version};
use tilewright::store::Tileset;

/// The most pixels along a side of one tile's picture. Any atlas then fits any GPU.
const THUMBNAIL: u32 = 128;
const SIDES: std::ops::RangeInclusive<f32> = 16.0..=48.0;

pub(crate) fn picture_of<'a>(
    map: &Map,
    textures: &'a Textures,
    tile: Tile,
) -> Option<(&'a Texture, PixelRect)> {
    let (set, index) = map.tileset_of(tile)?;
    let (image, rect) = set.picture(index)?;
    Some((textures.get(textures.id(image.name())?)?, rect))
}

/// A part of a picture, with no more than `longest` pixels a side.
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

/// Draws a texture in the middle of `room`, as large as fits, and returns where.
pub(crate) fn paint_fitted(ui: &Ui, texture: &TextureHandle, room: Rect) -> Rect {
    let size = texture.resolution_vec2() * (room.size() / texture.resolution_vec2()).min_elem();
    let (rect, whole) = (
        Rect::from_center_size(room.center(), size),
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
    );
    ui.painter().image(texture.id(), rect, whole, Color32::WHITE);
    rect
}

/// The pictures of the tiles that have been shown.
#[derive(Default)]
pub(crate) struct Thumbnails(HashMap<(Version, [u32; 4]), TextureHandle>);

/// What it takes to show a map's tiles.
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

    /// Shows one tileset at a time, as its atlas has it, and returns the tile that was clicked.
    /// Whenever `chosen` changes it goes to that tile.
    pub(crate) fn show(&mut self, ui: &mut Ui, chosen: Tile, marked: &[Tile]) -> Option<Tile> {
        let (sets, memory) = (self.map.tilesets(), ui.scope_id().with("palette"));
        let (last, mut place): (Tile, usize) =
            ui.data(|it| it.get_temp(memory)).unwrap_or_default();
        let owner = sets.iter().position(|set| set.ids().contains(&chosen.id()));
        place = owner.filter(|_| chosen != last).unwrap_or(place).min(sets.len().checked_sub(1)?);
        if sets.len() > 1 {
            let list =
                egui::ComboBox::from_id_salt("tileset").width(ui.available_width()).truncate();
            list.show_index(ui, &mut place, sets.len(), |it| name_of(&sets[it], it))
                .accessible_name("Tileset");
        }
        let scroll = egui::ScrollArea::both().id_salt(place).auto_shrink(false);
        let clicked = theme::well(ui, |ui| {
            let width = ui.available_width() - ui.spacing().scroll.allocated_width();
            let tiles = |ui: &mut Ui| {
                self.show_tiles(ui, &sets[place], width, (chosen, chosen != last), marked)
            };
            scroll.show(ui, tiles).inner
        });
        ui.data_mut(|data| data.insert_temp(memory, (chosen, place)));
        clicked
    }

    fn show_tiles(
        &mut self,
        ui: &mut Ui,
        set: &Tileset,
        width: f32,
        (chosen, is_new): (Tile, bool),
        marked: &[Tile],
    ) -> Option<Tile> {
        // A collection has gaps between its indices, which are left out.
        let collected: Vec<_> = set.indices().take_while(|_| set.atlas().is_none()).collect();
        let (columns, count) = match set.atlas() {
            Some(atlas) => (atlas.columns(), set.ids().len() as u32),
            None => ((width / SIDES.end()).max(1.0) as u32, collected.len() as u32),
        };
        let index_at = |slot: u32| collected.get(slot as usize).copied().unwrap_or(slot);
        let side = (width / columns as f32).floor().clamp(*SIDES.start(), *SIDES.end());
        let size = vec2(columns as f32, count.div_ceil(columns) as f32) * side;
        let (all, _) = ui.allocate_exact_size(size, Sense::hover());
        let square = |slot: u32| {
            let corner = all.min + vec2((slot % columns) as f32, (slot / columns) as f32) * side;
            Rect::from_min_size(corner, egui::Vec2::splat(side))
        };
        if is_new && set.ids().contains(&chosen.id()) {
            let index = chosen.id() - set.ids().start;
            ui.scroll_to_rect(
                square(collected.binary_search(&index).map_or(index, |it| it as u32)),
                None,
            );
        }

        let seen = ui.clip_rect().intersect(all).translate(-all.min.to_vec2()) / side;
        let lines = |range: egui::Rangef| range.min as u32..range.max.ceil() as u32;
        let slots = lines(seen.y_range()).flat_map(|row| {
            lines(seen.x_range()).filter(|&it| it < columns).map(move |it| row * columns + it)
        });
        let mut clicked = None;
        for slot in slots.filter(|&slot| slot < count) {
            let (tile, rect) = (Tile::new(set.ids().start + index_at(slot))?, square(slot));
            let name = || format!("Tile {}", tile.id());
            let response = ui.interact(rect, ui.scope_id().with(tile.id()), Sense::CLICK);
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name()));
            self.paint_tile(ui, tile, if side > *SIDES.start() { rect.shrink(0.5) } else { rect });
            let outline = |width, color| {
                ui.painter().rect_stroke(rect, 0, Stroke::new(width, color), StrokeKind::Inside)
            };
            if tile.id() == chosen.id() {
                outline(3.0, Color32::BLACK);
                outline(2.0, theme::ACCENT);
            } else if response.hovered() {
                outline(1.0, Color32::WHITE);
            } else if marked.contains(&tile) {
                outline(2.0, ui.visuals().selection.bg_fill);
            }
            if response.on_hover_text(name()).clicked() {
                clicked = Some(tile);
            }
        }
        clicked
    }
}

fn name_of(set: &Tileset, place: usize) -> String {
    Some(set.info().name.clone())
        .filter(|it| !it.is_empty())
        .unwrap_or_else(|| format!("Tileset {}", place + 1))
}
