//! Draws the frames of `tilewright-render` with wgpu, with the same pixels as the CPU backend.
//!
//! A [`Renderer`] draws inside an engine's own render pass and owns no window. A [`GpuBackend`]
//! draws offscreen and reads the picture back. A chunk or a texture is uploaded once for each of
//! its versions, and a map takes one draw call however many tiles are in view.
//!
//! ```
//! use tilewright_render::Frame;
//! use tilewright_wgpu::{GpuError, Renderer, wgpu};
//!
//! fn draw(
//!     renderer: &mut Renderer,
//!     frame: &Frame<'_>,
//!     pass: &mut wgpu::RenderPass<'_>,
//! ) -> Result<(), GpuError> {
//!     renderer.prepare(frame)?;
//!     renderer.draw_orders(pass, ..0);
//!     // The engine's own sprites go here, over the backdrop and under the rock.
//!     renderer.draw_orders(pass, 0..);
//!     Ok(())
//! }
//! ```

mod adapter;
mod blend;
mod error;
mod free_rows;
mod heap;
mod limits;
mod offscreen;
mod patch;
mod pipelines;
mod renderer;
mod runs;
mod sample_tables;
mod screen_rect;
mod uploads;

pub use adapter::Gpu;
pub use error::GpuError;
pub use offscreen::GpuBackend;
pub use pipelines::Target;
pub use renderer::{Counters, Renderer};
pub use wgpu;
