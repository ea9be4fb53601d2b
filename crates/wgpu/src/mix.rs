//! Blends as a GPU does them. It has none for most of the modes that a layer may have.

use tilewright_render::{Blend, BlendMode, Frame};
use wgpu::BlendFactor::{Dst, One, OneMinusDst, OneMinusSrc, OneMinusSrcAlpha, Src, Zero};
use wgpu::{BlendComponent, BlendOperation, BlendState};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mix {
    /// [`Blend::Alpha`].
    Cover,
    /// [`Blend::Multiply`].
    Shade,
    Replace,
    Add,
    /// It follows [`Mix::Add`], whose sums a target of floats would let pass white.
    Clamp,
    Multiply,
    Screen,
    Exclusion,
}

impl Mix {
    /// `None` if only a look at the pixel under it gives the blend of a draw in this frame.
    pub(crate) fn of(blend: Blend, frame: &Frame<'_>) -> Option<Mix> {
        match blend {
            Blend::Multiply => Some(Mix::Shade),
            Blend::Layer(BlendMode::Add) => Some(Mix::Add),
            Blend::Layer(BlendMode::Multiply) if frame.background().a == u8::MAX => {
                Some(Mix::Multiply)
            }
            Blend::Layer(BlendMode::Screen) => Some(Mix::Screen),
            Blend::Layer(BlendMode::Exclusion) => Some(Mix::Exclusion),
            Blend::Layer(_) => None,
            _ => Some(Mix::Cover),
        }
    }

    /// For premultiplied colours.
    pub(crate) fn state(self) -> BlendState {
        let sum = |src_factor, dst_factor| BlendComponent {
            src_factor,
            dst_factor,
            operation: BlendOperation::Add,
        };
        let both = |component| BlendState { color: component, alpha: component };
        let over = |color| BlendState { color, alpha: BlendComponent::OVER };
        match self {
            Mix::Cover => BlendState::PREMULTIPLIED_ALPHA_BLENDING,
            Mix::Shade => both(sum(Zero, Src)),
            Mix::Replace => BlendState::REPLACE,
            Mix::Add => both(sum(One, One)),
            Mix::Clamp => both(BlendComponent { operation: BlendOperation::Min, ..sum(One, One) }),
            Mix::Multiply => over(sum(Dst, OneMinusSrcAlpha)),
            Mix::Screen => over(sum(One, OneMinusSrc)),
            Mix::Exclusion => over(sum(OneMinusDst, OneMinusSrc)),
        }
    }
}

/// How many draws at the start of a frame the CPU has to make: all up to the last that has no [`Mix`].
pub(crate) fn draws_for_cpu(frame: &Frame<'_>) -> usize {
    let unmixable =
        frame.draws().enumerate().filter(|(_, draw)| Mix::of(draw.blend, frame).is_none());
    unmixable.last().map_or(0, |(place, _)| place + 1)
}
