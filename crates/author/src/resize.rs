//! Cropping and extending a map.

use crate::rebuild::rebuild;
use crate::{Author, ReshapeError};
use std::sync::Arc;
use tilewright_grid::{
    Axis, CellPos, CellRect, CellValue, Field, GridView, Layout, Orientation, Stagger, Vec2,
};
use tilewright_store::{BuildError, Content, Extent, FreeTile, Layer, LayerId, Map, MapInfo};
use tilewright_world::{LiveMap, MapError};

impl Author {
    /// Crops or extends the map to the rectangle `kept`, as one undo step. Its cells move so that
    /// the map still starts at the same cell, and parts of `kept` outside the old map are empty.
    ///
    /// Objects, image layers and LDtk's levels move with the cells, and none is removed. Terrain is
    /// framed again along each edge that has moved.
    pub fn resize(&mut self, kept: CellRect) -> Result<(), ReshapeError> {
        let map = self.map();
        let Extent::Bounded(old) = map.extent() else { return Err(ReshapeError::Unbounded) };
        if kept.is_empty() {
            return Err(ReshapeError::Empty);
        } else if kept == old {
            return Ok(());
        }
        let rect = CellRect::new(old.origin(), kept.width(), kept.height()).ok();
        let rect = rect.filter(|&rect| CellRect::WORLD.encloses(rect.union(kept)));
        let rect = rect.ok_or(BuildError::TooLarge)?;
        let (from, to) = (kept.origin(), old.origin());
        let by = CellPos::new(to.x - from.x, to.y - from.y);
        let lines = |stagger: Stagger| if stagger.axis == Axis::X { by.x } else { by.y };
        if map.layout().orientation().stagger().is_some_and(|stagger| lines(stagger) % 2 != 0) {
            return Err(ReshapeError::OddShift);
        }
        let layout = layout_for(map, rect);
        let pixels = layout.corner_pixels(to) - map.layout().corner_pixels(from);
        let builder = map
            .builder_like(Extent::Bounded(rect))
            .layout(layout)
            .info(moved_info(map, layout, pixels));
        let layers =
            map.layers().map(|(_, layer)| with_moved_levels(cropped(layer, kept, by), pixels));
        let mut resized = rebuild(builder, layers, map.terrains().clone())?;
        frame_moved_edges(&mut resized, moved(old, by))?;
        self.replace(resized);
        Ok(())
    }
}

fn moved(rect: CellRect, by: CellPos) -> CellRect {
    let end =
        CellPos::new(rect.columns().end.saturating_add(by.x), rect.rows().end.saturating_add(by.y));
    CellRect::between(rect.origin().offset(by.x, by.y), end)
}

/// Frames the kept cells along each edge that has moved. Terrain joins the outside of a map, so the
/// cells at an old edge no longer join there, and those at a new edge do. `old` is where the old
/// map lies in the resized one.
fn frame_moved_edges(map: &mut LiveMap, old: CellRect) -> Result<(), MapError> {
    if map.layout().require_four_sides().is_err() {
        return Ok(());
    }
    let new = map.extent().rect();
    let kept = old.intersection(new);
    // The corner of a staggered cell touches a cell that is two lines away.
    let depth = if map.layout().orientation().stagger().is_some() { 2 } else { 1 };
    let (first, end) = (kept.origin(), CellPos::new(kept.columns().end, kept.rows().end));
    let edges = [
        (old.columns().start != new.columns().start, first, CellPos::new(first.x + depth, end.y)),
        (old.rows().start != new.rows().start, first, CellPos::new(end.x, first.y + depth)),
        (old.columns().end != new.columns().end, CellPos::new(end.x - depth, first.y), end),
        (old.rows().end != new.rows().end, CellPos::new(first.x, end.y - depth), end),
    ];
    let layers: Vec<LayerId> =
        map.layers().map(|(id, _)| id).filter(|&id| !map.is_auto_layer(id)).collect();
    for (_, first, end) in edges.into_iter().filter(|&(has_moved, ..)| has_moved) {
        for &layer in &layers {
            map.reframe(layer, CellRect::between(first, end).intersection(kept))?;
        }
    }
    Ok(())
}

/// Returns the map's description with all that has a position moved by some map pixels. `layout` is
/// that of the resized map.
fn moved_info(map: &Map, layout: Layout, pixels: Vec2) -> MapInfo {
    // Objects are placed along the grid's axes. The rounding keeps the error of that conversion out
    // of the file.
    let exact = layout.unproject(map.layout().project(Vec2::ZERO) + pixels);
    let along_axes = Vec2::new((exact.x * 1e6).round() / 1e6, (exact.y * 1e6).round() / 1e6);
    let mut info = map.info().clone();
    for layer in &mut info.scenery {
        layer.info.parallax_origin.iter_mut().for_each(|origin| *origin += pixels);
        match &mut layer.content {
            Content::Objects(objects, _) => {
                objects.iter_mut().for_each(|it| it.position += along_axes)
            }
            Content::Image(..) => layer.info.offset += pixels,
            _ => {}
        }
    }
    let mut all =
        map.layers().map(|(_, layer)| layer.info()).chain(info.scenery.iter().map(|it| &it.info));
    if all.any(|layer| layer.parallax != Vec2::new(1.0, 1.0)) {
        info.parallax_origin += pixels;
    }
    info
}

/// Moves what a layer knows of the levels of its LDtk project or its Tiled world.
fn with_moved_levels(layer: Layer, pixels: Vec2) -> Layer {
    let mut info = layer.info().clone();
    info.parallax_origin.iter_mut().for_each(|origin| *origin += pixels);
    for part in info.ldtk.iter_mut().flat_map(|ldtk| &mut Arc::make_mut(ldtk).parts) {
        for (axis, by) in [pixels.x as i64, pixels.y as i64].into_iter().enumerate() {
            part.pixels[axis] = part.pixels[axis].start + by..part.pixels[axis].end + by;
            part.grid.origin[axis] += by;
        }
    }
    layer.with_info(info)
}

/// Returns the layout for a map that is resized to `rect`. Only an isometric layout changes,
/// because the position of its top corner depends on the number of rows.
fn layout_for(map: &Map, rect: CellRect) -> Layout {
    let old = map.layout();
    let Orientation::Isometric { .. } = old.orientation() else { return old };
    Layout::new(Orientation::Isometric { rows: rect.height() }, map.tile_size())
        .and_then(|layout| layout.with_cell_size(old.cell_size()))
        .expect("the cells are those of a layout")
}

/// Returns the part of a layer that lies in `kept`, moved by `by`.
fn cropped(layer: &Layer, kept: CellRect, by: CellPos) -> Layer {
    let chunks = layer.tiles().planes().map(|(chunk, _)| chunk);
    let free =
        chunks.flat_map(|chunk| layer.free_tiles(chunk)).filter(|free| kept.contains(free.cell));
    let free = free.map(|free| FreeTile { cell: free.cell.offset(by.x, by.y), ..*free });
    layer
        .clone()
        .with_tiles(cropped_field(layer.tiles(), kept, by))
        .with_values(cropped_field(layer.values(), kept, by))
        .with_paint(cropped_field(layer.paint(), kept, by))
        .with_tints(cropped_field(layer.tints(), kept, by))
        .with_free_tiles(free.collect())
}

fn cropped_field<T: CellValue>(field: &Field<T>, kept: CellRect, by: CellPos) -> Field<T> {
    let (mut moved, mut values) = (Field::new(), Vec::new());
    let parts = field.planes().map(|(chunk, _)| CellRect::of_chunk(chunk).intersection(kept));
    for part in parts.filter(|part| !part.is_empty()) {
        field.read(part, &mut values);
        let place = CellRect::new(part.origin().offset(by.x, by.y), part.width(), part.height());
        let place = place.expect("it lies in the new map");
        moved.write(GridView::new(place, &values).expect("there is a value for each cell"));
    }
    moved
}
