use crate::GpuError;
use crate::error::catch_errors;

/// An open adapter, for programs that have no device of their own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gpu {
    /// The adapter.
    pub adapter: wgpu::Adapter,
    /// A device with wgpu's downlevel limits, and textures as large as the adapter allows.
    pub device: wgpu::Device,
    /// The device's queue.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens an adapter, preferring hardware to software. If `surface` is given, the adapter must
    /// be able to draw to it.
    pub fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Gpu, GpuError> {
        let adapter =
            pollster::block_on(
                instance.request_adapter(&wgpu::RequestAdapterOptions {
                    // Without a preference wgpu takes the first adapter, which may be a software one.
                    power_preference: wgpu::PowerPreference::from_env()
                        .unwrap_or(wgpu::PowerPreference::HighPerformance),
                    compatible_surface: surface,
                    ..Default::default()
                }),
            )?;
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
                label: Some("tilewright"),
                required_limits:
                    wgpu::Limits::downlevel_defaults().using_resolution(adapter.limits()),
                ..Default::default()
            }))?;
        Ok(Gpu { adapter, device, queue })
    }

    /// Configures a surface, and returns the error that wgpu would panic with, such as for a
    /// window larger than the device allows.
    pub fn configure(
        &self,
        surface: &wgpu::Surface<'_>,
        config: &wgpu::SurfaceConfiguration,
    ) -> Result<(), GpuError> {
        catch_errors(&self.device, || surface.configure(&self.device, config))
    }

    /// Whether the adapter is a real GPU and not a software one. If it is not, prefer the CPU
    /// backend.
    pub fn is_hardware(&self) -> bool {
        self.adapter.get_info().device_type != wgpu::DeviceType::Cpu
    }
}
