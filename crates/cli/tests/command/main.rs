//! The `tilewright` command, run as a user runs it.

mod agent;
mod games;
mod lifecycle;
mod limits;
mod maps;
mod scenes;
mod town;
#[cfg(target_os = "linux")]
mod window;
mod workshop;
