//! A game in a window, at 60 ticks a second.

#[cfg_attr(target_os = "linux", path = "gamepads_evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gamepads_gilrs.rs")]
mod gamepads;
mod hardware;
mod keys;
mod letterbox;
mod screen;
mod software;
#[cfg_attr(target_os = "linux", path = "speaker_miniaudio.rs")]
#[cfg_attr(not(target_os = "linux"), path = "speaker_cpal.rs")]
mod speaker;

pub use screen::WindowBackend;

use crate::stage::TICK_SECONDS;
use crate::{Game, LiveInput, PlayError, Replay};
use gamepads::Gamepads;
use letterbox::Letterbox;
use screen::Screen;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tilewright::prelude::{PixelSize, Vec2};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, ModifiersState};
use winit::window::{Fullscreen, Window, WindowId};

/// The most ticks between two frames. A machine that falls further behind slows the game down.
const MAX_CATCH_UP: u32 = 4;
/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f64 = 100.0;

/// How a game is played in a window.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WindowOptions {
    /// Input that takes the place of the keyboard and the mouse.
    pub replay: Option<Replay>,
    /// The number of ticks after which the window closes.
    pub frames: Option<u64>,
    /// The backend that draws the frames.
    pub backend: WindowBackend,
}

/// Plays until the window is closed or a script quits. Call it once, on the main thread.
pub fn play_in_window(game: &mut Game, options: &WindowOptions) -> Result<(), PlayError> {
    #[cfg(target_os = "linux")]
    check_keyboard_library()?;
    let event_loop = EventLoop::new().map_err(|_| PlayError::NoDisplay)?;
    let _speaker = game.take_mixer().and_then(speaker::play);
    let (open, input, modifiers) = Default::default();
    let (gamepads, next_tick) = (Gamepads::new(), Instant::now());
    let mut app =
        App { game, options, open, input, modifiers, gamepads, next_tick, result: Ok(()) };
    event_loop.run_app(&mut app).map_err(|error| PlayError::draw(error.to_string()))?;
    app.result
}

/// Checks for libxkbcommon-x11, without which winit panics on X11.
#[cfg(target_os = "linux")]
fn check_keyboard_library() -> Result<(), PlayError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if is_set("DISPLAY")
        && !is_set("WAYLAND_DISPLAY")
        && xkbcommon_dl::x11::xkbcommon_x11_option().is_none()
    {
        return Err(PlayError::draw("a window needs libxkbcommon-x11, which is not installed"));
    }
    Ok(())
}

struct OpenWindow {
    window: Arc<Window>,
    screen: Screen,
    /// The size from the last resize event. Asking the window itself would panic if it had been
    /// destroyed from outside.
    size: PhysicalSize<u32>,
    is_fullscreen: bool,
}

struct App<'a> {
    game: &'a mut Game,
    options: &'a WindowOptions,
    open: Option<OpenWindow>,
    input: LiveInput,
    modifiers: ModifiersState,
    gamepads: Gamepads,
    next_tick: Instant,
    result: Result<(), PlayError>,
}

impl App<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), PlayError> {
        let PixelSize { width, height } = self.game.resolution();
        let attributes = Window::default_attributes()
            .with_title(self.game.title())
            .with_inner_size(LogicalSize::new(width, height));
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .map_err(|error| PlayError::draw(error.to_string()))?,
        );
        self.open = Some(OpenWindow {
            screen: Screen::new(&window, self.options.backend)?,
            size: window.inner_size(),
            is_fullscreen: false,
            window,
        });
        self.next_tick = Instant::now();
        Ok(())
    }

    fn area(&self) -> Option<Letterbox> {
        let size = self.open.as_ref()?.size;
        Letterbox::new(PixelSize::new(size.width, size.height), self.game.resolution())
    }

    fn redraw(&mut self) -> Result<(), PlayError> {
        let (Some(area), Some(open)) = (self.area(), &mut self.open) else { return Ok(()) };
        self.game.with_frame_at(area.size, |frame| open.screen.show(frame, area))
    }

    fn is_over(&self) -> bool {
        self.game.has_quit()
            || self.options.frames.is_some_and(|frames| self.game.frame() >= frames)
    }

    fn run_due_ticks(&mut self) -> Result<(), PlayError> {
        let (now, period) = (Instant::now(), Duration::from_secs_f64(TICK_SECONDS));
        self.next_tick =
            self.next_tick.max(now.checked_sub(period * (MAX_CATCH_UP - 1)).unwrap_or(now));
        while self.next_tick <= now && !self.is_over() {
            self.input.controls.gamepads = self.gamepads.poll();
            let live = self.input.take();
            self.game.tick(
                self.options.replay.as_ref().map_or(live, |replay| replay.at(self.game.frame())),
            )?;
            self.next_tick += period;
            self.open.iter().for_each(|open| open.window.request_redraw());
        }
        if let Some(open) =
            self.open.as_mut().filter(|open| open.is_fullscreen != self.game.is_fullscreen())
        {
            open.is_fullscreen = self.game.is_fullscreen();
            open.window.set_fullscreen(open.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        Ok(())
    }

    /// Alt+Enter switches the full screen, and does not reach the game.
    fn take_key(&mut self, event: &KeyEvent) {
        let is_down = event.state.is_pressed();
        if is_down && self.modifiers.alt_key() && event.physical_key == KeyCode::Enter {
            return self.game.set_fullscreen(self.game.is_fullscreen() == event.repeat);
        }
        // Windows reports AltGr as Ctrl with Alt, and that does type.
        let is_shortcut =
            self.modifiers.control_key() && !self.modifiers.alt_key() || self.modifiers.super_key();
        event
            .text
            .iter()
            .filter(|_| is_down && !is_shortcut)
            .for_each(|text| self.input.type_text(text));
        keys::key(event)
            .into_iter()
            .filter(|_| !event.repeat)
            .for_each(|key| self.input.set_key(key, is_down));
    }

    /// Runs a step unless an earlier one failed, and leaves the loop if this one does.
    fn attempt(
        &mut self,
        event_loop: &ActiveEventLoop,
        step: impl FnOnce(&mut Self) -> Result<(), PlayError>,
    ) {
        if self.result.is_ok() {
            self.result = step(self);
        }
        if self.result.is_err() || self.is_over() {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            self.attempt(event_loop, |app| app.open(event_loop));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if !event_loop.exiting() => {
                self.attempt(event_loop, Self::redraw)
            }
            // A key that is already held when the window gets the focus types nothing.
            WindowEvent::KeyboardInput { mut event, is_synthetic, .. } => {
                event.text.take_if(|_| is_synthetic);
                self.take_key(&event);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::MouseWheel { delta, .. } => {
                let (left, away) = match delta {
                    MouseScrollDelta::LineDelta(left, away) => (left.into(), away.into()),
                    MouseScrollDelta::PixelDelta(by) => {
                        (by.x / PIXELS_A_NOTCH, by.y / PIXELS_A_NOTCH)
                    }
                };
                self.input.controls.wheel += Vec2::new(-left, away);
            }
            WindowEvent::MouseInput { button, state, .. } => keys::button(button)
                .into_iter()
                .for_each(|button| self.input.set_button(button, state.is_pressed())),
            WindowEvent::CursorMoved { position, .. } => {
                self.input.controls.mouse = self.area().map_or(self.input.controls.mouse, |area| {
                    area.to_game(Vec2::new(position.x, position.y))
                });
            }
            WindowEvent::Resized(size) => self.open.iter_mut().for_each(|open| open.size = size),
            WindowEvent::Focused(false) => self.input.release_all(),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, Self::run_due_ticks);
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_tick));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // A surface must be dropped before the connection to the display is closed.
        self.open = None;
    }
}
