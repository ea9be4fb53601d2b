//! Compares colours and pictures.

use tilewright::prelude::*;

/// The largest difference in any channel.
pub fn distance(a: Rgba, b: Rgba) -> u8 {
    a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b)).max(a.a.abs_diff(b.a))
}

/// The largest [`distance`] between two pictures of one size.
pub fn worst_distance(a: &Picture, b: &Picture) -> u8 {
    assert_eq!(a.size(), b.size());
    a.pixels().iter().zip(b.pixels()).map(|(&a, &b)| distance(a, b)).max().unwrap_or(0)
}
