//! Reads a WAV or an Ogg Vorbis file whole.

use crate::assets::{AssetError, AssetFile, Assets};
use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use std::error::Error;
use std::io::Cursor;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

/// The most samples of one channel, which is 11 minutes at 48,000 a second.
const MAX_LENGTH: u64 = 1 << 25;
const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;

pub(super) fn decode(
    assets: &Assets,
    AssetFile { path, bytes }: AssetFile,
) -> Result<StaticSoundData, AssetError> {
    let check_length = |length: u64| -> Result<(), Box<dyn Error>> {
        if length > MAX_LENGTH {
            return Err(format!("it has more than {MAX_LENGTH} samples a channel").into());
        }
        Ok(assets.require("sound", &path.to_string_lossy(), length * size_of::<Frame>() as u64)?)
    };
    read(bytes, check_length).map_err(|error| AssetError::File(path.clone(), error.to_string()))
}

fn read(
    bytes: Vec<u8>,
    check_length: impl Fn(u64) -> Result<(), Box<dyn Error>>,
) -> Result<StaticSoundData, Box<dyn Error>> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let reader = symphonia::default::get_probe().probe(
        &Default::default(),
        stream,
        Default::default(),
        Default::default(),
    );
    let mut reader = reader.map_err(|error| format!("it is not a WAV or an Ogg file ({error})"))?;
    let track = reader.default_track(TrackType::Audio).ok_or("it has no sound")?;
    let (id, parameters) =
        (track.id, track.codec_params.as_ref().and_then(|it| it.audio()).ok_or("it has no sound")?);
    let sample_rate = parameters.sample_rate.filter(|rate| SAMPLE_RATES.contains(rate));
    let sample_rate = sample_rate.ok_or("it must have 1,000 to 384,000 samples a second")?;
    let decoder =
        symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default());
    let mut decoder =
        decoder.map_err(|error| format!("its sound is not PCM or Vorbis ({error})"))?;

    let (mut frames, mut samples) = (Vec::new(), Vec::<f32>::new());
    loop {
        let packet = match reader.next_packet() {
            // A recorder that writes to a pipe cannot know the length, and states one that is too long.
            Err(symphonia::core::errors::Error::IoError(error))
                if error.kind() == std::io::ErrorKind::UnexpectedEof =>
            {
                None
            }
            packet => packet?,
        };
        let Some(packet) = packet else { break };
        if packet.track_id != id {
            continue;
        }
        let decoded = decoder.decode(&packet)?;
        check_length((frames.len() + decoded.frames()) as u64)?;
        decoded.copy_to_vec_interleaved(&mut samples);
        match decoded.spec().channels().count() {
            1 => frames.extend(samples.iter().copied().map(Frame::from_mono)),
            2 => frames.extend(samples.chunks_exact(2).map(|pair| Frame::new(pair[0], pair[1]))),
            channels => {
                return Err(
                    format!("it has {channels} channels, and a sound may have 1 or 2").into()
                );
            }
        }
    }
    if frames.is_empty() {
        return Err("it has no samples".into());
    }
    Ok(StaticSoundData {
        sample_rate,
        frames: frames.into(),
        settings: Default::default(),
        slice: None,
    })
}
