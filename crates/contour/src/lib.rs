//! Turns solid cells into outlines for a physics engine, and casts rays and moves boxes
//! through them.
//!
//! Outlines run clockwise round solid on a y-down screen, so holes run the other way, and the
//! outward normal of an edge is `(dy, -dx)`. Collinear edges are merged. Cells that touch only at
//! a corner belong to separate outlines.
//!
//! [`Outlines`] traces square cells from a bit mask. [`Chains`], [`Ray`], [`Mover`] and [`overlaps`]
//! take any [`tilewright_grid::Obstacles`]: diamonds, hexagons, tile shapes and materials too.
//!
//! ```
//! use tilewright_contour::Outlines;
//! use tilewright_grid::Mask;
//!
//! let ring = ["###", "#.#", "###"];
//! let solid = Mask::from_fn(|at| at.x() < 3 && at.y() < 3 && ring[at.y()].as_bytes()[at.x()] == b'#');
//!
//! let mut outlines = Outlines::new(); // reuse it for every chunk
//! outlines.trace_loops(&solid);
//! assert_eq!(outlines.len(), 2); // the outside and the hole
//! assert!(outlines.iter().all(|outline| outline.corners.len() == 4));
//! ```

mod chains;
mod edges;
mod error;
mod limits;
mod motion;
mod mover;
mod nearby;
mod outline;
mod overlap;
mod piece_index;
mod platform;
mod ray;
mod space;
mod sweep;
mod trace;
mod vector;

pub use chains::{Chain, Chains};
pub use edges::Contact;
pub use error::QueryError;
pub use mover::{Moved, Mover};
pub use outline::{Corner, Ghosts, Outline, Outlines};
pub use overlap::{Overlap, overlaps};
pub use platform::{Platform, PlatformTrigger};
pub use ray::{Ray, RayHit};
