use crate::workspace::Workspace;
use tilewright::grid::Bounds;
use tilewright::prelude::{CellRect, Map, View};

/// Returns a map's bounds in the world. A map with nothing in it counts as 16 x 16 cells.
pub(super) fn map_bounds(map: &Map) -> Bounds {
    let Bounds { min, max } = View::map_pixels(map);
    let bounds = Bounds { min: map.pixels_to_units(min), max: map.pixels_to_units(max) };
    let is_empty = bounds.size().x <= 0.0 || bounds.size().y <= 0.0;
    if is_empty { map.layout().bounds(CellRect::sized(16, 16)) } else { bounds }.moved(map.origin())
}

/// Returns a function that gives the bounds for the camera to fit, and the smallest cell size in
/// them. It is lazy because an infinite map must be searched for its bounds.
pub(super) fn bounds_of(workspace: &Workspace) -> impl FnOnce() -> Option<(Bounds, f64)> {
    || {
        let maps = workspace.instances.iter().map(|instance| instance.preview.map());
        let of_maps = maps.map(|map| (map_bounds(map), map.layout().cell_size()));
        let screen = workspace.scene.as_ref().map(|scene| scene.screen.size);
        of_maps
            .reduce(|(all, cell), (one, other)| (all.union(one), cell.min(other)))
            .or(screen.map(|size| (Bounds::from_min_size(size * -0.5, size), 0.16)))
    }
}
