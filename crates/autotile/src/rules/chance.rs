//! The chance and the noise of rules, bit for bit as LDtk has them.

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
    /// It is added to the level's seed.
    pub seed: i32,
    /// How many of its hills fit in a cell.
    pub scale: f64,
    /// How many layers of ever finer detail it has.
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

/// Where a coordinate lies between two lines of the lattice.
struct Between {
    /// The lines before and after it. The lattice repeats after 50.
    lines: [u32; 2],
    part: f64,
    /// `part`, eased at both ends.
    fade: f64,
}

impl Between {
    #[inline]
    fn new(at: f64) -> Between {
        // A cast is much quicker than `floor` on a CPU with no instruction for that.
        let whole = (at as i64).saturating_sub(i64::from(at < (at as i64) as f64));
        let (line, part) = (whole.rem_euclid(50) as u32, at - whole as f64);
        let fade = part * part * part * (part * (part * 6.0 - 15.0) + 10.0);
        Between { lines: [line, (line + 1) % 50], part, fade }
    }
}

#[inline]
fn gradient_noise(seed: i32, x: f64, y: f64) -> f64 {
    let (x, y) = (Between::new(x), Between::new(y));
    let corner = |right: u8, down: u8| {
        let mixed = (seed as u32)
            .wrapping_mul(1013)
            .wrapping_add(1619 * x.lines[usize::from(right)] + 31337 * y.lines[usize::from(down)]);
        let [across, along] = GRADIENTS[usize::from((mixed ^ mixed >> 8) as u8)];
        across * 2.12 * (x.part - f64::from(right)) + along * 2.12 * (y.part - f64::from(down))
    };
    let blend = |from: f64, to: f64, part: f64| from + part * (to - from);
    let [upper, lower] = [0, 1].map(|down| blend(corner(0, down), corner(1, down), x.fade));
    blend(upper, lower, y.fade)
}
