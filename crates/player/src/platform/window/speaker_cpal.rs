//! Plays a mixer through cpal.

use crate::Mixer;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, StreamConfig};

/// The sound plays for as long as the result is kept. `None` if there is no device, and the game is then silent.
pub(super) fn play(mut mixer: Mixer) -> Option<impl Sized> {
    let config = StreamConfig {
        channels: 2,
        sample_rate: Mixer::SAMPLE_RATE,
        buffer_size: BufferSize::Default,
    };
    let device = cpal::default_host().default_output_device()?;
    let stream =
        device.build_output_stream(config, move |out, _| mixer.mix(out), drop, None).ok()?;
    stream.play().ok().map(|()| stream)
}
