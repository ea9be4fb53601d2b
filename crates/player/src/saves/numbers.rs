//! Numbers the maps that would otherwise get the same save file.

use std::collections::{BTreeSet, HashMap};

/// Gives each map in a group the lowest number, from 1, that no other map in the group has at the
/// time.
#[derive(Default)]
pub(super) struct InstanceNumbers(HashMap<String, Group>);

#[derive(Default)]
struct Group {
    highest: u64,
    /// The numbers up to `highest` that were given back.
    free: BTreeSet<u64>,
}

/// A number that is in use until it is given back.
pub(super) struct InstanceNumber {
    group: String,
    pub(super) number: u64,
}

impl InstanceNumbers {
    pub(super) fn take(&mut self, group: String) -> InstanceNumber {
        let Group { highest, free } = self.0.entry(group.clone()).or_default();
        let number = free.pop_first().unwrap_or(*highest + 1);
        *highest = number.max(*highest);
        InstanceNumber { group, number }
    }

    pub(super) fn give_back(&mut self, InstanceNumber { group, number }: InstanceNumber) {
        self.0.entry(group).or_default().free.insert(number);
    }
}
