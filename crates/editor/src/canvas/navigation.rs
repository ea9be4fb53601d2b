//! The regions of the painted map, and a path across it, for a walker that is seen from above.

use super::cells::Cells;
use super::overlay::{SHADOW, label};
use crate::{Editor, Outcome, theme};
use eframe::egui::{Color32, Painter, Stroke, ecolor::Hsva, vec2};
use tilewright::grid::StateHasher;
use tilewright::path::{Navigator, NoPath, Path, PathOptions, RegionInfo, Search};
use tilewright::prelude::*;
use tilewright::world::MapNavigator;

/// More cells than this would be slow to colour in every frame.
const MAX_CELLS: u64 = 1 << 16;

#[derive(Default)]
pub(crate) struct Navigation {
    pub(crate) shows_regions: bool,
    /// The start and the goal of the path.
    pub(super) ends: Option<[CellPos; 2]>,
    walker: Option<MapNavigator<Navigator>>,
    search: Search,
    found: Option<Found>,
}

/// The last search, which is not made again until its ends or the map are others.
struct Found {
    ends: [CellPos; 2],
    revision: u64,
    path: Result<Path, NoPath>,
}

#[cfg(test)]
impl Navigation {
    pub(crate) fn path(&self) -> Option<&Result<Path, NoPath>> {
        self.ends.and(self.found.as_ref()).map(|found| &found.path)
    }
}

impl Editor {
    pub(super) fn draw_navigation(&mut self, painter: &Painter) -> Outcome {
        let (camera, own) = (&self.canvas.camera, &mut self.canvas.navigation);
        let Some(instance) =
            self.workspace.current().filter(|_| own.shows_regions || own.ends.is_some())
        else {
            (own.walker, own.found) = (None, None);
            return Ok(());
        };
        let map = instance.preview.map();
        let walker = match &mut own.walker {
            Some(walker) => walker,
            none => none.insert(MapNavigator::top_down(map, Default::default(), Vec::new())?),
        };
        let cells = Cells { painter, camera, layout: map.layout(), origin: map.origin() };
        walker.follow(map)?;
        let (revision, navigator) = (walker.revision(), &*walker.follow(map)?);
        if own.shows_regions {
            draw_regions(&cells, navigator, cells.seen(map.extent().rect()));
        }
        if let Some(ends @ [from, to]) = own.ends {
            own.found.take_if(|found| (found.ends, found.revision) != (ends, revision));
            let mut search =
                || navigator.find_path(from, to, PathOptions::default(), &mut own.search).cloned();
            draw_path(
                &cells,
                own.found.get_or_insert_with(|| Found { ends, revision, path: search() }),
            );
        }
        Ok(())
    }
}

fn draw_regions(cells: &Cells<'_>, navigator: &Navigator, seen: CellRect) {
    if seen.area() > MAX_CELLS {
        let corner = cells.camera.rect().left_bottom() + vec2(10.0, -36.0);
        return label(cells.painter, corner, "Zoom in to see the regions.", theme::MARK);
    }
    // Rooms stand out from what is open to the map's edge.
    let color = |region: RegionInfo| {
        let hue = (StateHasher::of(&region.first) % 360) as f32 / 360.0;
        Color32::from(Hsva::new(hue, 0.9, 1.0, 1.0)).gamma_multiply(if region.is_enclosed {
            0.5
        } else {
            0.2
        })
    };
    cells.fill(seen.cells().filter_map(|cell| Some((cell, color(navigator.region(cell)?)))));
}

fn draw_path(cells: &Cells<'_>, Found { ends, path, .. }: &Found) {
    let (text, color) = match path {
        Ok(path) => (format!("{:.1} cells", path.cost().in_cells()), theme::MARK),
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
