//! A queue of nodes by cost, as a ring of buckets.
//!
//! Within a bucket the last node in comes out first, whatever its cost. A search makes up for that
//! in two ways: it expands a node again if it finds a cheaper route to it, and it empties the
//! goal's bucket before it stops.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const RING: usize = 1024;

#[derive(Debug)]
pub(crate) struct Frontier {
    buckets: Box<[Vec<u32>; RING]>,
    /// A bit for each bucket that may have nodes.
    filled: [u64; RING / 64],
    /// Shifting a cost right by this many bits gives the number of its bucket.
    shift: u32,
    /// The number of the bucket that is being emptied.
    current: u64,
    /// Nodes that were too far ahead for the ring, with the numbers of their buckets.
    overflow: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Default for Frontier {
    fn default() -> Frontier {
        let (filled, shift, current, overflow) = Default::default();
        Frontier {
            buckets: Box::new([const { Vec::new() }; RING]),
            filled,
            shift,
            current,
            overflow,
        }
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
        self.overflow.clear();
        self.shift = width.ilog2();
        self.current = first >> self.shift;
    }

    /// Queues a node. Its cost must not be below that of the last node that was taken out.
    #[inline(always)]
    pub(crate) fn push(&mut self, cost: u64, node: u32) {
        let number = cost >> self.shift;
        if number - self.current < RING as u64 {
            self.put(number, node);
        } else {
            self.overflow.push(Reverse((number, node)));
        }
    }

    #[inline(always)]
    fn put(&mut self, number: u64, node: u32) {
        let index = number as usize % RING;
        self.buckets[index].push(node);
        self.filled[index / 64] |= 1 << (index % 64);
    }

    /// Takes a node from the current bucket. If that is empty and `may_go_on` is true, it moves on
    /// to the next bucket that has any.
    #[inline(always)]
    pub(crate) fn pop(&mut self, may_go_on: bool) -> Option<u32> {
        match self.buckets[self.current as usize % RING].pop() {
            None if may_go_on => self.pop_from_next(),
            node => node,
        }
    }

    fn pop_from_next(&mut self) -> Option<u32> {
        let index = self.current as usize % RING;
        self.filled[index / 64] &= !(1 << (index % 64));
        let waiting = self.overflow.peek().map(|Reverse((number, _))| *number);
        self.current = self.next_in_ring().into_iter().chain(waiting).min()?;
        while let Some(&Reverse((number, node))) =
            self.overflow.peek().filter(|first| first.0.0 == self.current)
        {
            self.overflow.pop();
            self.put(number, node);
        }
        self.buckets[self.current as usize % RING].pop()
    }

    fn next_in_ring(&self) -> Option<u64> {
        let mut number = self.current;
        while number < self.current + RING as u64 {
            let index = number as usize % RING;
            match self.filled[index / 64] >> (index % 64) {
                0 => number += 64 - number % 64,
                bits => return Some(number + u64::from(bits.trailing_zeros())),
            }
        }
        None
    }
}
