//! The model behind a map editor, with no user interface. An [`Author`] holds the map that is being
//! edited and its undo history, a [`Pen`] paints strokes that undo in one step, and a [`Preview`]
//! is an instance of the map that follows the edits cell by cell.
//!
//! ```
//! # use tilewright_grid::{CellPos, CellRect, PixelSize, Tile};
//! # use tilewright_store::{Atlas, Extent, Layer, Map};
//! use tilewright_author::{Author, Pen, Preview, Synced};
//! # let atlas = Atlas::new("tiles.png", 4, 4, PixelSize::new(8, 8))?;
//! # let map = Map::builder(Extent::Bounded(CellRect::sized(64, 64))).tileset(atlas).layer(Layer::new("solid")).build()?;
//!
//! let mut author = Author::new(map.into());
//! let mut preview = Preview::new(&author); // draw this one, and give it colliders
//! let pen = Pen::new(author.map().layer_id("solid")?, Tile::from(7));
//!
//! author.stroke_to(pen, CellPos::new(2, 5))?; // the button goes down
//! author.stroke_to(pen, CellPos::new(11, 5))?; // the pointer has moved
//! author.end_stroke();
//! assert_eq!(preview.sync(&author), Synced::Cells(10));
//!
//! author.undo();
//! assert!(!author.is_modified());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod author;
mod error;
mod history;
mod ink;
mod patch;
mod pen;
mod preview;
mod rebuild;
mod reshape;
mod resize;
mod stamp;
mod turn;
mod undo_step;
mod wang;

pub use author::Author;
pub use error::ReshapeError;
pub use ink::Ink;
pub use pen::Pen;
pub use preview::{Preview, Synced};
pub use stamp::TileStamp;
pub use turn::Turn;
