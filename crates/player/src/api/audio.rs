//! `Audio`.

use super::arguments::Arguments;
use super::namespace::Namespace;
use crate::audio::{Playback, VoiceId};
use crate::stage::SharedStage;
use std::ops::RangeInclusive;
use tilewright::lua::Argument;
use tilewright::lua::mlua::{Lua, Result, Value};

const VOLUMES: RangeInclusive<f64> = 0.0..=4.0;
const PITCHES: RangeInclusive<f64> = 0.0625..=16.0;

pub(super) fn register(lua: &Lua, stage: &SharedStage) -> Result<()> {
    let audio = Namespace::open(lua, stage, "Audio")?;
    audio.add("Load", |_, stage, arguments| {
        let name = arguments.next("name");
        stage
            .audio
            .prepare(&stage.canvas.assets, &name.text()?)
            .map(drop)
            .map_err(|error| name.fail(error))
    })?;
    audio.add("Play", |_, stage, arguments| {
        let name = arguments.next("name");
        let (text, how) = (name.text()?, playback(arguments.next("options"))?);
        Ok(stage.audio.play(&stage.canvas.assets, &text, how).map_err(|error| name.fail(error))?.0)
    })?;
    audio
        .add("Stop", |_, stage, arguments| voice(arguments).map(|voice| stage.audio.stop(voice)))?;
    audio.add("StopAll", |_, stage, _| {
        stage.audio.stop_all();
        Ok(())
    })?;
    audio.add("SetVolume", |_, stage, arguments| {
        let voice = voice(arguments)?;
        within(arguments.next("volume"), VOLUMES)
            .map(|volume| stage.audio.set_volume(voice, volume))
    })?;
    audio.add("SetPitch", |_, stage, arguments| {
        let voice = voice(arguments)?;
        within(arguments.next("pitch"), PITCHES).map(|pitch| stage.audio.set_pitch(voice, pitch))
    })?;
    audio.add("SetMasterVolume", |_, stage, arguments| {
        within(arguments.next("volume"), VOLUMES)
            .map(|volume| stage.audio.set_master_volume(volume))
    })
}

fn voice(arguments: &mut Arguments<'_>) -> Result<VoiceId> {
    arguments.next("sound").integer(1..=i64::MAX).map(VoiceId)
}

fn within(argument: Argument<'_>, range: RangeInclusive<f64>) -> Result<f64> {
    let refusal =
        || argument.refuse(format_args!("a number from {} to {}", range.start(), range.end()));
    Some(argument.number()?).filter(|number| range.contains(number)).ok_or_else(refusal)
}

fn playback(options: Argument<'_>) -> Result<Playback> {
    let mut how = Playback { volume: 1.0, pitch: 1.0, is_looping: false };
    let Some(options) = options.optional() else { return Ok(how) };
    for pair in options.table()?.pairs::<Value, Value>() {
        let (name, value) = pair?;
        let name = name.to_string()?;
        let value = Argument::new("Audio.Play", &name, &value);
        match name.as_str() {
            "volume" => how.volume = within(value, VOLUMES)?,
            "pitch" => how.pitch = within(value, PITCHES)?,
            "loop" => how.is_looping = value.boolean()?,
            _ => {
                return Err(options.fail(format_args!(
                    "unknown option {name:?}; the options are volume, pitch, loop"
                )));
            }
        }
    }
    Ok(how)
}
