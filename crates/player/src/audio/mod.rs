//! Sound. Scripts only give orders, and can ask nothing back, so sound never reaches the state of a game.

mod decode;
mod mixer;

pub use mixer::Mixer;

use crate::assets::{AssetError, Assets};
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};
use mixer::Handover;
use std::collections::HashMap;

/// The number that scripts know a playing sound by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct VoiceId(pub(crate) i64);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Playback {
    /// What the samples are multiplied by.
    pub(crate) volume: f64,
    /// What the speed is multiplied by, so that 2 is an octave higher.
    pub(crate) pitch: f64,
    pub(crate) is_looping: bool,
}

pub(crate) struct Audio {
    manager: AudioManager<Handover>,
    sounds: HashMap<String, StaticSoundData>,
    voices: HashMap<VoiceId, StaticSoundHandle>,
    last_voice: VoiceId,
}

fn decibels(volume: f64) -> Decibels {
    Decibels((20.0 * volume.log10()).max(Decibels::SILENCE.0.into()) as f32)
}

impl Audio {
    pub(crate) fn new() -> Audio {
        let Ok(manager) = AudioManager::new(AudioManagerSettings::default());
        Audio { manager, sounds: HashMap::new(), voices: HashMap::new(), last_voice: VoiceId(0) }
    }

    pub(crate) fn take_mixer(&mut self) -> Option<Mixer> {
        self.manager.backend_mut().0.take()
    }

    /// Decodes a sound. One that was loaded before is replaced, for those that start from now on.
    pub(crate) fn load(&mut self, assets: &Assets, name: &str) -> Result<(), AssetError> {
        self.sounds.insert(name.to_owned(), decode::decode(assets, assets.sound_file(name)?)?);
        Ok(())
    }

    pub(crate) fn prepare(
        &mut self,
        assets: &Assets,
        name: &str,
    ) -> Result<&StaticSoundData, AssetError> {
        if !self.sounds.contains_key(name) {
            self.load(assets, name)?;
        }
        Ok(&self.sounds[name])
    }

    /// With too many sounds playing, or nothing that mixes them, a new one is not heard.
    pub(crate) fn play(
        &mut self,
        assets: &Assets,
        name: &str,
        how: Playback,
    ) -> Result<VoiceId, AssetError> {
        let sound =
            self.prepare(assets, name)?.volume(decibels(how.volume)).playback_rate(how.pitch);
        let sound = if how.is_looping { sound.loop_region(..) } else { sound };
        self.last_voice.0 += 1;
        self.voices.retain(|_, voice| voice.state() != PlaybackState::Stopped);
        self.voices.extend(self.manager.play(sound).map(|voice| (self.last_voice, voice)));
        Ok(self.last_voice)
    }

    // Each change below glides for a hundredth of a second, so that it makes no click.

    pub(crate) fn stop(&mut self, voice: VoiceId) {
        self.voices.remove(&voice).into_iter().for_each(|mut voice| voice.stop(Tween::default()));
    }

    pub(crate) fn stop_all(&mut self) {
        self.voices.drain().for_each(|(_, mut voice)| voice.stop(Tween::default()));
    }

    pub(crate) fn set_volume(&mut self, voice: VoiceId, volume: f64) {
        self.voices
            .entry(voice)
            .and_modify(|voice| voice.set_volume(decibels(volume), Tween::default()));
    }

    pub(crate) fn set_pitch(&mut self, voice: VoiceId, pitch: f64) {
        self.voices
            .entry(voice)
            .and_modify(|voice| voice.set_playback_rate(pitch, Tween::default()));
    }

    pub(crate) fn set_master_volume(&mut self, volume: f64) {
        self.manager.main_track().set_volume(decibels(volume), Tween::default());
    }
}
