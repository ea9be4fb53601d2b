//! Plays a mixer through miniaudio, which finds the system's sound library when it runs.

use crate::Mixer;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

/// The sound plays for as long as the result is kept. `None` if there is no device, and the game is then silent.
pub(super) fn play(mut mixer: Mixer) -> Option<impl Sized> {
    let rate = SampleRate::try_from(Mixer::SAMPLE_RATE).ok()?;
    let mut builder = DeviceBuilder::playback().f32();
    // With no card to find, ALSA would fill standard error with its search. A sound server needs none.
    if !has_sound_card() {
        let server = ContextBuilder::new().preferred_backends([Backend::PulseAudio]).build();
        builder.context(&server.ok()?);
    }
    let device =
        builder.playback_channels(2).sample_rate(rate).with_callback(move |_, out| mixer.mix(out));
    let mut device = device.ok()?;
    device.device_start().ok().map(|()| device)
}

fn has_sound_card() -> bool {
    let mut devices = std::fs::read_dir("/dev/snd").into_iter().flatten().flatten();
    devices.any(|device| device.file_name().as_encoded_bytes().starts_with(b"pcm"))
}
