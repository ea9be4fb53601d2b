//! The `tilewright` command, run as a user runs it.

mod agent;
mod bodies;
mod code_editors;
mod convert;
#[cfg(target_os = "linux")]
mod display;
#[cfg(target_os = "linux")]
mod editor;
mod games;
mod lifecycle;
mod limits;
mod manual;
mod maps;
mod platforms;
mod quitting;
mod real_files;
mod saves;
mod scenes;
mod stored;
mod town;
#[cfg(target_os = "linux")]
mod updates;
mod window;
mod workshop;
mod worlds;
