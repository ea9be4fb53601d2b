//! What each tool does as the pointer is pressed, moved and released.

use super::bounds::map_bounds;
use super::gesture::{Gesture, GestureKind, spanning};
use crate::files::rounded;
use crate::objects::{MapObject, objects_at};
use crate::tools::Tool;
use crate::{Editor, Outcome, simulation};
use eframe::egui::{CursorIcon, Key, Modifiers, PointerButton, Pos2, Ui};
use tilewright::grid::Bounds;
use tilewright::prelude::*;

/// The distance, in points, that the pointer may move during a click, or miss an actor's marker by.
const CLICK_TOLERANCE: f32 = 8.0;

impl Editor {
    pub(super) fn cursor(&self, ui: &Ui) -> CursorIcon {
        match self.canvas.gesture.map(|gesture| gesture.kind) {
            Some(GestureKind::Pan) => CursorIcon::Grabbing,
            None if ui.input(|input| input.key_down(Key::Space)) => CursorIcon::Grab,
            _ if self.tools.tool == Tool::Move => CursorIcon::Move,
            _ => CursorIcon::Crosshair,
        }
    }

    /// Returns the preview of the map that is being painted, and the world position of the selected
    /// layer.
    pub(crate) fn painted(&self) -> Option<(&LiveMap, Vec2)> {
        let map = self.workspace.current()?.preview.map();
        let offset = map.layers().nth(self.tools.layer).map(|(_, layer)| layer.info().offset);
        Some((map, map.origin() + map.pixels_to_units(offset.unwrap_or_default())))
    }

    pub(super) fn cell_at(&self, point: Pos2) -> Option<CellPos> {
        let (map, origin) = self.painted()?;
        map.layout().cell_at(self.canvas.camera.to_world(point) - origin)
    }

    /// While pasting, returns the cells that the clip covers when it is centred on `cell`.
    pub(super) fn paste_rect(&self, cell: CellPos) -> Option<CellRect> {
        let size = self.tools.clip.as_ref().filter(|_| self.tools.is_pasting)?.region().bounds();
        let back = |at: i32, length: u32| at.saturating_sub_unsigned(length / 2);
        let origin = CellPos::new(back(cell.x, size.width()), back(cell.y, size.height()));
        CellRect::new(origin, size.width(), size.height()).ok()
    }

    pub(super) fn press(
        &mut self,
        point: Pos2,
        button: PointerButton,
        held: Modifiers,
        is_panning: bool,
    ) -> Outcome<Option<GestureKind>> {
        if is_panning || button != PointerButton::Primary {
            return Ok(Some(GestureKind::Pan));
        } else if self.tools.tool == Tool::Move && !self.tools.is_pasting {
            return Ok(self.grab_actor(point));
        } else if self.tools.tool == Tool::Inspect && !self.tools.is_pasting {
            self.inspect(point);
            return Ok(None);
        }
        let Some(cell) = self.cell_at(point) else { return Ok(None) };
        let paste_rect = self.paste_rect(cell);
        let (file, tools) = (self.workspace.map_mut()?, &mut self.tools);
        if let Some((rect, clip)) = paste_rect.zip(tools.clip.as_ref()) {
            let (layer, options) = (tools.pen(file)?.layer, tools.paste_options());
            if clip.cells().any(|(_, cell)| cell.tile.flips() != Flips::NONE) {
                file.require_flips()?;
            }
            file.author.edit(layer, |map| map.paste(layer, rect.origin(), clip, options))?;
            tools.is_pasting = held.shift;
            return Ok(None);
        }
        Ok(match tools.tool {
            Tool::Brush | Tool::Eraser => {
                let pen = tools.pen(file)?;
                let from = self.canvas.last_painted.replace(cell).filter(|_| held.shift);
                from.into_iter().chain([cell]).try_for_each(|to| file.author.stroke_to(pen, to))?;
                Some(GestureKind::Stroke(pen))
            }
            Tool::Rectangle => Some(GestureKind::Rectangle(tools.pen(file)?, cell)),
            Tool::Fill => {
                let pen = tools.pen(file)?;
                // On an infinite map, a fill that is not enclosed would never end.
                let limit = (file.map().extent() == Extent::Unbounded).then_some(1 << 18);
                file.author.edit(pen.layer, |map| pen.flood(map, cell, limit))?;
                None
            }
            Tool::Pick => {
                tools.pick(file, cell);
                None
            }
            Tool::Select => {
                tools.selection = None;
                Some(GestureKind::Select(cell))
            }
            Tool::Path => {
                self.canvas.navigation.ends = None;
                Some(GestureKind::Path(cell))
            }
            Tool::Water => {
                self.pour_at(cell);
                Some(GestureKind::Pour)
            }
            Tool::Ball => {
                self.simulation.drop_ball(file.map(), self.canvas.camera.to_world(point));
                None
            }
            Tool::Move | Tool::Inspect => None,
        })
    }

    pub(super) fn move_pointer(&mut self, to: Pos2, held: Modifiers) -> Outcome {
        let before = self.canvas.pointer.replace(to).unwrap_or(to);
        let Some(Gesture { kind, start, .. }) = self.canvas.gesture else { return Ok(()) };
        match (kind, self.cell_at(to)) {
            (GestureKind::Pan, _) if to != before => self.canvas.camera.pan(to - before),
            (GestureKind::Stroke(pen), Some(cell)) => {
                self.canvas.last_painted = Some(cell);
                self.workspace.map_mut()?.author.stroke_to(pen, cell)?;
            }
            (GestureKind::Path(first), Some(cell)) => {
                self.canvas.navigation.ends = (cell != first).then_some([first, cell])
            }
            (GestureKind::Select(first), Some(cell)) => {
                let rect = spanning(first, cell)
                    .intersection(self.workspace.map_mut()?.map().extent().rect());
                self.tools.selection = Some(rect).filter(|rect| !rect.is_empty());
            }
            (GestureKind::Move { actor, from, step }, _) => {
                let by = self.canvas.camera.distance(to - start);
                let step = step.filter(|_| !held.shift).unwrap_or(Vec2::new(0.01, 0.01));
                let moved = |from: f64, by: f64, step: f64| match (by / step).round() {
                    0.0 => from,
                    steps => rounded(from + steps * step),
                };
                let to = Vec2::new(moved(from.x, by.x, step.x), moved(from.y, by.y, step.y));
                self.workspace.change_scene(|scene| scene.move_actor(actor, to))?;
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn release(&mut self, point: Pos2, button: PointerButton) -> Outcome {
        let Some(gesture) = self.canvas.gesture.take_if(|it| it.button == button) else {
            return Ok(());
        };
        self.workspace.end_steps();
        match (gesture.kind, self.cell_at(point)) {
            (GestureKind::Rectangle(pen, first), Some(cell)) => {
                let fill = |map: &mut LiveMap| pen.fill_rect(map, spanning(first, cell));
                self.workspace.map_mut()?.author.edit(pen.layer, fill)?;
            }
            (GestureKind::Pan, Some(cell))
                if button == PointerButton::Secondary
                    && point.distance(gesture.start) < CLICK_TOLERANCE =>
            {
                self.tools.pick(self.workspace.map_mut()?, cell);
            }
            _ => {}
        }
        Ok(())
    }

    /// Selects the smallest object under the pointer, or the next larger one if that is selected.
    fn inspect(&mut self, point: Pos2) {
        let (Some((map, _)), camera) = (self.painted(), &self.canvas.camera) else { return };
        let found =
            objects_at(map, camera.to_world(point), f64::from(CLICK_TOLERANCE) / camera.scale());
        let selected = found.iter().position(|&place| Some(place) == self.tools.inspected);
        self.tools.inspected =
            selected.and_then(|index| found.get(index + 1)).or(found.first()).copied();
    }

    /// The selected object, while the tool that inspects objects is in use.
    pub(crate) fn inspected_object(&self) -> Option<MapObject<'_>> {
        let place = self.tools.inspected.filter(|_| self.tools.tool == Tool::Inspect)?;
        MapObject::at(self.painted()?.0, place)
    }

    /// Starts to drag the actor under the pointer. A marker has priority over the selected map, and
    /// the selected map over other maps.
    fn grab_actor(&mut self, point: Pos2) -> Option<GestureKind> {
        let (camera, scene) = (&self.canvas.camera, self.workspace.scene.as_ref()?);
        let near =
            |&(_, at): &(usize, Vec2)| camera.to_screen(at).distance(point) < CLICK_TOLERANCE;
        if let Some((actor, from)) = scene.markers().find(near) {
            return Some(GestureKind::Move { actor, from, step: None });
        }
        let spot = Bounds::from_min_size(camera.to_world(point), Vec2::ZERO);
        let under = self
            .workspace
            .instances
            .iter()
            .filter(|it| map_bounds(it.preview.map()).overlaps(spot));
        let instance = under.max_by_key(|instance| instance.actor == self.workspace.actor)?;
        let (actor, map) = (instance.actor?, instance.preview.map());
        let kind =
            GestureKind::Move { actor, from: map.origin(), step: Some(map.layout().cell_box()) };
        self.workspace.actor = Some(actor);
        Some(kind)
    }

    pub(super) fn keep_pouring(&mut self) {
        if let (Some(Gesture { kind: GestureKind::Pour, .. }), Some(cell)) =
            (self.canvas.gesture, self.canvas.hovered)
        {
            self.pour_at(cell);
        }
    }

    fn pour_at(&mut self, cell: CellPos) {
        let Some(pen) = self.workspace.map().and_then(|file| self.tools.pen(file).ok()) else {
            return;
        };
        if let Some(instance) = self.workspace.current_mut() {
            simulation::pour(instance.preview.map_mut(), pen.cells_at(cell));
        }
    }
}
