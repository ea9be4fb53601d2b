//! The vector kernels that seed and spread light.
//!
//! They do the same multiplications as the scalar rule, and a maximum is exact in any order, so
//! every instruction set gives the same light. Everything here is inlined into the dispatched
//! caller, which lets it use that caller's instructions.

use crate::LightOptions;
use crate::strips::{Column, Strips, WORD, Word};
use fearless_simd::{Simd, f32x8, i32x8, prelude::*, u32x8};

/// The light of one column, in registers.
pub(crate) type Rgb<S> = [f32x8<S>; 3];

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

/// What a sweep does with a column's own light and the light that reaches it.
pub(crate) trait Visitor<S: Simd> {
    /// Is called before the columns of each mask word.
    #[inline(always)]
    fn start_word(&mut self, _sky: &Word) {}

    /// Returns the new light of the column with this index in its line.
    fn visit(&mut self, index: usize, own: &mut Column, arriving: Rgb<S>) -> Rgb<S>;
}

/// The visitor that keeps the brighter of a column's own light and the arriving light.
pub(crate) struct Brighten;

impl<S: Simd> Visitor<S> for Brighten {
    #[inline(always)]
    fn visit(&mut self, _: usize, own: &mut Column, arriving: Rgb<S>) -> Rgb<S> {
        let lit = own.brightened(arriving);
        own.store(lit);
        lit
    }
}

/// The visitor of the first sweep, which runs forward. It takes a column's own light to be the
/// sky's, or darkness.
pub(crate) struct Seed<S: Simd> {
    daylight: f32x8<S>,
    darkness: f32x8<S>,
    sky: Bits<S>,
}

impl<S: Simd> Seed<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, options: &LightOptions) -> Self {
        Self {
            daylight: f32x8::splat(simd, options.darkness().max(options.sky)),
            darkness: f32x8::splat(simd, options.darkness()),
            sky: Bits(i32x8::splat(simd, 0)),
        }
    }
}

impl<S: Simd> Visitor<S> for Seed<S> {
    #[inline(always)]
    fn start_word(&mut self, sky: &Word) {
        self.sky = Bits::new::<true>(self.darkness.simd, sky, WORD);
    }

    #[inline(always)]
    fn visit(&mut self, _: usize, own: &mut Column, [r, g, b]: Rgb<S>) -> Rgb<S> {
        let seed = self.sky.choose(self.daylight, self.darkness);
        let lit = [r.max(seed), g.max(seed), b.max(seed)];
        own.store(lit);
        lit
    }
}

impl Column {
    #[inline(always)]
    pub(crate) fn brightened<S: Simd>(&self, [r, g, b]: Rgb<S>) -> Rgb<S> {
        let [red, green, blue] = &self.0;
        [
            f32x8::load_array_ref(r.simd, red).max(r),
            f32x8::load_array_ref(g.simd, green).max(g),
            f32x8::load_array_ref(b.simd, blue).max(b),
        ]
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Rgb<S> {
        let [red, green, blue] = &self.0;
        [
            f32x8::load_array_ref(simd, red),
            f32x8::load_array_ref(simd, green),
            f32x8::load_array_ref(simd, blue),
        ]
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, light: Rgb<S>) {
        for (channel, light) in self.0.iter_mut().zip(light) {
            light.store_array(channel);
        }
    }
}

impl<S: Simd, const FORWARD: bool> Sweep<S, FORWARD> {
    #[inline(always)]
    pub(crate) fn new(simd: S, strips: &mut Strips, options: &LightOptions) -> Self {
        strips.leaving.fill(Column::default());
        Self {
            simd,
            air_decay: f32x8::splat(simd, options.air_decay),
            solid_decay: f32x8::splat(simd, options.solid_decay),
            carried: [f32x8::splat(simd, 0.0); 3],
        }
    }

    /// Sweeps the whole region.
    #[inline(always)]
    pub(crate) fn all(simd: S, strips: &mut Strips, options: &LightOptions) {
        let (mut sweep, last) = (Self::new(simd, strips, options), strips.layout.lines() - 1);
        for line in 1..last {
            sweep.line(strips, if FORWARD { line } else { last - line }, &mut Brighten);
        }
    }

    /// Sweeps one line, which must be the next in this sweep's direction.
    #[inline(always)]
    pub(crate) fn line(&mut self, strips: &mut Strips, line: usize, visitor: &mut impl Visitor<S>) {
        match strips.decay.is_empty() {
            true => self.line_of::<false>(strips, line, visitor),
            false => self.line_of::<true>(strips, line, visitor),
        }
    }

    /// Sweeps one line. `TINTED` is true if the strips hold a decay for each cell.
    #[inline(always)]
    fn line_of<const TINTED: bool>(
        &mut self,
        strips: &mut Strips,
        line: usize,
        visitor: &mut impl Visitor<S>,
    ) {
        let (columns, words) = (strips.layout.columns, strips.layout.words());
        let light = &mut strips.light[line * columns..][..columns];

        // The light that left the end of each strip enters the next strip, which lags by a row and
        // so reaches that row only now.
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
            let bits = line * words + word;
            let mut solid = Bits::new::<FORWARD>(self.simd, &strips.solid[bits], span.len());
            visitor.start_word(&strips.sky[bits]);
            let (light, leaving) = (&mut light[span.clone()], &mut strips.leaving[span.clone()]);
            let decays = if TINTED { &strips.decay[line * columns..][span.clone()] } else { &[] };
            for step in 0..light.len() {
                let at = if FORWARD { step } else { light.len() - 1 - step };
                let decay = match TINTED {
                    true => decays[at].load(self.simd),
                    false => [solid.choose(self.solid_decay, self.air_decay); 3],
                };
                let arriving = leaving[at].brightened(carried);
                let [r, g, b] = visitor.visit(span.start + at, &mut light[at], arriving);
                carried = [r * decay[0], g * decay[1], b * decay[2]];
                leaving[at].store(carried);
            }
        }
        self.carried = carried;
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

    /// Moves on by one column, and picks a value in each lane by that column's bit.
    #[inline(always)]
    fn choose(&mut self, if_set: f32x8<S>, if_clear: f32x8<S>) -> f32x8<S> {
        let set = self.0.simd_lt(0);
        self.0 <<= 1;
        set.select(if_set, if_clear)
    }
}
