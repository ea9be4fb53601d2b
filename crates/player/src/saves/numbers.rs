//! Numbering the maps that are alike.

use std::collections::{BTreeSet, HashMap};

/// Gives each map of a family the lowest number, from 1, that no other has at the time.
#[derive(Default)]
pub(super) struct Numbers(HashMap<String, Family>);

#[derive(Default)]
struct Family {
    highest: u64,
    /// The numbers below that which were given back.
    free: BTreeSet<u64>,
}

/// A number that is taken, until it is given back.
pub(super) struct Ticket {
    family: String,
    pub(super) number: u64,
}

impl Numbers {
    pub(super) fn take(&mut self, family: String) -> Ticket {
        let Family { highest, free } = self.0.entry(family.clone()).or_default();
        let number = free.pop_first().unwrap_or(*highest + 1);
        *highest = number.max(*highest);
        Ticket { family, number }
    }

    pub(super) fn give_back(&mut self, Ticket { family, number }: Ticket) {
        self.0.entry(family).or_default().free.insert(number);
    }
}
