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

/// How often a game opens a new device after it has lost one. One that keeps failing gives way to the CPU.
const MAX_REOPENINGS: u32 = 3;

enum Surface {
    Cpu(Box<SoftwareScreen>),
    Gpu(Box<GpuScreen>),
}

pub(super) struct Screen {
    window: Arc<Window>,
    backend: WindowBackend,
    /// It is `None` only while one replaces another, since a window can have just one.
    surface: Option<Surface>,
    reopenings: u32,
}

impl Screen {
    pub(super) fn new(window: &Arc<Window>, backend: WindowBackend) -> Result<Screen, PlayError> {
        Ok(Screen {
            window: window.clone(),
            backend,
            surface: Some(open(window, backend)?),
            reopenings: 0,
        })
    }

    /// If the GPU fails, this frame is skipped, and the next is drawn by a new device or by the CPU.
    pub(super) fn show(&mut self, frame: &Frame<'_>, area: Letterbox) -> Result<(), PlayError> {
        let error = match &mut self.surface {
            Some(Surface::Cpu(screen)) => return screen.show(frame, area),
            Some(Surface::Gpu(screen)) => screen.show(frame, area).err(),
            None => None,
        };
        error.map_or(Ok(()), |error| self.recover(error))
    }

    fn recover(&mut self, error: PlayError) -> Result<(), PlayError> {
        (self.surface, self.reopenings) = (None, self.reopenings + 1);
        let reopened =
            (self.reopenings <= MAX_REOPENINGS).then(|| open(&self.window, self.backend).ok());
        let surface = match reopened.flatten() {
            Some(surface) => surface,
            None if self.backend == WindowBackend::Gpu => return Err(error),
            None => open(&self.window, WindowBackend::Cpu)?,
        };
        let next = if matches!(surface, Surface::Gpu(_)) { "a new device" } else { "the CPU" };
        crate::terminal::tell(format_args!("warning: {error}; the game goes on with {next}"));
        self.surface = Some(surface);
        Ok(())
    }
}

fn open(window: &Arc<Window>, backend: WindowBackend) -> Result<Surface, PlayError> {
    let gpu = match backend {
        WindowBackend::Auto => GpuScreen::new(window.clone(), true).unwrap_or(None),
        WindowBackend::Cpu => None,
        WindowBackend::Gpu => GpuScreen::new(window.clone(), false)?,
    };
    Ok(match gpu {
        Some(gpu) => Surface::Gpu(Box::new(gpu)),
        None => Surface::Cpu(Box::new(SoftwareScreen::new(window.clone())?)),
    })
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use std::process::Command;
    use tilewright::prelude::{DrawList, PixelSize, Rgba, Textures};
    use tilewright_oracles::say_skipped;
    use winit::platform::x11::EventLoopBuilderExtX11;

    /// It runs itself again under Xvfb, so that it opens no window on a desktop.
    #[test]
    fn a_lost_device_is_made_anew_until_the_cpu_takes_over() {
        if std::env::var_os("INSIDE_XVFB").is_none() {
            let mut again = Command::new("xvfb-run");
            again
                .arg("-a")
                .arg(std::env::current_exe().unwrap())
                .args(["a_lost_device", "--nocapture"]);
            return match again.env("INSIDE_XVFB", "1").env_remove("WAYLAND_DISPLAY").status() {
                Ok(status) => assert!(status.success()),
                Err(_) => say_skipped("Xvfb is not installed"),
            };
        }
        let Ok(event_loop) = winit::event_loop::EventLoop::builder().with_any_thread(true).build()
        else {
            return say_skipped("X11 has no keyboard library");
        };
        #[allow(deprecated, reason = "the test needs a window, but none of its events")]
        let window = Arc::new(event_loop.create_window(Window::default_attributes()).unwrap());
        let Ok(mut screen) = Screen::new(&window, WindowBackend::Gpu) else {
            return say_skipped("there is no GPU adapter");
        };
        let (size, textures, mut list) = (window.inner_size(), Textures::new(), DrawList::new());
        let size = PixelSize::new(size.width, size.height);
        let (frame, area) =
            (list.frame(&textures, size, Rgba::WHITE), Letterbox::new(size, size).unwrap());
        for loss in 1..=MAX_REOPENINGS + 1 {
            let Some(Surface::Gpu(gpu)) = &screen.surface else {
                panic!("no device before loss {loss}")
            };
            gpu.lose_device();
            // From here on it is a game that did not insist on the GPU.
            screen.backend =
                if loss > MAX_REOPENINGS { WindowBackend::Auto } else { screen.backend };
            (0..4).for_each(|_| screen.show(&frame, area).unwrap());
            assert_eq!(screen.reopenings, loss);
        }
        assert!(matches!(screen.surface, Some(Surface::Cpu(_))));
    }
}
