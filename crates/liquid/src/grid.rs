use crate::buffers::Buffers;
use crate::liquid::KindSet;
use crate::schedule::Schedule;
use crate::workspace::WorkingCopies;
use crate::{Liquid, LiquidError, LiquidKind, Liquids, simd};
use std::hash::{Hash, Hasher};
use tilewright_grid::{CHUNK_SIDE, CellPos, CellRect, ChunkPos, Field, Halo, Mask, Side};

/// The longest side of a rectangle that is read or drawn.
pub(crate) const MAX_VIEW_SIDE: u32 = 1024;

/// The liquid of a map. Only chunks that hold some take memory.
///
/// A clone is a snapshot: it copies no cells, and resumes exactly as the original would.
/// Cells outside [`CellRect::WORLD`] are outside every map: they stay dry, and they block.
#[derive(Clone, Debug, Default)]
pub struct LiquidGrid {
    pub(crate) cells: Field<Liquid>,
    pub(crate) liquids: Liquids,
    /// Every kind that the grid holds, and perhaps some that it no longer does.
    pub(crate) kinds_held: KindSet,
    pub(crate) schedule: Schedule,
    pub(crate) copies: WorkingCopies,
    pub(crate) buffers: Buffers,
}

impl LiquidGrid {
    /// Creates a dry grid with the built-in kinds and reactions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Creates a dry grid with the given kinds and reactions.
    pub fn with_liquids(liquids: Liquids) -> Self {
        LiquidGrid { liquids, ..Self::default() }
    }

    /// The grid's table of kinds and reactions.
    #[inline]
    pub fn liquids(&self) -> &Liquids {
        &self.liquids
    }

    /// The grid's table of kinds and reactions, for defining more. If the rules change, the next
    /// step wakes all liquid.
    pub fn liquids_mut(&mut self) -> &mut Liquids {
        &mut self.liquids
    }

    /// Replaces the table of kinds and reactions. The game's own kinds are matched by name, and
    /// cells are renumbered to suit the new table. A name that the new table lacks is reserved in
    /// it.
    pub fn change_liquids(&mut self, mut liquids: Liquids) -> Result<(), LiquidError> {
        let mut numbers = Vec::from(LiquidKind::BUILT_IN);
        for (_, name) in self.liquids.own_names() {
            numbers.push(liquids.reserve(name)?);
        }
        self.liquids = liquids;
        if numbers.iter().zip(1..).any(|(kind, number)| kind.number() != number) {
            let renumbered = |kind: LiquidKind| {
                numbers.get(usize::from(kind.number()) - 1).copied().unwrap_or(kind)
            };
            let cell = |held: Liquid| held.map_kind(renumbered);
            self.cells.edit_planes(|planes| {
                planes
                    .iter_mut()
                    .for_each(|(_, plane)| plane.edit(|cells| *cells = cells.map(cell)))
            });
            self.kinds_held = self
                .kinds_held
                .kinds()
                .map(|kind| KindSet::of(renumbered(kind)))
                .fold(KindSet::default(), KindSet::with);
            self.copies = WorkingCopies::default();
        }
        Ok(())
    }

    /// The kinds that a chunk holds, each with its cells.
    pub fn kinds_in(&self, chunk: ChunkPos) -> impl Iterator<Item = (LiquidKind, Mask)> {
        let plane = self.cells.plane(chunk);
        simd::kinds_in(plane).kinds().map(move |kind| (kind, simd::cells_of(plane, kind)))
    }

    /// What a cell holds.
    #[inline]
    pub fn get(&self, cell: CellPos) -> Liquid {
        self.cells.get(cell)
    }

    /// What every cell holds.
    #[inline]
    pub fn cells(&self) -> &Field<Liquid> {
        &self.cells
    }

    /// Replaces what a cell holds. A change wakes the cell and its four neighbours.
    pub fn set(&mut self, cell: CellPos, liquid: Liquid) {
        if CellRect::WORLD.contains(cell) && self.get(cell) != liquid {
            self.cells.set(cell, liquid);
            self.record_kind(liquid);
            self.copies.invalidate(cell.chunk());
            self.schedule.wake(cell, &self.cells);
            for side in Side::ALL {
                self.schedule.wake(cell.neighbor(side), &self.cells);
            }
        }
    }

    /// Does what [`set`](Self::set) does for many cells of a chunk at once.
    pub fn fill(&mut self, chunk: ChunkPos, cells: &Mask, liquid: Liquid) {
        if !chunk.is_in_world() || cells.is_empty() {
            return;
        }
        let changed = self.cells.edit_plane(chunk, |plane| {
            let changed = *cells & plane.select(|held| held != liquid);
            plane.set_cells(&changed, |_| liquid);
            plane.compact();
            changed
        });
        self.record_kind(liquid);
        self.copies.invalidate(chunk);
        self.schedule.wake_changed(chunk, &changed, &self.cells);
    }

    /// Adds the kind of `liquid` to the kinds that the grid may hold.
    #[inline]
    pub(crate) fn record_kind(&mut self, liquid: Liquid) {
        self.kinds_held = self.kinds_held.with(liquid.kind().map(KindSet::of).unwrap_or_default());
    }

    /// Whether any of the 3x3 cells around `cell` holds liquid.
    pub fn is_wet_around(&self, cell: CellPos) -> bool {
        let (first, last) = (cell.offset(-1, -1), cell.offset(1, 1));
        let is_wet = |(dx, dy)| self.get(cell.offset(dx, dy)) != Liquid::NONE;
        (first.chunk() != last.chunk() || self.cells.plane(cell.chunk()).is_some())
            && (-1..=1).flat_map(|dy| [-1, 0, 1].map(|dx| (dx, dy))).any(is_wet)
    }

    /// Wakes the liquid in the 3x3 cells around `cell`. Call it when the terrain there changes,
    /// because resting liquid does not check the terrain again by itself.
    pub fn wake_around(&mut self, cell: CellPos) {
        let (first, last) = (cell.offset(-1, -1), cell.offset(1, 1));
        if first.chunk() == last.chunk() && self.cells.plane(cell.chunk()).is_none() {
            return;
        }
        for dy in -1..=1 {
            for dx in -1..=1 {
                self.schedule.wake(cell.offset(dx, dy), &self.cells);
            }
        }
    }

    /// Does what [`wake_around`](Self::wake_around) does for many cells of a chunk at once.
    pub fn wake_around_cells(&mut self, chunk: ChunkPos, cells: &Mask) {
        let reach = |side| i32::from(cells.touches(side));
        for dy in -reach(Side::Up)..=reach(Side::Down) {
            for dx in -reach(Side::Left)..=reach(Side::Right) {
                let near = chunk.offset(dx, dy);
                let Some(wet) = self.cells.plane(near) else { continue };
                let changed =
                    Halo::gather(near, |at| if at == chunk { *cells } else { Mask::EMPTY });
                self.schedule.woken.add(near, changed.spread() & *wet.occupied());
            }
        }
    }

    /// Wakes all liquid. Call it when what blocks it may have changed anywhere.
    pub fn wake_all(&mut self) {
        for (chunk, plane) in self.cells.planes() {
            self.schedule.woken.add(chunk, *plane.occupied());
        }
    }

    /// Replaces the contents of `out` with the cells of `rect`, row by row.
    ///
    /// # Errors
    /// If a side of `rect` is not in 1..=1024.
    pub fn read(&self, rect: CellRect, out: &mut Vec<Liquid>) -> Result<(), LiquidError> {
        LiquidError::check_size(rect, MAX_VIEW_SIDE)?;
        self.cells.read(rect, out);
        Ok(())
    }

    /// The number of wet cells that may still move.
    pub fn active(&self) -> u64 {
        self.schedule.len()
    }

    /// The total amount of one kind in the whole grid. This reads every wet chunk.
    pub fn total(&self, kind: LiquidKind) -> u64 {
        let rows = self.cells.planes().flat_map(|(_, plane)| (0..CHUNK_SIDE).map(|y| plane.row(y)));
        rows.flatten().filter_map(|cell| cell.amount_for(kind)).map(u64::from).sum()
    }
}

/// The hash covers what the cells hold: not the step count, nor which cells are active.
impl Hash for LiquidGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cells.hash(state);
    }
}
