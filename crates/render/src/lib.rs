//! Turns maps and sprites into plain draw data, and draws that on the CPU.
//!
//! Fill a [`DrawList`] each frame, then hand its [`Frame`] to a [`Backend`], or walk the frame's
//! draws and merge them with an engine's own. At any scale a pixel shows the texel under its centre.
//!
//! ```
//! # use tilewright_grid::*;
//! # use tilewright_store::*;
//! use tilewright_render::{Backend, CpuBackend, DrawList, MapDrawer, Picture, Textures, View};
//! # let atlas = Atlas::new("tiles.png", 1, 1, PixelSize::new(8, 8))?;
//! # let rect = CellRect::sized(2, 1);
//! # let layer = Layer::new("rock").with_tiles(GridView::new(rect, &[Tile::EMPTY, Tile::from(1)])?);
//! # let map = Map::builder(Extent::Bounded(rect)).tileset(atlas).layer(layer).build()?;
//!
//! let mut textures = Textures::new();
//! textures.insert("tiles.png", Picture::filled(PixelSize::new(8, 8), Rgba::WHITE)?);
//! let view = View::new(PixelSize::new(16, 8), Vec2::ZERO, 8.0)?;
//!
//! let (mut drawer, mut list, mut cpu) = (MapDrawer::new(), DrawList::new(), CpuBackend::new());
//! drawer.draw(&map, &textures, &view, &mut list)?;
//! let picture = cpu.render(&list.frame(&textures, view.size(), Rgba::TRANSPARENT))?;
//! assert_eq!(picture.get(12, 4), Some(Rgba::WHITE));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backend;
mod batch;
mod cpu;
mod depth;
mod draw;
mod error;
mod image_file;
mod limits;
mod list;
mod map;
mod picture;
mod placed;
mod png_file;
mod sprite;
mod texture;
mod tile_grid;
mod view;

pub use backend::Backend;
pub use batch::{Batch, Coverage, TileQuad};
pub use cpu::CpuBackend;
pub use depth::{DepthItem, depth_sort};
pub use draw::{Draw, Geometry, Quad};
pub use error::RenderError;
pub use list::{DrawList, Frame};
pub use map::{DrawOptions, MapDrawer};
pub use picture::Picture;
pub use placed::{Look, PlacedBatch, PlacedTile, Run};
pub use sprite::Sprite;
pub use texture::{Blend, Sampler, Texture, TextureId, Textures, UpdateError, Version};
pub use tile_grid::{GridAxis, GridSample, TileGrid};
pub use tilewright_store::BlendMode;
pub use view::View;
