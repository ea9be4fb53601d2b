use crate::blend::draws_for_cpu;
use crate::error::{GpuError, catch_errors};
use crate::screen_rect::ScreenRect;
use crate::{Counters, Gpu, Renderer, Target};
use std::sync::mpsc;
use tilewright_grid::{PixelSize, Rgba};
use tilewright_render::{Backend, CpuBackend, Frame, Picture};

/// Blending needs premultiplied colours, and with eight bits a faint colour could not be recovered
/// from them.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
type HalfPixel = [u16; 4];
/// Larger pictures are drawn in parts. Every device that a renderer accepts allows this much.
const PART_SIDE: u32 = 2048;

/// Draws frames of any size offscreen, and reads them back into a picture that it reuses.
#[derive(Debug)]
pub struct GpuBackend {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    canvas: Option<Canvas>,
    picture: Picture,
}

impl GpuBackend {
    /// Creates a backend on the machine's best adapter. wgpu's `WGPU_BACKEND` variable narrows the
    /// choice.
    pub fn new() -> Result<GpuBackend, GpuError> {
        let settings = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let gpu = Gpu::open(&wgpu::Instance::new(settings), None)?;
        Self::on_device(&gpu.device, &gpu.queue)
    }

    /// Creates a backend on the caller's device.
    pub fn on_device(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<GpuBackend, GpuError> {
        Ok(GpuBackend {
            device: device.clone(),
            queue: queue.clone(),
            renderer: Renderer::new(device, queue, Target::new(FORMAT))?,
            canvas: None,
            picture: Picture::default(),
        })
    }

    /// The uploads and draw calls so far.
    pub fn counters(&self) -> Counters {
        self.renderer.counters()
    }

    fn render_parts(&mut self, frame: &Frame<'_>, canvas: &Canvas) -> Result<(), GpuError> {
        let split = |pixels: u32| {
            let starts = (0..pixels).step_by(PART_SIDE as usize);
            starts.map(move |start| start..pixels.min(start + PART_SIDE))
        };
        for rows in split(frame.size().height) {
            for columns in split(frame.size().width) {
                let part = ScreenRect { columns, rows: rows.clone() };
                self.renderer.prepare_area(frame, &part)?;
                catch_errors(&self.device, || {
                    self.submit(canvas, part.size(), frame.background())
                })?;
                self.read_back(canvas, &part)?;
            }
        }
        Ok(())
    }

    fn submit(&self, canvas: &Canvas, size: PixelSize, background: Rgba) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let load = wgpu::LoadOp::Clear(self.renderer.target().clear_color(background));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("tilewright offscreen"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &canvas.view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        pass.set_viewport(0.0, 0.0, size.width as f32, size.height as f32, 0.0, 1.0);
        self.renderer.draw(&mut pass);
        drop(pass);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(canvas.pitch), ..Default::default() };
        encoder.copy_texture_to_buffer(
            canvas.view.texture().as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &canvas.readback, layout },
            extent_of(size),
        );
        self.queue.submit([encoder.finish()]);
    }

    fn read_back(&mut self, canvas: &Canvas, part: &ScreenRect) -> Result<(), GpuError> {
        let (sender, mapped) = mpsc::channel();
        let report = move |result| _ = sender.send(result);
        // A lost device ignores the other calls silently, and nothing else makes this call fail.
        catch_errors(&self.device, || canvas.readback.map_async(wgpu::MapMode::Read, .., report))
            .map_err(|_| GpuError::DeviceLost)?;
        // If another thread polls the same device, it may run the callback a moment later, so this
        // blocks on the channel too.
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        if waited.is_err() || !matches!(mapped.recv(), Ok(Ok(()))) {
            return Err(GpuError::DeviceLost);
        }
        let bytes = canvas.readback.get_mapped_range(..).map_err(|_| GpuError::DeviceLost)?;
        let width = self.picture.size().width as usize;
        for (y, drawn) in part.rows.clone().zip(bytes.chunks(canvas.pitch as usize)) {
            let first = y as usize * width + part.columns.start as usize;
            let row = &mut self.picture.pixels_mut()[first..][..part.columns.len()];
            for (pixel, &drawn) in row.iter_mut().zip(bytemuck::cast_slice(drawn)) {
                // Where nothing shows, the background keeps its colour, as it does on the CPU.
                *pixel = unpremultiply(drawn).unwrap_or(*pixel);
            }
        }
        drop(bytes);
        catch_errors(&self.device, || canvas.readback.unmap())
    }
}

impl Backend for GpuBackend {
    type Error = GpuError;

    fn render(&mut self, frame: &Frame<'_>) -> Result<&Picture, GpuError> {
        let size = frame.size();
        if size.width.max(size.height) > PART_SIDE && draws_for_cpu(frame) > 0 {
            // Drawing in parts would make the CPU draw the whole picture once for each part.
            let mut cpu = CpuBackend::new();
            cpu.render(frame)?;
            self.picture = cpu.into_picture();
            return Ok(&self.picture);
        }
        self.picture.reset(size, frame.background())?;
        let size = PixelSize::new(size.width.min(PART_SIDE), size.height.min(PART_SIDE));
        // After an error the canvas is dropped, since its buffer may have been left mapped.
        let canvas = match self.canvas.take() {
            Some(canvas) if canvas.size == size => canvas,
            _ => catch_errors(&self.device, || Canvas::new(&self.device, size))?,
        };
        self.render_parts(frame, &canvas)?;
        self.canvas = Some(canvas);
        Ok(&self.picture)
    }
}

/// An offscreen texture to draw to, and the buffer that its pixels are read back through.
#[derive(Debug)]
struct Canvas {
    size: PixelSize,
    view: wgpu::TextureView,
    readback: wgpu::Buffer,
    /// Bytes from one row of `readback` to the next.
    pitch: u32,
}

impl Canvas {
    fn new(device: &wgpu::Device, size: PixelSize) -> Canvas {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("tilewright canvas"),
            size: extent_of(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let row_bytes = size.width * size_of::<HalfPixel>() as u32;
        let pitch = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let readback = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("tilewright readback"),
            size: u64::from(pitch * size.height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        Canvas { size, view: texture.create_view(&Default::default()), readback, pitch }
    }
}

fn extent_of(size: PixelSize) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.width, height: size.height, depth_or_array_layers: 1 }
}

/// Converts a premultiplied pixel to straight alpha. Returns `None` if it is fully transparent.
#[inline]
fn unpremultiply(pixel: HalfPixel) -> Option<Rgba> {
    // Shifted into an `f32`, the bits of a finite half-precision float give its value except for
    // the exponent's bias.
    const REBIAS: f32 = (1u128 << (127 - 15)) as f32;
    let [r, g, b, a] = pixel.map(|half| f32::from_bits(u32::from(half & 0x7FFF) << 13) * REBIAS);
    let (byte, scale) = (|value: f32| (value + 0.5) as u8, 255.0 / a);
    (a > 0.0).then(|| Rgba::new(byte(r * scale), byte(g * scale), byte(b * scale), byte(a * 255.0)))
}
