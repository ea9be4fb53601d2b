//! Finds the chunks of a tile layer that are in view, and adds their batches to the list.

use super::cache::{Cache, ChunkKey, Mode};
use super::catalog::Pictures;
use super::placing::{cell_box, corner};
use super::{LayerView, Scene};
use crate::list::LayerStyle;
use crate::placed::{DrawOrder, Strip};
use crate::{Batch, DrawList, GridAxis, PlacedBatch, Run, TextureId, TileGrid};
use std::sync::Arc;
use tilewright_grid::{Bounds, CHUNK_AREA, CellRect, ChunkPos, PixelSize, Rgba, Vec2};
use tilewright_store::{BlendMode, Layer, LayerId};

/// Past this many chunks in view, listing a layer's chunks is cheaper than asking for each.
const MANY_CHUNKS: u64 = 1 << 16;
/// A margin round the view that allows for the bias in ties between texels, in map pixels.
const SLACK: f64 = 0.001;

#[derive(Clone, Debug, Default)]
pub(super) struct TileDrawer {
    pub(super) cache: Cache,
    chunks: Vec<ChunkPos>,
    /// The layer's visible batches, each with the index of its tileset.
    on_grid: Vec<(usize, Arc<Batch>)>,
    runs: Vec<PendingRun>,
}

/// A visible run that is yet to be sorted and added to the list.
#[derive(Clone, Debug)]
struct PendingRun {
    order: DrawOrder,
    texture: TextureId,
    run: Run,
    /// Like [`Strip::sort_y`](crate::placed::Strip::sort_y), but relative to the grid's start.
    sort_y: Option<f64>,
}

impl TileDrawer {
    pub(super) fn draw(
        &mut self,
        scene: &Scene<'_>,
        id: LayerId,
        layer_view: LayerView,
        list: &mut DrawList,
    ) {
        let (map, map_and_catalog) = (scene.map, (scene.map, scene.catalog));
        let anchor = self.find_chunks(scene, map.layer(id), layer_view.visible);
        let key = |chunk| ChunkKey { layer: id, chunk, level: layer_view.level };
        let is_plain = layer_view.tint == Rgba::WHITE
            && layer_view.blend == BlendMode::Normal
            && !layer_view.is_sorted_by_y;
        let mut mode = if is_plain { Mode::Grid } else { Mode::Placed };
        self.chunks.retain(|&chunk| {
            let possible = self.cache.touch(map_and_catalog, key(chunk));
            mode = possible.filter(|&only| only == Mode::Placed).unwrap_or(mode);
            possible.is_some()
        });

        let grid = grid(scene, layer_view, anchor);
        let (start, zoom) = (Vec2::new(grid.x.start, grid.y.start), grid.zoom());
        let in_pixels =
            |screen: Vec2| Vec2::new((screen.x - start.x) / zoom.x, (screen.y - start.y) / zoom.y);
        let screen =
            Bounds { min: in_pixels(Vec2::ZERO), max: in_pixels(scene.view.size().into()) };
        for &chunk in &self.chunks {
            let Some(batches) = self.cache.batches(map_and_catalog, key(chunk), mode) else {
                continue;
            };
            self.on_grid.extend(batches.on_grid.iter().cloned());
            if let Some(batch) = &batches.placed {
                let corner = corner(map, chunk.origin()) - corner(map, anchor.origin());
                self.runs.extend(runs(scene, batch, corner, screen, layer_view.tint));
            }
        }
        self.submit(
            scene,
            LayerStyle {
                order: layer_view.order,
                blend: layer_view.blend.into(),
                grid,
                textures: scene.textures,
            },
            list,
        );
    }

    fn submit(&mut self, scene: &Scene<'_>, style: LayerStyle<'_>, list: &mut DrawList) {
        list.end_draw();
        self.on_grid.sort_unstable_by_key(|(set, batch)| (*set, batch.chunk()));
        for (set, batch) in self.on_grid.drain(..) {
            if let (Some(atlas), &Pictures::Atlas { texture, .. }) =
                (scene.map.tilesets()[set].atlas(), &scene.catalog.pictures[set])
            {
                let grid = TileGrid { tile_size: atlas.tile_size(), ..style.grid };
                list.batch(batch, LayerStyle { grid, ..style }, texture);
            }
        }
        self.runs.sort_unstable_by_key(|pending| (pending.order, pending.run.tiles.start));
        for PendingRun { texture, run, sort_y, .. } in self.runs.drain(..) {
            let foot = sort_y.map(|y| style.grid.y.start + y * style.grid.zoom().y);
            list.run(run, style, texture, foot);
        }
    }

    /// Lists the chunks whose tiles may reach into `visible`, and returns one near its top left.
    fn find_chunks(&mut self, scene: &Scene<'_>, layer: &Layer, visible: Bounds) -> ChunkPos {
        let (map, layout) = (scene.map, scene.map.layout());
        let both_ways = |pixels| map.pixels_to_units(Vec2::new(pixels, pixels));
        let reach = both_ways(scene.catalog.reach + f64::from(layer.free_reach()));
        let area = Bounds { min: visible.min - reach, max: visible.max + reach + both_ways(SLACK) };
        let cells = layout.cells_in(area).intersection(map.extent().rect());

        self.chunks.clear();
        let is_sliver = u64::from(cells.width().max(cells.height())) > MANY_CHUNKS * 32;
        if cells.area() > MANY_CHUNKS * CHUNK_AREA as u64 || is_sliver {
            self.chunks.extend(layer.tiles().planes().map(|(chunk, _)| chunk));
        } else {
            self.chunks.extend(cells.chunks());
        }
        // All chunks have the same bounds, relative to their first cell.
        let first = ChunkPos::default();
        let shape = layout.bounds(CellRect::of_chunk(first)).moved(-layout.corner(first.origin()));
        self.chunks.retain(|chunk| shape.moved(layout.corner(chunk.origin())).overlaps(area));
        cells.origin().chunk()
    }
}

/// Returns where a layer's cells lie on the screen, with a cell's size given in map pixels.
fn grid(scene: &Scene<'_>, layer_view: LayerView, anchor: ChunkPos) -> TileGrid {
    let (layout, size) = (scene.map.layout(), cell_box(scene.map));
    let start =
        scene.view.to_screen(layer_view.origin + layout.corner(anchor.origin()) * layer_view.scale);
    let step = scene.view.to_pixels(layout.cell_box() * layer_view.scale);
    // A cell's height in world units is a rounded quotient, and that rounding must not spoil a
    // scale of exactly one.
    let axis = |start, step: f64, pixels: f64| {
        let is_unscaled = (step - pixels).abs() <= pixels * 4.0 * f64::EPSILON;
        GridAxis { start, step: if is_unscaled { pixels } else { step } }
    };
    let (x, y) = (axis(start.x, step.x, size.x), axis(start.y, step.y, size.y));
    TileGrid { anchor, x, y, tile_size: PixelSize::new(size.x as u32, size.y as u32) }
}

/// Makes a run of each strip of a batch that reaches into `screen`. Both `screen` and `corner` are
/// in map pixels from the grid's start.
fn runs<'a>(
    scene: &'a Scene<'_>,
    batch: &'a Arc<PlacedBatch>,
    corner: Vec2,
    screen: Bounds,
    tint: Rgba,
) -> impl Iterator<Item = PendingRun> + 'a {
    let visible = screen.moved(-corner);
    let is_drawn =
        move |strip: &&Strip| scene.options.whole_chunks || strip.bounds.overlaps(visible);
    batch.strips.iter().filter(is_drawn).map(move |strip| {
        let animation = strip.animated.and_then(|id| scene.catalog.animations.get(&id));
        let frame = animation.map_or(0, |frames| frames.frame_at(scene.options.time)) as u32;
        let look = batch.tiles[strip.tiles.start as usize].look + frame;
        let run = Run { batch: batch.clone(), tiles: strip.tiles.clone(), frame, corner, tint };
        let sort_y = strip.sort_y.map(|y| corner.y + y);
        PendingRun { order: strip.order, texture: batch.looks[look as usize].texture, run, sort_y }
    })
}
