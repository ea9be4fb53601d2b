//! The blend modes of layers, by the formulas of the W3C's "Compositing and Blending".

use tilewright_grid::Rgba;
use tilewright_store::BlendMode;

/// Blends `source` over `target` with a layer's blend mode.
pub(super) fn mix_row(mode: BlendMode, target: &mut [Rgba], source: &[Rgba]) {
    for (under, &over) in target.iter_mut().zip(source).filter(|(_, over)| over.a > 0) {
        *under = mixed(mode, *under, over);
    }
}

#[inline]
fn mixed(mode: BlendMode, under: Rgba, over: Rgba) -> Rgba {
    let share = |byte: u8| f32::from(byte) / 255.0;
    let (lower, upper) = (share(under.a), share(over.a));
    let alpha = if mode == BlendMode::Add {
        (lower + upper).min(1.0)
    } else {
        lower + upper - lower * upper
    };
    let byte = |share: f32| (share * 255.0 + 0.5) as u8;
    let channel = |under: u8, over: u8| {
        let (under, over) = (share(under), share(over));
        let alone = upper * (1.0 - lower) * over + lower * (1.0 - upper) * under;
        byte((alone + lower * upper * formula(mode, under, over)) / alpha)
    };
    Rgba::new(
        channel(under.r, over.r),
        channel(under.g, over.g),
        channel(under.b, over.b),
        byte(alpha),
    )
}

/// The mode's blend function, for one channel of two opaque colours.
#[inline]
fn formula(mode: BlendMode, under: f32, over: f32) -> f32 {
    let screen = |a: f32, b: f32| a + b - a * b;
    let hard_light = |a: f32, b: f32| if b <= 0.5 { a * 2.0 * b } else { screen(a, 2.0 * b - 1.0) };
    match mode {
        BlendMode::Normal => over,
        BlendMode::Add => under + over,
        BlendMode::Multiply => under * over,
        BlendMode::Screen => screen(under, over),
        BlendMode::Overlay => hard_light(over, under),
        BlendMode::Darken => under.min(over),
        BlendMode::Lighten => under.max(over),
        BlendMode::ColorDodge if under == 0.0 => 0.0,
        BlendMode::ColorDodge => (under / (1.0 - over)).min(1.0),
        BlendMode::ColorBurn if under == 1.0 => 1.0,
        BlendMode::ColorBurn => 1.0 - ((1.0 - under) / over).min(1.0),
        BlendMode::HardLight => hard_light(under, over),
        BlendMode::SoftLight if over <= 0.5 => under - (1.0 - 2.0 * over) * under * (1.0 - under),
        BlendMode::SoftLight => {
            let lit = if under <= 0.25 {
                ((16.0 * under - 12.0) * under + 4.0) * under
            } else {
                under.sqrt()
            };
            under + (2.0 * over - 1.0) * (lit - under)
        }
        BlendMode::Difference => (under - over).abs(),
        BlendMode::Exclusion => under + over - 2.0 * under * over,
    }
}
