use super::letterbox::Letterbox;
use crate::PlayError;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use tilewright::gpu::wgpu::{self, CurrentSurfaceTexture};
use tilewright::gpu::{Gpu, Renderer, Target};
use tilewright::prelude::PixelSize;
use tilewright::render::Frame;
use winit::window::Window;

/// Shows frames that the GPU draws.
pub(super) struct GpuScreen {
    window: Arc<Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// False until the surface has been given `config`, and again when it is out of date.
    is_configured: bool,
    gpu: Gpu,
    renderer: Renderer,
    /// Is set when the device is lost, as it is when its driver is reset, or when it reports an error.
    has_failed: Arc<AtomicBool>,
}

impl GpuScreen {
    /// Returns `None` if `needs_hardware` is set and there is only a software adapter.
    pub(super) fn new(
        window: Arc<Window>,
        needs_hardware: bool,
    ) -> Result<Option<Self>, PlayError> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = instance.create_surface(window.clone()).map_err(PlayError::draw)?;
        let gpu = Gpu::open(&instance, Some(&surface)).map_err(PlayError::draw)?;
        if needs_hardware && !gpu.is_hardware() {
            return Ok(None);
        }
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .ok_or_else(|| PlayError::draw("the GPU cannot draw to the window"))?;
        // A format without sRGB conversion blends the stored values directly, as the CPU backend
        // does.
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        config.format =
            plain.into_iter().find(|format| formats.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let renderer = Renderer::new(&gpu.device, &gpu.queue, Target::new(config.format))
            .map_err(PlayError::draw)?;
        // By default wgpu panics at an error, and every call on a lost device is one.
        let has_failed = Arc::<AtomicBool>::default();
        let (on_loss, on_error) = (has_failed.clone(), has_failed.clone());
        gpu.device.set_device_lost_callback(move |_, _| on_loss.store(true, Relaxed));
        gpu.device.on_uncaptured_error(Arc::new(move |_| on_error.store(true, Relaxed)));
        Ok(Some(Self {
            window,
            instance,
            surface,
            config,
            is_configured: false,
            gpu,
            renderer,
            has_failed,
        }))
    }

    pub(super) fn show(&mut self, frame: &Frame<'_>, area: Letterbox) -> Result<(), PlayError> {
        self.check_device()?;
        let Some(screen) = self.next_screen(area.window)? else { return Ok(()) };
        self.renderer.prepare(frame).map_err(PlayError::draw)?;
        let load = wgpu::LoadOp::Clear(self.renderer.target().clear_color(frame.background()));
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &screen.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        pass.set_viewport(
            area.left as f32,
            area.top as f32,
            area.size.width as f32,
            area.size.height as f32,
            0.0,
            1.0,
        );
        self.renderer.draw(&mut pass);
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        self.gpu.queue.present(screen);
        Ok(())
    }

    fn check_device(&self) -> Result<(), PlayError> {
        // wgpu reports a loss only when it is polled.
        let is_lost =
            self.gpu.device.poll(wgpu::PollType::Poll).is_err() || self.has_failed.load(Relaxed);
        if is_lost { Err(PlayError::draw("the GPU device was lost")) } else { Ok(()) }
    }

    #[cfg(test)]
    pub(super) fn lose_device(&self) {
        self.gpu.device.destroy();
    }

    /// Returns the texture to draw to. `None` means that this frame is skipped, and the next one
    /// tries again.
    fn next_screen(&mut self, size: PixelSize) -> Result<Option<wgpu::SurfaceTexture>, PlayError> {
        if !self.is_configured || size != PixelSize::new(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = (size.width, size.height);
            self.gpu.configure(&self.surface, &self.config).map_err(PlayError::draw)?;
            // A lost device configures nothing, and wgpu would panic at the next line.
            self.check_device()?;
        }
        let current = self.surface.get_current_texture();
        self.is_configured = !matches!(
            current,
            CurrentSurfaceTexture::Suboptimal(_)
                | CurrentSurfaceTexture::Outdated
                | CurrentSurfaceTexture::Lost
        );
        match current {
            CurrentSurfaceTexture::Success(screen) | CurrentSurfaceTexture::Suboptimal(screen) => {
                Ok(Some(screen))
            }
            CurrentSurfaceTexture::Lost => {
                self.surface =
                    self.instance.create_surface(self.window.clone()).map_err(PlayError::draw)?;
                Ok(None)
            }
            CurrentSurfaceTexture::Validation => {
                Err(PlayError::draw("the GPU device refused the window's surface"))
            }
            CurrentSurfaceTexture::Outdated
            | CurrentSurfaceTexture::Timeout
            | CurrentSurfaceTexture::Occluded => Ok(None),
        }
    }
}
