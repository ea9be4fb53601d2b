//! Chains, rays, overlaps and the mover on real maps, against plain sums on their polygons.

mod mover;
mod surface;
mod walking;
mod yard;
