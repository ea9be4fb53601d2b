//! Scenes, and the plain version of each tuned algorithm.
//!
//! A plain version is the direct scalar form of a rule, on flat arrays, and never slowed on
//! purpose: it is both the oracle of the property tests and the baseline of the benchmarks.

pub mod autotile;
pub mod contour;
pub mod grids;
pub mod light;
pub mod liquid;
pub mod native;
pub mod paths;
pub mod scenes;
pub mod sight;

use proptest::test_runner::{Config, RngSeed};
use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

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
/// A relative `TILEWRIGHT_SHARED` starts from the root of the workspace.
pub fn shared_folder() -> Option<PathBuf> {
    let folder = std::env::var_os("TILEWRIGHT_SHARED");
    if folder.is_none() {
        say_skipped("TILEWRIGHT_SHARED is not set");
    }
    folder.map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder))
}

/// Says why a test did not run, past the harness that would keep a passing test's output to itself.
/// Where the variable `CI` is set, the test fails instead.
pub fn say_skipped(reason: impl Display) {
    assert!(std::env::var_os("CI").is_none(), "no test may be skipped in CI: {reason}");
    _ = writeln!(std::io::stderr(), "skipped: {reason}");
}
