//! Finds a GPU for tests, and reads back what it draws.

use std::sync::LazyLock;
use tilewright::gpu::{Gpu, GpuBackend, GpuError, Target, wgpu};
use tilewright::prelude::*;

/// An adapter and a device of the test's own, or `None` after saying that the test is skipped.
///
/// # Panics
/// If there is no adapter in CI, or the adapter cannot be opened.
pub fn open() -> Option<Gpu> {
    // Shared, so that the drivers are loaded once and not by many threads at a time.
    static INSTANCE: LazyLock<wgpu::Instance> = LazyLock::new(|| {
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
    });
    match Gpu::open(&INSTANCE, None) {
        Ok(gpu) => Some(gpu),
        Err(error @ GpuError::NoAdapter(_)) => {
            tilewright_oracles::say_skipped(error);
            None
        }
        Err(error) => panic!("this test needs a GPU: {error}"),
    }
}

/// An offscreen backend on the device of [`open`].
pub fn backend() -> Option<GpuBackend> {
    let gpu = open()?;
    Some(GpuBackend::on_device(&gpu.device, &gpu.queue).expect("the device has the limits"))
}

/// Attachments that stand in for an engine's own.
pub struct Screen {
    gpu: Gpu,
    color: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: Option<wgpu::TextureView>,
}

impl Screen {
    /// Attachments that match `target`.
    pub fn new(gpu: &Gpu, target: Target, size: PixelSize) -> Screen {
        let view = |format, sample_count, usage| {
            let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d {
                    width: size.width,
                    height: size.height,
                    depth_or_array_layers: 1,
                },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        };
        let sampled = |format| view(format, target.sample_count, wgpu::TextureUsages::empty());
        Screen {
            gpu: gpu.clone(),
            color: view(target.format, 1, wgpu::TextureUsages::COPY_SRC),
            multisampled: (target.sample_count > 1).then(|| sampled(target.format)),
            depth: target.depth_format.map(sampled),
        }
    }

    /// Records a pass that starts as `clear`.
    pub fn record(
        &self,
        clear: wgpu::Color,
        draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) -> wgpu::CommandBuffer {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.multisampled.as_ref().unwrap_or(&self.color),
                depth_slice: None,
                resolve_target: self.multisampled.as_ref().map(|_| &self.color),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(clear), ..Default::default() },
            })],
            // A depth of zero would hide anything that was tested against it.
            depth_stencil_attachment: self.depth.as_ref().map(|view| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(Default::default()),
                    stencil_ops: None,
                }
            }),
            ..Default::default()
        }));
        encoder.finish()
    }

    /// Submits a pass and returns the bytes of an RGBA target whose width is a multiple of 64.
    pub fn show(&self, pass: wgpu::CommandBuffer) -> Picture {
        let (Gpu { device, queue, .. }, texture) = (&self.gpu, self.color.texture());
        let size = PixelSize::new(texture.width(), texture.height());
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size.area() * 4,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(size.width * 4),
            ..Default::default()
        };
        let mut copy = device.create_command_encoder(&Default::default());
        copy.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        queue.submit([pass, copy.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        device.poll(wgpu::PollType::wait_indefinitely()).expect("the device works");
        let bytes = buffer.get_mapped_range(..).expect("the wait mapped the buffer");
        let pixels = bytes.as_chunks().0.iter().map(|&[r, g, b, a]| Rgba::new(r, g, b, a));
        Picture::new(size, pixels.collect()).expect("the buffer has the texture's size")
    }
}
