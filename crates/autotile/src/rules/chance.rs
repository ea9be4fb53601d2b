//! The random numbers and the noise that rules use, bit for bit as LDtk computes them.

use super::gradients::GRADIENTS;
use tilewright_grid::CellPos;

/// A number below `count` that follows from a seed and a cell.
#[inline]
pub(super) fn roll(seed: i32, cell: CellPos, count: u32) -> u32 {
    let mixed = seed
        .wrapping_add(cell.x.wrapping_mul(374_761_393))
        .wrapping_add(cell.y.wrapping_mul(668_265_263));
    // LDtk runs in JavaScript, where this product is rounded to 53 bits.
    let product = (f64::from(mixed ^ mixed >> 13) * 1_274_126_177.0) as i64 as i32;
    (product ^ product >> 16) as u32 % count
}

/// Perlin noise, which lets a rule apply in about half of the cells, in patches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Noise {
    /// The noise's own seed, which is added to the level's.
    pub seed: i32,
    /// The frequency: how many of the noise's hills there are to a cell.
    pub scale: f64,
    /// The number of layers of ever finer detail.
    pub octaves: u32,
}

impl Noise {
    /// The most octaves. Later ones would weigh less than a part in 65,000.
    pub const MAX_OCTAVES: u32 = 16;

    /// Whether a rule may apply in a cell of a level with this seed.
    pub fn allows(&self, level_seed: i32, cell: CellPos) -> bool {
        let (mut x, mut y) = (f64::from(cell.x) * self.scale, f64::from(cell.y) * self.scale);
        let (mut sum, mut weight, seed) = (0.0, 1.0, level_seed.wrapping_add(self.seed));
        for octave in 0..self.octaves {
            sum += gradient_noise(seed.wrapping_add_unsigned(octave), x, y) * weight;
            (x, y, weight) = (x * 2.0, y * 2.0, weight * 0.5);
        }
        sum >= 0.0
    }
}

/// Where a coordinate lies between two lines of the noise's lattice.
struct LatticeCoordinate {
    /// The lines before and after it. The lattice repeats after 50.
    lines: [u32; 2],
    /// How far the coordinate is past the first line, from 0 to 1.
    fraction: f64,
    /// `fraction`, eased at both ends.
    fade: f64,
}

impl LatticeCoordinate {
    #[inline]
    fn new(at: f64) -> LatticeCoordinate {
        // A cast is much quicker than `floor` on a CPU with no instruction for that.
        let whole = (at as i64).saturating_sub(i64::from(at < (at as i64) as f64));
        let (line, fraction) = (whole.rem_euclid(50) as u32, at - whole as f64);
        let fade = fraction * fraction * fraction * (fraction * (fraction * 6.0 - 15.0) + 10.0);
        LatticeCoordinate { lines: [line, (line + 1) % 50], fraction, fade }
    }
}

#[inline]
fn gradient_noise(seed: i32, x: f64, y: f64) -> f64 {
    let (x, y) = (LatticeCoordinate::new(x), LatticeCoordinate::new(y));
    let corner = |right: u8, down: u8| {
        let mixed = (seed as u32)
            .wrapping_mul(1013)
            .wrapping_add(1619 * x.lines[usize::from(right)] + 31337 * y.lines[usize::from(down)]);
        let [across, along] = GRADIENTS[usize::from((mixed ^ mixed >> 8) as u8)];
        across * 2.12 * (x.fraction - f64::from(right))
            + along * 2.12 * (y.fraction - f64::from(down))
    };
    let blend = |from: f64, to: f64, fraction: f64| from + fraction * (to - from);
    let [upper, lower] = [0, 1].map(|down| blend(corner(0, down), corner(1, down), x.fade));
    blend(upper, lower, y.fade)
}
