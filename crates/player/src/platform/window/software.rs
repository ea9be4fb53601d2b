use super::letterbox::Letterbox;
use crate::PlayError;
use softbuffer::{Context, SoftBufferError, Surface};
use std::{num::NonZeroU32, sync::Arc};
use tilewright::prelude::{Backend, CpuBackend, Rgba};
use tilewright::render::Frame;
use winit::window::Window;

/// Shows frames that the CPU draws.
pub(super) struct SoftwareScreen {
    surface: Surface<Arc<Window>, Arc<Window>>,
    backend: CpuBackend,
}

fn failed(error: SoftBufferError) -> PlayError {
    PlayError::draw(error.to_string())
}

/// A colour as softbuffer holds it: `0x00RRGGBB`.
fn packed_color(color: Rgba) -> u32 {
    u32::from_be_bytes([color.r, color.g, color.b, color.a]) >> 8
}

impl SoftwareScreen {
    pub(super) fn new(window: Arc<Window>) -> Result<Self, PlayError> {
        let context = Context::new(window.clone()).map_err(failed)?;
        Ok(Self {
            surface: Surface::new(&context, window).map_err(failed)?,
            backend: CpuBackend::new(),
        })
    }

    pub(super) fn show(&mut self, frame: &Frame<'_>, area: Letterbox) -> Result<(), PlayError> {
        let picture = self.backend.render(frame).map_err(PlayError::draw)?;
        let [width, height] = [area.window.width, area.window.height]
            .map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
        self.surface.resize(width, height).map_err(failed)?;
        let mut buffer = self.surface.buffer_mut().map_err(failed)?;
        if area.size != area.window {
            buffer.fill(packed_color(frame.background()));
        }
        let rows = buffer.chunks_mut(width.get() as usize).skip(area.top as usize);
        for (row, pixels) in rows.zip(picture.pixels().chunks(area.size.width as usize)) {
            for (word, pixel) in row[area.left as usize..].iter_mut().zip(pixels) {
                *word = packed_color(*pixel);
            }
        }
        buffer.present().map_err(failed)
    }
}
