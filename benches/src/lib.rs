//! The rows of the performance table. Each is a job done twice on one input: by Tilewright, and by
//! a peer or a plain baseline. Making a row checks that both give the same result.

mod rows;

pub use rows::rows;

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Does a job a number of times, and returns how long that took without its preparation.
pub type Job = Box<dyn FnMut(u64) -> Duration>;

/// The two sides of a row.
pub struct Contest {
    /// Tilewright.
    pub ours: Job,
    /// What it is compared with.
    pub peer: Job,
}

/// One line of the table.
pub struct Row {
    /// Its name.
    pub name: &'static str,
    /// What it is compared with.
    pub peer: &'static str,
    /// The ratio to reach. The worst cases have none.
    pub target: Option<f64>,
    /// Makes the inputs and checks the results.
    pub prepare: fn() -> Contest,
    /// For whole-map work, the bytes that it must read and write together.
    pub traffic: Option<fn() -> u64>,
}

impl Row {
    /// Copies as many bytes as the row must move, which no version of it can beat by much.
    pub fn limit(&self) -> Option<Job> {
        let from = vec![1u8; self.traffic?() as usize / 2];
        let mut to = from.clone();
        Some(job(move || black_box(&mut to).copy_from_slice(&from)))
    }
}

/// Keeps whole-map work to `count` threads.
pub fn use_threads(count: usize) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count);
    pool.build_global().expect("no work has started yet");
}

/// A job that needs no preparation.
fn job<R>(mut work: impl FnMut() -> R + 'static) -> Job {
    Box::new(move |times| {
        let start = Instant::now();
        (0..times).for_each(|_| drop(black_box(work())));
        start.elapsed()
    })
}

/// A job that uses its input up. Making and dropping that is not timed.
fn job_on<T>(
    mut input: impl FnMut() -> T + 'static,
    mut work: impl FnMut(&mut T) + 'static,
) -> Job {
    let mut once = move || {
        let mut input = input();
        let start = Instant::now();
        work(black_box(&mut input));
        start.elapsed()
    };
    Box::new(move |times| (0..times).map(|_| once()).sum())
}
