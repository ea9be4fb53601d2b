//! Finding the items of an old list in today's.

use rustc_hash::FxHashMap;
use std::hash::Hash;

/// Pairs items by one key after another, surest first. No item is paired twice.
pub(super) struct Pairs<'a, T> {
    lists: [&'a [T]; 2],
    /// For each item of either list, its place in the other.
    partners: [Vec<Option<usize>>; 2],
}

/// Which of the two lists an item is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Age {
    Old,
    Today,
}

impl<'a, T> Pairs<'a, T> {
    pub(super) fn new(old: &'a [T], today: &'a [T]) -> Self {
        Pairs { lists: [old, today], partners: [vec![None; old.len()], vec![None; today.len()]] }
    }

    /// Pairs the unpaired items that have equal keys. Several with one key are paired in their
    /// order, and only if both lists have as many.
    pub(super) fn by<K: Hash + Eq>(self, key: impl Fn(&'a T) -> Option<K>) -> Self {
        self.by_place(|item, _, _| key(item))
    }

    /// [`Pairs::by`] for a key that depends on an item's list, or on its place there.
    pub(super) fn by_place<K: Hash + Eq>(
        mut self,
        key: impl Fn(&'a T, Age, usize) -> Option<K>,
    ) -> Self {
        let mut groups = FxHashMap::<K, [Vec<usize>; 2]>::default();
        for (side, age) in [Age::Old, Age::Today].into_iter().enumerate() {
            for (place, item) in self.lists[side].iter().enumerate() {
                if let Some(key) =
                    key(item, age, place).filter(|_| self.partners[side][place].is_none())
                {
                    groups.entry(key).or_default()[side].push(place);
                }
            }
        }
        for [old, today] in groups.into_values().filter(|[old, today]| old.len() == today.len()) {
            for (old, today) in old.into_iter().zip(today) {
                (self.partners[0][old], self.partners[1][today]) = (Some(today), Some(old));
            }
        }
        self
    }

    /// For each old item, its place today.
    pub(super) fn finish(self) -> Vec<Option<usize>> {
        let [places, _] = self.partners;
        places
    }
}
