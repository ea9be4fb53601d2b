//! Draws the maps with their water and light, using the same code as a game.

use super::bounds::map_bounds;
use super::gesture::{GestureKind, spanning};
use super::picture_inputs::{Light, PendingEdit, PictureInputs};
use crate::instance::{Instance, all_layers};
use crate::tools::{BrushKind, Tool};
use crate::{Editor, Outcome, theme};
use eframe::egui;
use tilewright::liquid::LiquidColors;
use tilewright::prelude::*;
use tilewright::render::{Blend, Sampler, TextureId};

/// The most cells along a side that light and liquid are computed for.
const MAX_SIDE: u32 = 1024;
/// The most cells in an edit that is previewed before it is made.
const MAX_PREVIEW_CELLS: u64 = 1 << 16;
const TORCH: [f32; 3] = [1.5, 1.25, 0.8];
const WATER: Rgba = Rgba::new(60, 140, 240, 190);

impl Editor {
    pub(super) fn draw_maps(&mut self, ctx: &egui::Context) -> Outcome<egui::TextureId> {
        let state = |instance: &Instance| {
            let map = instance.preview.map();
            (map.stamp(), all_layers(map).map(|layer| map.layer_info(layer).visible).collect())
        };
        let inputs = PictureInputs {
            view: self.canvas.camera.view(ctx.pixels_per_point())?,
            maps: self.workspace.instances.iter().map(state).collect(),
            pending_edit: self.pending_edit(),
            light: self.canvas.shows_light.then_some(Light { torch: self.canvas.hovered }),
            play_time: self.simulation.time(),
        };
        if let Some((_, texture)) = self.canvas.drawn.as_ref().filter(|(it, _)| *it == inputs) {
            return Ok(*texture);
        }
        let outcome = self.list_draws(&inputs);
        self.report(outcome);
        let frame = self.canvas.list.frame(
            &self.workspace.textures,
            inputs.view.size(),
            theme::CANVAS_BACKGROUND,
        );
        let texture = self.canvas.screen.draw(ctx, &frame)?;
        self.canvas.drawn = Some((inputs, texture));
        Ok(texture)
    }

    fn pending_edit(&self) -> Option<PendingEdit> {
        let (cell, is_small) =
            (self.canvas.hovered?, |rect: &CellRect| rect.area() <= MAX_PREVIEW_CELLS);
        if let Some(GestureKind::Rectangle(pen, first)) = self.canvas.gesture.map(|it| it.kind) {
            return Some(PendingEdit::Rectangle(
                pen,
                Some(spanning(first, cell)).filter(is_small)?,
            ));
        }
        let tools = &self.tools;
        // The palette does not show how a stamp is mirrored or turned, so the canvas does.
        let is_plain = tools.stamp.cells().area() == 1 && tools.first_tile().flips() == Flips::NONE;
        let is_idle = self.canvas.gesture.is_none() && !tools.is_pasting;
        if is_idle && (tools.tool, tools.kind) == (Tool::Brush, BrushKind::Tile) && !is_plain {
            let pen = tools.pen(self.workspace.map()?).ok()?;
            return Some(PendingEdit::Rectangle(pen, Some(pen.cells_at(cell)).filter(is_small)?));
        }
        let layer = tools.layer_in(self.painted()?.0).ok()?;
        Some(PendingEdit::Paste(layer, self.paste_rect(cell).filter(is_small)?.origin()))
    }

    /// Returns a clone of the painted map with the pending edit applied. Only the chunks under the
    /// edit are copied.
    fn with_pending_edit(&self, pending_edit: PendingEdit) -> Option<LiveMap> {
        let mut map = self.painted()?.0.clone();
        match pending_edit {
            PendingEdit::Rectangle(pen, rect) => pen.fill_rect(&mut map, rect),
            PendingEdit::Paste(layer, at) => {
                map.paste(layer, at, self.tools.clip.as_ref()?, self.tools.paste_options())
            }
        }
        .ok()?;
        map.commit();
        Some(map)
    }

    fn list_draws(&mut self, inputs: &PictureInputs) -> Outcome {
        let mut edited =
            inputs.pending_edit.and_then(|pending_edit| self.with_pending_edit(pending_edit));
        let (workspace, list, view) = (&mut self.workspace, &mut self.canvas.list, &inputs.view);
        let clear_color = workspace.scene.as_ref().and_then(|scene| scene.screen.clear_color);
        // A black background would hide the edges of the map and the effect of the light.
        let background = clear_color
            .filter(|&color| color != Rgba::opaque(0, 0, 0))
            .unwrap_or(theme::MAP_BACKGROUND);
        let mut outcome = Ok(());
        list.clear();
        for (index, Instance { actor, preview, drawer, .. }) in
            workspace.instances.iter_mut().enumerate()
        {
            let is_painted = *actor == workspace.actor;
            let map = edited.as_mut().filter(|_| is_painted).unwrap_or(preview.map_mut());
            let mut compositor = Compositor { list, textures: &mut workspace.textures, view };
            compositor.background(map, map.info().background.unwrap_or(background));
            drawer.options.time = inputs.play_time.unwrap_or_default();
            drawer.draw(map, compositor.textures, view, compositor.list)?;
            if map.layout().require_orthogonal().is_err() {
                continue;
            }
            if inputs.play_time.is_some() {
                outcome = outcome.and(compositor.water(map, &format!("editor:water {index}")));
            }
            if let Some(light) = inputs.light.filter(|_| is_painted) {
                outcome = outcome.and(compositor.light(map, light));
            }
        }
        outcome
    }
}

struct Compositor<'a> {
    list: &'a mut DrawList,
    textures: &'a mut Textures,
    view: &'a View,
}

impl Compositor<'_> {
    fn background(&mut self, map: &Map, color: Rgba) {
        let is_bounded = matches!(map.extent(), Extent::Bounded(_));
        let bounds = if is_bounded { map_bounds(map) } else { self.view.bounds() };
        let mut sprite = Sprite::new(TextureId::WHITE, bounds.min, bounds.size());
        (sprite.tint, sprite.order) = (color, i64::MIN);
        self.list.sprite(&sprite, self.textures, self.view);
    }

    fn water(&mut self, map: &LiveMap, name: &str) -> Outcome {
        let Some(cells) = self.cells_of(map, "water")? else { return Ok(()) };
        let mut options = LiquidColors::default();
        options.set_color(LiquidKind::Water, WATER);
        options.resolution = (MAX_SIDE / cells.width().max(cells.height())).min(8);
        let fill = |pixels: &mut _| map.compute_liquid(cells, &options, pixels);
        let texture = self.textures.update(name, Sampler::Nearest, Blend::Alpha, fill)?;
        self.cover(map, cells, texture, i64::MAX - 1);
        Ok(())
    }

    fn light(&mut self, map: &mut LiveMap, light: Light) -> Outcome {
        let Some(cells) = self.cells_of(map, "light")? else { return Ok(()) };
        let mut lighting = Lighting::default();
        lighting.options.ambient = 0.12;
        lighting.sources.extend(
            light.torch.filter(|&it| cells.contains(it)).map(|it| LightSource::new(it, TORCH)),
        );
        let fill = |pixels: &mut _| map.compute_light(cells, &lighting, pixels);
        let texture =
            self.textures.update("editor:light", Sampler::Linear, Blend::Multiply, fill)?;
        self.cover(map, cells, texture, i64::MAX);
        Ok(())
    }

    /// Returns the map's cells that are in view, if there are any. It fails if there are too many
    /// to compute `purpose` for.
    fn cells_of(&self, map: &Map, purpose: &str) -> Outcome<Option<CellRect>> {
        let seen = map.cells_in(self.view.bounds());
        let cells = seen.intersection(map.extent().rect());
        if cells.width().max(cells.height()) > MAX_SIDE {
            return Err(format!(
                "Zoom in to see the {purpose}: it shows up to {MAX_SIDE} cells a side."
            )
            .into());
        }
        Ok(Some(cells).filter(|cells| !cells.is_empty()))
    }

    fn cover(&mut self, map: &Map, cells: CellRect, texture: TextureId, order: i64) {
        let bounds = map.layout().bounds(cells).moved(map.origin());
        let mut sprite = Sprite::new(texture, bounds.min, bounds.size());
        sprite.order = order;
        self.list.sprite(&sprite, self.textures, self.view);
    }
}
