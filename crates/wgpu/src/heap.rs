//! One texture array, used as plain memory for pictures, cells and sample tables.
//!
//! A picture is stored as one run of texels, whatever its shape. So no picture is too wide for the
//! device, and one draw call can read from any number of atlases.

use crate::error::{GpuError, catch_errors};
use crate::free_rows::FreeRows;
use std::ops::Range;

// The shader's `word` function hard-codes the same two numbers. A row holds the cells of one chunk.
const ROW_WORDS: u32 = 1024;
const PAGE_ROWS: u32 = 2048;
const ROW_BYTES: u32 = ROW_WORDS * 4;
/// OpenGL cannot bind a texture of one layer as an array.
const MIN_PAGES: u32 = 2;
/// This many pages take 2 GiB, the most that drivers commonly allow one texture.
const MAX_PAGES: u32 = 256;

/// Some words in the heap, which stay at their address until the block is freed.
#[derive(Debug)]
pub(crate) struct Block(Range<u32>);

impl Block {
    pub(crate) fn address(&self) -> u32 {
        self.0.start * ROW_WORDS
    }
}

#[derive(Debug)]
pub(crate) struct Heap {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layout: wgpu::BindGroupLayout,
    pages: Pages,
    max_pages: u32,
    free: FreeRows,
}

impl Heap {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Heap {
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("tilewright heap"),
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: wgpu::BindingType::Texture {
                    sample_type: wgpu::TextureSampleType::Uint,
                    view_dimension: wgpu::TextureViewDimension::D2Array,
                    multisampled: false,
                },
                count: None,
            }],
        });
        Heap {
            device: device.clone(),
            queue: queue.clone(),
            pages: Pages::new(device, &layout, MIN_PAGES),
            layout,
            max_pages: device.limits().max_texture_array_layers.min(MAX_PAGES),
            free: FreeRows::default(),
        }
    }

    pub(crate) fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.layout
    }

    pub(crate) fn bind_group(&self) -> &wgpu::BindGroup {
        &self.pages.bind_group
    }

    /// The GPU memory that the heap takes.
    pub(crate) fn bytes(&self) -> u64 {
        bytes_of(self.pages.count())
    }

    /// Uploads `words`, which must not be empty.
    pub(crate) fn store(&mut self, words: &[u32]) -> Result<Block, GpuError> {
        let block = Block(self.free.take(words.len().div_ceil(ROW_WORDS as usize) as u32));
        let write = |heap: &Heap| catch_errors(&heap.device, || heap.write(&block, words));
        match self.grow().and_then(|()| write(self)) {
            Ok(()) => Ok(block),
            Err(error) => {
                self.free(&block);
                Err(error)
            }
        }
    }

    /// Frees a block, which the caller must not use again.
    pub(crate) fn free(&mut self, block: &Block) {
        self.free.give_back(block.0.clone());
    }

    /// Gives memory back to the device once most of it is unused.
    pub(crate) fn shrink(&mut self) -> Result<(), GpuError> {
        let (used, count) = (self.pages_used(), self.pages.count());
        if count > MIN_PAGES && used * 3 <= count {
            self.resize((used + used / 2).max(MIN_PAGES))?;
        }
        Ok(())
    }

    fn grow(&mut self) -> Result<(), GpuError> {
        let (used, count) = (self.pages_used(), self.pages.count());
        if used > self.max_pages {
            return Err(GpuError::OutOfRoom { max_bytes: bytes_of(self.max_pages) });
        }
        if used > count {
            self.resize(used.max(count + count / 2).min(self.max_pages))?;
        }
        Ok(())
    }

    fn pages_used(&self) -> u32 {
        self.free.end().div_ceil(PAGE_ROWS)
    }

    fn resize(&mut self, count: u32) -> Result<(), GpuError> {
        // The pages are created in an error scope of their own, so that nothing is submitted if
        // memory runs out.
        let pages = catch_errors(&self.device, || Pages::new(&self.device, &self.layout, count))?;
        catch_errors(&self.device, || {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_texture(
                self.pages.texture.as_image_copy(),
                pages.texture.as_image_copy(),
                extent_of(count.min(self.pages.count())),
            );
            // Earlier writes reach the old pages before this copy, and later ones come after it.
            self.queue.submit([encoder.finish()]);
        })?;
        self.pages = pages;
        Ok(())
    }

    /// Writes `words` as rectangles: the whole rows on each page, and then the last partial row.
    fn write(&self, block: &Block, mut words: &[u32]) {
        let mut row = block.0.start;
        while !words.is_empty() {
            let (left, y) = (words.len() as u32, row % PAGE_ROWS);
            let (width, height) = (left.min(ROW_WORDS), (left / ROW_WORDS).clamp(1, PAGE_ROWS - y));
            let (now, later) = words.split_at((width * height) as usize);
            self.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y, z: row / PAGE_ROWS },
                    ..self.pages.texture.as_image_copy()
                },
                bytemuck::cast_slice(now),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(ROW_BYTES),
                    ..Default::default()
                },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
            (words, row) = (later, row + height);
        }
    }
}

#[derive(Debug)]
struct Pages {
    texture: wgpu::Texture,
    bind_group: wgpu::BindGroup,
}

impl Pages {
    fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, count: u32) -> Pages {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("tilewright heap"),
            size: extent_of(count),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R32Uint,
            usage: wgpu::TextureUsages::TEXTURE_BINDING
                | wgpu::TextureUsages::COPY_SRC
                | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let view = texture.create_view(&Default::default());
        let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("tilewright heap"),
            layout,
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(&view),
            }],
        });
        Pages { texture, bind_group }
    }

    fn count(&self) -> u32 {
        self.texture.depth_or_array_layers()
    }
}

fn extent_of(pages: u32) -> wgpu::Extent3d {
    wgpu::Extent3d { width: ROW_WORDS, height: PAGE_ROWS, depth_or_array_layers: pages }
}

fn bytes_of(pages: u32) -> u64 {
    u64::from(pages) * u64::from(PAGE_ROWS * ROW_BYTES)
}
