//! Some cells of one plane in one chunk: what saves and deltas are made of.

use super::{ChunkContents, PlaneCells, PlaneName};
use crate::LiveMap;
use crate::rules::RULE_PAINT;
use std::collections::BTreeMap;
use tilewright_autotile::CellState;
use tilewright_grid::{ChunkPos, LocalPos, Mask, Tile};
use tilewright_store::{FreeTile, PlaneId};

/// Cells with their codes. A tile is always stored together with its paint, in one [`state_code`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Patch {
    pub(crate) cells: Mask,
    /// One code for each cell, row by row, or a single code for all of them.
    pub(crate) codes: Vec<u64>,
    /// The free tiles of those cells.
    pub(crate) free: Vec<FreeTile>,
}

/// Packs a cell into one code, with its tile in the low 32 bits and its paint in the high 32.
pub(crate) fn state_code(CellState { tile, paint }: CellState) -> u64 {
    u64::from(paint) << 32 | u64::from(tile.bits())
}

pub(crate) fn state_of(code: u64) -> CellState {
    CellState { tile: Tile::from_bits(code as u32), paint: (code >> 32) as u32 }
}

impl Patch {
    pub(crate) fn new(cells: Mask, mut codes: Vec<u64>, free: Vec<FreeTile>) -> Patch {
        if codes.len() > 1 && codes.iter().all(|&code| code == codes[0]) {
            codes = vec![codes[0]];
        }
        Patch { cells, codes, free }
    }

    pub(crate) fn uniform(cells: Mask, code: u64) -> Patch {
        Patch::new(cells, vec![code], Vec::new())
    }

    /// Each cell with its code, row by row.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (LocalPos, u64)> {
        self.cells.cells().zip(self.codes.iter().copied().cycle())
    }

    /// The part of the patch that lies in `cells`.
    pub(crate) fn within(&self, cells: &Mask) -> Patch {
        if (self.cells & !*cells).is_empty() {
            return self.clone();
        }
        let codes = self.entries().filter(|&(cell, _)| cells.get(cell)).map(|(_, code)| code);
        let free = self.free.iter().filter(|free| cells.get(free.cell.local()));
        Patch::new(self.cells & *cells, codes.collect(), free.copied().collect())
    }

    /// Moves a patch of `chunk` by `dx` and `dy`, and splits it among the chunks that it lands in,
    /// which are four at most.
    pub(crate) fn moved(self, chunk: ChunkPos, dx: i32, dy: i32) -> BTreeMap<ChunkPos, Patch> {
        if (dx, dy) == (0, 0) {
            return [(chunk, self)].into();
        }
        let mut moved = BTreeMap::<ChunkPos, Patch>::new();
        for (cell, code) in self.entries() {
            let cell = chunk.cell(cell).offset(dx, dy);
            let patch = moved.entry(cell.chunk()).or_default();
            patch.cells.set(cell.local(), true);
            patch.codes.push(code);
        }
        for free in self.free {
            let cell = free.cell.offset(dx, dy);
            moved.entry(cell.chunk()).or_default().free.push(FreeTile { cell, ..free });
        }
        moved
    }
}

impl ChunkContents {
    /// The cells in which each plane differs from `before`. A change of paint is listed under its
    /// layer's tiles.
    pub(crate) fn changes_from(&self, before: &ChunkContents) -> BTreeMap<PlaneId, Mask> {
        let kept = self.planes().map(|(plane, now)| {
            (plane, before.get(plane).map_or(*now.occupied(), |then| then.differing_cells(now)))
        });
        let emptied = before.planes().filter(|&(plane, _)| self.get(plane).is_none());
        let emptied = emptied.map(|(plane, then)| (plane, *then.occupied()));
        let mut changes = BTreeMap::<PlaneId, Mask>::new();
        for (plane, cells) in kept.chain(emptied).filter(|(_, cells)| !cells.is_empty()) {
            let plane =
                if let PlaneId::Paint(layer) = plane { PlaneId::Tiles(layer) } else { plane };
            let changed = changes.entry(plane).or_default();
            *changed = *changed | cells;
        }
        changes
    }

    /// Makes a patch of what some cells of a plane hold.
    pub(crate) fn patch(&self, plane: PlaneId, cells: Mask) -> Patch {
        let codes_of = |plane| self.get(plane).map(|held| held.codes(&cells));
        let mut codes = codes_of(plane).unwrap_or_else(|| vec![0]);
        if let PlaneId::Tiles(layer) = plane
            && let Some(paint) = codes_of(PlaneId::Paint(layer))
        {
            codes.resize(paint.len(), 0);
            codes.iter_mut().zip(paint).for_each(|(code, paint)| *code |= paint << 32);
        }
        let free = self.get(plane).map_or(&[][..], PlaneCells::free_tiles).iter();
        Patch::new(
            cells,
            codes,
            free.filter(|free| cells.get(free.cell.local())).copied().collect(),
        )
    }

    /// Writes a patch that was stored under `name` into `plane`, which is the same plane's id in
    /// `map`.
    pub(crate) fn apply(&mut self, map: &LiveMap, name: &PlaneName, plane: PlaneId, patch: &Patch) {
        // The codes of data are XORed with its default, which an update may have changed.
        let shift = match (name, PlaneName::of(map, plane)) {
            (PlaneName::Data(then), Some(PlaneName::Data(now))) => then.default ^ now.default,
            _ => 0,
        };
        let translate = |&code: &u64| match name {
            PlaneName::Liquid(names) => names.translate(code, map.liquid.liquids()),
            _ => code ^ shift,
        };
        let codes = || patch.codes.iter().map(translate).cycle();
        // If the layer no longer has rules, skip the cells that they had laid, so that those show
        // what the map's file has.
        if let PlaneId::Tiles(layer) = plane
            && patch.codes.iter().any(|&code| state_of(code).paint == RULE_PAINT)
            && !map.is_auto_layer(layer)
        {
            let mut own = patch.cells;
            patch
                .entries()
                .for_each(|(cell, code)| own.set(cell, state_of(code).paint != RULE_PAINT));
            if !own.is_empty() {
                self.apply(map, name, plane, &patch.within(&own));
            }
            return;
        }
        let mut cells = self.get_or_empty(map, plane);
        cells.write(&patch.cells, codes(), &patch.free);
        self.set(plane, cells);

        if let PlaneId::Tiles(layer) = plane {
            let mut paint = self.get_or_empty(map, PlaneId::Paint(layer));
            if !paint.is_empty() || patch.codes.iter().any(|&code| state_of(code).paint != 0) {
                paint.write(&patch.cells, codes().map(|code| state_of(code).paint.into()), &[]);
                self.set(PlaneId::Paint(layer), paint);
            }
        }
    }
}
