//! The vector kernels that seed and spread light.
//!
//! They do the plain rule's own multiplications, and a maximum is exact in any order, so every
//! instruction set gives the same light. Everything here is inlined into the dispatched caller,
//! which is what lets it use that caller's instructions.

use crate::LightOptions;
use crate::strips::{Column, Strips, WORD, Word};
use fearless_simd::{Simd, f32x8, i32x8, prelude::*, u32x8};

/// The light of one column, in registers.
type Rgb<S> = [f32x8<S>; 3];

/// A sweep in one direction, and the light that it carries from the end of one line to the start
/// of the next. The forward sweep pulls from the left and above; the other from the right and below.
pub(crate) struct Sweep<S: Simd, const FORWARD: bool> {
    simd: S,
    air_decay: f32x8<S>,
    solid_decay: f32x8<S>,
    carried: Rgb<S>,
}

pub(crate) type Forward<S> = Sweep<S, true>;
pub(crate) type Backward<S> = Sweep<S, false>;

impl<S: Simd, const FORWARD: bool> Sweep<S, FORWARD> {
    #[inline(always)]
    pub(crate) fn new(simd: S, options: &LightOptions) -> Self {
        Self {
            simd,
            air_decay: f32x8::splat(simd, options.air_decay),
            solid_decay: f32x8::splat(simd, options.solid_decay),
            carried: [f32x8::splat(simd, 0.0); 3],
        }
    }

    /// Sweeps the whole region.
    #[inline(always)]
    pub(crate) fn all(mut self, strips: &mut Strips) {
        let last = strips.shape.lines() - 1;
        for line in 1..last {
            self.line(strips, if FORWARD { line } else { last - line });
        }
    }

    /// Sweeps one line, which must be the next in this sweep's direction.
    #[inline(always)]
    pub(crate) fn line(&mut self, strips: &mut Strips, line: usize) {
        self.pull::<true>(strips, line, if FORWARD { line - 1 } else { line + 1 });
    }

    /// [`Sweep::line`] for the last sweep of all. It leaves each line's light in the padding line
    /// that it started from, which spares a large region the writing of its whole buffer.
    #[inline(always)]
    pub(crate) fn final_line(&mut self, strips: &mut Strips, line: usize) {
        self.pull::<false>(strips, line, if FORWARD { 0 } else { strips.shape.lines() - 1 });
    }

    /// `kept` is the line that has the light of the one swept before.
    #[inline(always)]
    fn pull<const IN_PLACE: bool>(&mut self, strips: &mut Strips, line: usize, kept: usize) {
        let (columns, words) = (strips.shape.columns, strips.shape.words());
        let previous = if FORWARD { line - 1 } else { line + 1 };
        let (upper, lower) = strips.light.split_at_mut(line.max(kept) * columns);
        let (upper, lower) =
            (&mut upper[line.min(kept) * columns..][..columns], &mut lower[..columns]);
        let (light, behind) = if FORWARD { (lower, upper) } else { (upper, lower) };

        // What left the end of each strip enters the next strip, which is only now at that row.
        let mut carried = self.carried;
        for channel in &mut carried {
            *channel = match FORWARD {
                true => channel.shift_elements_right::<1>(0.0),
                false => channel.shift_elements_left::<1>(0.0),
            };
        }
        for word in 0..words {
            let word = if FORWARD { word } else { words - 1 - word };
            let span = word * WORD..columns.min((word + 1) * WORD);
            let bits = |line| &strips.solid[line * words + word];
            let mut solid = Bits::new::<FORWARD>(self.simd, bits(line), span.len());
            let mut solid_behind = Bits::new::<FORWARD>(self.simd, bits(previous), span.len());
            let mut pairs = light[span.clone()].iter_mut().zip(&mut behind[span]);
            while let Some((to, from)) = if FORWARD { pairs.next() } else { pairs.next_back() } {
                let decay = solid.choose(self.solid_decay, self.air_decay);
                let decay_behind = solid_behind.choose(self.solid_decay, self.air_decay);
                for ((to, from), carried) in to.0.iter_mut().zip(&mut from.0).zip(&mut carried) {
                    let pulled = f32x8::load_array_ref(self.simd, from) * decay_behind;
                    let lit = f32x8::load_array_ref(self.simd, to).max(pulled).max(*carried);
                    lit.store_array(if IN_PLACE { to } else { from });
                    *carried = lit * decay;
                }
            }
        }
        self.carried = carried;
    }
}

/// Fills a line with sky light and darkness.
#[inline(always)]
pub(crate) fn seed<S: Simd>(simd: S, strips: &mut Strips, line: usize, options: &LightOptions) {
    let (columns, words) = (strips.shape.columns, strips.shape.words());
    let darkness = f32x8::splat(simd, options.darkness());
    let daylight = f32x8::splat(simd, options.darkness().max(options.sky));
    let spans = strips.light[line * columns..][..columns].chunks_mut(WORD);
    for (span, word) in spans.zip(&strips.sky[line * words..]) {
        let mut sky = Bits::new::<true>(simd, word, span.len());
        for column in span {
            *column = Column([sky.choose(daylight, darkness).to_array(); 3]);
        }
    }
}

/// A mask word that is read a column at a time. The next column is in the sign bits.
struct Bits<S: Simd>(i32x8<S>);

impl<S: Simd> Bits<S> {
    /// The first `columns` columns of `word`, in a sweep's order.
    #[inline(always)]
    fn new<const FORWARD: bool>(simd: S, word: &Word, columns: usize) -> Self {
        let bits = u32x8::load_array_ref(simd, word);
        let bits = if FORWARD { bits.reverse_bits() } else { bits << (WORD - columns) as u32 };
        Self(bits.bitcast())
    }

    /// Takes the next column.
    #[inline(always)]
    fn choose(&mut self, if_set: f32x8<S>, if_clear: f32x8<S>) -> f32x8<S> {
        let set = self.0.simd_lt(0);
        self.0 <<= 1;
        set.select(if_set, if_clear)
    }
}
