//! Pressure, on whole bodies.

use super::{PlainLiquid, amount, kind};
use std::cmp::Reverse;
use std::collections::BTreeSet;

impl PlainLiquid {
    /// The kinds go by their numbers, so name them in that order.
    pub(super) fn equalize(&mut self, served: &[usize]) {
        for own in (1..=self.kinds.len() as u16).map(|number| number << 8) {
            let rules = self.kind_of(own);
            if !rules.pressure || !self.steps.is_multiple_of(rules.interval) {
                continue;
            }
            let is_film = |code: u16| {
                code != 0
                    && kind(code) != own
                    && amount(code) < 255
                    && self.kind_of(code).density >= rules.density
            };
            let (mut seen, mut bodies) = (BTreeSet::new(), Vec::new());
            for &seed in served.iter().filter(|&&at| self.codes[at] == own + 255) {
                let (mut waiting, mut body) = (vec![seed], BTreeSet::new());
                while let Some(at) = waiting.pop() {
                    if (self.codes[at] == own + 255 || is_film(self.codes[at])) && seen.insert(at) {
                        body.extend((kind(self.codes[at]) == own).then_some(at));
                        waiting.extend([at - 1, at + 1, at - self.stride, at + self.stride]);
                    }
                }
                bodies.push(body);
            }
            bodies.sort_by_key(|body| body.iter().map(|&at| self.cell(at)).min());
            bodies.iter().for_each(|body| self.level_body(body, own));
        }
    }

    fn units(&self, at: usize, own: u16) -> u16 {
        if kind(self.codes[at]) == own { amount(self.codes[at]) } else { 0 }
    }

    fn head(&self, at: usize, own: u16) -> usize {
        at / self.stride * 255 + usize::from(self.units(at, own))
    }

    fn holds_lighter(&self, at: usize, own: u16) -> bool {
        self.codes[at] != 0 && self.kind_of(self.codes[at]).density < self.kind_of(own).density
    }

    fn level_body(&mut self, body: &BTreeSet<usize>, own: u16) {
        let (mut tops, mut outlets) = (Vec::new(), BTreeSet::new());
        for &at in body {
            let above = at + self.stride;
            if !body.contains(&above) && self.units(above, own) < 255 {
                tops.push(if self.units(above, own) > 0 { above } else { at });
            }
            let has_room = |&next: &usize| {
                self.open(next, own).is_some_and(|held| held < 255)
                    || next == above && self.holds_lighter(next, own)
            };
            let near = [above, at - 1, at + 1]
                .into_iter()
                .filter(|next| !body.contains(next))
                .filter(has_room);
            outlets.extend(near.map(|next| (self.head(next, own), self.cell(next), next)));
        }
        tops.sort_by_key(|&at| Reverse((Reverse(self.head(at, own)), self.cell(at))));
        for (_, _, outlet) in outlets {
            let mut wanted = 64;
            while let Some(&top) = tops.last().filter(|_| wanted > 0) {
                let half = self.head(top, own).saturating_sub(self.head(outlet, own)) / 2;
                let moved = (half.min(255) as u16)
                    .min(self.units(top, own))
                    .min(255 - self.units(outlet, own))
                    .min(wanted);
                if self.units(top, own) > 0 {
                    if moved == 0 || !self.lift(outlet, own) {
                        break;
                    }
                    self.pour(top, outlet, moved);
                }
                wanted -= moved;
                tops.pop();
            }
        }
    }

    fn lift(&mut self, at: usize, own: u16) -> bool {
        let count = (0..).find(|rows| !self.holds_lighter(at + rows * self.stride, own)).unwrap();
        let top = self.open(at + count * self.stride, own);
        if count == 0 || count > 32 || top != Some(0) {
            return count == 0 && top.is_some();
        }
        (0..count)
            .rev()
            .for_each(|row| self.swap(at + row * self.stride, at + (row + 1) * self.stride));
        true
    }
}
