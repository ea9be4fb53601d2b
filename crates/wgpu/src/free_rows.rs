//! Tracks which rows of the heap are free.

use std::ops::Range;

/// Allocates ranges of rows. It always takes the lowest gap that is large enough, so that the top
/// of the heap empties.
#[derive(Debug, Default)]
pub(crate) struct FreeRows {
    /// The free ranges below `end`, in order. None is empty, and none touches another or `end`.
    gaps: Vec<Range<u32>>,
    end: u32,
}

impl FreeRows {
    /// The first row of the unused top of the heap.
    pub(crate) fn end(&self) -> u32 {
        self.end
    }

    pub(crate) fn take(&mut self, count: u32) -> Range<u32> {
        let Some(at) = self.gaps.iter().position(|gap| gap.len() >= count as usize) else {
            self.end += count;
            return self.end - count..self.end;
        };
        let start = self.gaps[at].start;
        self.gaps[at].start += count;
        if self.gaps[at].is_empty() {
            self.gaps.remove(at);
        }
        start..start + count
    }

    pub(crate) fn give_back(&mut self, mut rows: Range<u32>) {
        let mut at = self.gaps.partition_point(|gap| gap.start < rows.start);
        if self.gaps.get(at).is_some_and(|next| next.start == rows.end) {
            rows.end = self.gaps.remove(at).end;
        }
        if at > 0 && self.gaps[at - 1].end == rows.start {
            at -= 1;
            rows.start = self.gaps.remove(at).start;
        }
        if rows.end == self.end {
            self.end = rows.start;
        } else {
            self.gaps.insert(at, rows);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::FreeRows;

    #[test]
    fn gaps_are_reused_and_join_up() {
        let mut free = FreeRows::default();
        let [a, b, c, d] = [2, 3, 1, 4].map(|count| free.take(count));
        free.give_back(a);
        free.give_back(c);
        assert_eq!(free.take(3), 10..13, "no gap is wide enough");
        free.give_back(b);
        assert_eq!([free.take(5), free.take(1)], [0..5, 5..6]);
        for (rows, end) in [(d, 13), (0..5, 13), (10..13, 6), (5..6, 0)] {
            free.give_back(rows);
            assert_eq!(free.end(), end);
        }
    }
}
