use crate::error::{GpuError, catching};
use crate::heap::Heap;
use crate::mix::{Mix, draws_for_cpu};
use crate::patch::{Area, Patch, PatchBuffer, Texels};
use crate::pipelines::{Fill, Pipelines, Shape, Target};
use crate::rulers::{Marks, Rulers};
use crate::runs::RunPatch;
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
    /// Its number in the [`Pipelines`].
    pipeline: usize,
    patches: Range<u32>,
}

#[derive(Debug)]
struct Backdrop {
    cpu: CpuBackend,
    textures: Textures,
    upload: Uploads<TextureId>,
}

impl Backdrop {
    fn new() -> Backdrop {
        Backdrop { cpu: CpuBackend::new(), textures: Textures::new(), upload: Uploads::new() }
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
    backdrop: Option<Backdrop>,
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
                backdrop: None,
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
        let on_cpu = draws_for_cpu(frame);
        self.add_backdrop(frame.first(on_cpu), screen)?;
        for draw in frame.draws().skip(on_cpu) {
            let start = self.patches.len() as u32;
            let shape = self.add_patches(&draw, frame.textures(), screen)?;
            let mix = Mix::of(draw.blend, frame).unwrap_or(Mix::Cover);
            self.add_span(draw.order, Fill { shape, mix }, start)?;
            if mix == Mix::Add {
                self.add_span(draw.order, Fill { shape, mix: Mix::Clamp }, start)?;
            }
        }
        self.rulers.free_unused(&mut self.heap);
        self.heap.shrink()
    }

    /// The span has the patches from `start` on.
    fn add_span(&mut self, order: i64, fill: Fill, start: u32) -> Result<(), GpuError> {
        let patches = start..self.patches.len() as u32;
        if !patches.is_empty() {
            self.spans.push(Span { order, pipeline: self.pipelines.number_of(fill)?, patches });
        }
        Ok(())
    }

    /// Has the CPU make some draws, and adds its picture at the order of the last.
    fn add_backdrop(&mut self, frame: Frame<'_>, screen: &Area) -> Result<(), GpuError> {
        if let Some(old) = &mut self.backdrop {
            old.upload.free_all(&mut self.heap);
        }
        let Some(last) = frame.draws().last() else { return Ok(()) };
        let Backdrop { cpu, textures, upload } = self.backdrop.get_or_insert_with(Backdrop::new);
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
        // The picture has the background in it, which must not be laid over itself.
        let mix = if frame.background().a == 0 { Mix::Cover } else { Mix::Replace };
        self.add_span(last.order, Fill { shape: Shape::Sprite(Sampler::Nearest), mix }, 0)
    }

    fn add_patches(
        &mut self,
        draw: &Draw<'_>,
        textures: &Textures,
        screen: &Area,
    ) -> Result<Shape, GpuError> {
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
            return Ok(Shape::Run);
        }
        let Geometry::Tiles(grid, batches) = draw.geometry else {
            let sprites = draw.quads().filter_map(|quad| Patch::sprite(screen, &quad, texels));
            self.patches.extend(sprites);
            return Ok(Shape::Sprite(draw.sampler));
        };
        let ruler = self.rulers.get(&mut self.heap, Marks::Cells, grid, screen)?;
        for batch in batches {
            if let Some(place) = ruler.place(batch.chunk()) {
                let cells = self.chunks.address(&mut self.heap, batch)?;
                self.patches.push(Patch::chunk(screen, &place, cells, texels, grid.tile_size));
            }
        }
        Ok(Shape::Chunk)
    }
}
