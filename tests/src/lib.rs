//! Maps and checks that tests, benchmarks and fuzzers share. The plain versions of the algorithms
//! are in `tilewright-oracles`, which the tuned crates can depend on.

pub mod edits;
#[cfg(feature = "gpu")]
pub mod gpu;
pub mod imported;
pub mod loader;
pub mod manual;
pub mod maps;
pub mod pictures;
pub mod reference_painter;
pub mod rules;
pub mod saved_text;
pub mod stored_bytes;
pub mod terrain;
pub mod worlds;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding.md")]
struct Embedding;

#[cfg(doctest)]
#[doc = include_str!("../../docs/rust-tour.md")]
struct RustTour;
