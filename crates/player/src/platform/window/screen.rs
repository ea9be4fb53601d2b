use super::hardware::GpuScreen;
use super::letterbox::Letterbox;
use super::software::SoftwareScreen;
use crate::PlayError;
use std::sync::Arc;
use tilewright::render::Frame;
use winit::window::Window;

/// The backend that draws a window's frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WindowBackend {
    /// The GPU where there is a hardware adapter that works, and otherwise the CPU.
    #[default]
    Auto,
    /// The CPU.
    Cpu,
    /// The GPU, even if its adapter is a software one. It is an error if there is no adapter.
    Gpu,
}

pub(super) enum Screen {
    Cpu(Box<SoftwareScreen>),
    Gpu(Box<GpuScreen>),
}

impl Screen {
    pub(super) fn new(window: &Arc<Window>, backend: WindowBackend) -> Result<Screen, PlayError> {
        let gpu = match backend {
            WindowBackend::Auto => GpuScreen::new(window.clone(), true).unwrap_or(None),
            WindowBackend::Cpu => None,
            WindowBackend::Gpu => GpuScreen::new(window.clone(), false)?,
        };
        Ok(match gpu {
            Some(gpu) => Screen::Gpu(Box::new(gpu)),
            None => Screen::Cpu(Box::new(SoftwareScreen::new(window.clone())?)),
        })
    }

    pub(super) fn show(&mut self, frame: &Frame<'_>, area: Letterbox) -> Result<(), PlayError> {
        match self {
            Screen::Cpu(screen) => screen.show(frame, area),
            Screen::Gpu(screen) => screen.show(frame, area),
        }
    }
}
