//! Scenes, and the plain version of each tuned algorithm.
//!
//! A plain version is the direct scalar form of a rule, on flat arrays, and never slowed on
//! purpose: it is both the oracle of the property tests and the baseline of the benchmarks.

pub mod autotile;
pub mod contour;
pub mod light;
pub mod liquid;
pub mod native;
pub mod scenes;

use proptest::test_runner::{Config, RngSeed};
use std::path::PathBuf;

/// A proptest configuration that runs the same `cases` every time.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x711E),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The folder of third-party test maps, or `None` after saying that the test is skipped.
pub fn shared_folder() -> Option<PathBuf> {
    let folder = std::env::var_os("TILEWRIGHT_SHARED").map(PathBuf::from);
    if folder.is_none() {
        eprintln!("skipped: TILEWRIGHT_SHARED is not set");
    }
    folder
}
