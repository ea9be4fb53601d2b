use crate::error::{GpuError, catching};
use crate::heap::Heap;
use crate::patch::{Area, Patch, PatchBuffer, Texels};
use crate::pipelines::{Fill, Pipelines, Target};
use crate::rulers::{Marks, Rulers};
use crate::runs::RunPatch;
use crate::uploads::Uploads;
use std::ops::{Range, RangeBounds};
use std::sync::Weak;
use std::sync::atomic::{AtomicU64, Ordering};
use tilewright_render::{Batch, Draw, Frame, Geometry, PlacedBatch, TextureId, Textures};

/// What a [`Renderer`] has done since it was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Uploads of a batch: the tiles of one chunk and layer.
    pub chunk_uploads: u64,
    /// Uploads of a whole texture.
    pub texture_uploads: u64,
    /// Draw calls recorded.
    pub draw_calls: u64,
}

/// The patches of one draw.
#[derive(Debug)]
struct Span {
    order: i64,
    fill: Fill,
    patches: Range<u32>,
}

/// Draws frames in the caller's render passes, on the caller's device.
///
/// It holds one frame at a time, so submit the passes that draw a frame before preparing the next.
/// Views that share a submission, as on a split screen, need a renderer each.
#[derive(Debug)]
pub struct Renderer {
    target: Target,
    max_side: u32,
    pipelines: Pipelines,
    heap: Heap,
    chunks: Uploads<Weak<Batch>>,
    placed: Uploads<Weak<PlacedBatch>>,
    textures: Uploads<TextureId>,
    rulers: Rulers,
    patches: Vec<Patch>,
    patch_buffer: PatchBuffer,
    spans: Vec<Span>,
    draw_calls: AtomicU64,
}

impl Renderer {
    /// A renderer for passes that match `target`. The device needs no features, and no more than
    /// wgpu's downlevel limits.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        target: Target,
    ) -> Result<Renderer, GpuError> {
        catching(device, || {
            let heap = Heap::new(device, queue);
            Renderer {
                target,
                max_side: device.limits().max_texture_dimension_2d,
                pipelines: Pipelines::new(device, heap.layout(), target),
                heap,
                chunks: Uploads::new(),
                placed: Uploads::new(),
                textures: Uploads::new(),
                rulers: Rulers::default(),
                patches: Vec::new(),
                patch_buffer: PatchBuffer::new(device, queue),
                spans: Vec::new(),
                draw_calls: AtomicU64::new(0),
            }
        })
    }

    /// The target that it was made for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The uploads and draw calls so far.
    pub fn counters(&self) -> Counters {
        Counters {
            chunk_uploads: self.chunks.count() + self.placed.count(),
            texture_uploads: self.textures.count(),
            draw_calls: self.draw_calls.load(Ordering::Relaxed),
        }
    }

    /// The bytes of GPU memory that it holds now.
    pub fn memory_bytes(&self) -> u64 {
        self.heap.bytes() + self.patch_buffer.buffer().size()
    }

    /// Makes `frame` the one to draw: uploads what is new in it, and frees what has gone stale.
    /// After an error, or for a frame without pixels, nothing is drawn.
    pub fn prepare(&mut self, frame: &Frame<'_>) -> Result<(), GpuError> {
        let (size, max_side) = (frame.size(), self.max_side);
        if size.width.max(size.height) > max_side {
            self.spans.clear();
            return Err(GpuError::FrameTooLarge { size, max_side });
        }
        self.prepare_area(frame, &Area { columns: 0..size.width, rows: 0..size.height })
    }

    /// Draws the prepared frame across the pass's viewport, which should have the frame's size.
    /// The background is the caller's to clear, with [`Target::clear_color`].
    ///
    /// It replaces the pass's pipeline, bind group 0 and vertex buffer 0.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.draw_orders(pass, ..);
    }

    /// Like [`Renderer::draw`], for only the layers and sprites whose sort key is in `orders`.
    pub fn draw_orders(&self, pass: &mut wgpu::RenderPass<'_>, orders: impl RangeBounds<i64>) {
        let is_wanted = |span: &Span| orders.contains(&span.order);
        let Some(first) = self.spans.iter().position(is_wanted) else { return };
        let count = self.spans[first..].partition_point(is_wanted);
        pass.set_bind_group(0, self.heap.bind_group(), &[]);
        pass.set_vertex_buffer(0, self.patch_buffer.buffer().slice(..));
        for run in self.spans[first..][..count].chunk_by(|a, b| a.fill == b.fill) {
            pass.set_pipeline(self.pipelines.get(run[0].fill));
            pass.draw(run[0].fill.vertices(), run[0].patches.start..run[run.len() - 1].patches.end);
            self.draw_calls.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// Prepares the part of a frame that is to fill the viewport.
    pub(crate) fn prepare_area(
        &mut self,
        frame: &Frame<'_>,
        screen: &Area,
    ) -> Result<(), GpuError> {
        self.chunks.free_stale(&mut self.heap);
        self.placed.free_stale(&mut self.heap);
        self.textures.free_stale(&mut self.heap, frame.textures());
        let mut result = self.lay_out(frame, screen);
        if let Err(GpuError::OutOfRoom { .. }) = result {
            // The frame may still fit without what earlier ones left, and the gaps between.
            self.chunks.free_all(&mut self.heap);
            self.placed.free_all(&mut self.heap);
            self.textures.free_all(&mut self.heap);
            self.rulers.start_frame();
            self.rulers.free_unused(&mut self.heap);
            result = self.lay_out(frame, screen);
        }
        result
            .and_then(|()| self.patch_buffer.write(&self.patches))
            .inspect_err(|_| self.spans.clear())
    }

    fn lay_out(&mut self, frame: &Frame<'_>, screen: &Area) -> Result<(), GpuError> {
        self.patches.clear();
        self.spans.clear();
        if screen.size().area() == 0 {
            return Ok(());
        }
        self.rulers.start_frame();
        for draw in frame.draws() {
            let start = self.patches.len() as u32;
            let fill = self.add_patches(&draw, frame.textures(), screen)?;
            let patches = start..self.patches.len() as u32;
            if !patches.is_empty() {
                self.spans.push(Span { order: draw.order, fill, patches });
            }
        }
        self.rulers.free_unused(&mut self.heap);
        self.heap.shrink()
    }

    fn add_patches(
        &mut self,
        draw: &Draw<'_>,
        textures: &Textures,
        screen: &Area,
    ) -> Result<Fill, GpuError> {
        let texels = Texels {
            address: self.textures.address(&mut self.heap, textures, draw.texture)?,
            pitch: textures[draw.texture].picture().size().width,
        };
        if let Geometry::Placed(grid, runs) = draw.geometry {
            let marks = self.rulers.get(&mut self.heap, Marks::Fine, grid, screen)?.address();
            for run in runs {
                let batch = self.placed.address(&mut self.heap, &run.batch)?;
                self.patches.push(RunPatch::patch((screen, grid), run, (batch, marks), texels));
            }
            return Ok(Fill::Run);
        }
        let Geometry::Tiles(grid, batches) = draw.geometry else {
            let sprites = draw.quads().filter_map(|quad| Patch::sprite(screen, &quad, texels));
            self.patches.extend(sprites);
            return Ok(Fill::of_sprites(draw.sampler, draw.blend));
        };
        let ruler = self.rulers.get(&mut self.heap, Marks::Cells, grid, screen)?;
        for batch in batches {
            if let Some(place) = ruler.place(batch.chunk()) {
                let cells = self.chunks.address(&mut self.heap, batch)?;
                self.patches.push(Patch::chunk(screen, &place, cells, texels, grid.tile_size));
            }
        }
        Ok(Fill::Chunk)
    }
}
