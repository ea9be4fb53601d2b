use crate::{CHUNK_AREA, CHUNK_SIDE, LocalPos, Mask, StateHasher};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

/// What a [`Plane`] can hold. The default value stands for an empty cell.
pub trait CellValue: Copy + Eq + Default {}

impl<T: Copy + Eq + Default> CellValue for T {}

/// The 32x32 values of one chunk, with a mask of those that are not empty.
///
/// A plane is one uniform value or a dense array. Clones share the array until one is written to.
#[derive(Clone, Debug)]
pub struct Plane<T>(Storage<T>);

#[derive(Clone, Debug)]
enum Storage<T> {
    Uniform(T),
    Dense(Arc<Dense<T>>),
}

#[derive(Clone, Debug)]
struct Dense<T> {
    values: [T; CHUNK_AREA],
    occupied: Mask,
    /// The cached result of [`Plane::digest`]. Every write clears it.
    digest: OnceLock<u64>,
}

impl<T: CellValue> Plane<T> {
    /// A plane with `value` in every cell.
    pub fn uniform(value: T) -> Self {
        Self(Storage::Uniform(value))
    }

    /// A plane of row-major values, stored uniform if they are all the same.
    pub fn from_values(values: &[T; CHUNK_AREA]) -> Self {
        if is_uniform(values) {
            return Self::uniform(values[0]);
        }
        Self(Storage::Dense(Arc::new(Dense::new(*values, occupancy(values)))))
    }

    /// A cell's value.
    #[inline]
    pub fn get(&self, cell: LocalPos) -> T {
        match &self.0 {
            Storage::Uniform(value) => *value,
            Storage::Dense(dense) => dense.values[cell.index()],
        }
    }

    /// The values of row `y`, modulo 32.
    #[inline]
    pub fn row(&self, y: usize) -> [T; CHUNK_SIDE] {
        match &self.0 {
            Storage::Uniform(value) => [*value; CHUNK_SIDE],
            Storage::Dense(dense) => dense.values.as_chunks().0[y % CHUNK_SIDE],
        }
    }

    /// The row-major values, unless the plane is stored as one uniform value.
    #[inline]
    pub fn dense(&self) -> Option<&[T; CHUNK_AREA]> {
        match &self.0 {
            Storage::Uniform(_) => None,
            Storage::Dense(dense) => Some(&dense.values),
        }
    }

    /// The cells that are not empty.
    #[inline]
    pub fn occupied(&self) -> &Mask {
        match &self.0 {
            Storage::Uniform(value) if *value == T::default() => &Mask::EMPTY,
            Storage::Uniform(_) => &Mask::FULL,
            Storage::Dense(dense) => &dense.occupied,
        }
    }

    /// The cells whose value passes `test`.
    #[inline]
    pub fn select(&self, mut test: impl FnMut(T) -> bool) -> Mask {
        match &self.0 {
            Storage::Uniform(value) if test(*value) => Mask::FULL,
            Storage::Uniform(_) => Mask::EMPTY,
            Storage::Dense(dense) => Mask::from_fn(|cell| test(dense.values[cell.index()])),
        }
    }

    /// The cells in which two planes differ.
    pub fn differing_cells(&self, other: &Self) -> Mask {
        match (&self.0, &other.0) {
            (Storage::Dense(ours), Storage::Dense(theirs)) if Arc::ptr_eq(ours, theirs) => {
                Mask::EMPTY
            }
            (Storage::Dense(ours), Storage::Dense(theirs)) => {
                Mask::from_fn(|cell| ours.values[cell.index()] != theirs.values[cell.index()])
            }
            (Storage::Uniform(ours), _) => other.select(|value| value != *ours),
            (_, Storage::Uniform(theirs)) => self.select(|value| value != *theirs),
        }
    }

    /// A [`StateHasher`] hash of the values, however they are stored. The plane and its clones
    /// remember it until they are written to.
    pub fn digest(&self) -> u64
    where
        T: Hash,
    {
        match &self.0 {
            Storage::Uniform(value) => StateHasher::of(value),
            Storage::Dense(dense) => *dense.digest.get_or_init(|| {
                let count = if is_uniform(&dense.values) { 1 } else { CHUNK_AREA };
                let mut hasher = StateHasher::default();
                dense.values[..count].iter().for_each(|value| value.hash(&mut hasher));
                hasher.finish()
            }),
        }
    }

    /// Writes one cell.
    #[inline]
    pub fn set(&mut self, cell: LocalPos, value: T) {
        if self.get(cell) != value {
            self.make_dense().set(cell, value);
        }
    }

    /// Writes the given cells, in a time that is proportional to their number.
    #[inline]
    pub fn set_cells(&mut self, cells: &Mask, mut value_at: impl FnMut(LocalPos) -> T) {
        let dense = self.make_dense();
        cells.cells().for_each(|cell| dense.set(cell, value_at(cell)));
    }

    /// Lets `change` rewrite the row-major values, then brings the mask up to date.
    #[inline]
    pub fn edit(&mut self, change: impl FnOnce(&mut [T; CHUNK_AREA])) {
        let dense = self.make_dense();
        change(&mut dense.values);
        dense.occupied = occupancy(&dense.values);
        self.compact();
    }

    /// Like [`Plane::edit`], but `change` returns the new mask of occupied cells, so that it need
    /// not be worked out.
    #[doc(hidden)]
    #[inline]
    pub fn rewrite(&mut self, change: impl FnOnce(&mut [T; CHUNK_AREA]) -> Mask) {
        let dense = self.make_dense();
        dense.occupied = change(&mut dense.values);
        debug_assert!(dense.occupied == occupancy(&dense.values), "the mask is not the values'");
        self.compact();
    }

    /// Like [`Plane::edit`], but `change` must neither fill nor empty a cell, so that the mask
    /// stays valid.
    #[doc(hidden)]
    #[inline]
    pub fn replace_occupied(&mut self, change: impl FnOnce(&mut [T; CHUNK_AREA])) {
        let dense = self.make_dense();
        change(&mut dense.values);
        debug_assert!(dense.occupied == occupancy(&dense.values), "a cell was filled or emptied");
        self.compact();
    }

    /// Frees the array if every cell holds the same value.
    pub fn compact(&mut self) {
        if let Storage::Dense(dense) = &self.0
            && (dense.occupied.is_empty()
                || (!dense.occupied).is_empty() && is_uniform(&dense.values))
        {
            *self = Self::uniform(dense.values[0]);
        }
    }

    #[inline]
    fn make_dense(&mut self) -> &mut Dense<T> {
        if let Storage::Uniform(value) = self.0 {
            let dense = Dense::new([value; CHUNK_AREA], *self.occupied());
            self.0 = Storage::Dense(Arc::new(dense));
        }
        match &mut self.0 {
            Storage::Dense(dense) => {
                let dense = Arc::make_mut(dense);
                dense.digest = OnceLock::new();
                dense
            }
            Storage::Uniform(_) => unreachable!("the plane was just made dense"),
        }
    }
}

impl<T: CellValue> Dense<T> {
    #[inline(always)]
    fn new(values: [T; CHUNK_AREA], occupied: Mask) -> Self {
        Self { values, occupied, digest: OnceLock::new() }
    }

    #[inline]
    fn set(&mut self, cell: LocalPos, value: T) {
        self.values[cell.index()] = value;
        self.occupied.set(cell, value != T::default());
    }
}

impl<T: CellValue> Default for Plane<T> {
    fn default() -> Self {
        Self::uniform(T::default())
    }
}

/// Planes are equal when their values are, however they are stored.
impl<T: CellValue> PartialEq for Plane<T> {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Storage::Uniform(ours), Storage::Uniform(theirs)) => ours == theirs,
            (Storage::Dense(ours), Storage::Dense(theirs)) if Arc::ptr_eq(ours, theirs) => true,
            _ => (0..CHUNK_SIDE).all(|y| self.row(y) == other.row(y)),
        }
    }
}

impl<T: CellValue> Eq for Plane<T> {}

#[inline]
fn occupancy<T: CellValue>(values: &[T; CHUNK_AREA]) -> Mask {
    Mask::from_fn(|cell| values[cell.index()] != T::default())
}

fn is_uniform<T: CellValue>(values: &[T; CHUNK_AREA]) -> bool {
    // Branch-free within a row, so that the comparisons vectorise.
    let same =
        |row: &[T; CHUNK_SIDE]| row.iter().fold(true, |all, value| all & (*value == values[0]));
    values.as_chunks().0.iter().all(same)
}
