use crate::canvas::Screen;
use crate::{Editor, theme};
use eframe::egui;
use std::panic::{AssertUnwindSafe, catch_unwind};
use tilewright_player::WindowBackend;

/// Why the editor has no window.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is nowhere to open one.
    #[error("there is no display to open the editor on")]
    NoDisplay,
    /// X11 has no keyboard without this library.
    #[error("the editor needs libxkbcommon-x11, which is not installed")]
    NoKeyboardLibrary,
    /// Nothing can draw to it.
    #[error(
        "the editor needs a Vulkan, Metal or Direct3D 12 driver. Without a GPU, Mesa's software \
         Vulkan will do (on Debian: mesa-vulkan-drivers and libvulkan1). The cause: {0}"
    )]
    NoAdapter(String),
    /// It ended without being closed.
    #[error("the editor has stopped; open the file again to recover unsaved edits")]
    Stopped,
    /// Anything else.
    #[error("the editor's window failed: {0}")]
    Failed(String),
}

impl Editor {
    /// Shows the editor until it is closed. Call it once, on the main thread. `backend` draws the
    /// map; the window itself always needs an adapter, though a software one will do.
    pub fn run_in_window(mut self, backend: WindowBackend) -> Result<(), WindowError> {
        #[cfg(target_os = "linux")]
        if ["DISPLAY", "WAYLAND_DISPLAY"].map(is_set) == [true, false] {
            // Without it winit panics.
            xkbcommon_dl::x11::xkbcommon_x11_option().ok_or(WindowError::NoKeyboardLibrary)?;
        }
        let viewport = egui::ViewportBuilder::default()
            .with_title(self.title())
            .with_icon(egui::IconData::default())
            .with_inner_size(theme::WINDOW)
            .with_min_inner_size(theme::SMALLEST_WINDOW);
        let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
        let start: eframe::AppCreator<'_> = Box::new(move |creation| {
            theme::apply(&creation.egui_ctx);
            if let Some(state) = &creation.wgpu_render_state {
                self.canvas.screen = Screen::new(state, backend)?;
            }
            Ok(Box::new(Window(self)))
        });
        // winit panics over a window that is destroyed from outside. Unwinding keeps the edits.
        let run = AssertUnwindSafe(|| eframe::run_native("tilewright", options, start));
        catch_unwind(run).map_err(|_| WindowError::Stopped)?.map_err(|error| match error {
            eframe::Error::WinitEventLoop(_) => WindowError::NoDisplay,
            eframe::Error::Wgpu(cause) => WindowError::NoAdapter(cause.to_string()),
            other => WindowError::Failed(other.to_string()),
        })
    }
}

#[cfg(target_os = "linux")]
fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

struct Window(Editor);

impl eframe::App for Window {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.0.watch(ctx);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
    }
}
