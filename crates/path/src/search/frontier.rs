//! A queue of nodes by cost, as a ring of buckets.
//!
//! Within a bucket the last node in comes out first, whatever its cost. A search makes up for that
//! by serving a node again if it finds a cheaper way to it, and by emptying the goal's bucket.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const RING: usize = 1024;

#[derive(Debug)]
pub(crate) struct Frontier {
    buckets: Box<[Vec<u32>; RING]>,
    /// A bit for each bucket that may have nodes.
    filled: [u64; RING / 64],
    /// A cost without this many low bits is the number of its bucket.
    shift: u32,
    /// The number of the bucket that is being served.
    now: u64,
    /// Nodes that were too far ahead for the ring, with the numbers of their buckets.
    later: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Default for Frontier {
    fn default() -> Frontier {
        let (filled, shift, now, later) = Default::default();
        Frontier { buckets: Box::new([const { Vec::new() }; RING]), filled, shift, now, later }
    }
}

impl Frontier {
    /// Empties the queue. No cost will be below `first`, and no bucket will be wider than `width`.
    pub(crate) fn start(&mut self, first: u64, width: u64) {
        for (word, buckets) in self.filled.iter_mut().zip(self.buckets.chunks_mut(64)) {
            while *word != 0 {
                buckets[word.trailing_zeros() as usize].clear();
                *word &= *word - 1;
            }
        }
        self.later.clear();
        self.shift = width.ilog2();
        self.now = first >> self.shift;
    }

    /// The cost is not below that of the last node served.
    #[inline(always)]
    pub(crate) fn push(&mut self, cost: u64, node: u32) {
        let number = cost >> self.shift;
        if number - self.now < RING as u64 {
            self.put(number, node);
        } else {
            self.later.push(Reverse((number, node)));
        }
    }

    #[inline(always)]
    fn put(&mut self, number: u64, node: u32) {
        let place = number as usize % RING;
        self.buckets[place].push(node);
        self.filled[place / 64] |= 1 << (place % 64);
    }

    /// A node of the present bucket, or if that is empty and `may_go_on`, of the next that has any.
    #[inline(always)]
    pub(crate) fn pop(&mut self, may_go_on: bool) -> Option<u32> {
        match self.buckets[self.now as usize % RING].pop() {
            None if may_go_on => self.pop_from_next(),
            node => node,
        }
    }

    fn pop_from_next(&mut self) -> Option<u32> {
        let place = self.now as usize % RING;
        self.filled[place / 64] &= !(1 << (place % 64));
        let waiting = self.later.peek().map(|Reverse((number, _))| *number);
        self.now = self.next_in_ring().into_iter().chain(waiting).min()?;
        while let Some(&Reverse((number, node))) =
            self.later.peek().filter(|first| first.0.0 == self.now)
        {
            self.later.pop();
            self.put(number, node);
        }
        self.buckets[self.now as usize % RING].pop()
    }

    fn next_in_ring(&self) -> Option<u64> {
        let mut number = self.now;
        while number < self.now + RING as u64 {
            let place = number as usize % RING;
            match self.filled[place / 64] >> (place % 64) {
                0 => number += 64 - number % 64,
                bits => return Some(number + u64::from(bits.trailing_zeros())),
            }
        }
        None
    }
}
