//! Turns solid cells into outlines for a physics engine, and casts rays through them.
//!
//! Outlines run clockwise round solid on a y-down screen, so holes run the other way, and the
//! outward normal of an edge is `(dy, -dx)`. Collinear edges are merged. Cells that touch only at
//! a corner belong to separate outlines.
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

mod outline;
mod ray;
mod trace;

pub use outline::{Corner, Ghosts, Outline, Outlines};
pub use ray::{Ray, RayHit};
