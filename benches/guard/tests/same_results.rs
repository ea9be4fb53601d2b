//! No result depends on the CPU or on the number of threads.

use tilewright::grid::{CellRect, machine};
use tilewright_guard::{JOBS, Job};

fn result(job: &Job, rect: CellRect) -> u64 {
    (job.prepare)(rect)()()
}

#[test]
fn every_instruction_set_gives_the_same_results() {
    let rect = CellRect::sized(150, 90);
    for job in JOBS {
        let best = result(job, rect);
        machine::on_every_level(|level| {
            assert_eq!(result(job, rect), best, "{} on {level:?}", job.name)
        });
    }
}

#[test]
fn whole_map_work_gives_the_same_bytes_on_one_thread_and_on_three() {
    let pools =
        [1, 3].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for job in JOBS {
        // Large enough to be cut into parts.
        let rect = match job.name.split('_').next() {
            Some("load" | "autotile" | "contour" | "colliders") => CellRect::sized(1100, 770),
            Some("render") => CellRect::sized(4099, 2570),
            _ => continue,
        };
        let [one, three] = pools.each_ref().map(|pool| pool.install(|| result(job, rect)));
        assert_eq!(one, three, "{}", job.name);
    }
}
