//! The maps with their water and light, drawn by the same code as in a game.

use super::gestures::{Kind as GestureKind, spanning};
use super::map_bounds;
use crate::instance::Instance;
use crate::{Editor, Outcome, theme};
use eframe::egui;
use std::time::Duration;
use tilewright::liquid::LiquidColors;
use tilewright::prelude::*;
use tilewright::render::{Blend, Sampler, TextureId};
use tilewright::store::Stamp;
use tilewright_author::Pen;

/// The most cells along a side that light and liquid are computed for.
const MAX_SIDE: u32 = 1024;
/// The most cells of an edit that is shown before it is made.
const MAX_GHOST: u64 = 1 << 16;
const TORCH: [f32; 3] = [1.5, 1.25, 0.8];
const WATER: Rgba = Rgba::new(60, 140, 240, 190);

/// All that the picture depends on. It is drawn again only when this changes.
#[derive(PartialEq)]
pub(super) struct Subject {
    view: View,
    /// Of each instance, with the layers that are shown.
    maps: Vec<(Stamp, Vec<bool>)>,
    ghost: Option<Ghost>,
    light: Option<Light>,
    play_time: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq)]
struct Light {
    torch: Option<CellPos>,
}

/// An edit that the next click or release would make.
#[derive(Clone, Copy, PartialEq)]
enum Ghost {
    Rectangle(Pen, CellRect),
    Paste(LayerId, CellPos),
}

impl Editor {
    pub(super) fn draw_maps(&mut self, ctx: &egui::Context) -> Outcome<egui::TextureId> {
        let state = |instance: &Instance| {
            let map = instance.preview.map();
            (map.stamp(), map.layers().map(|(_, layer)| layer.info().visible).collect())
        };
        let subject = Subject {
            view: self.canvas.camera.view(ctx.pixels_per_point())?,
            maps: self.workspace.instances.iter().map(state).collect(),
            ghost: self.ghost(),
            light: self.canvas.shows_light.then_some(Light { torch: self.canvas.hovered }),
            play_time: self.sandbox.time(),
        };
        if let Some((_, texture)) = self.canvas.drawn.as_ref().filter(|(it, _)| *it == subject) {
            return Ok(*texture);
        }
        let outcome = self.list_draws(&subject);
        self.report(outcome);
        let frame =
            self.canvas.list.frame(&self.workspace.textures, subject.view.size(), theme::DESK);
        let texture = self.canvas.screen.draw(ctx, &frame)?;
        self.canvas.drawn = Some((subject, texture));
        Ok(texture)
    }

    fn ghost(&self) -> Option<Ghost> {
        let (cell, is_small) = (self.canvas.hovered?, |rect: &CellRect| rect.area() <= MAX_GHOST);
        if let Some(GestureKind::Rectangle(pen, first)) = self.canvas.gesture.map(|it| it.kind) {
            return Some(Ghost::Rectangle(pen, Some(spanning(first, cell)).filter(is_small)?));
        }
        let layer = self.tools.layer_in(self.painted()?.0).ok()?;
        Some(Ghost::Paste(layer, self.paste_rect(cell).filter(is_small)?.origin()))
    }

    /// A clone of the painted instance with the edit made. It copies only the chunks under that.
    fn haunted(&self, ghost: Ghost) -> Option<LiveMap> {
        let mut map = self.painted()?.0.clone();
        match ghost {
            Ghost::Rectangle(pen, rect) => map.fill_rect(pen.layer, rect, pen.brush),
            Ghost::Paste(layer, at) => {
                map.paste(layer, at, self.tools.clip.as_ref()?, self.tools.paste_options())
            }
        }
        .ok()?;
        map.commit();
        Some(map)
    }

    fn list_draws(&mut self, subject: &Subject) -> Outcome {
        let mut haunted = subject.ghost.and_then(|ghost| self.haunted(ghost));
        let (workspace, list, view) = (&mut self.workspace, &mut self.canvas.list, &subject.view);
        let clear_color = workspace.scene.as_ref().and_then(|scene| scene.screen.clear_color);
        // Black would hide where a map ends and what the light does.
        let paper =
            clear_color.filter(|&color| color != Rgba::opaque(0, 0, 0)).unwrap_or(theme::PAPER);
        let mut outcome = Ok(());
        list.clear();
        for (index, Instance { actor, preview, drawer, .. }) in
            workspace.instances.iter_mut().enumerate()
        {
            let is_painted = *actor == workspace.actor;
            let map = haunted.as_mut().filter(|_| is_painted).unwrap_or(preview.map_mut());
            let mut stage = Stage { list, textures: &mut workspace.textures, view };
            stage.paper(map, map.info().background.unwrap_or(paper));
            drawer.options.time = subject.play_time.unwrap_or_default();
            drawer.draw(map, stage.textures, view, stage.list)?;
            if map.layout().require_orthogonal().is_err() {
                continue;
            }
            if subject.play_time.is_some() {
                outcome = outcome.and(stage.water(map, &format!("editor:water {index}")));
            }
            if let Some(light) = subject.light.filter(|_| is_painted) {
                outcome = outcome.and(stage.light(map, light));
            }
        }
        outcome
    }
}

struct Stage<'a> {
    list: &'a mut DrawList,
    textures: &'a mut Textures,
    view: &'a View,
}

impl Stage<'_> {
    fn paper(&mut self, map: &Map, color: Rgba) {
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

    /// The map's cells in view, if there are any.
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
