//! Sounds, mixed into a buffer.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::Arc;
use tilewright_player::{Controls, Game, Mixer, Options, PlayError};

/// A quarter of a second of 440 Hz at half of the full volume, in 16 bits at 22,050 samples a second.
fn tone_wav() -> Vec<u8> {
    let samples =
        (0..5512).map(|at| ((f64::from(at) * 440.0 / 22_050.0 * TAU).sin() * 16_384.0) as i16);
    let samples: Vec<u8> = samples.flat_map(i16::to_le_bytes).collect();
    let words =
        |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let (length, format) =
        (samples.len() as u32, words(&[16, 1 | 1 << 16, 22_050, 44_100, 2 | 16 << 16]));
    [
        b"RIFF",
        &words(&[length + 36])[..],
        b"WAVEfmt ",
        &format,
        b"data",
        &words(&[length]),
        &samples,
    ]
    .concat()
}

/// A game whose script runs `body` in each tick, with `frame` and `self`.
fn game(body: &str) -> Game {
    let script = format!(
        "Music = {{}} function Music:OnUpdate() local frame = Application.GetFrame() {body} end"
    );
    let files = [
        ("game.config", br#"{"initial_scene": "main"}"#.to_vec()),
        (
            "scenes/main.scene",
            br#"{"actors": [{"components": {"a": {"type": "Music"}}}]}"#.to_vec(),
        ),
        ("component_types/Music.lua", script.into_bytes()),
        ("sounds/tone.wav", tone_wav()),
        ("sounds/cut.wav", tone_wav()[..30].to_vec()),
        // The same tone, made by `sox -n -r 44100 -c 2 tone.ogg synth 0.25 sine 440 vol 0.5`.
        ("sounds/packed.ogg", include_bytes!("tone.ogg").to_vec()),
    ];
    let mut options = Options::default();
    options.files =
        Some(Arc::new(BTreeMap::from(files.map(|(name, bytes)| (name.to_owned(), bytes)))));
    Game::load("", &options).unwrap()
}

/// The left channel of one second, in tenths of a second.
fn listen(body: &str) -> Vec<Vec<f32>> {
    let (mut game, mut left) = (game(body), Vec::new());
    let (mut mixer, mut samples) =
        (game.take_mixer().unwrap(), [0.0; Mixer::SAMPLE_RATE as usize / 30]);
    for _ in 0..60 {
        game.tick(Controls::default()).unwrap();
        mixer.mix(&mut samples);
        left.extend(samples.iter().step_by(2));
    }
    left.chunks(4800).map(<[f32]>::to_vec).collect()
}

/// The height in hundredths, and the frequency.
fn heard(tenth: &[f32]) -> (u32, usize) {
    let peak = tenth.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    let rises = tenth.windows(2).filter(|pair| pair[0] <= 0.0 && pair[1] > 0.0).count();
    ((peak * 20.0).round() as u32 * 5, rises * 10)
}

fn assert_near(tenth: &[f32], height: u32, frequency: usize) {
    let found = heard(tenth);
    assert!(found.0 == height && found.1.abs_diff(frequency) <= 20, "{found:?}");
}

#[test]
fn wav_and_ogg_play_once_at_their_own_pitch() {
    for name in ["tone", "packed"] {
        let tenths = listen(&format!("if frame == 0 then Audio.Play('{name}') end"));
        assert_near(&tenths[1], 50, 440);
        assert_eq!(heard(&tenths[4]), (0, 0), "{name}");
    }
}

#[test]
fn a_loop_follows_its_volume_and_pitch_until_it_is_stopped() {
    let tenths = listen(
        "if frame == 0 then self.hum = Audio.Play('tone', { loop = true, volume = 0.5, pitch = 2 }) end
        if frame == 17 then Audio.SetVolume(self.hum, 1) Audio.SetPitch(self.hum, 0.5) end
        if frame == 35 then Audio.SetMasterVolume(0.2) end
        if frame == 47 then Audio.Stop(self.hum) Audio.Stop(self.hum) end",
    );
    assert_near(&tenths[1], 25, 880);
    assert_near(&tenths[4], 50, 220);
    assert_near(&tenths[6], 10, 220);
    assert_eq!(heard(&tenths[9]), (0, 0));
}

#[test]
fn sounds_add_up_and_can_all_be_stopped() {
    let tenths = listen(
        "for _ = 1, frame == 0 and 3 or 0 do Audio.Play('tone', { loop = true, volume = 0.4 }) end
        if frame == 30 then Audio.StopAll() end",
    );
    assert_near(&tenths[1], 60, 440);
    assert_eq!(heard(&tenths[6]), (0, 0));
}

#[test]
fn a_game_that_nobody_hears_plays_on_with_the_same_numbers() {
    let mut game = game("for n = 1, 50 do assert(Audio.Play('tone') == frame * 50 + n) end");
    (0..20).for_each(|_| game.tick(Controls::default()).unwrap());
}

#[test]
fn a_bad_sound_or_option_is_named() {
    for (call, parts) in [
        ("Audio.Load('none')", ["Audio.Load", "sounds/none.wav"]),
        ("Audio.Play('cut')", ["sounds/cut.wav", "not a WAV"]),
        ("Audio.Play('../game.config')", ["Audio.Play", "game.config"]),
        ("Audio.Play('tone', { pitch = 0 })", ["pitch", "found 0"]),
        ("Audio.Play('tone', { looping = true })", ["looping", "volume, pitch, loop"]),
    ] {
        let Err(PlayError::Script(error)) = game(call).tick(Controls::default()) else {
            panic!("{call}")
        };
        assert!(parts.iter().all(|part| error.contains(part)), "{error}");
    }
}
