//! Everything that the player needs from the machine: files, saves, clocks, threads, the terminal
//! and the window. The rest of the crate is the simulation, which reaches the machine only through
//! this module.

pub(crate) mod clock;
mod files;
mod save_files;
pub(crate) mod save_home;
pub mod terminal;
pub(crate) mod watcher;
#[cfg(not(target_os = "emscripten"))]
pub(crate) mod window;

pub(crate) use files::{Files, save_png};
pub(crate) use save_files::SaveFiles;
