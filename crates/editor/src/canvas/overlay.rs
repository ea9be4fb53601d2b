//! Draws the overlays on top of the maps: the grid, the brush, colliders, balls and actors.

use super::cells::CellPainter;
use super::gesture::{GestureKind, spanning};
use super::label::{SHADOW, label};
use super::value_overlay::draw_values;
use crate::tools::{BrushKind, Tool};
use crate::{Editor, theme};
use eframe::egui::{self, Color32, Painter, Rect, Stroke, vec2};
use tilewright::grid::Bounds;
use tilewright::prelude::*;
use tilewright::rapier::double::rapier2d::prelude::{Pose, Shape, Vector};
use tilewright_author::Ink;

const SOLID: Color32 = Color32::from_rgb(80, 255, 140);
const TRIGGER: Color32 = Color32::from_rgb(255, 120, 230);
/// More lines than this would be a blur, and slow.
const MAX_SEGMENTS: usize = 60_000;

impl Editor {
    pub(super) fn draw_overlays(&self, painter: &Painter) {
        let camera = &self.canvas.camera;
        if let Some((map, origin)) = self.painted() {
            let (cells, whole) = (
                CellPainter { painter, camera, layout: map.layout(), origin },
                map.extent().rect(),
            );
            if self.tools.kind == BrushKind::Value
                && let Some((_, layer)) = map.layers().nth(self.tools.layer)
            {
                draw_values(&cells, layer, whole);
            }
            if !self.canvas.hides_grid {
                cells.grid(whole);
            }
            if matches!(map.extent(), Extent::Bounded(_)) {
                cells.outline(whole, Stroke::new(1.0, Color32::from_white_alpha(110)));
            }
            let marked = [
                (self.tools.selection, theme::HIGHLIGHT),
                (self.cells_under_tool(), theme::ACCENT),
            ];
            for (rect, color) in marked.into_iter().filter_map(|(rect, color)| Some((rect?, color)))
            {
                cells.outline(rect.intersection(whole), Stroke::new(3.5, SHADOW));
                cells.outline(rect.intersection(whole), Stroke::new(1.5, color));
            }
        }
        self.draw_scene(painter);
        for (center, radius) in self.simulation.balls() {
            let (radius, edge) =
                ((radius * camera.scale()).max(2.0) as f32, Stroke::new(1.5, Color32::WHITE));
            painter.circle(camera.to_screen(center), radius, Color32::from_rgb(240, 80, 70), edge);
        }
        if self.canvas.shows_colliders
            && let Err(why) = self.draw_colliders(painter)
        {
            label(painter, camera.rect().left_bottom() + vec2(10.0, -16.0), why, SOLID);
        }
    }

    /// The cells that the pointer would act on.
    fn cells_under_tool(&self) -> Option<CellRect> {
        let cell = self.canvas.hovered?;
        match (self.canvas.gesture.map(|gesture| gesture.kind), self.tools.tool) {
            (Some(GestureKind::Rectangle(_, first)), _) => Some(spanning(first, cell)),
            (Some(GestureKind::Select(_) | GestureKind::Pan), _) => None,
            (Some(GestureKind::Stroke(pen)), _) if matches!(pen.ink, Ink::Stamp(_)) => None,
            _ if self.tools.is_pasting => self.paste_rect(cell),
            (_, Tool::Brush | Tool::Eraser | Tool::Water) => {
                Some(self.tools.pen(self.workspace.map()?).ok()?.cells_at(cell))
            }
            (_, Tool::Move | Tool::Inspect | Tool::Ball) => None,
            _ => Some(spanning(cell, cell)),
        }
    }

    fn draw_scene(&self, painter: &Painter) {
        let (Some(scene), camera) = (&self.workspace.scene, &self.canvas.camera) else { return };
        if self.tools.tool == Tool::Move {
            let [min, max] = [-0.5, 0.5].map(|half| camera.to_screen(scene.screen.size * half));
            painter.rect_stroke(
                Rect { min, max },
                0,
                Stroke::new(1.5, theme::HIGHLIGHT),
                egui::StrokeKind::Middle,
            );
            label(
                painter,
                min.max(camera.rect().min).min(max) + vec2(6.0, 14.0),
                "The game's screen at the start",
                theme::HIGHLIGHT,
            );
        }
        for (index, position) in scene.markers() {
            let point = camera.to_screen(position);
            painter.circle(point, 4.0, theme::HIGHLIGHT, Stroke::new(1.5, SHADOW));
            label(painter, point + vec2(10.0, 0.0), &scene.actors()[index].name, theme::HIGHLIGHT);
        }
    }

    /// Draws the shapes that are in the physics world, or says why there are none to see.
    fn draw_colliders(&self, painter: &Painter) -> Result<(), &'static str> {
        if self.simulation.world.colliders.is_empty() {
            return Err("Nothing collides. Paint on a layer that is marked \"collides\".");
        }
        let (camera, mut segments) = (&self.canvas.camera, Vec::new());
        let world = |at: Vector| Vec2::new(at.x, at.y);
        for (_, collider) in self.simulation.world.colliders.iter() {
            let aabb = collider.compute_aabb();
            if !(Bounds { min: world(aabb.mins), max: world(aabb.maxs) }).overlaps(camera.bounds())
            {
                continue;
            }
            let color = if collider.is_sensor() { TRIGGER } else { SOLID };
            edges(collider.shape(), *collider.position(), &mut |ends| {
                segments.push((ends.map(|end| camera.to_screen(world(end))), color));
            });
            if segments.len() > MAX_SEGMENTS {
                return Err("Zoom in to see the colliders.");
            }
        }
        let width = if segments.len() > MAX_SEGMENTS / 10 { 1.0 } else { 2.0 };
        painter.extend(
            segments
                .into_iter()
                .map(|(ends, color)| egui::Shape::line_segment(ends, (width, color))),
        );
        Ok(())
    }
}

fn edges(shape: &dyn Shape, pose: Pose, add: &mut dyn FnMut([Vector; 2])) {
    let mut ring = |corners: &[Vector]| {
        let next = corners.iter().cycle().skip(1);
        corners.iter().zip(next).for_each(|(&a, &b)| add([pose * a, pose * b]));
    };
    if let Some(polygon) = shape.as_convex_polygon() {
        ring(polygon.points());
    } else if let Some(cuboid) = shape.as_cuboid() {
        ring(&cuboid.to_polyline());
    } else if let Some(line) = shape.as_polyline() {
        line.segments().for_each(|segment| add([pose * segment.a, pose * segment.b]));
    } else if let Some(compound) = shape.as_compound() {
        compound.shapes().iter().for_each(|(inner, part)| edges(&**part, pose * *inner, add));
    }
}
