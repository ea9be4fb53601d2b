//! Draws the outlines and the names of the maps' objects.

use super::label::{SHADOW, label};
use crate::objects::{MapObject, Outline, shown_objects};
use crate::{Editor, theme};
use eframe::egui::{Color32, Painter, Shape, Stroke, vec2};
use tilewright::grid::Bounds;

const OUTLINE: Color32 = Color32::from_rgb(235, 235, 255);
/// More outlines than this would be slow to draw in every frame.
const MAX_OUTLINES: usize = 4096;
/// More names than this would hide the map.
const MAX_NAMES: usize = 64;

impl Editor {
    pub(super) fn draw_objects(&self, painter: &Painter) {
        let (camera, maps) = (&self.canvas.camera, self.workspace.instances.iter());
        let view = camera.bounds();
        let is_seen = |Bounds { min, max }| {
            min.x <= view.max.x && min.y <= view.max.y && max.x >= view.min.x && max.y >= view.min.y
        };
        let all = maps
            .flat_map(|instance| shown_objects(instance.preview.map()))
            .map(|it| (it, it.outline()));
        let seen: Vec<_> =
            all.filter(|(_, outline)| is_seen(outline.bounds())).take(MAX_OUTLINES + 1).collect();
        if seen.len() > MAX_OUTLINES {
            label(
                painter,
                camera.rect().left_bottom() + vec2(10.0, -36.0),
                "Zoom in to see the objects.",
                OUTLINE,
            );
        } else {
            seen.iter().for_each(|(_, outline)| self.draw_outline(painter, outline, OUTLINE));
            let named: Vec<_> = seen.iter().filter(|(it, _)| !it.title().is_empty()).collect();
            for (object, outline) in named.iter().filter(|_| named.len() <= MAX_NAMES) {
                self.draw_name(painter, *object, outline, OUTLINE);
            }
        }
        if let Some(object) = self.inspected_object() {
            self.draw_outline(painter, &object.outline(), theme::ACCENT);
            self.draw_name(painter, object, &object.outline(), theme::ACCENT);
        }
    }

    fn draw_outline(&self, painter: &Painter, outline: &Outline, color: Color32) {
        let points: Vec<_> =
            outline.points.iter().map(|&at| self.canvas.camera.to_screen(at)).collect();
        for stroke in [Stroke::new(3.0, SHADOW), Stroke::new(1.2, color)] {
            painter.add(match points[..] {
                [only] => Shape::circle_stroke(only, 4.0, stroke),
                _ if outline.is_closed => Shape::closed_line(points.clone(), stroke),
                _ => Shape::line(points.clone(), stroke),
            });
        }
    }

    fn draw_name(
        &self,
        painter: &Painter,
        object: MapObject<'_>,
        outline: &Outline,
        color: Color32,
    ) {
        // A corner of a line's bounds may be far from the line, so the name goes to its highest point.
        let highest =
            outline.points.iter().min_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
        if let Some(&point) = highest.filter(|_| !object.title().is_empty()) {
            label(
                painter,
                self.canvas.camera.to_screen(point) + vec2(3.0, -13.0),
                object.title(),
                color,
            );
        }
    }
}
