//! No result depends on the CPU or on the number of threads.

use tilewright::grid::{CellRect, machine};
use tilewright::{format, prelude::PixelSize};
use tilewright_guard::{JOBS, Job};
use tilewright_tests::{imported::Memory, loader, maps};

fn result(job: &Job, rect: CellRect) -> u64 {
    (job.prepare)(rect)()()
}

fn on_one_and_three_threads<R: Send>(work: impl Fn() -> R + Sync) -> [R; 2] {
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    [1, 3].map(|threads| pool(threads).install(&work))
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
    for job in JOBS {
        // Large enough to be cut into parts.
        let rect = match job.name.split('_').next() {
            Some("load" | "autotile" | "contour" | "colliders") => CellRect::sized(1100, 770),
            Some("render") => CellRect::sized(4099, 2570),
            _ => continue,
        };
        let [one, three] = on_one_and_three_threads(|| result(job, rect));
        assert_eq!(one, three, "{}", job.name);
    }
}

#[test]
fn a_fault_in_any_part_of_a_long_list_is_reported_as_on_one_thread() {
    let document =
        format::Document::new(maps::cave(CellRect::sized(1024, 800)), Default::default());
    for name in ["a.tilemap.json", "a.tmx"] {
        let text =
            String::from_utf8(format::to_bytes(name, &document, &Default::default()).unwrap())
                .unwrap();
        let comma_at = |tenths: usize| text[..text.len() * tenths / 10].rfind(",0,").unwrap();
        for (tenths, instead) in [(6, ",x,"), (6, ","), (9, ",0,0,"), (9, ",0],")] {
            let (before, after) = (&text[..comma_at(tenths)], &text[comma_at(tenths) + 3..]);
            let broken = [before, instead, after].concat();
            let [one, three] = on_one_and_three_threads(|| match name {
                "a.tmx" => Memory::default().with(name, &broken).load(name),
                _ => loader::load(broken.as_bytes(), PixelSize::new(128, 128)),
            });
            assert_eq!(one.unwrap_err().to_string(), three.unwrap_err().to_string());
        }
    }
}
