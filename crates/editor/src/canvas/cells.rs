use super::camera::Camera;
use eframe::egui::{self, Color32, Painter, Pos2, Stroke};
use tilewright::grid::Bounds;
use tilewright::prelude::{CellPos, CellRect, Layout, Vec2};

/// Draws along the edges of a layer's cells, on any grid.
pub(super) struct CellPainter<'a> {
    pub(super) painter: &'a Painter,
    pub(super) camera: &'a Camera,
    pub(super) layout: Layout,
    pub(super) origin: Vec2,
}

impl CellPainter<'_> {
    pub(super) fn grid(&self, whole: CellRect) {
        let size = self.layout.cell_box() * self.camera.scale();
        let (visible, points) = (self.visible(whole), size.x.min(size.y));
        let is_staggered = self.layout.orientation().stagger().is_some();
        if visible.is_empty() || points < if is_staggered { 14.0 } else { 7.0 } {
            return;
        }
        let stroke = Stroke::new(1.0, Color32::from_black_alpha((points * 2.5).min(56.0) as u8));
        if is_staggered {
            return visible
                .cells()
                .for_each(|cell| self.edges(cell, stroke, |beside| beside > cell));
        }
        let (columns, rows) = (visible.columns(), visible.rows());
        let line = |from, to| {
            self.painter.line_segment([self.first_corner(from), self.first_corner(to)], stroke)
        };
        columns.clone().for_each(|x| _ = line((x, rows.start), (x, rows.end)));
        rows.for_each(|y| _ = line((columns.start, y), (columns.end, y)));
    }

    pub(super) fn outline(&self, rect: CellRect, stroke: Stroke) {
        let visible = self.visible(rect);
        let (columns, rows) = (visible.columns(), visible.rows());
        if visible.is_empty() {
            return;
        } else if self.layout.orientation().stagger().is_none() {
            let [left, right, top, bottom] = [columns.start, columns.end, rows.start, rows.end];
            let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
            self.painter.add(egui::Shape::closed_line(
                corners.map(|it| self.first_corner(it)).into(),
                stroke,
            ));
            return;
        }
        for y in rows.clone() {
            let is_outer = y == rows.start || y == rows.end - 1;
            let step = if is_outer { 1 } else { (columns.len() - 1).max(1) };
            for x in columns.clone().step_by(step) {
                self.edges(CellPos::new(x, y), stroke, |beside| !rect.contains(beside));
            }
        }
    }

    /// Returns the part of `rect` that is in view. It adds a margin, so that the edges made by
    /// clipping are off screen.
    pub(super) fn visible(&self, rect: CellRect) -> CellRect {
        let (Bounds { min, max }, spare) = (self.camera.bounds(), self.layout.cell_box() * 2.0);
        let area = Bounds { min: min - spare, max: max + spare }.moved(-self.origin);
        self.layout.cells_in(area).intersection(rect)
    }

    /// Returns the screen position of a cell's first corner. On a grid that is not staggered, these
    /// corners lie on straight lines.
    fn first_corner(&self, (x, y): (i32, i32)) -> Pos2 {
        let corner = self.layout.outline().next().unwrap_or_default();
        self.camera.to_screen(self.origin + self.layout.corner(CellPos::new(x, y)) + corner)
    }

    pub(super) fn center(&self, cell: CellPos) -> Pos2 {
        self.camera.to_screen(self.origin + self.layout.center(cell))
    }

    pub(super) fn fill(&self, cells: impl Iterator<Item = (CellPos, Color32)>) {
        let mut mesh = egui::Mesh::default();
        for (cell, color) in cells {
            let (first, start) =
                (mesh.vertices.len() as u32, self.origin + self.layout.corner(cell));
            self.layout.outline().for_each(|corner| {
                mesh.colored_vertex(self.camera.to_screen(start + corner), color)
            });
            (first + 2..mesh.vertices.len() as u32)
                .for_each(|corner| mesh.add_triangle(first, corner - 1, corner));
        }
        self.painter.add(mesh);
    }

    fn edges(&self, cell: CellPos, stroke: Stroke, is_wanted: impl Fn(CellPos) -> bool) {
        let start = self.origin + self.layout.corner(cell);
        let corners = self.layout.outline().map(|corner| self.camera.to_screen(start + corner));
        let edges = corners.clone().zip(corners.cycle().skip(1)).zip(self.layout.neighbors(cell));
        for ((from, to), _) in edges.filter(|&(_, beside)| is_wanted(beside)) {
            self.painter.line_segment([from, to], stroke);
        }
    }
}
