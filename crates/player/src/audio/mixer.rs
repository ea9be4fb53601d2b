use kira::backend::{Backend, Renderer};
use std::convert::Infallible;

/// Mixes a game's sounds, on whichever thread feeds the speakers.
pub struct Mixer(Renderer);

impl Mixer {
    /// The pairs of samples in a second.
    pub const SAMPLE_RATE: u32 = 48_000;

    /// Fills a buffer with the next samples, left and right in turn, from -1 to 1.
    pub fn mix(&mut self, samples: &mut [f32]) {
        let whole_pairs = samples.len() & !1;
        self.0.on_start_processing();
        self.0.process(&mut samples[..whole_pairs], 2);
    }
}

impl std::fmt::Debug for Mixer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Mixer")
    }
}

/// A backend that opens no device, and keeps the mixer until the host takes it.
pub(super) struct Handover(pub(super) Option<Mixer>);

impl Backend for Handover {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Handover(None), Mixer::SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(Mixer(renderer));
        Ok(())
    }
}
