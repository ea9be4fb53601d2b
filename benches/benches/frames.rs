//! The start-up and the frames of the built-in games, drawn on the CPU as in a window.

use std::error::Error;
use std::time::{Duration, Instant};
use tilewright::prelude::*;
use tilewright_player::{Controls, Game, Options, Replay};

const FRAMES: u64 = 1200;
const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

type Fallible<T> = Result<T, Box<dyn Error>>;

fn report(name: &str, input: impl Fn(u64) -> Controls) -> Fallible<()> {
    let (start, mut backend) = (Instant::now(), CpuBackend::new());
    let mut game =
        Game::load(format!("{REPOSITORY}/crates/cli/demos/{name}"), &Options::default())?;
    let mut frame = |index| -> Fallible<[Duration; 2]> {
        let start = Instant::now();
        game.tick(input(index))?;
        let tick = start.elapsed();
        game.with_frame(|frame| -> Fallible<()> { Ok(backend.render(frame).map(drop)?) })?;
        Ok([start.elapsed(), tick])
    };
    frame(0)?;
    let start_up = start.elapsed();
    let (mut whole, mut ticks): (Vec<_>, Vec<_>) =
        (1..FRAMES).map(|index| frame(index).map(Into::<(_, _)>::into)).collect::<Fallible<_>>()?;
    whole.sort();
    ticks.sort();
    let at = |times: &[Duration], percent: usize| times[(times.len() - 1) * percent / 100];
    let [median, high, worst] = [50, 99, 100].map(|percent| at(&whole, percent));
    let [tick, worst_tick] = [50, 100].map(|percent| at(&ticks, percent));
    println!(
        "| `{name}` | {start_up:.0?} | {tick:.1?} | {worst_tick:.1?} | {median:.1?} | {high:.1?} | {worst:.1?} |"
    );
    Ok(())
}

fn main() -> Fallible<()> {
    tilewright_benches::use_threads(1);
    let lake = Replay::load(format!("{REPOSITORY}/fixtures/caves_lake.jsonl"))?;
    let walls = Replay::load(format!("{REPOSITORY}/fixtures/colony_walls.jsonl"))?;
    let mut right = Controls::default();
    right.set_key("right".parse()?, true);
    println!(
        "| Game | Start-up | Median tick | Worst tick | Median frame | 99th percentile | Worst frame |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    report("caves", |frame| lake.at(frame))?;
    report("town", |_| Controls::default())?;
    report("endless", |_| right.clone())?;
    report("colony", |frame| walls.at(frame))
}
