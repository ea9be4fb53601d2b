//! The map editor's window. It paints a map, or the maps of a project's scene, and shows their real
//! colliders, light and water as they change. The editing model behind it is `tilewright-author`.
//!
//! ```
//! use tilewright_editor::Editor;
//! use tilewright_player::WindowBackend;
//! # let project = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/paint_tile");
//! # let has_display = false;
//!
//! let editor = Editor::open(project);
//! assert_eq!(editor.problem(), None);
//! if has_display {
//!     editor.run_in_window(WindowBackend::Auto)?;
//! }
//! # Ok::<(), tilewright_editor::WindowError>(())
//! ```

mod actions;
mod canvas;
mod collision_switch;
mod command;
mod dialogs;
mod editor;
mod files;
mod following;
mod game;
mod instance;
mod launching;
mod objects;
mod opening;
mod palette;
mod panels;
mod recovery;
mod renumbering;
mod resizing;
mod sample;
mod saving;
mod simulation;
#[cfg(test)]
mod tests;
mod theme;
mod tools;
mod ui;
mod window;
mod workspace;

pub use editor::Editor;
pub use window::WindowError;

/// The reason that an action failed. It is only ever shown to the user.
type Failure = Box<dyn std::error::Error + Send + Sync>;
type Outcome<T = ()> = Result<T, Failure>;
