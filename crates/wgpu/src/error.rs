use crate::limits::MAX_TILE_SIDE;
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
    /// The adapter could not open a device, because it is broken or below wgpu's downlevel limits.
    #[error("the GPU adapter cannot be opened: {0}")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// wgpu refused a call, for example because the device cannot draw to the target's format or is
    /// out of memory.
    #[error("the GPU device refused: {0}")]
    Refused(#[from] wgpu::Error),
    /// The device stopped working before the picture was read back.
    #[error("the GPU device was lost")]
    DeviceLost,
    /// The frame has no pixels, or is larger than a [`Picture`](tilewright_render::Picture) can be.
    #[error(transparent)]
    Size(#[from] RenderError),
    /// The frame is wider or taller than the largest texture that the device can draw to.
    #[error("a frame of {size} pixels is too large: the GPU device allows {max_side} a side")]
    FrameTooLarge {
        /// The size of the frame.
        size: PixelSize,
        /// The most pixels that the device allows along one side.
        max_side: u32,
    },
    /// A tile of this size is larger than the GPU renderer can draw.
    #[error("a tile of {0} pixels is too large for the GPU, which draws {MAX_TILE_SIDE} a side")]
    TileTooLarge(PixelSize),
    /// The textures, tiles or sprites of one frame need more memory than the device's limits allow.
    #[error(
        "the frame's textures, tiles or sprites need more than the {max_bytes} bytes that the GPU device allows"
    )]
    OutOfRoom {
        /// The limit that was reached.
        max_bytes: u64,
    },
}

/// Runs `work`, and returns the error that wgpu would have panicked with.
pub(crate) fn catch_errors<T>(
    device: &wgpu::Device,
    work: impl FnOnce() -> T,
) -> Result<T, GpuError> {
    let scopes = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory]
        .map(|filter| device.push_error_scope(filter));
    let result = work();
    let mut cause = None;
    // Scopes must be popped innermost first. That also reports a lack of memory ahead of the
    // invalid calls that follow from it. Each is polled only once: native devices answer at once,
    // and a browser must not be kept waiting.
    for scope in scopes.into_iter().rev() {
        if let Poll::Ready(error) = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()))
        {
            cause = cause.or(error);
        }
    }
    cause.map_or(Ok(result), |error| Err(error.into()))
}
