//! Plays a mixer through miniaudio, which finds the system's sound library when it runs.

use crate::Mixer;
use maudio::audio::sample_rate::SampleRate;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

/// The sound plays for as long as the result is kept. `None` if there is no device, and the game is then silent.
pub(super) fn play(mut mixer: Mixer) -> Option<impl Sized> {
    let rate = SampleRate::try_from(Mixer::SAMPLE_RATE).ok()?;
    let device = DeviceBuilder::playback()
        .f32()
        .playback_channels(2)
        .sample_rate(rate)
        .with_callback(move |_, out| mixer.mix(out));
    let mut device = device.ok()?;
    device.device_start().ok().map(|()| device)
}
