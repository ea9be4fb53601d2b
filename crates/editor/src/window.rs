use crate::canvas::Screen;
use crate::{Editor, theme};
use eframe::egui;
use std::panic::{AssertUnwindSafe, catch_unwind};
use tilewright_player::WindowBackend;

/// The reason that the editor's window could not be opened, or ended early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no display to open a window on.
    #[error("there is no display to open the editor on")]
    NoDisplay,
    /// The display is X11, and libxkbcommon-x11, which the keyboard needs, is not installed.
    #[error("the editor needs libxkbcommon-x11, which is not installed")]
    NoKeyboardLibrary,
    /// wgpu could not be set up, usually because there is no graphics adapter. The string is the
    /// cause.
    #[error(
        "the editor needs a Vulkan, Metal or Direct3D 12 driver. Without a GPU, Mesa's software \
         Vulkan will do (on Debian: mesa-vulkan-drivers and libvulkan1). The cause: {0}"
    )]
    NoAdapter(String),
    /// The editor panicked, as it does when its window is destroyed from outside. Unsaved edits are
    /// in the recovery copies.
    #[error("the editor has stopped; open the file again to recover unsaved edits")]
    Stopped,
    /// The window failed for another reason, which the string describes.
    #[error("the editor's window failed: {0}")]
    Failed(String),
}

impl Editor {
    /// Shows the editor until it is closed. Call it once, on the main thread. `backend` draws the
    /// map; the window itself always needs an adapter, though a software one will do.
    pub fn run_in_window(mut self, backend: WindowBackend) -> Result<(), WindowError> {
        #[cfg(target_os = "linux")]
        if ["DISPLAY", "WAYLAND_DISPLAY"].map(is_set) == [true, false] {
            // winit panics on X11 without this library.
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
        // winit panics if the window is destroyed from outside. Unwinding drops the workspace,
        // which writes the recovery copies.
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
        self.0.handle_window_events(ctx);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
    }
}
