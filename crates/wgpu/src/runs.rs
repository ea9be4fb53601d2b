//! Draws placed tiles. Their batch is in the heap, and each run is one instance whose vertices
//! fetch their own tiles. So a frame sends a few words for each row of a chunk, and none for each
//! tile.

use crate::patch::{Patch, Texels};
use crate::screen_rect::ScreenRect;
use bytemuck::{Pod, Zeroable, cast, cast_slice};
use tilewright_grid::Rgba;
use tilewright_render::{Look, PlacedBatch, PlacedTile, Run, TileGrid};

// `runs.wgsl` has the same two numbers.
const TILE_WORDS: u32 = size_of::<PlacedTile>() as u32 / 4;
const LOOK_WORDS: u32 = 15;

/// Encodes a batch as the shader reads it: its tiles, then its looks.
pub(crate) fn words(batch: &PlacedBatch) -> Vec<u32> {
    let look = |&Look { quad, bounds, to_texels, .. }: &Look| {
        let edges = [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y].map(|at| at as f32);
        let floats = edges.into_iter().chain(quad.origin).chain(to_texels.into_iter().flatten());
        floats.map(f32::to_bits).chain(cast::<_, [u32; 4]>(quad.source)).chain([cast(quad.tint)])
    };
    cast_slice(batch.tiles()).iter().copied().chain(batch.looks().iter().flat_map(look)).collect()
}

/// The instance data of one run, whose fields the shader's `Run` explains. It shares a buffer with
/// the patches, and so is padded to their size.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct RunPatch {
    to_screen: [f32; 4],
    screen: [f32; 2],
    tiles: [u32; 3],
    tables: [u32; 4],
    corner: [u32; 2],
    tint: Rgba,
    unused: [u32; 4],
}

impl RunPatch {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x4, 1 => Float32x2, 2 => Uint32x3, 3 => Uint32x4, 4 => Uint32x2, 5 => Unorm8x4,
        ],
        ..Patch::LAYOUT
    };

    /// Makes the instance of a run. `batch` and `table` are the heap addresses of the run's batch
    /// and of its grid's table of fine samples.
    pub(crate) fn patch(
        (screen, grid): (&ScreenRect, &TileGrid),
        run: &Run,
        (batch, table): (u32, u32),
        texture: Texels,
    ) -> Patch {
        let (zoom, size) = (grid.zoom(), screen.size());
        let x = grid.x.start + run.corner.x * zoom.x - f64::from(screen.columns.start);
        let y = grid.y.start + run.corner.y * zoom.y - f64::from(screen.rows.start);
        let looks = batch + run.batch.tiles().len() as u32 * TILE_WORDS + run.frame * LOOK_WORDS;
        cast(RunPatch {
            to_screen: [zoom.x, zoom.y, x, y].map(|part| part as f32),
            screen: [size.width as f32, size.height as f32],
            tiles: [batch + run.tiles.start * TILE_WORDS, run.tiles.len() as u32, looks],
            tables: [texture.address, texture.pitch, table, table + size.width],
            corner: [run.corner.x, run.corner.y]
                .map(|at| (at * TileGrid::FINE as f64) as i64 as u32),
            tint: run.tint,
            unused: [0; 4],
        })
    }
}
