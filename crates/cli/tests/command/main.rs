//! The `tilewright` command, run as a user runs it.

mod agent;
mod convert;
#[cfg(target_os = "linux")]
mod display;
#[cfg(target_os = "linux")]
mod editor;
mod games;
mod lifecycle;
mod limits;
mod maps;
mod platforms;
mod scenes;
mod town;
#[cfg(target_os = "linux")]
mod window;
mod workshop;
mod worlds;
