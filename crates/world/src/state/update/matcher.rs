//! Finding the items of an old list in today's.

use rustc_hash::FxHashMap;
use std::hash::Hash;

/// Pairs items by one key after another, surest first. No item is paired twice.
pub(super) struct Matcher<'a, T> {
    lists: [&'a [T]; 2],
    /// For each item of either list, the index of its partner in the other.
    partners: [Vec<Option<usize>>; 2],
}

/// Which of the two lists an item is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WhichList {
    Old,
    Today,
}

impl<'a, T> Matcher<'a, T> {
    pub(super) fn new(old: &'a [T], today: &'a [T]) -> Self {
        Matcher { lists: [old, today], partners: [vec![None; old.len()], vec![None; today.len()]] }
    }

    /// Pairs the unpaired items that have equal keys. Several items with one key are paired in
    /// order, and only if both lists have the same number of them.
    pub(super) fn by<K: Hash + Eq>(self, key: impl Fn(&'a T) -> Option<K>) -> Self {
        self.by_index(|item, _, _| key(item))
    }

    /// Does what [`Matcher::by`] does, with a key that depends on which list an item is in, or on
    /// its index there.
    pub(super) fn by_index<K: Hash + Eq>(
        mut self,
        key: impl Fn(&'a T, WhichList, usize) -> Option<K>,
    ) -> Self {
        let mut groups = FxHashMap::<K, [Vec<usize>; 2]>::default();
        for (side, list) in [WhichList::Old, WhichList::Today].into_iter().enumerate() {
            for (index, item) in self.lists[side].iter().enumerate() {
                if let Some(key) =
                    key(item, list, index).filter(|_| self.partners[side][index].is_none())
                {
                    groups.entry(key).or_default()[side].push(index);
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

    /// Returns, for each old item, its index in today's list if it was paired.
    pub(super) fn finish(self) -> Vec<Option<usize>> {
        let [indices, _] = self.partners;
        indices
    }
}
