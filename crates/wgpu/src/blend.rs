//! Maps blends to the GPU's fixed blend states. Most of a layer's blend modes have no such state,
//! and fall back to the CPU.

use tilewright_render::{Blend, BlendMode, Frame};
use wgpu::BlendFactor::{Dst, One, OneMinusDst, OneMinusSrc, OneMinusSrcAlpha, Src, Zero};
use wgpu::{BlendComponent, BlendOperation, BlendState};

/// A blend that the GPU's fixed blend states can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GpuBlend {
    /// [`Blend::Alpha`].
    Alpha,
    /// [`Blend::Multiply`].
    MultiplyColor,
    Replace,
    Add,
    /// A second pass after [`GpuBlend::Add`] that clamps to white, since a floating-point target
    /// lets sums exceed it.
    Clamp,
    /// [`BlendMode::Multiply`], which is right only over an opaque background.
    MultiplyLayer,
    Screen,
    Exclusion,
}

impl GpuBlend {
    /// Returns `None` if no blend state gives `blend` in this frame, so that a shader would have to
    /// read the pixel underneath.
    pub(crate) fn of(blend: Blend, frame: &Frame<'_>) -> Option<GpuBlend> {
        match blend {
            Blend::Multiply => Some(GpuBlend::MultiplyColor),
            Blend::Layer(BlendMode::Add) => Some(GpuBlend::Add),
            Blend::Layer(BlendMode::Multiply) if frame.background().a == u8::MAX => {
                Some(GpuBlend::MultiplyLayer)
            }
            Blend::Layer(BlendMode::Screen) => Some(GpuBlend::Screen),
            Blend::Layer(BlendMode::Exclusion) => Some(GpuBlend::Exclusion),
            Blend::Layer(_) => None,
            _ => Some(GpuBlend::Alpha),
        }
    }

    /// Returns the blend state, which expects premultiplied colours.
    pub(crate) fn state(self) -> BlendState {
        let sum = |src_factor, dst_factor| BlendComponent {
            src_factor,
            dst_factor,
            operation: BlendOperation::Add,
        };
        let both = |component| BlendState { color: component, alpha: component };
        let over = |color| BlendState { color, alpha: BlendComponent::OVER };
        match self {
            GpuBlend::Alpha => BlendState::PREMULTIPLIED_ALPHA_BLENDING,
            GpuBlend::MultiplyColor => both(sum(Zero, Src)),
            GpuBlend::Replace => BlendState::REPLACE,
            GpuBlend::Add => both(sum(One, One)),
            GpuBlend::Clamp => {
                both(BlendComponent { operation: BlendOperation::Min, ..sum(One, One) })
            }
            GpuBlend::MultiplyLayer => over(sum(Dst, OneMinusSrcAlpha)),
            GpuBlend::Screen => over(sum(One, OneMinusSrc)),
            GpuBlend::Exclusion => over(sum(OneMinusDst, OneMinusSrc)),
        }
    }
}

/// Counts the draws at the start of a frame that the CPU has to make: all up to the last one that
/// has no [`GpuBlend`].
pub(crate) fn draws_for_cpu(frame: &Frame<'_>) -> usize {
    let unsupported =
        frame.draws().enumerate().filter(|(_, draw)| GpuBlend::of(draw.blend, frame).is_none());
    unsupported.last().map_or(0, |(index, _)| index + 1)
}
