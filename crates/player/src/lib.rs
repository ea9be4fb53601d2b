//! The reference host of the Tilewright libraries: it plays a project of scenes, maps and Lua
//! scripts, in a window or without one. It is not a general engine.
//!
//! ```
//! use tilewright_player::{Controls, Game, Options};
//! # let project = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/paint_tile");
//!
//! let mut game = Game::load(project, &Options::default())?;
//! let before = game.state_hash();
//!
//! let mut controls = Controls::default();
//! controls.set_key("e".parse()?, true);
//! game.tick(controls)?;
//! assert_ne!(game.state_hash(), before);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod api;
mod assets;
mod audio;
mod canvas;
mod error;
mod exec;
mod game;
mod image_part;
mod input;
mod options;
mod package;
mod platform;
mod project;
mod replay;
mod runtime;
mod saves;
mod script;
mod stage;
mod text;
mod watch;

pub use agent::serve_agent;
pub use audio::Mixer;
pub use error::PlayError;
pub use exec::exec;
pub use game::Game;
pub use input::{
    Button, Controls, Gamepad, GamepadAxis, GamepadButton, Key, LiveInput, UnknownInput,
};
pub use options::{Limits, Options, PrintTo};
pub use package::Package;
pub use platform::save_home::{new_game_id, user_save_dir};
pub use platform::terminal;
#[cfg(not(target_os = "emscripten"))]
pub use platform::window::{WindowBackend, WindowOptions, play_in_window};
pub use project::view::{ActorView, ProjectView, ScreenView, TilemapView};
pub use replay::Replay;
