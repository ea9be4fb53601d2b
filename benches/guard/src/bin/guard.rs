//! Fails if a hot path takes more instructions than `counts.json` allows. `--renew` rewrites that.
//!
//! Instructions, unlike times, are the same on a busy machine. Each job runs in a process of its
//! own under callgrind, which counts only inside [`measured`].

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::error::Error;
use std::process::{Command, ExitCode};
use std::{env, fs};
use tilewright::grid::{CellRect, machine};
use tilewright_guard::{JOBS, Job, Outcome, Work};

const COUNTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/counts.json");
const RENEW: &str = "cargo run --release -p tilewright-guard -- --renew";
const SIZE: CellRect = CellRect::sized(256, 160);
const MARGIN: f64 = 0.1;

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Serialize, Deserialize)]
struct Counts {
    /// What else the counts depend on.
    made_with: String,
    instructions: BTreeMap<String, u64>,
}

#[inline(never)]
fn measured(work: Work) -> Outcome {
    // Not a tail call, which would leave callgrind no frame to count in.
    std::hint::black_box(work())
}

fn output(command: &mut Command) -> Fallible<String> {
    let name = command.get_program().display().to_string();
    let ran = command.output().map_err(|error| format!("cannot run {name}: {error}"))?;
    if !ran.status.success() {
        return Err(format!("{name} failed: {}", String::from_utf8_lossy(&ran.stderr)).into());
    }
    Ok(String::from_utf8(ran.stdout)?.trim().to_owned())
}

/// The vectors are those that valgrind offers, which may be fewer than the CPU has.
fn made_with() -> Fallible<String> {
    let compiler = output(Command::new("rustc").arg("--version"))?;
    let level = output(
        Command::new("valgrind").arg("--tool=none").arg(env::current_exe()?).arg("--level"),
    )?;
    let profile = if cfg!(debug_assertions) { "debug" } else { "release" };
    Ok(format!("{compiler}, {} {}, {level}, {profile}", env::consts::ARCH, env::consts::OS))
}

fn count(job: &Job) -> Fallible<u64> {
    let report = tempfile::NamedTempFile::new()?;
    let mut callgrind = Command::new("valgrind");
    callgrind.args(["--tool=callgrind", "--toggle-collect=guard::measured"]);
    callgrind.arg(format!("--callgrind-out-file={}", report.path().display()));
    output(callgrind.arg(env::current_exe()?).args(["--run", job.name]))?;
    let report = fs::read_to_string(report)?;
    let total = report.lines().find_map(|line| line.strip_prefix("totals: ")?.parse().ok());
    total
        .filter(|&total| total > 0)
        .ok_or_else(|| format!("callgrind counted nothing in {}", job.name).into())
}

fn renew() -> Fallible<bool> {
    let instructions = JOBS.iter().map(|job| Ok((job.name.to_owned(), count(job)?)));
    let counts =
        Counts { made_with: made_with()?, instructions: instructions.collect::<Fallible<_>>()? };
    fs::write(COUNTS, serde_json::to_string_pretty(&counts)? + "\n")?;
    Ok(true)
}

fn compare() -> Fallible<bool> {
    let (kept, here): (Counts, _) = (serde_json::from_slice(&fs::read(COUNTS)?)?, made_with()?);
    if kept.made_with != here {
        println!("Cannot compare: the counts are for {}, and this is {here}.", kept.made_with);
        // A check that cannot fail is no check, so CI must have the compiler that made the counts.
        return Ok(env::var_os("CI").is_none());
    }
    let mut all_hold = true;
    for job in JOBS {
        let allowed = kept
            .instructions
            .get(job.name)
            .ok_or(format!("{} has no count; run {RENEW}", job.name))?;
        let found = count(job)?;
        let change = found as f64 / *allowed as f64 - 1.0;
        let verdict = if change > MARGIN {
            "  SLOWER"
        } else if change < -MARGIN {
            "  faster: renew the counts"
        } else {
            ""
        };
        println!("{:18}{found:>12}{:>+8.1}%{verdict}", job.name, change * 100.0);
        all_hold &= change <= MARGIN;
    }
    if !all_hold {
        println!("If that is meant, run {RENEW}");
    }
    Ok(all_hold)
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => compare(),
        ["--renew"] => renew(),
        ["--level"] => {
            println!("{}", format!("{:?}", machine::simd()).split('(').next().unwrap_or_default());
            Ok(true)
        }
        ["--run", name] if let Some(job) = JOBS.iter().find(|job| job.name == name) => {
            drop(measured((job.prepare)(SIZE)));
            Ok(true)
        }
        _ => Err("usage: guard [--renew]".into()),
    };
    let holds = outcome.inspect_err(|error| eprintln!("error: {error}")).unwrap_or(false);
    if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
