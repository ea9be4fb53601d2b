use crate::blend::{GpuBlend, draws_for_cpu};
use crate::error::{GpuError, catch_errors};
use crate::heap::Heap;
use crate::patch::{Patch, PatchBuffer, Texels};
use crate::pipelines::{PipelineKey, Pipelines, Shape, Target};
use crate::runs::RunPatch;
use crate::sample_tables::{SampleTables, TableKind};
use crate::screen_rect::ScreenRect;
use crate::uploads::Uploads;
use std::ops::{Range, RangeBounds};
use std::sync::Weak;
use std::sync::atomic::{AtomicU64, Ordering};
use tilewright_grid::{PixelRect, Rgba};
use tilewright_render::{
    Backend, Batch, CpuBackend, Draw, Frame, Geometry, PlacedBatch, Quad, Sampler, TextureId,
    Textures,
};

/// What a [`Renderer`] has done since it was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// How many batches were uploaded. A batch holds tiles of one chunk and layer.
    pub chunk_uploads: u64,
    /// How many whole textures were uploaded.
    pub texture_uploads: u64,
    /// How many draw calls were recorded.
    pub draw_calls: u64,
}

/// The patches of one draw.
#[derive(Debug)]
struct Span {
    order: i64,
    /// The index of the draw's pipeline in [`Pipelines`].
    pipeline: usize,
    patches: Range<u32>,
}

/// Draws the start of a frame on the CPU when the GPU cannot do its blends, and holds the result as
/// a texture.
#[derive(Debug)]
struct CpuFallback {
    cpu: CpuBackend,
    textures: Textures,
    upload: Uploads<TextureId>,
}

impl CpuFallback {
    fn new() -> CpuFallback {
        CpuFallback { cpu: CpuBackend::new(), textures: Textures::new(), upload: Uploads::new() }
    }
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
    /// What the CPU has drawn of the frame, if it had to.
    cpu_fallback: Option<CpuFallback>,
    sample_tables: SampleTables,
    patches: Vec<Patch>,
    patch_buffer: PatchBuffer,
    spans: Vec<Span>,
    draw_calls: AtomicU64,
}

impl Renderer {
    /// Creates a renderer for passes that match `target`. The device needs no features, and no more
    /// than wgpu's downlevel limits.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        target: Target,
    ) -> Result<Renderer, GpuError> {
        catch_errors(device, || {
            let heap = Heap::new(device, queue);
            Renderer {
                target,
                max_side: device.limits().max_texture_dimension_2d,
                pipelines: Pipelines::new(device, heap.layout(), target),
                heap,
                chunks: Uploads::new(),
                placed: Uploads::new(),
                textures: Uploads::new(),
                cpu_fallback: None,
                sample_tables: SampleTables::default(),
                patches: Vec::new(),
                patch_buffer: PatchBuffer::new(device, queue),
                spans: Vec::new(),
                draw_calls: AtomicU64::new(0),
            }
        })
    }

    /// The target that the renderer was created for.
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

    /// The bytes of GPU memory that the renderer holds now.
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
        self.prepare_area(frame, &ScreenRect { columns: 0..size.width, rows: 0..size.height })
    }

    /// Draws the prepared frame across the pass's viewport, which should have the frame's size. It
    /// does not draw the background: clear the target with [`Target::clear_color`] for that.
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
        for run in self.spans[first..][..count].chunk_by(|a, b| a.pipeline == b.pipeline) {
            let (shape, pipeline) = self.pipelines.get(run[0].pipeline);
            pass.set_pipeline(pipeline);
            pass.draw(shape.vertices(), run[0].patches.start..run[run.len() - 1].patches.end);
            self.draw_calls.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// Prepares the part of a frame that is to fill the viewport.
    pub(crate) fn prepare_area(
        &mut self,
        frame: &Frame<'_>,
        screen: &ScreenRect,
    ) -> Result<(), GpuError> {
        self.chunks.free_stale(&mut self.heap);
        self.placed.free_stale(&mut self.heap);
        self.textures.free_stale(&mut self.heap, frame.textures());
        let mut result = self.lay_out(frame, screen);
        if let Err(GpuError::OutOfRoom { .. }) = result {
            // The frame may still fit once the data of earlier frames is freed, and with it the
            // gaps in the heap.
            self.chunks.free_all(&mut self.heap);
            self.placed.free_all(&mut self.heap);
            self.textures.free_all(&mut self.heap);
            self.sample_tables.start_frame();
            self.sample_tables.free_unused(&mut self.heap);
            result = self.lay_out(frame, screen);
        }
        result
            .and_then(|()| self.patch_buffer.write(&self.patches))
            .inspect_err(|_| self.spans.clear())
    }

    fn lay_out(&mut self, frame: &Frame<'_>, screen: &ScreenRect) -> Result<(), GpuError> {
        self.patches.clear();
        self.spans.clear();
        if screen.size().area() == 0 {
            return Ok(());
        }
        self.sample_tables.start_frame();
        let on_cpu = draws_for_cpu(frame);
        self.add_cpu_fallback(frame.first(on_cpu), screen)?;
        for draw in frame.draws().skip(on_cpu) {
            let start = self.patches.len() as u32;
            let shape = self.add_patches(&draw, frame.textures(), screen)?;
            let blend = GpuBlend::of(draw.blend, frame).unwrap_or(GpuBlend::Alpha);
            self.add_span(draw.order, PipelineKey { shape, blend }, start)?;
            if blend == GpuBlend::Add {
                self.add_span(draw.order, PipelineKey { shape, blend: GpuBlend::Clamp }, start)?;
            }
        }
        self.sample_tables.free_unused(&mut self.heap);
        self.heap.shrink()
    }

    /// Records the patches from `start` on as one draw.
    fn add_span(&mut self, order: i64, key: PipelineKey, start: u32) -> Result<(), GpuError> {
        let patches = start..self.patches.len() as u32;
        if !patches.is_empty() {
            self.spans.push(Span { order, pipeline: self.pipelines.index_of(key)?, patches });
        }
        Ok(())
    }

    /// Draws `frame` on the CPU, and adds the picture as a sprite at the order of the frame's last
    /// draw.
    fn add_cpu_fallback(&mut self, frame: Frame<'_>, screen: &ScreenRect) -> Result<(), GpuError> {
        if let Some(old) = &mut self.cpu_fallback {
            old.upload.free_all(&mut self.heap);
        }
        let Some(last) = frame.draws().last() else { return Ok(()) };
        let CpuFallback { cpu, textures, upload } =
            self.cpu_fallback.get_or_insert_with(CpuFallback::new);
        let (size, texture) = (frame.size(), textures.insert("", cpu.render(&frame)?.clone()));
        let texels = Texels {
            address: upload.address(&mut self.heap, textures, texture)?,
            pitch: size.width,
        };
        let (right, down) = ([size.width as f32, 0.0], [0.0, size.height as f32]);
        let quad = Quad {
            origin: [0.0; 2],
            right,
            down,
            source: PixelRect::new(0, 0, size),
            tint: Rgba::WHITE,
        };
        self.patches.extend(Patch::sprite(screen, &quad, texels));
        // The picture already includes the background, which must not be blended over itself.
        let blend = if frame.background().a == 0 { GpuBlend::Alpha } else { GpuBlend::Replace };
        self.add_span(last.order, PipelineKey { shape: Shape::Sprite(Sampler::Nearest), blend }, 0)
    }

    fn add_patches(
        &mut self,
        draw: &Draw<'_>,
        textures: &Textures,
        screen: &ScreenRect,
    ) -> Result<Shape, GpuError> {
        let texels = Texels {
            address: self.textures.address(&mut self.heap, textures, draw.texture)?,
            pitch: textures[draw.texture].picture().size().width,
        };
        if let Geometry::Placed(grid, runs) = draw.geometry {
            let table =
                self.sample_tables.get(&mut self.heap, TableKind::Fine, grid, screen)?.address();
            for run in runs {
                let batch = self.placed.address(&mut self.heap, &run.batch)?;
                self.patches.push(RunPatch::patch((screen, grid), run, (batch, table), texels));
            }
            return Ok(Shape::Run);
        }
        let Geometry::Tiles(grid, batches) = draw.geometry else {
            let sprites = draw.quads().filter_map(|quad| Patch::sprite(screen, &quad, texels));
            self.patches.extend(sprites);
            return Ok(Shape::Sprite(draw.sampler));
        };
        let table = self.sample_tables.get(&mut self.heap, TableKind::Cells, grid, screen)?;
        for batch in batches {
            if let Some(on_screen) = table.locate(batch.chunk()) {
                let cells = self.chunks.address(&mut self.heap, batch)?;
                self.patches.push(Patch::chunk(screen, &on_screen, cells, texels, grid.tile_size));
            }
        }
        Ok(Shape::Chunk)
    }
}
