//! Handles pointer and key events one by one and in order. A slow frame therefore neither cuts a
//! corner off a stroke nor runs Undo before the stroke that came first.

use super::gesture::Gesture;
use crate::Editor;
use crate::command::Command;
use eframe::egui::{Event, Key, MouseWheelUnit, Pos2, Ui};

impl Editor {
    pub(super) fn take_input(&mut self, ui: &Ui, is_covered: bool, is_typing: bool) {
        let (events, held) = ui.input(|input| (input.events.clone(), input.modifiers));
        // The edge of the canvas belongs to the handle that resizes the side panel.
        let rect = self.canvas.camera.rect().shrink(4.0);
        for event in &events {
            let is_free = !is_covered && self.dialogs.is_empty();
            let outcome = match *event {
                Event::PointerMoved(to) => self.move_pointer(to, held),
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if is_free && rect.contains(pos) && self.canvas.gesture.is_none() =>
                {
                    (self.notice, self.canvas.pointer) = (None, Some(pos));
                    let is_panning = ui.input(|input| input.key_down(Key::Space));
                    self.press(pos, button, modifiers, is_panning).map(|kind| {
                        self.canvas.gesture = kind.map(|kind| Gesture { button, start: pos, kind });
                    })
                }
                Event::PointerButton { pos, button, pressed: false, modifiers } => {
                    self.move_pointer(pos, modifiers).and(self.release(pos, button))
                }
                Event::MouseWheel { unit, delta, modifiers, .. } if is_free => {
                    if let Some(point) = self.canvas.pointer.filter(|&point| rect.contains(point)) {
                        // A wheel counts lines and zooms. Two fingers on a touchpad count points.
                        match unit {
                            MouseWheelUnit::Point if !modifiers.command => {
                                self.canvas.camera.pan(delta)
                            }
                            MouseWheelUnit::Point => self.zoom(point, (delta.y / 200.0).exp()),
                            _ => self.zoom(point, 1.25_f32.powf(delta.y)),
                        }
                    }
                    Ok(())
                }
                Event::Zoom(factor) if is_free => {
                    self.zoom(self.canvas.pointer.unwrap_or(rect.center()), factor);
                    Ok(())
                }
                _ => {
                    let command = Command::of_event(event).filter(|_| is_free);
                    if let Some(command) =
                        command.filter(|it| !is_typing || it.works_while_typing())
                    {
                        self.run(command, ui.ctx());
                    }
                    Ok(())
                }
            };
            self.report(outcome);
        }
        // End a drag whose button is up, since the release event may have gone to another window.
        if self
            .canvas
            .gesture
            .is_some_and(|it| !ui.input(|input| input.pointer.button_down(it.button)))
        {
            self.canvas.gesture = None;
        }
        // The panels were laid out before these events, so they need another frame to show the
        // result.
        let is_click_or_wheel =
            |event: &Event| matches!(event, Event::PointerButton { .. } | Event::MouseWheel { .. });
        let before = self.canvas.hovered;
        self.find_hovered(ui, is_covered);
        if self.canvas.hovered != before || events.iter().any(is_click_or_wheel) {
            ui.ctx().request_repaint();
        }
    }

    pub(crate) fn find_hovered(&mut self, ui: &Ui, is_covered: bool) {
        let is_over = |&point: &Pos2| !is_covered && self.canvas.camera.rect().contains(point);
        let point = ui.input(|input| input.pointer.hover_pos());
        let point = point.filter(|point| is_over(point) || self.canvas.gesture.is_some());
        self.canvas.hovered = point.and_then(|point| self.cell_at(point));
    }

    fn zoom(&mut self, point: Pos2, factor: f32) {
        // The notice may be the one that asked the user to zoom in.
        self.notice = None;
        self.canvas.camera.zoom_at(point, factor.into());
    }
}
