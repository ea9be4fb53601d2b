use std::hash::{Hash, Hasher};

/// A hasher whose results are the same on every CPU and in every release, for comparing game
/// states between runs and machines. It does not resist deliberate collisions.
#[derive(Clone, Debug, Default)]
pub struct StateHasher(u64);

impl StateHasher {
    /// The hash of one value.
    pub fn of(value: &impl Hash) -> u64 {
        let mut hasher = Self::default();
        value.hash(&mut hasher);
        hasher.finish()
    }
}

/// Hashes each integer as one 64-bit word, so that byte order and pointer width make no difference.
macro_rules! as_words {
    ($($method:ident: $int:ty),*) => {$(
        #[inline]
        fn $method(&mut self, value: $int) {
            self.write_u64(value as u64);
        }
    )*};
}

impl Hasher for StateHasher {
    as_words!(write_u8: u8, write_u16: u16, write_u32: u32, write_usize: usize, write_isize: isize);

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 =
            (self.0.rotate_left(29) ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    fn finish(&self) -> u64 {
        let mixed = (self.0 ^ self.0 >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        mixed ^ mixed >> 32
    }
}
