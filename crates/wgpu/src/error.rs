use crate::rulers::MAX_TILE_SIDE;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use tilewright_grid::PixelSize;
use tilewright_render::RenderError;
use wgpu::ErrorFilter;

/// Why the GPU could not be opened, or could not draw a frame.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The machine has no adapter, or none that can draw to the surface.
    #[error("no GPU adapter is available: {0}")]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    /// The adapter is broken, or below wgpu's downlevel limits.
    #[error("the GPU adapter cannot be opened: {0}")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// wgpu refused a call: the device cannot draw to such a target, say, or is out of memory.
    #[error("the GPU device refused: {0}")]
    Refused(#[from] wgpu::Error),
    /// The device stopped working before the picture was read back.
    #[error("the GPU device was lost")]
    DeviceLost,
    /// No picture can have the frame's size.
    #[error(transparent)]
    Size(#[from] RenderError),
    /// The frame is larger than any target of the device.
    #[error("a frame of {size} pixels is too large: the GPU device allows {max_side} a side")]
    FrameTooLarge {
        /// The size of the frame.
        size: PixelSize,
        /// The most pixels along one side.
        max_side: u32,
    },
    /// A single tile is too large.
    #[error("a tile of {0} pixels is too large for the GPU, which draws {MAX_TILE_SIDE} a side")]
    TileTooLarge(PixelSize),
    /// What one frame shows does not fit within the device's limits.
    #[error(
        "the frame's textures, tiles or sprites need more than the {max_bytes} bytes that the GPU device allows"
    )]
    OutOfRoom {
        /// The limit that was reached.
        max_bytes: u64,
    },
}

/// Runs `work`, and returns the error that wgpu would have panicked with.
pub(crate) fn catching<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> Result<T, GpuError> {
    let scopes = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory]
        .map(|filter| device.push_error_scope(filter));
    let result = work();
    let mut cause = None;
    // Scopes close from the inside. That also puts a lack of memory before the invalid calls that
    // follow from it. Native devices answer at once, and a browser must not be kept waiting.
    for scope in scopes.into_iter().rev() {
        if let Poll::Ready(error) = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()))
        {
            cause = cause.or(error);
        }
    }
    cause.map_or(Ok(result), |error| Err(error.into()))
}
