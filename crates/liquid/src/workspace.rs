//! Private copies of the chunks that a step moves liquid in.

use crate::schedule::Schedule;
use crate::{Kind, Liquid, vector};
use rustc_hash::FxHashMap;
use std::fmt;
use tilewright_grid::{CHUNK_SIDE, CellPos, ChunkPos, Field, Mask, Plane};

/// Set in the code of a blocked cell, which makes it another kind to every liquid.
pub(crate) const BLOCKED: u16 = 0x8000;

/// The terrain: the cells of a chunk that liquid cannot enter.
pub(crate) type Blockers<'a> = &'a mut dyn FnMut(ChunkPos) -> Mask;

/// The codes of one row of a chunk, between two spare places for the cells beside it.
pub(crate) type Row = [u16; CHUNK_SIDE + 2];

/// With more changes than this, it is quicker to write back a whole chunk.
const FEW_CHANGES: u32 = 200;

/// Unused sheets that are kept, since slow liquids need theirs only in some steps.
const SPARE_SHEETS: usize = 256;

/// The working copy of one chunk.
pub(crate) struct Sheet {
    chunk: ChunkPos,
    pub(crate) rows: [Row; CHUNK_SIDE],
    pub(crate) blocked: Mask,
    pub(crate) changed: Mask,
}

impl Sheet {
    const BLANK: Sheet = Sheet {
        chunk: ChunkPos::new(0, 0),
        rows: [[0; _]; _],
        blocked: Mask::EMPTY,
        changed: Mask::EMPTY,
    };

    fn write_to(&self, plane: &mut Plane<Liquid>) {
        if self.changed.count() <= FEW_CHANGES {
            plane.set_cells(&self.changed, |cell| Liquid(self.rows[cell.y()][cell.x() + 1]));
            plane.compact();
            return;
        }
        plane.edit(|cells| {
            for (to, from) in cells.as_chunks_mut::<CHUNK_SIDE>().0.iter_mut().zip(&self.rows) {
                to.iter_mut().zip(&from[1..]).for_each(|(to, code)| *to = Liquid(code & !BLOCKED));
            }
        });
    }
}

/// The buffers of a [`Workspace`].
#[derive(Default)]
pub(crate) struct Sheets {
    /// Those in use come first. The rest are stale.
    list: Vec<Sheet>,
    /// The sheets in use: none between steps.
    index: FxHashMap<ChunkPos, usize>,
}

impl Sheets {
    /// Writes back what changed, and wakes it.
    pub(crate) fn commit(&mut self, liquid: &mut Field<Liquid>, schedule: &mut Schedule) {
        let changed = || self.list[..self.index.len()].iter().filter(|s| !s.changed.is_empty());
        changed().for_each(|sheet| liquid.edit_plane(sheet.chunk, |plane| sheet.write_to(plane)));
        changed().for_each(|sheet| schedule.wake_changed(sheet.chunk, &sheet.changed, liquid));
        self.list.truncate(self.index.len() + SPARE_SHEETS);
        self.list.shrink_to(2 * self.list.len());
        self.index.clear();
    }
}

/// A snapshot needs no buffers.
impl Clone for Sheets {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Sheets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sheets").finish_non_exhaustive()
    }
}

/// Liquid and terrain together, copied in a chunk at a time as they are needed.
pub(crate) struct Workspace<'a> {
    sheets: &'a mut Sheets,
    liquid: &'a Field<Liquid>,
    blockers: Blockers<'a>,
    /// The last sheet opened, which is usually the next one wanted.
    recent: Option<(ChunkPos, usize)>,
}

impl<'a> Workspace<'a> {
    pub(crate) fn new(
        sheets: &'a mut Sheets,
        liquid: &'a Field<Liquid>,
        blockers: Blockers<'a>,
    ) -> Self {
        Self { sheets, liquid, blockers, recent: None }
    }

    pub(crate) fn sheets(&mut self) -> &mut [Sheet] {
        &mut self.sheets.list
    }

    /// The index of a chunk's sheet.
    #[inline]
    pub(crate) fn open(&mut self, chunk: ChunkPos) -> usize {
        if let Some((recent, index)) = self.recent
            && recent == chunk
        {
            return index;
        }
        let index = self.sheets.index.get(&chunk).copied().unwrap_or_else(|| self.copy_in(chunk));
        self.recent = Some((chunk, index));
        index
    }

    fn copy_in(&mut self, chunk: ChunkPos) -> usize {
        let index = self.sheets.index.len();
        self.sheets.index.insert(chunk, index);
        if index == self.sheets.list.len() {
            self.sheets.list.push(Sheet::BLANK);
        }
        let sheet = &mut self.sheets.list[index];
        (sheet.chunk, sheet.blocked, sheet.changed) = (chunk, (self.blockers)(chunk), Mask::EMPTY);
        vector::copy_in(self.liquid.plane(chunk), &sheet.blocked, &mut sheet.rows);
        index
    }

    /// A cell's liquid. A blocked cell has no kind.
    #[inline]
    fn get(&mut self, cell: CellPos) -> Liquid {
        let (sheet, local) = (self.open(cell.chunk()), cell.local());
        Liquid(self.sheets.list[sheet].rows[local.y()][local.x() + 1])
    }

    /// The kind in a cell, unless it is dry or blocked.
    pub(crate) fn kind_at(&mut self, cell: CellPos) -> Option<Kind> {
        self.get(cell).kind()
    }

    /// The amount in a cell, if it is open to `kind`.
    #[inline]
    pub(crate) fn amount_at(&mut self, cell: CellPos, kind: Kind) -> Option<u8> {
        self.get(cell).open_to(kind)
    }

    /// Writes a cell that is not blocked.
    #[inline]
    pub(crate) fn set(&mut self, cell: CellPos, liquid: Liquid) {
        let (sheet, local) = (self.open(cell.chunk()), cell.local());
        let sheet = &mut self.sheets.list[sheet];
        if std::mem::replace(&mut sheet.rows[local.y()][local.x() + 1], liquid.0) != liquid.0 {
            sheet.changed.set(local, true);
        }
    }
}
