//! The `tilewright` command, run as a user runs it.

mod agent;
mod annotations;
mod bodies;
mod code_editors;
mod convert;
#[cfg(target_os = "linux")]
mod display;
#[cfg(target_os = "linux")]
mod editor;
mod export;
mod fast_bodies;
mod games;
mod imported;
mod lifecycle;
mod limits;
mod losses;
mod manual;
mod maps;
mod media;
mod memory;
mod paths;
mod platforms;
mod quitting;
mod real_files;
mod renumber;
mod repeats;
mod saves;
mod scenes;
mod stored;
mod templates;
mod town;
#[cfg(target_os = "linux")]
mod updates;
mod watch;
mod window;
mod workshop;
mod worlds;
