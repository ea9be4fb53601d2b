//! Plain liquid, and scenes to pour it into.

mod meeting;
mod pressure;
mod rules;
mod sand;

pub use rules::{PlainKind, PlainReaction, SOLID};
pub use sand::{Grain, PlainSand};

use crate::scenes::{Scene, is_rock, noise};
use std::mem;
use tilewright_grid::{CellPos, CellRect};

/// The code of no water. Add an amount to get a cell's code.
pub const WATER: u16 = 0x100;
/// The code of no lava.
pub const LAVA: u16 = 0x200;
/// The code of no honey.
pub const HONEY: u16 = 0x300;

/// A bounded map with liquid in it.
#[derive(Clone, Debug)]
pub struct LiquidScene {
    /// The blocks. Everything outside blocks too.
    pub solid: Scene,
    /// Each cell's `kind * 256 + amount`, row by row.
    pub codes: Vec<u16>,
}

impl LiquidScene {
    /// The steps that the `liquid` benchmark runs, from the start and with no limit on the budget.
    pub const DAM_BREAK_STEPS: u32 = 300;

    /// The `liquid` benchmark: 500x400 cells of water whose dam has just gone, at the left end of
    /// an empty basin.
    pub fn dam_break() -> LiquidScene {
        let rect = CellRect::sized(1500, 420);
        let code = |cell: CellPos| if cell.x < 500 && cell.y >= 20 { WATER + 255 } else { 0 };
        LiquidScene { solid: Scene::from_fn(rect, |_| 0), codes: rect.cells().map(code).collect() }
    }

    /// A cave with clouds of the given kinds in its air, in random amounts.
    pub fn cave(rect: CellRect, kinds: &[u16], seed: u64) -> LiquidScene {
        let code = |cell: CellPos| {
            let cloud = noise(seed, CellPos::new(cell.x.div_euclid(7), cell.y.div_euclid(5)));
            match kinds.get(cloud as usize % 256 % (kinds.len() + 1)) {
                Some(kind) if !is_rock(seed, cell) => {
                    kind + (1 + noise(seed, cell) % 400).min(255) as u16
                }
                _ => 0,
            }
        };
        LiquidScene { solid: Scene::cave(rect, seed), codes: rect.cells().map(code).collect() }
    }
}

/// What one step did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The cells served.
    pub served: u32,
    /// The cells still active.
    pub active: u64,
    /// The cells that hardened, by x and then y.
    pub hardened: Vec<CellPos>,
    /// The liquid that found no room.
    pub lost: u64,
    /// The cells of the two sides of each reaction.
    pub reactions: Vec<[CellPos; 2]>,
}

/// The rule as it is written: flat arrays, and a queue that is sorted at every step.
///
/// The arrays have a solid border and run from the bottom row up, so that sorting indices puts
/// cells in the order of service.
#[derive(Clone, Debug)]
pub struct PlainLiquid {
    /// The kinds, from the number 1 on. At first they are the built-in ones.
    pub kinds: Vec<PlainKind>,
    /// The reactions. At first there is just that of lava and water.
    pub reactions: Vec<PlainReaction>,
    /// A bit for each kind that it has held.
    held: u128,
    rect: CellRect,
    stride: usize,
    codes: Vec<u16>,
    solid: Vec<bool>,
    steps: u64,
    woken: Vec<u32>,
    is_woken: Vec<bool>,
    /// What earlier steps had no budget for, oldest first.
    waiting: Vec<Vec<u32>>,
    is_waiting: Vec<bool>,
    fresh: Vec<u32>,
}

impl PlainLiquid {
    /// The scene, with all of its liquid awake.
    pub fn new(scene: &LiquidScene) -> PlainLiquid {
        let rect = scene.solid.rect;
        let stride = rect.width() as usize + 2;
        let area = stride * (rect.height() as usize + 2);
        let mut plain = PlainLiquid {
            kinds: PlainKind::BUILT_IN.into(),
            reactions: vec![PlainReaction::HARDENING],
            held: 0,
            rect,
            stride,
            codes: vec![0; area],
            solid: vec![true; area],
            steps: 0,
            woken: Vec::new(),
            is_woken: vec![false; area],
            waiting: Vec::new(),
            is_waiting: vec![false; area],
            fresh: Vec::new(),
        };
        for (cell, &code) in rect.cells().zip(&scene.codes) {
            let at = plain.index(cell);
            plain.solid[at] = scene.solid.is_solid(cell);
            plain.write(at, code);
        }
        plain
    }

    /// The codes, row by row.
    pub fn codes(&self) -> Vec<u16> {
        self.rect.cells().map(|cell| self.codes[self.index(cell)]).collect()
    }

    /// Sets the liquid of a cell of the map.
    pub fn set(&mut self, cell: CellPos, code: u16) {
        self.write(self.index(cell), code);
    }

    /// Places or removes a block in the map, and wakes the 3x3 cells around it.
    pub fn set_solid(&mut self, cell: CellPos, solid: bool) {
        let at = self.index(cell);
        self.solid[at] = solid;
        for middle in [at - self.stride, at, at + self.stride] {
            (middle - 1..=middle + 1).for_each(|at| self.wake(at));
        }
    }

    /// Advances one step.
    pub fn step(&mut self, budget: u32, level: bool) -> Outcome {
        let mut outcome = Outcome::default();
        self.steps += 1;
        self.push_out(&mut outcome);
        self.drop_dry_waiters();

        let mut fresh = mem::take(&mut self.fresh);
        let is_plain = self.held & !1 == 1 << 1
            && self.kinds[0] == PlainKind::BUILT_IN[0]
            && self.reactions == [PlainReaction::HARDENING];
        for at in self.woken.drain(..) {
            self.is_woken[at as usize] = false;
            let code = self.codes[at as usize];
            if code != 0 && !self.is_waiting[at as usize] {
                fresh.push(at);
            }
        }
        fresh.sort_unstable();

        let mut served = Vec::new();
        let mut waiting = mem::take(&mut self.waiting);
        let mut serve = |queue: &mut Vec<u32>| {
            let mut finished = true;
            queue.retain(|&at| {
                let due = self.is_due(at as usize);
                if !due || outcome.served == budget {
                    finished &= !due;
                    return true;
                }
                outcome.served += 1;
                self.is_waiting[at as usize] = false;
                self.flow(at as usize);
                if level || !is_plain {
                    served.push(at);
                }
                false
            });
            finished
        };
        if waiting.iter_mut().all(&mut serve) && !serve(&mut fresh) {
            fresh.iter().for_each(|&at| self.is_waiting[at as usize] = true);
            waiting.push(mem::take(&mut fresh));
        }
        fresh.drain(..).for_each(|at| self.wake(at as usize));
        (self.waiting, self.fresh) = (waiting, fresh);

        served.sort_unstable();
        let (mut levelled_to, mut spent, mut last_waiting) = (0, 0, None);
        let served: Vec<_> = served.into_iter().map(|at| at as usize).collect();
        for &at in served.iter().filter(|_| level) {
            let own = kind(self.codes[at]);
            if at < levelled_to || !self.rests(at, own) {
                continue;
            } else if spent < (budget - outcome.served).max(1) as usize {
                let run = self.level(at);
                (levelled_to, spent) = (run.end, spent + run.len());
            } else if last_waiting.replace((at, own)) != Some((at - 1, own)) {
                self.wake(at);
            }
        }

        if !is_plain {
            self.layer(&served);
            self.equalize(&served);
            self.evaporate(&served);
            self.react(&mut outcome);
        }
        self.drop_dry_waiters();
        let is_active = |&&at: &&u32| self.codes[at as usize] != 0 && !self.is_waiting[at as usize];
        let waiting: usize = self.waiting.iter().map(Vec::len).sum();
        outcome.active = (self.woken.iter().filter(is_active).count() + waiting) as u64;
        outcome
    }

    fn push_out(&mut self, outcome: &mut Outcome) {
        let mut trapped: Vec<_> =
            self.woken.iter().map(|&at| at as usize).filter(|&at| self.solid[at]).collect();
        trapped.sort_unstable();
        for at in trapped {
            let (kind, mut left) = (kind(self.codes[at]), amount(self.codes[at]));
            if left == 0 {
                continue;
            }
            for to in [at - self.stride, at - 1, at + 1, at + self.stride] {
                if let Some(held) = self.open(to, kind) {
                    let moved = left.min(255 - held);
                    self.write(to, code(kind, held + moved));
                    left -= moved;
                }
            }
            self.write(at, 0);
            outcome.lost += u64::from(left);
        }
    }

    fn flow(&mut self, at: usize) {
        let (kind, mut here) = (kind(self.codes[at]), amount(self.codes[at]));
        if let Some(below) = self.open(at - self.stride, kind) {
            let fallen = here.min(255 - below);
            self.write(at - self.stride, code(kind, below + fallen));
            here -= fallen;
        }
        let lower = |side| self.open(side, kind).filter(|held| held + 2 <= here);
        let (left, right) = (lower(at - 1), lower(at + 1));
        let total = here + left.unwrap_or(0) + right.unwrap_or(0);
        let share = if left.is_some() && right.is_some() { total / 3 } else { total / 2 };
        here = total;
        for (side, held) in [(at - 1, left), (at + 1, right)] {
            if held.is_some() {
                self.write(side, code(kind, share));
                here -= share;
            }
        }
        self.write(at, code(kind, here));
    }

    fn rests(&self, at: usize, kind: u16) -> bool {
        self.open(at, kind).is_some_and(|held| held > 0)
            && self.open(at - self.stride, kind).is_none_or(|below| below == 255)
    }

    /// Levels the run of resting cells through `at`, and returns its indices.
    fn level(&mut self, at: usize) -> std::ops::Range<usize> {
        let kind = kind(self.codes[at]);
        let rests = |at: usize| self.rests(at, kind);
        let (mut start, mut end) = (at, at + 1);
        while rests(start - 1) {
            start -= 1;
        }
        while rests(end) {
            end += 1;
        }
        let row: Vec<_> = (start - 1..=end).filter(|&at| self.open(at, kind).is_some()).collect();
        let amounts = || row.iter().map(|&at| u64::from(amount(self.codes[at])));
        let (mut total, cells) = (amounts().sum::<u64>(), row.len() as u64);
        if amounts().max() <= amounts().min().map(|least| least + 1) {
            let before = total;
            for at in start..end {
                if let (255, Some(above)) =
                    (amount(self.codes[at]), self.open(at + self.stride, kind))
                {
                    let taken = u64::from(above).min(255 * cells - total);
                    self.write(at + self.stride, code(kind, above - taken as u16));
                    total += taken;
                }
            }
            if total == before {
                return start..end;
            }
        }
        for (at, index) in row.into_iter().zip(0..) {
            self.write(at, code(kind, (total / cells + u64::from(index < total % cells)) as u16));
        }
        start..end
    }

    fn drop_dry_waiters(&mut self) {
        self.waiting.retain_mut(|queue| {
            queue.retain(|&at| {
                self.is_waiting[at as usize] = self.codes[at as usize] != 0;
                self.is_waiting[at as usize]
            });
            !queue.is_empty()
        });
    }

    fn is_due(&self, at: usize) -> bool {
        self.codes[at] == 0 || self.steps.is_multiple_of(self.kind_of(self.codes[at]).interval)
    }

    /// The amount in a cell, if liquid of this kind can enter it.
    fn open(&self, at: usize, entering: u16) -> Option<u16> {
        let code = self.codes[at];
        (!self.solid[at] && (code == 0 || kind(code) == entering)).then_some(amount(code))
    }

    fn write(&mut self, at: usize, code: u16) {
        if self.codes[at] != code {
            self.codes[at] = code;
            self.held |= 1 << (code >> 8);
            for at in [at - self.stride, at - 1, at, at + 1, at + self.stride] {
                self.wake(at);
            }
        }
    }

    fn wake(&mut self, at: usize) {
        if !self.is_woken[at] && self.codes[at] != 0 {
            self.is_woken[at] = true;
            self.woken.push(at as u32);
        }
    }

    fn cell(&self, at: usize) -> CellPos {
        let (x, y) = ((at % self.stride) as i32, (at / self.stride) as i32);
        CellPos::new(self.rect.origin().x + x - 1, self.rect.rows().end - y)
    }

    fn index(&self, cell: CellPos) -> usize {
        assert!(self.rect.contains(cell), "{cell} is outside the map");
        (self.rect.rows().end - cell.y) as usize * self.stride
            + (cell.x - self.rect.origin().x + 1) as usize
    }
}

fn kind(code: u16) -> u16 {
    code & 0xFF00
}

fn amount(code: u16) -> u16 {
    code & 0xFF
}

fn code(kind: u16, amount: u16) -> u16 {
    if amount == 0 { 0 } else { kind + amount }
}
