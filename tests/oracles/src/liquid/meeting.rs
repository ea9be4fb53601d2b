//! Kinds that meet.

use super::{PlainLiquid, amount, code, kind};

impl PlainLiquid {
    pub(super) fn layer(&mut self, served: &[usize]) {
        let mut done_to = 0;
        for &at in served {
            if at < done_to || self.codes[at] == 0 {
                continue;
            }
            let start = (0..at).rfind(|&at| self.codes[at] == 0).unwrap() + 1;
            done_to = (at..).find(|&at| self.codes[at] == 0).unwrap();
            for at in start..done_to {
                if self.is_lighter(at - self.stride, at) && self.takes_turn(at) {
                    self.swap(at, at - self.stride);
                }
            }
            (start..done_to).for_each(|at| self.press_aside(at, 1));
            (start..done_to).rev().for_each(|at| self.press_aside(at, -1));
            self.press_down(start..=done_to);
            self.press_down((start - 1..done_to).rev());
        }
    }

    pub(super) fn is_lighter(&self, at: usize, than: usize) -> bool {
        let [own, other] = [at, than].map(|at| self.codes[at]);
        own != 0 && other != 0 && self.kind_of(own).density < self.kind_of(other).density
    }

    fn is_other_kind(&self, at: usize, than: usize) -> bool {
        self.codes[at] != 0
            && self.codes[than] != 0
            && kind(self.codes[at]) != kind(self.codes[than])
    }

    fn takes_turn(&mut self, at: usize) -> bool {
        let is_due = self.is_due(at);
        if !is_due {
            self.wake(at);
        }
        is_due
    }

    pub(super) fn swap(&mut self, a: usize, b: usize) {
        let [first, second] = [a, b].map(|at| self.codes[at]);
        self.write(a, second);
        self.write(b, first);
    }

    pub(super) fn pour(&mut self, from: usize, to: usize, units: u16) {
        let own = self.codes[from];
        self.write(to, code(kind(own), amount(self.codes[to]) + units));
        self.write(from, code(kind(own), amount(own) - units));
    }

    fn shift(&mut self, first: usize, mut dry: usize) {
        while dry != first {
            let before = if first < dry { dry - 1 } else { dry + 1 };
            self.swap(before, dry);
            dry = before;
        }
    }

    fn press_aside(&mut self, at: usize, way: isize) {
        let along = |count: isize| at.wrapping_add_signed(count * way);
        let (own, units, next) = (kind(self.codes[at]), amount(self.codes[at]), along(1));
        if !self.is_other_kind(next, at) {
            return;
        }
        let mut floors =
            (1..).map(along).take_while(|&it| self.is_lighter(it, at)).map(|it| it - self.stride);
        let has_room = |it: usize| kind(self.codes[it]) == own && amount(self.codes[it]) < 255;
        if let Some(lower) = floors.find(|&it| self.is_lighter(it, at) || has_room(it)) {
            match (self.takes_turn(at), self.is_other_kind(lower, at)) {
                (true, true) => self.swap(at, lower),
                (true, false) => self.pour(at, lower, units.min(255 - amount(self.codes[lower]))),
                _ => {}
            }
            return;
        }
        let beyond = (1..)
            .map(along)
            .find(|&it| !self.is_other_kind(it, at) || amount(self.codes[it]) >= units)
            .unwrap();
        let (pushed, above) = (amount(self.codes[next]), next + self.stride);
        if let Some(held) = self.open(beyond, own).filter(|held| held + 2 <= units) {
            if self.takes_turn(at) {
                let target = if held == 0 { next } else { beyond };
                self.shift(target, beyond);
                self.pour(at, target, (units - held) / 2);
            }
        } else if self.is_lighter(next, at)
            && units >= pushed.clamp(2, 32)
            && self.open(above, kind(self.codes[next])).is_some_and(|held| held + pushed <= 255)
            && self.takes_turn(at)
        {
            self.pour(next, above, pushed);
            self.pour(at, next, units / 2);
        }
    }

    fn press_down(&mut self, cells: impl Iterator<Item = usize>) {
        let mut pressing = None;
        for at in cells {
            let held = amount(self.codes[at]);
            match pressing.take() {
                Some(source) if !self.is_other_kind(at, source) => {
                    if held < 255 && !self.solid[at] && self.takes_turn(source) {
                        let target = if held == 0 { source - self.stride } else { at };
                        self.shift(target, at);
                        self.pour(source, target, amount(self.codes[source]).min(255 - held));
                    }
                }
                _ if held == 255 => {}
                earlier => {
                    pressing = self
                        .is_other_kind(at + self.stride, at)
                        .then_some(at + self.stride)
                        .or(earlier)
                }
            }
        }
    }
}
