//! Everything is drawn as patches: upright rectangles of whole pixels, whose fragments look up
//! their own texels. No edge is left to the rasteriser's rounding.

use crate::error::{GpuError, catch_errors};
use crate::sample_tables::ChunkOnScreen;
use crate::screen_rect::ScreenRect;
use bytemuck::{Pod, Zeroable, cast_slice};
use std::ops::Range;
use tilewright_grid::{PixelSize, Rgba};
use tilewright_render::Quad;

/// Texels in the heap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Texels {
    pub(crate) address: u32,
    /// Words from one row to the next.
    pub(crate) pitch: u32,
}

/// A chunk or a sprite. The shader's `Patch` explains the fields.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Patch {
    edges: [f32; 4],
    size: [f32; 2],
    source: [u32; 4],
    tables: [u32; 3],
    u: [f32; 3],
    v: [f32; 3],
    tint: Rgba,
}

impl Patch {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Patch>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x4, 1 => Float32x2, 2 => Uint32x4, 3 => Uint32x3,
            4 => Float32x3, 5 => Float32x3, 6 => Unorm8x4,
        ],
    };

    /// Makes the patch of a chunk. `cells` is the heap address of the chunk's cells.
    pub(crate) fn chunk(
        screen: &ScreenRect,
        on_screen: &ChunkOnScreen,
        cells: u32,
        atlas: Texels,
        tile: PixelSize,
    ) -> Patch {
        Patch {
            source: [atlas.address, atlas.pitch, tile.width, tile.height],
            tables: [on_screen.columns, on_screen.rows, cells],
            ..Patch::covering(screen, &on_screen.area)
        }
    }

    /// Makes the patch of a sprite. Returns `None` if the quad is off the screen.
    pub(crate) fn sprite(screen: &ScreenRect, quad: &Quad, texture: Texels) -> Option<Patch> {
        let reach = |axis: usize, pixels: &Range<u32>| {
            let along = quad.corners().map(|corner| corner[axis]);
            let start = along.into_iter().fold(f32::MAX, f32::min) as u32;
            let end = along.into_iter().fold(f32::MIN, f32::max).ceil() as u32;
            Some(start.max(pixels.start)..end.min(pixels.end)).filter(|reach| !reach.is_empty())
        };
        let area =
            ScreenRect { columns: reach(0, &screen.columns)?, rows: reach(1, &screen.rows)? };
        // Counting from the patch's own first pixel keeps the numbers small enough for `f32`.
        let (x, y) = (area.columns.start, area.rows.start);
        let first = quad.sample(x, y);
        let steps = [first, quad.sample(x + 1, y) - first, quad.sample(x, y + 1) - first];
        let source = quad.source;
        let corner = texture.address + source.y * texture.pitch + source.x;
        Some(Patch {
            source: [corner, texture.pitch, source.width, source.height],
            u: steps.map(|step| step.x as f32),
            v: steps.map(|step| step.y as f32),
            tint: quad.tint,
            ..Patch::covering(screen, &area)
        })
    }

    fn covering(screen: &ScreenRect, area: &ScreenRect) -> Patch {
        let clip = |line: u32, pixels: &Range<u32>| {
            2.0 * (line - pixels.start) as f32 / pixels.len() as f32 - 1.0
        };
        let (x, y) = (|x| clip(x, &screen.columns), |y| -clip(y, &screen.rows));
        let ScreenRect { columns, rows } = area;
        Patch {
            edges: [x(columns.start), y(rows.start), x(columns.end), y(rows.end)],
            size: [columns.len() as f32, rows.len() as f32],
            ..Patch::zeroed()
        }
    }
}

/// A vertex buffer of patches, which is written only when they change.
#[derive(Debug)]
pub(crate) struct PatchBuffer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    buffer: wgpu::Buffer,
    written: Vec<Patch>,
}

impl PatchBuffer {
    const MIN_BYTES: u64 = 1 << 16;

    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> PatchBuffer {
        let buffer = create_buffer(device, Self::MIN_BYTES);
        PatchBuffer { device: device.clone(), queue: queue.clone(), buffer, written: Vec::new() }
    }

    pub(crate) fn buffer(&self) -> &wgpu::Buffer {
        &self.buffer
    }

    pub(crate) fn write(&mut self, patches: &[Patch]) -> Result<(), GpuError> {
        let bytes: &[u8] = cast_slice(patches);
        if bytes == cast_slice::<_, u8>(&self.written) {
            return Ok(());
        }
        self.written.clear();
        let needed = (bytes.len() as u64).max(Self::MIN_BYTES);
        if !(needed..needed * 8).contains(&self.buffer.size()) {
            let max_bytes = self.device.limits().max_buffer_size;
            if needed > max_bytes {
                return Err(GpuError::OutOfRoom { max_bytes });
            }
            let size = needed.next_power_of_two().min(max_bytes);
            self.buffer = catch_errors(&self.device, || create_buffer(&self.device, size))?;
        }
        catch_errors(&self.device, || self.queue.write_buffer(&self.buffer, 0, bytes))?;
        self.written.extend_from_slice(patches);
        Ok(())
    }
}

fn create_buffer(device: &wgpu::Device, size: u64) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("tilewright patches"),
        size,
        usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
