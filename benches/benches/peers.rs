//! Prints the table of ratios, and writes it to `target/peers.json`. Arguments choose rows by name,
//! and `--all-cores` lets whole-map work use them.
//!
//! The two sides take turns, so that both meet the same noise, and each figure is a median.

use serde::Serialize;
use std::path::Path;
use std::time::Duration;
use tilewright_benches::{Contest, Job, Row, rows};

const TURNS: usize = 11;
const TURN: Duration = Duration::from_millis(40);

#[derive(Serialize)]
struct Measured {
    name: &'static str,
    ours_ns: f64,
    peer: &'static str,
    peer_ns: f64,
    ratio: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit_ns: Option<f64>,
}

/// How many times a job must run to fill a turn. Finding out also warms it up.
fn repetitions(job: &mut Job) -> u64 {
    (0..).map(|doublings| 1 << doublings).find(|&times| job(times) >= TURN).unwrap_or(1)
}

fn measure(row: &Row) -> Measured {
    let Contest { ours, peer } = (row.prepare)();
    let jobs = [ours, peer].into_iter().chain(row.limit());
    let mut sides: Vec<_> = jobs.map(|mut job| (repetitions(&mut job), job, Vec::new())).collect();
    for _ in 0..TURNS {
        for (times, job, samples) in &mut sides {
            samples.push(job(*times).as_nanos() as f64 / *times as f64);
        }
    }
    let median = |(_, _, samples): &mut (_, _, Vec<f64>)| {
        *samples.select_nth_unstable_by(TURNS / 2, f64::total_cmp).1
    };
    let medians: Vec<_> = sides.iter_mut().map(median).collect();
    let (ours_ns, peer_ns, limit_ns) = (medians[0], medians[1], medians.get(2).copied());
    Measured {
        name: row.name,
        ours_ns,
        peer: row.peer,
        peer_ns,
        ratio: peer_ns / ours_ns,
        limit_ns,
    }
}

fn main() -> std::io::Result<()> {
    // Zero stands for all.
    tilewright_benches::use_threads((!std::env::args().any(|flag| flag == "--all-cores")).into());
    let wanted: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    println!(
        "| Row | Ours | Limit | Against | Theirs | Ratio | Target |\n|---|--:|--:|---|--:|--:|--:|"
    );
    let mut table = Vec::new();
    for row in rows().filter(|row| wanted.is_empty() || wanted.iter().any(|name| name == row.name))
    {
        let measured = measure(row);
        let time = |ns: f64| format!("{:.1?}", Duration::from_nanos(ns.round() as u64));
        let [ours, theirs] = [measured.ours_ns, measured.peer_ns].map(time);
        let limit = measured.limit_ns.map(time).unwrap_or_default();
        let target = row.target.map_or(String::new(), |target| format!("{target}x"));
        println!(
            "| `{}` | {ours} | {limit} | {} | {theirs} | {:.2}x | {target} |",
            row.name, row.peer, measured.ratio
        );
        table.push(measured);
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../target");
    std::fs::create_dir_all(&folder)?;
    std::fs::write(folder.join("peers.json"), serde_json::to_vec_pretty(&table)?)
}
