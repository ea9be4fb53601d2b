//! Combines rows of pixels. The loops are written for the compiler to vectorise.

use bytemuck::{cast, cast_slice, cast_slice_mut};
use tilewright_grid::Rgba;

const ALPHA: u32 = u32::from_ne_bytes([0, 0, 0, 255]);
/// How many pixels are checked for opacity, or tinted, at a time.
const SPAN: usize = 64;
const EVEN_BYTES: u32 = 0x00FF_00FF;

/// `a * b / 255`, rounded.
#[inline(always)]
fn scale(a: u8, b: u8) -> u8 {
    let product = u16::from(a) * u16::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// Copies the pixels of `source` that are not fully transparent.
#[inline(always)]
pub(super) fn cutout(target: &mut [Rgba], source: &[Rgba]) {
    for (under, &over) in
        cast_slice_mut::<_, u32>(target).iter_mut().zip(cast_slice::<_, u32>(source))
    {
        let keep = if over & ALPHA == 0 { u32::MAX } else { 0 };
        *under = *under & keep | over & !keep;
    }
}

/// Lays `source` over `target`.
#[inline(always)]
pub(super) fn alpha(target: &mut [Rgba], source: &[Rgba]) {
    if cast_slice::<_, u32>(target).iter().fold(ALPHA, |all, pixel| all & pixel) == ALPHA {
        for (under, &over) in
            cast_slice_mut::<_, u32>(target).iter_mut().zip(cast_slice::<_, u32>(source))
        {
            *under = over_opaque(*under, over);
        }
    } else {
        target.iter_mut().zip(source).for_each(|(under, &over)| *under = over_any(*under, over));
    }
}

/// Like [`alpha`], but faster for long rows in which most spans are wholly opaque or wholly
/// transparent.
#[inline(always)]
pub(super) fn alpha_in_spans(target: &mut [Rgba], source: &[Rgba]) {
    let (target_spans, target_rest) = target.as_chunks_mut::<SPAN>();
    let (source_spans, source_rest) = source.as_chunks::<SPAN>();
    for (under, over) in target_spans.iter_mut().zip(source_spans) {
        let words = cast_slice::<_, u32>(over);
        if words.iter().fold(ALPHA, |all, pixel| all & pixel) == ALPHA {
            *under = *over;
        } else if words.iter().fold(0, |any, pixel| any | pixel) & ALPHA != 0 {
            alpha(under, over);
        }
    }
    alpha(target_rest, source_rest);
}

/// Multiplies every pixel by one colour.
#[inline(always)]
pub(super) fn tint(pixels: &mut [Rgba], tint: Rgba) {
    let tints = [tint; SPAN];
    for span in pixels.chunks_mut(SPAN) {
        scale_bytes(span, &tints);
    }
}

#[inline(always)]
fn scale_bytes(target: &mut [Rgba], factors: &[Rgba]) {
    for (byte, &factor) in
        cast_slice_mut::<_, u8>(target).iter_mut().zip(cast_slice::<_, u8>(factors))
    {
        *byte = scale(*byte, factor);
    }
}

/// Applies [`lerp`] to each pair of pixels of two rows.
#[inline(always)]
pub(super) fn lerp_rows(target: &mut [Rgba], a: &[Rgba], b: &[Rgba], weight: u32) {
    let (weight, pairs) =
        (weight as u16, cast_slice::<_, u8>(a).iter().zip(cast_slice::<_, u8>(b)));
    for (byte, (&a, &b)) in cast_slice_mut::<_, u8>(target).iter_mut().zip(pairs) {
        *byte = ((u16::from(a) * (256 - weight) + u16::from(b) * weight + 128) >> 8) as u8;
    }
}

/// Multiplies `target` by `source`.
#[inline(always)]
pub(super) fn multiply(target: &mut [Rgba], source: &[Rgba]) {
    if cast_slice::<_, u32>(source).iter().fold(ALPHA, |all, pixel| all & pixel) == ALPHA {
        scale_bytes(target, source);
    } else {
        for (under, &over) in target.iter_mut().zip(source) {
            *under = under.times(cast(over_opaque(u32::MAX, cast(over))));
        }
    }
}

/// Mixes two colours, from all `a` at weight 0 to all `b` at 256.
#[inline(always)]
pub(super) fn lerp(a: Rgba, b: Rgba, weight: u32) -> Rgba {
    let (a, b): (u32, u32) = (cast(a), cast(b));
    let pair = |a: u32, b: u32| {
        ((a & EVEN_BYTES) * (256 - weight) + (b & EVEN_BYTES) * weight + 0x0080_0080) >> 8
            & EVEN_BYTES
    };
    cast(pair(a, b) | pair(a >> 8, b >> 8) << 8)
}

/// Blends a pixel over an opaque one. It handles two channels at a time, each in 16 bits of a word.
#[inline(always)]
fn over_opaque(under: u32, over: u32) -> u32 {
    let alpha = (over & ALPHA) >> ALPHA.trailing_zeros();
    let pair = |under: u32, over: u32| {
        let sum = (over & EVEN_BYTES) * alpha + (under & EVEN_BYTES) * (255 - alpha) + 0x0080_0080;
        (sum + (sum >> 8 & EVEN_BYTES)) >> 8 & EVEN_BYTES
    };
    pair(under, over) | pair(under >> 8, over >> 8) << 8 | ALPHA
}

#[inline(always)]
fn over_any(under: Rgba, over: Rgba) -> Rgba {
    match (under.a, over.a) {
        (_, 0) => under,
        (0, _) | (_, 255) => over,
        _ => {
            let (upper, lower) =
                (u32::from(over.a) * 255, u32::from(under.a) * u32::from(255 - over.a));
            let total = upper + lower;
            let mix = |under: u8, over: u8| {
                ((u32::from(over) * upper + u32::from(under) * lower + total / 2) / total) as u8
            };
            Rgba::new(
                mix(under.r, over.r),
                mix(under.g, over.g),
                mix(under.b, over.b),
                ((total + 127) / 255) as u8,
            )
        }
    }
}
