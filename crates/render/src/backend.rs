use crate::{Frame, Picture};

/// Something that turns a [`Frame`] into pixels.
///
/// A backend that keeps copies of textures or batches compares [`crate::Texture::version`] and
/// [`crate::Batch::version`] with what it has, so it may miss any number of frames.
pub trait Backend {
    /// Why a frame could not be drawn.
    type Error: std::error::Error + Send + Sync + 'static;

    /// Draws a frame and returns its pixels.
    fn render(&mut self, frame: &Frame<'_>) -> Result<&Picture, Self::Error>;
}
