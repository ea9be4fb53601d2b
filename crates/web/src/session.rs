//! The page's requests, and the game that they run.

use crate::events::Event;
use serde::Deserialize;
use serde_json::{Value, json};
use std::fs::File;
use std::path::{Path, PathBuf};
use tilewright::prelude::{Backend, CpuBackend};
use tilewright_player::{Game, LiveInput, Mixer, Options, Package, Replay};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Half of the module's memory, which a browser may not grow further.
const SCRIPT_MEMORY: usize = 1 << 30;

/// Paths are in Emscripten's file system, which lies in memory.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub(crate) enum Request {
    /// Reads the package, and answers with the game's `id`.
    Open { package: PathBuf },
    /// Loads the game. A replay takes the place of the events.
    Start { saves: Option<PathBuf>, replay: Option<PathBuf> },
    /// Runs some ticks, and answers with what the page should do next.
    Tick { ticks: u32, events: Vec<Event> },
    /// Says that the player has entered or left the full screen.
    Fullscreen { on: bool },
    /// Answers with the `address`, `width` and `height` of the last tick's picture.
    Draw,
    /// Answers with the `address` of so many pairs of samples.
    Mix { pairs: usize },
    /// Lets the scripts save, and answers with the `hash` of the final state.
    Finish,
}

pub(crate) enum Session {
    Opened(Package),
    Running(Box<Running>),
}

pub(crate) struct Running {
    game: Game,
    replay: Option<Replay>,
    input: LiveInput,
    backend: CpuBackend,
    mixer: Option<Mixer>,
    samples: Vec<f32>,
}

pub(crate) fn answer(session: &mut Option<Session>, request: Request) -> Outcome<Value> {
    match (request, session.as_mut()) {
        (Request::Open { package }, None) => {
            let package = Package::read(File::open(&package)?, &package)?;
            let answer = json!({ "id": package.game_id() });
            *session = Some(Session::Opened(package));
            Ok(answer)
        }
        (Request::Start { saves, replay }, Some(Session::Opened(package))) => {
            *session =
                Some(Session::Running(Box::new(Running::new(package, saves, replay.as_deref())?)));
            Ok(json!({ "sample_rate": Mixer::SAMPLE_RATE }))
        }
        (Request::Tick { ticks, events }, Some(Session::Running(running))) => {
            running.tick(ticks, events)
        }
        (Request::Fullscreen { on }, Some(Session::Running(running))) => {
            running.game.set_fullscreen(on);
            Ok(json!({}))
        }
        (Request::Draw, Some(Session::Running(running))) => running.draw(),
        (Request::Mix { pairs }, Some(Session::Running(running))) => Ok(running.mix(pairs)),
        (Request::Finish, Some(Session::Running(running))) => {
            running.game.finish()?;
            Ok(json!({ "hash": format!("{:016x}", running.game.state_hash()) }))
        }
        _ => Err("the page's requests are out of order".into()),
    }
}

impl Running {
    fn new(package: &Package, saves: Option<PathBuf>, replay: Option<&Path>) -> Outcome<Running> {
        let replay = replay.map(Replay::load).transpose()?;
        let mut options = Options::default();
        (options.save_dir, options.limits.memory) = (saves, SCRIPT_MEMORY);
        let mut game = package.load(&options)?;
        let (mixer, (input, samples)) = (game.take_mixer(), Default::default());
        Ok(Running { game, replay, input, backend: CpuBackend::new(), mixer, samples })
    }

    fn tick(&mut self, ticks: u32, events: Vec<Event>) -> Outcome<Value> {
        let Running { game, replay, input, .. } = self;
        events.into_iter().for_each(|event| event.apply(input));
        for _ in 0..ticks {
            if !game.has_quit() {
                let live = input.take();
                game.tick(replay.as_ref().map_or(live, |replay| replay.at(game.frame())))?;
            }
        }
        Ok(
            json!({ "frame": game.frame(), "has_quit": game.has_quit(), "is_fullscreen": game.is_fullscreen() }),
        )
    }

    fn draw(&mut self) -> Outcome<Value> {
        self.game.with_frame(|frame| {
            let picture = self.backend.render(frame)?;
            let (address, size) = (picture.pixels().as_ptr().expose_provenance(), picture.size());
            Ok(json!({ "address": address, "width": size.width, "height": size.height }))
        })
    }

    fn mix(&mut self, pairs: usize) -> Value {
        self.samples.resize(pairs * 2, 0.0);
        self.mixer.iter_mut().for_each(|mixer| mixer.mix(&mut self.samples));
        json!({ "address": self.samples.as_ptr().expose_provenance() })
    }
}
