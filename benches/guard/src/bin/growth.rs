//! Prints what each job costs for a cell or a pixel, at a tenth of its usual size and at ten times
//! it. Arguments choose jobs by name.

use std::time::Instant;
use tilewright::grid::CellRect;
use tilewright_guard::{JOBS, Job};

/// The least time of some runs, and the most memory in use beyond the input.
fn cost(job: &Job, factor: f64) -> String {
    let [width, height] =
        [job.usual.width(), job.usual.height()].map(|side| f64::from(side) * factor.sqrt());
    let rect = CellRect::sized(width as u16, height as u16);
    if rect.area() > job.largest {
        return "past the limit".to_owned();
    }
    let (mut seconds, mut bytes) = (f64::INFINITY, 0);
    for _ in 0..(4.0 / factor.sqrt()).ceil() as u32 {
        let (work, mut outcome) = ((job.prepare)(rect), None);
        let memory = allocation_counter::measure(|| {
            let start = Instant::now();
            outcome = Some(work());
            seconds = seconds.min(start.elapsed().as_secs_f64());
        });
        bytes = memory.bytes_max;
    }
    let area = rect.area() as f64;
    format!("{:.2} ns, {:.1} B", seconds * 1e9 / area, bytes as f64 / area)
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    println!("| Job | Usual size | A tenth | Usual | Ten times |\n|---|--:|--:|--:|--:|");
    for job in
        JOBS.iter().filter(|job| wanted.is_empty() || wanted.iter().any(|name| name == job.name))
    {
        let costs = [0.1, 1.0, 10.0].map(|factor| cost(job, factor)).join(" | ");
        println!("| `{}` | {}x{} | {costs} |", job.name, job.usual.width(), job.usual.height());
    }
}
