use crate::{
    CHUNK_AREA, CHUNK_SIDE, CellPos, CellRect, CellValue, ChunkMap, ChunkPos, GridView, Mask, Plane,
};
use std::hash::{Hash, Hasher};

/// A value for every cell of an endless grid: tiles, liquid, fog or any number of your own.
///
/// Only chunks that hold something take memory, and a clone shares them until it is written to.
#[derive(Clone, Debug, Default)]
pub struct Field<T> {
    /// No plane is empty.
    planes: ChunkMap<Plane<T>>,
}

impl<T: CellValue> Field<T> {
    /// A field of empty cells.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether every cell is empty.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.planes.is_empty()
    }

    /// A cell's value.
    #[inline]
    pub fn get(&self, cell: CellPos) -> T {
        self.plane(cell.chunk()).map_or_else(T::default, |plane| plane.get(cell.local()))
    }

    /// Writes one cell.
    pub fn set(&mut self, cell: CellPos, value: T) {
        if self.get(cell) != value {
            self.edit_plane(cell.chunk(), |plane| plane.set(cell.local(), value));
        }
    }

    /// A chunk's plane, unless all of its cells are empty.
    #[inline]
    pub fn plane(&self, chunk: ChunkPos) -> Option<&Plane<T>> {
        self.planes.get(chunk)
    }

    /// A chunk's plane, empty or not. It shares its cells with the field.
    #[inline]
    pub fn plane_or_empty(&self, chunk: ChunkPos) -> Plane<T> {
        self.plane(chunk).cloned().unwrap_or_default()
    }

    /// The cells of a chunk that are not empty.
    #[inline]
    pub fn occupied(&self, chunk: ChunkPos) -> &Mask {
        self.plane(chunk).map_or(&Mask::EMPTY, Plane::occupied)
    }

    /// Every chunk that holds something, row by row.
    pub fn planes(&self) -> impl Iterator<Item = (ChunkPos, &Plane<T>)> {
        self.planes.iter()
    }

    /// The number of cells that are not empty.
    pub fn count(&self) -> u64 {
        self.planes().map(|(_, plane)| u64::from(plane.occupied().count())).sum()
    }

    /// The chunks in which two fields differ, row by row. Comparing a field with its clone takes
    /// time in proportion to what was written since the cloning.
    pub fn differences(&self, other: &Self) -> Vec<ChunkPos> {
        self.planes.differences(&other.planes)
    }

    /// Replaces a whole chunk.
    pub fn set_plane(&mut self, chunk: ChunkPos, plane: Plane<T>) {
        if plane.occupied().is_empty() {
            self.planes.remove(chunk);
        } else {
            self.planes.insert(chunk, plane);
        }
    }

    /// Lets `change` write to a chunk's plane, and frees the plane if that leaves it empty.
    #[inline]
    pub fn edit_plane<R>(&mut self, chunk: ChunkPos, change: impl FnOnce(&mut Plane<T>) -> R) -> R {
        let plane = self.planes.get_or_default(chunk);
        let result = change(plane);
        if plane.occupied().is_empty() {
            self.planes.remove(chunk);
        }
        result
    }

    /// Lets `change` write to every plane that holds something, row by row, and frees those that it
    /// leaves empty.
    #[doc(hidden)]
    pub fn edit_planes(&mut self, change: impl FnOnce(&mut [(ChunkPos, &mut Plane<T>)])) {
        let mut planes = self.planes.entries_mut();
        change(&mut planes);
        let emptied = planes.iter().filter(|(_, plane)| plane.occupied().is_empty());
        for chunk in emptied.map(|&(chunk, _)| chunk).collect::<Vec<_>>() {
            self.planes.remove(chunk);
        }
    }

    /// Replaces the contents of `out` with the values of `rect`, row by row.
    pub fn read(&self, rect: CellRect, out: &mut Vec<T>) {
        out.clear();
        out.resize(rect.area() as usize, T::default());
        for chunk in rect.chunks() {
            let Some(plane) = self.plane(chunk) else { continue };
            let part = rect.intersection(CellRect::of_chunk(chunk));
            let (first, width) = (part.origin().local(), part.width() as usize);
            let start = rect.index_of(part.origin()).unwrap_or_default();
            let rows = out[start..].chunks_mut(rect.width() as usize).take(part.height() as usize);
            for (row, y) in rows.zip(first.y()..) {
                row[..width].copy_from_slice(&plane.row(y)[first.x()..][..width]);
            }
        }
    }

    /// Copies the values of `source` into the cells that it covers.
    pub fn write(&mut self, source: GridView<'_, T>) {
        let rect = source.rect();
        let mut values = [T::default(); CHUNK_AREA];
        for chunk in rect.chunks() {
            let part = rect.intersection(CellRect::of_chunk(chunk));
            let rows = values.as_chunks_mut::<CHUNK_SIDE>().0;
            if part.area() < CHUNK_AREA as u64 {
                let kept = self.plane_or_empty(chunk);
                rows.iter_mut().enumerate().for_each(|(y, row)| *row = kept.row(y));
            }
            let (first, width) = (part.origin().local(), part.width() as usize);
            let start = rect.index_of(part.origin()).unwrap_or_default();
            let from = source.values()[start..].chunks(rect.width() as usize);
            for (row, from) in rows[first.y()..].iter_mut().zip(from) {
                // A length that the compiler knows turns a row into a few vector moves.
                match from.first_chunk() {
                    Some(whole) if width == CHUNK_SIDE => *row = *whole,
                    _ => row[first.x()..][..width].copy_from_slice(&from[..width]),
                }
            }
            self.set_plane(chunk, Plane::from_values(&values));
        }
    }
}

impl<T: CellValue> From<GridView<'_, T>> for Field<T> {
    fn from(source: GridView<'_, T>) -> Self {
        let mut field = Self::new();
        field.write(source);
        field
    }
}

impl<T: CellValue> PartialEq for Field<T> {
    fn eq(&self, other: &Self) -> bool {
        self.planes().eq(other.planes())
    }
}

impl<T: CellValue> Eq for Field<T> {}

/// The hash covers the values alone: not how they are stored, nor the order of writing.
impl<T: CellValue + Hash> Hash for Field<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for (chunk, plane) in self.planes() {
            (true, chunk).hash(state);
            // The values are hashed one by one, because a slice of integers hashes as bytes in the
            // CPU's own byte order.
            (0..CHUNK_SIDE).flat_map(|y| plane.row(y)).for_each(|value| value.hash(state));
        }
        false.hash(state);
    }
}
