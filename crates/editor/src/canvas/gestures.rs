//! What each tool does as the pointer is pressed, moved and released.

use super::map_bounds;
use crate::tools::Tool;
use crate::{Editor, Outcome, sandbox};
use eframe::egui::{CursorIcon, Key, Modifiers, PointerButton, Pos2, Ui};
use tilewright::grid::Bounds;
use tilewright::prelude::*;
use tilewright_author::Pen;

/// Points that the pointer may slip in a click, or miss a marker by.
const SLACK: f32 = 8.0;

/// What is being done while a button is down.
#[derive(Clone, Copy)]
pub(super) struct Gesture {
    pub(super) button: PointerButton,
    pub(super) start: Pos2,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Pan,
    Stroke(Pen),
    Rectangle(Pen, CellPos),
    Select(CellPos),
    Pour,
    Path(CellPos),
    Move { actor: usize, from: Vec2, step: Option<Vec2> },
}

/// The rectangle with two cells in opposite corners.
pub(super) fn spanning(a: CellPos, b: CellPos) -> CellRect {
    let end = CellPos::new(a.x.max(b.x).saturating_add(1), a.y.max(b.y).saturating_add(1));
    CellRect::between(CellPos::new(a.x.min(b.x), a.y.min(b.y)), end)
}

impl Editor {
    pub(super) fn cursor(&self, ui: &Ui) -> CursorIcon {
        match self.canvas.gesture.map(|gesture| gesture.kind) {
            Some(Kind::Pan) => CursorIcon::Grabbing,
            None if ui.input(|input| input.key_down(Key::Space)) => CursorIcon::Grab,
            _ if self.tools.tool == Tool::Move => CursorIcon::Move,
            _ => CursorIcon::Crosshair,
        }
    }

    /// The painted map where it is shown, and the world position of the painted layer.
    pub(crate) fn painted(&self) -> Option<(&LiveMap, Vec2)> {
        let map = self.workspace.current()?.preview.map();
        let offset = map.layers().nth(self.tools.layer).map(|(_, layer)| layer.info().offset);
        Some((map, map.origin() + map.pixels_to_units(offset.unwrap_or_default())))
    }

    pub(super) fn cell_at(&self, point: Pos2) -> Option<CellPos> {
        let (map, origin) = self.painted()?;
        map.layout().cell_at(self.canvas.camera.to_world(point) - origin)
    }

    /// Where the clip's origin goes, for its middle to be at `cell`.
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
    ) -> Outcome<Option<Kind>> {
        if is_panning || button != PointerButton::Primary {
            return Ok(Some(Kind::Pan));
        } else if self.tools.tool == Tool::Move && !self.tools.is_pasting {
            return Ok(self.grab_actor(point));
        }
        let Some(cell) = self.cell_at(point) else { return Ok(None) };
        let paste_rect = self.paste_rect(cell);
        let (file, tools) = (self.workspace.map_mut()?, &mut self.tools);
        if let Some((rect, clip)) = paste_rect.zip(tools.clip.as_ref()) {
            let (layer, options) = (tools.pen(file)?.layer, tools.paste_options());
            file.author.edit(layer, |map| map.paste(layer, rect.origin(), clip, options))?;
            tools.is_pasting = held.shift;
            return Ok(None);
        }
        Ok(match tools.tool {
            Tool::Brush | Tool::Eraser => {
                let pen = tools.pen(file)?;
                let from = self.canvas.last_painted.replace(cell).filter(|_| held.shift);
                from.into_iter().chain([cell]).try_for_each(|to| file.author.stroke_to(pen, to))?;
                Some(Kind::Stroke(pen))
            }
            Tool::Rectangle => Some(Kind::Rectangle(tools.pen(file)?, cell)),
            Tool::Fill => {
                let Pen { layer, brush, .. } = tools.pen(file)?;
                // Without bounds, a flood that leaks would have no end.
                let limit = (file.map().extent() == Extent::Unbounded).then_some(1 << 18);
                file.author.edit(layer, |map| map.flood_fill(layer, cell, limit, brush))?;
                None
            }
            Tool::Pick => {
                tools.pick(file, cell);
                None
            }
            Tool::Select => {
                tools.selection = None;
                Some(Kind::Select(cell))
            }
            Tool::Path => {
                self.canvas.navigation.ends = None;
                Some(Kind::Path(cell))
            }
            Tool::Water => {
                self.pour_at(cell);
                Some(Kind::Pour)
            }
            Tool::Ball => {
                self.sandbox.drop_ball(file.map(), self.canvas.camera.to_world(point));
                None
            }
            Tool::Move => None,
        })
    }

    pub(super) fn move_pointer(&mut self, to: Pos2, held: Modifiers) -> Outcome {
        let before = self.canvas.pointer.replace(to).unwrap_or(to);
        let Some(Gesture { kind, start, .. }) = self.canvas.gesture else { return Ok(()) };
        match (kind, self.cell_at(to)) {
            (Kind::Pan, _) if to != before => self.canvas.camera.pan(to - before),
            (Kind::Stroke(pen), Some(cell)) => {
                self.canvas.last_painted = Some(cell);
                self.workspace.map_mut()?.author.stroke_to(pen, cell)?;
            }
            (Kind::Path(first), Some(cell)) => {
                self.canvas.navigation.ends = (cell != first).then_some([first, cell])
            }
            (Kind::Select(first), Some(cell)) => {
                let rect = spanning(first, cell)
                    .intersection(self.workspace.map_mut()?.map().extent().rect());
                self.tools.selection = Some(rect).filter(|rect| !rect.is_empty());
            }
            (Kind::Move { actor, from, step }, _) => {
                let by = self.canvas.camera.distance(to - start);
                let step = step.filter(|_| !held.shift).unwrap_or(Vec2::new(0.01, 0.01));
                // Rounded again, so that the file gets 0.48 and not 0.48000000000000004.
                let moved = |from: f64, by: f64, step: f64| match (by / step).round() {
                    0.0 => from,
                    steps => ((from + steps * step) * 1e6).round() / 1e6,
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
            (Kind::Rectangle(Pen { layer, brush, .. }, first), Some(cell)) => {
                let fill = |map: &mut LiveMap| map.fill_rect(layer, spanning(first, cell), brush);
                self.workspace.map_mut()?.author.edit(layer, fill)?;
            }
            (Kind::Pan, Some(cell))
                if button == PointerButton::Secondary && point.distance(gesture.start) < SLACK =>
            {
                self.tools.pick(self.workspace.map_mut()?, cell);
            }
            _ => {}
        }
        Ok(())
    }

    /// A marker comes before the selected map, and that before the others.
    fn grab_actor(&mut self, point: Pos2) -> Option<Kind> {
        let (camera, actors) = (&self.canvas.camera, self.workspace.scene.as_ref()?.actors());
        let near = |&(_, at): &(usize, Vec2)| camera.to_screen(at).distance(point) < SLACK;
        if let Some((actor, from)) = super::overlay::markers(actors).find(near) {
            return Some(Kind::Move { actor, from, step: None });
        }
        let spot = Bounds::from_min_size(camera.to_world(point), Vec2::ZERO);
        let under = self
            .workspace
            .instances
            .iter()
            .filter(|it| map_bounds(it.preview.map()).overlaps(spot));
        let instance = under.max_by_key(|instance| instance.actor == self.workspace.actor)?;
        let (actor, map) = (instance.actor?, instance.preview.map());
        let kind = Kind::Move { actor, from: map.origin(), step: Some(map.layout().cell_box()) };
        self.workspace.actor = Some(actor);
        Some(kind)
    }

    pub(super) fn keep_pouring(&mut self) {
        if let (Some(Gesture { kind: Kind::Pour, .. }), Some(cell)) =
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
            sandbox::pour(instance.preview.map_mut(), pen.cells_at(cell));
        }
    }
}
