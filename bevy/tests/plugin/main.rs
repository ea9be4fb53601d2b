//! The plugin in real apps: without a renderer, with avian, and on software Vulkan.

mod apps;
mod maps;
mod physics;
mod pictures;
