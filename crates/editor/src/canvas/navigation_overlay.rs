//! Draws the regions of the painted map and a path across it, for a top-down walker.

use super::cells::CellPainter;
use super::label::{SHADOW, label};
use super::navigation::CachedPath;
use crate::{Editor, Outcome, theme};
use eframe::egui::{Color32, Painter, Stroke, ecolor::Hsva, vec2};
use tilewright::grid::StateHasher;
use tilewright::path::{Navigator, Path, PathOptions, RegionInfo};
use tilewright::prelude::*;
use tilewright::world::MapNavigator;

/// More cells than this would be slow to colour in every frame.
const MAX_CELLS: u64 = 1 << 16;

impl Editor {
    pub(super) fn draw_navigation(&mut self, painter: &Painter) -> Outcome {
        let (camera, state) = (&self.canvas.camera, &mut self.canvas.navigation);
        let Some(instance) =
            self.workspace.current().filter(|_| state.shows_regions || state.ends.is_some())
        else {
            (state.walker, state.cached) = (None, None);
            return Ok(());
        };
        let map = instance.preview.map();
        let walker = match &mut state.walker {
            Some(walker) => walker,
            none => none.insert(MapNavigator::top_down(map, Default::default(), Vec::new())?),
        };
        let cells = CellPainter { painter, camera, layout: map.layout(), origin: map.origin() };
        walker.follow(map)?;
        let (revision, navigator) = (walker.revision(), &*walker.follow(map)?);
        if state.shows_regions {
            draw_regions(&cells, navigator, cells.visible(map.extent().rect()));
        }
        if let Some(ends @ [from, to]) = state.ends {
            state.cached.take_if(|cached| (cached.ends, cached.revision) != (ends, revision));
            let mut search = || {
                navigator.find_path(from, to, PathOptions::default(), &mut state.search).cloned()
            };
            draw_path(
                &cells,
                state.cached.get_or_insert_with(|| CachedPath { ends, revision, path: search() }),
            );
        }
        Ok(())
    }
}

fn draw_regions(cells: &CellPainter<'_>, navigator: &Navigator, visible: CellRect) {
    if visible.area() > MAX_CELLS {
        let corner = cells.camera.rect().left_bottom() + vec2(10.0, -36.0);
        return label(cells.painter, corner, "Zoom in to see the regions.", theme::HIGHLIGHT);
    }
    // Enclosed regions get a stronger colour than those that are open to the map's edge.
    let color = |region: RegionInfo| {
        let hue = (StateHasher::of(&region.first) % 360) as f32 / 360.0;
        Color32::from(Hsva::new(hue, 0.9, 1.0, 1.0)).gamma_multiply(if region.is_enclosed {
            0.5
        } else {
            0.2
        })
    };
    cells.fill(visible.cells().filter_map(|cell| Some((cell, color(navigator.region(cell)?)))));
}

fn draw_path(cells: &CellPainter<'_>, CachedPath { ends, path, .. }: &CachedPath) {
    let (text, color) = match path {
        Ok(path) => (format!("{:.1} cells", path.cost().in_cells()), theme::HIGHLIGHT),
        Err(why) => (format!("No path: {why}"), theme::PROBLEM),
    };
    let points: Vec<_> =
        path.iter().flat_map(Path::cells).map(|&cell| cells.center(cell)).collect();
    cells.painter.line(points.clone(), Stroke::new(5.0, SHADOW));
    cells.painter.line(points, Stroke::new(2.5, color));
    for end in ends {
        cells.painter.circle(cells.center(*end), 4.5, color, Stroke::new(1.5, SHADOW));
    }
    label(cells.painter, cells.center(ends[1]) + vec2(12.0, 0.0), &text, color);
}
