//! Lets another program drive a game by sending JSON requests, one on each line.

use crate::input::WrittenInput;
use crate::project::actors::Uid;
use crate::project::json::{self, Point};
use crate::stage::Stage;
use crate::{Button, Game, Gamepad, Key, PlayError};
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::{BufRead, Read, Write};
use tilewright::prelude::{CellPos, Tile};

const MAX_FRAMES: u32 = 3600;
const MAX_QUERIES: usize = 16;
const MAX_CELLS: usize = 256;
const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Command {
    Observe,
    Step,
    Quit,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    cmd: Command,
    /// The reply copies the `id` from the raw line instead, so that a request that cannot be parsed
    /// gets its `id` back too.
    #[serde(default, rename = "id")]
    _id: serde::de::IgnoredAny,
    frames: Option<u32>,
    #[serde(default)]
    keys: Vec<Key>,
    #[serde(default)]
    buttons: Vec<Button>,
    mouse: Option<Point>,
    wheel: Option<Point>,
    #[serde(default)]
    text: String,
    #[serde(default)]
    gamepads: Vec<Option<Gamepad>>,
    #[serde(default)]
    tilemaps: Vec<Query>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Query {
    actor_uid: Uid,
    component_key: String,
    layer: String,
    cells: Vec<[i32; 2]>,
}

enum Failure {
    /// The request is refused, and the next one is served.
    Request(String),
    Game(PlayError),
}

impl From<String> for Failure {
    fn from(cause: String) -> Failure {
        Failure::Request(cause)
    }
}

/// Answers each line of `input` with a line of `output`, until `quit` or the end of the input. If a
/// script fails, its error is sent as the last reply and is also returned.
pub fn serve_agent(
    game: &mut Game,
    mut input: impl BufRead,
    mut output: impl Write,
) -> Result<(), PlayError> {
    let mut bytes = Vec::new();
    for number in 1.. {
        bytes.clear();
        if input.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches('\u{FEFF}').trim();
        let request = if bytes.len() == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(format!("a request is at most {MAX_LINE_BYTES} bytes long"))
        } else if bytes.contains(&0) || str::from_utf8(&bytes).is_err() {
            Err(format!("line {number} is not UTF-8 text; send UTF-8, and not UTF-16"))
        } else if line.is_empty() {
            continue;
        } else {
            json::parse::<Request>(line, number)
        };
        let quits = request.as_ref().is_ok_and(|request| request.cmd == Command::Quit);
        let (mut reply, fatal) =
            match request.map_err(Failure::Request).and_then(|request| serve(game, &request)) {
                Ok(reply) => (reply, None),
                Err(Failure::Request(cause)) => (json!({"ok": false, "error": cause}), None),
                Err(Failure::Game(error)) => {
                    (json!({"ok": false, "error": error.to_string()}), Some(error))
                }
            };
        reply["frame"] = game.frame().into();
        if let problems @ [_, ..] = &game.problems()[..] {
            reply["problems"] = problems.into();
        }
        if let Some(id) = serde_json::from_str::<Value>(line).unwrap_or_default().get("id") {
            reply["id"] = id.clone();
        }
        writeln!(output, "{reply}")?;
        output.flush()?;
        if quits || fatal.is_some() {
            return fatal.map_or(Ok(()), Err);
        }
    }
    Ok(())
}

fn serve(game: &mut Game, request: &Request) -> Result<Value, Failure> {
    if request.cmd == Command::Quit {
        return Ok(json!({"ok": true}));
    }
    game.take_changes();
    check(&game.stage(), &request.tilemaps)?;
    let Request { frames, keys, buttons, mouse, wheel, text, gamepads, .. } = request;
    if request.cmd == Command::Observe {
        let has_lists =
            !keys.is_empty() || !buttons.is_empty() || !text.is_empty() || !gamepads.is_empty();
        return if frames.is_some() || mouse.is_some() || wheel.is_some() || has_lists {
            Err("only step takes frames, keys, buttons, mouse, wheel, text and gamepads"
                .to_owned()
                .into())
        } else {
            Ok(observe(&game.stage(), &request.tilemaps))
        };
    }
    let frames = frames.unwrap_or(1);
    if !(1..=MAX_FRAMES).contains(&frames) {
        return Err(format!("frames: found {frames}, expected 1 to {MAX_FRAMES}").into());
    }
    if game.has_quit() {
        return Err("the game has quit".to_owned().into());
    }
    let (mouse, wheel) = (
        mouse.map_or(game.stage().input.now.mouse, Into::into),
        wheel.map(Into::into).unwrap_or_default(),
    );
    let mut controls = WrittenInput { keys, buttons, mouse, wheel, text, gamepads }.controls()?;
    for _ in 0..frames {
        if !game.has_quit() {
            let next = controls.held_on();
            game.tick(std::mem::replace(&mut controls, next)).map_err(Failure::Game)?;
        }
    }
    Ok(observe(&game.stage(), &request.tilemaps))
}

/// Checks the queries before any tick runs, so that a refused request changes nothing.
fn check(stage: &Stage, queries: &[Query]) -> Result<(), String> {
    let cells: usize = queries.iter().map(|query| query.cells.len()).sum();
    if queries.len() > MAX_QUERIES || cells > MAX_CELLS {
        return Err(format!(
            "tilemaps: found {} queries of {cells} cells, expected at most {MAX_QUERIES} of {MAX_CELLS} in all",
            queries.len()
        ));
    }
    let try_query = |(index, query)| {
        answer(stage, query).map(drop).map_err(|cause| format!("tilemaps[{index}]: {cause}"))
    };
    queries.iter().enumerate().try_for_each(try_query)
}

fn observe(stage: &Stage, queries: &[Query]) -> Value {
    // A map can be removed during a step. The step has still happened, so only that map's query
    // reports an error.
    let answer = |query| answer(stage, query).unwrap_or_else(|cause| json!({"error": cause}));
    let tilemaps: Vec<_> = queries.iter().map(answer).collect();
    let actors = stage.actors.iter().map(|(&id, actor)| {
        let at = stage.world_pose(Some(id)).position;
        json!({"uid": actor.uid, "name": actor.name, "position": Point { x: at.x, y: at.y }})
    });
    json!({"ok": true, "actors": actors.collect::<Vec<_>>(), "tilemaps": tilemaps})
}

fn answer(
    stage: &Stage,
    Query { actor_uid, component_key, layer, cells }: &Query,
) -> Result<Value, String> {
    let uid = actor_uid.0.to_string();
    let actor = stage
        .actors
        .values()
        .find(|actor| actor.uid == *actor_uid)
        .ok_or_else(|| format!("no actor has the uid {uid}"))?;
    let map = actor
        .components
        .get(component_key.as_str())
        .and_then(|component| component.map())
        .filter(|map| !map.is_destroyed());
    let map = map
        .ok_or_else(|| format!("actor {uid} has no Tilemap with the key {component_key:?}"))?
        .lock();
    let id = map.layer_id(layer).map_err(|error| error.to_string())?;
    let cell = |&[x, y]: &[i32; 2]| json!({"x": x, "y": y, "tile": map.get(id, CellPos::new(x, y)).tile().map(Tile::id)});
    let cells: Vec<_> = cells.iter().map(cell).collect();
    Ok(
        json!({"actor_uid": uid, "component_key": component_key, "layer": layer, "revision": map.revision(), "cells": cells}),
    )
}
