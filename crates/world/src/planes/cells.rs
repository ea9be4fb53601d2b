//! Planes of any type, seen as one number for each cell.

use std::any::Any;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;
use tilewright_grid::{CellValue, ChunkPos, Field, LocalPos, Mask, Plane, Tile};
use tilewright_liquid::Liquid;
use tilewright_store::{FreeTile, Layer, Trim};

/// What one plane holds in one chunk. A clone copies no cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlaneCells {
    /// A layer's tiles, together with the chunk's free tiles if it has any.
    Tiles(Plane<Tile>, Option<Arc<[FreeTile]>>),
    Liquid(Plane<Liquid>),
    Flags(Plane<bool>),
    U8(Plane<u8>),
    U16(Plane<u16>),
    U32(Plane<u32>),
    U64(Plane<u64>),
}

/// A cell's value as a number, its *code*. An empty cell has the code 0.
pub(crate) trait Code: CellValue + Hash + 'static {
    fn code(self) -> u64;

    /// Turns a code back into a value. The code must be one that
    /// [`PlaneName::holds`](super::PlaneName::holds) accepts.
    fn from_code(code: u64) -> Self;

    fn into_cells(plane: Plane<Self>) -> PlaneCells;

    fn plane_of(cells: &PlaneCells) -> Option<&Plane<Self>>;
}

macro_rules! codes {
    ($($type:ty: $variant:ident($($rest:expr)?), $encode:expr, $decode:expr;)*) => {$(
        impl Code for $type {
            #[inline]
            fn code(self) -> u64 {
                u64::from($encode(self))
            }

            #[inline]
            fn from_code(code: u64) -> Self {
                $decode(code)
            }

            fn into_cells(plane: Plane<Self>) -> PlaneCells {
                PlaneCells::$variant(plane $(, $rest)?)
            }

            fn plane_of(cells: &PlaneCells) -> Option<&Plane<Self>> {
                if let PlaneCells::$variant(plane, ..) = cells { Some(plane) } else { None }
            }
        }
    )*};
}

codes! {
    Tile: Tiles(None), Tile::bits, |code| Tile::from_bits(code as u32);
    Liquid: Liquid(), Liquid::code, |code| Liquid::from_code(code as u16).unwrap_or_default();
    bool: Flags(), bool::from, |code| code != 0;
    u8: U8(), u8::from, |code| code as u8;
    u16: U16(), u16::from, |code| code as u16;
    u32: U32(), u32::from, |code| code as u32;
    u64: U64(), u64::from, u64::from;
}

/// Runs the same code on the plane inside any [`Cells`].
macro_rules! with_plane {
    ($cells:expr, $plane:ident => $body:expr) => {
        match $cells {
            PlaneCells::Tiles($plane, _) => $body,
            PlaneCells::Liquid($plane) => $body,
            PlaneCells::Flags($plane) => $body,
            PlaneCells::U8($plane) => $body,
            PlaneCells::U16($plane) => $body,
            PlaneCells::U32($plane) => $body,
            PlaneCells::U64($plane) => $body,
        }
    };
}

impl PlaneCells {
    /// Returns the plane if it holds values of type `T`, and an empty plane otherwise.
    pub(crate) fn plane<T: Code>(&self) -> Plane<T> {
        T::plane_of(self).cloned().unwrap_or_default()
    }

    pub(crate) fn free_tiles(&self) -> &[FreeTile] {
        if let PlaneCells::Tiles(_, Some(free)) = self { free } else { &[] }
    }

    pub(crate) fn occupied(&self) -> &Mask {
        with_plane!(self, plane => plane.occupied())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.occupied().is_empty() && self.free_tiles().is_empty()
    }

    pub(crate) fn compacted(mut self) -> PlaneCells {
        with_plane!(&mut self, plane => plane.compact());
        self
    }

    pub(crate) fn digest(&self) -> u64 {
        with_plane!(self, plane => plane.digest())
    }

    pub(crate) fn get(&self, cell: LocalPos) -> u64 {
        with_plane!(self, plane => Code::code(plane.get(cell)))
    }

    /// The codes of some cells, row by row.
    pub(crate) fn codes(&self, cells: &Mask) -> Vec<u64> {
        let mut codes = Vec::with_capacity(cells.count() as usize);
        with_plane!(self, plane => codes.extend(cells.cells().map(|cell| Code::code(plane.get(cell)))));
        codes
    }

    /// The cells in which this differs from `after`, which must come from the same plane of a map.
    pub(crate) fn differing_cells(&self, after: &PlaneCells) -> Mask {
        with_plane!(self, plane => plane.differing_cells(&after.plane()))
            | FreeTile::differing_cells(self.free_tiles(), after.free_tiles())
    }

    /// Writes `codes` into `cells`, row by row, and replaces those cells' free tiles with `free`.
    pub(crate) fn write(
        &mut self,
        cells: &Mask,
        mut codes: impl Iterator<Item = u64>,
        free: &[FreeTile],
    ) {
        with_plane!(&mut *self, plane => {
            plane.set_cells(cells, |_| Code::from_code(codes.next().unwrap_or_default()));
            plane.compact();
        });
        if let PlaneCells::Tiles(_, list) = self {
            let old = list.iter().flat_map(|list| list.iter().copied());
            let (replaced, mut new): (Vec<_>, _) = old.partition(|old| cells.get(old.cell.local()));
            // Format version 1 stored no trims or turns. So if a new free tile equals an old one
            // apart from those, the old one is kept.
            let bare = |free: FreeTile| FreeTile { trim: Trim::default(), turn: None, ..free };
            let whole: HashMap<_, _> = replaced
                .into_iter()
                .filter(|_| !free.is_empty())
                .map(|old| (bare(old), old))
                .collect();
            new.extend(free.iter().map(|free| whole.get(free).unwrap_or(free)));
            new.sort_by_key(|free| free.depth);
            *list = (!new.is_empty()).then(|| new.into());
        }
    }

    /// Returns this plane with `cells` emptied.
    pub(crate) fn without(mut self, cells: &Mask) -> PlaneCells {
        let cells = *cells & *self.occupied();
        if !cells.is_empty() {
            self.write(&cells, std::iter::empty(), &[]);
        }
        self
    }
}

/// One plane of a whole map, whatever its cells hold.
pub(crate) trait AnyField: Any {
    fn cells(&self, chunk: ChunkPos) -> PlaneCells;

    /// The chunks that hold anything.
    fn chunks(&self) -> Vec<ChunkPos>;

    /// The chunks in which this plane may differ from the same plane of another map.
    fn differences(&self, other: &dyn AnyField) -> Vec<ChunkPos>;
}

impl<T: Code> AnyField for Field<T> {
    fn cells(&self, chunk: ChunkPos) -> PlaneCells {
        T::into_cells(self.plane_or_empty(chunk))
    }

    fn chunks(&self) -> Vec<ChunkPos> {
        self.planes().map(|(chunk, _)| chunk).collect()
    }

    fn differences(&self, other: &dyn AnyField) -> Vec<ChunkPos> {
        match (other as &dyn Any).downcast_ref() {
            Some(other) => Field::differences(self, other),
            None => [self.chunks(), other.chunks()].concat(),
        }
    }
}

/// The plane of tiles is represented by the whole layer, because the layer also holds the free
/// tiles.
impl AnyField for Layer {
    fn cells(&self, chunk: ChunkPos) -> PlaneCells {
        PlaneCells::Tiles(self.tiles().plane_or_empty(chunk), self.shared_free_tiles(chunk))
    }

    fn chunks(&self) -> Vec<ChunkPos> {
        self.tiles().chunks()
    }

    fn differences(&self, other: &dyn AnyField) -> Vec<ChunkPos> {
        match (other as &dyn Any).downcast_ref() {
            Some(other) => Layer::differences(self, other),
            None => [self.tiles().chunks(), other.chunks()].concat(),
        }
    }
}
