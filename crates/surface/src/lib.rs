//! Follows a map's outlines for any physics engine. A [`MapSurface`] says which chunks have
//! changed, and traces each of them as chains that have only the edges which face air.
//!
//! ```
//! # use tilewright_grid::{CellPos, PixelSize, Tile};
//! # use tilewright_store::{Atlas, Extent, Layer, Map, Role};
//! # let atlas = Atlas::new("tiles.png", 1, 1, PixelSize::new(8, 8))?;
//! # let layer = Layer::new("solid").with_role(Role::Colliding);
//! # let mut map = Map::builder(Extent::Unbounded).tileset(atlas).layer(layer).build()?;
//! let (mut surface, mut stale) = (tilewright_surface::MapSurface::new(true), Vec::new());
//! map.set_now(map.layer_id("solid")?, CellPos::new(5, 3), Tile::from(1))?;
//!
//! surface.update(&map, &mut stale); // after each commit
//! for chunk in stale.drain(..) {
//!     // Replace the chunk's body. It lies at `map.origin() + map.layout().corner(chunk.origin())`.
//!     assert_eq!(surface.chains(chunk).iter().map(|chain| chain.corners.len()).sum::<usize>(), 4);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod solids;
mod surface;

pub use surface::{MapSurface, TriggerPart};
