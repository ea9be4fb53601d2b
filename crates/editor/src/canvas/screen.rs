//! Renders a frame into a texture that egui can show.

use crate::Outcome;
use eframe::egui::{self, Color32, ColorImage, TextureHandle, TextureId, TextureOptions};
use eframe::egui_wgpu::RenderState;
use tilewright::gpu::{GpuError, Renderer, Target, wgpu};
use tilewright::prelude::{Backend, CpuBackend, PixelSize};
use tilewright::render::Frame;
use tilewright_player::WindowBackend;

/// The format that egui expects. It also gives the same colours as the CPU backend.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) enum Screen {
    Cpu(Box<CpuBackend>, Option<TextureHandle>),
    Gpu(Box<GpuScreen>),
}

impl Default for Screen {
    fn default() -> Screen {
        Screen::Cpu(Box::default(), None)
    }
}

impl Screen {
    /// A software adapter is far slower than the CPU backend, so it is used only if `backend` asks
    /// for the GPU.
    pub(crate) fn new(state: &RenderState, backend: WindowBackend) -> Result<Screen, GpuError> {
        let gpu = || {
            let renderer = Renderer::new(&state.device, &state.queue, Target::new(FORMAT))?;
            Ok(Screen::Gpu(Box::new(GpuScreen { state: state.clone(), renderer, surface: None })))
        };
        match backend {
            WindowBackend::Gpu => gpu(),
            WindowBackend::Auto
                if state.adapter.get_info().device_type != wgpu::DeviceType::Cpu =>
            {
                Ok(gpu().unwrap_or_default())
            }
            _ => Ok(Screen::default()),
        }
    }

    /// Renders a frame, whose background must be opaque.
    pub(super) fn draw(&mut self, ctx: &egui::Context, frame: &Frame<'_>) -> Outcome<TextureId> {
        let (backend, texture) = match self {
            Screen::Gpu(screen) => return Ok(screen.draw(frame)?),
            Screen::Cpu(backend, texture) => (backend, texture),
        };
        let picture = backend.render(frame)?;
        let pixels =
            picture.pixels().iter().map(|it| Color32::from_rgb(it.r, it.g, it.b)).collect();
        let size = [picture.size().width, picture.size().height].map(|side| side as usize);
        let image = ColorImage::new(size, pixels);
        match texture {
            Some(texture) if texture.resolution() == size => {
                texture.set_partial([0, 0], image, TextureOptions::NEAREST);
                Ok(texture.id())
            }
            _ => Ok(texture.insert(ctx.load_texture("maps", image, TextureOptions::NEAREST)).id()),
        }
    }
}

pub(crate) struct GpuScreen {
    state: RenderState,
    renderer: Renderer,
    surface: Option<Surface>,
}

struct Surface {
    size: PixelSize,
    view: wgpu::TextureView,
    id: TextureId,
}

impl GpuScreen {
    fn draw(&mut self, frame: &Frame<'_>) -> Result<TextureId, GpuError> {
        self.renderer.prepare(frame)?;
        if let Some(old) = self.surface.take_if(|surface| surface.size != frame.size()) {
            self.state.renderer.write().free_texture(&old.id);
        }
        let surface = self.surface.get_or_insert_with(|| Surface::new(&self.state, frame.size()));
        let load = wgpu::LoadOp::Clear(self.renderer.target().clear_color(frame.background()));
        let attachment = wgpu::RenderPassColorAttachment {
            view: &surface.view,
            ops: wgpu::Operations { load, ..Default::default() },
            depth_slice: None,
            resolve_target: None,
        };
        let color_attachments = &[Some(attachment)];
        let pass = wgpu::RenderPassDescriptor { color_attachments, ..Default::default() };
        let mut encoder = self.state.device.create_command_encoder(&Default::default());
        self.renderer.draw(&mut encoder.begin_render_pass(&pass));
        self.state.queue.submit([encoder.finish()]);
        Ok(surface.id)
    }
}

impl Surface {
    fn new(RenderState { device, renderer, .. }: &RenderState, size: PixelSize) -> Surface {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("maps"),
            size: wgpu::Extent3d { width: size.width, height: size.height, ..Default::default() },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let view = texture.create_view(&Default::default());
        let id = renderer.write().register_native_texture(device, &view, wgpu::FilterMode::Nearest);
        Surface { size, view, id }
    }
}
