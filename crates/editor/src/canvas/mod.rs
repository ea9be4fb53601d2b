//! The middle of the window, where the maps are shown and painted.

mod bounds;
mod camera;
mod cells;
mod gesture;
mod input;
mod label;
mod navigation;
mod navigation_overlay;
mod object_overlay;
mod overlay;
mod picture;
mod picture_inputs;
mod pointer;
mod screen;
mod state;
mod value_overlay;
mod widget;

pub(crate) use screen::Screen;
pub(crate) use state::Canvas;
