//! Our side of every row, under criterion.

use criterion::Criterion;
use std::cell::LazyCell;
use std::time::Duration;

fn main() {
    tilewright_benches::use_threads(1);
    let quick = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3));
    let mut criterion = quick.configure_from_args();
    for row in tilewright_benches::rows() {
        // Lazily, so that a filter spares the other rows their preparation.
        let mut contest = LazyCell::new(row.prepare);
        criterion.bench_function(row.name, |bench| bench.iter_custom(&mut contest.ours));
    }
    criterion.final_summary();
}
