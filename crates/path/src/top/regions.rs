//! Regions, as sets of the parts of chunks. An edit finds the parts of its own chunk again, and then
//! visits only the parts that move to another region.

use super::RegionInfo;
use super::grid::{BEYOND, Grid};
use super::parts::{Part, Parts, run_starts};
use crate::moves::{DIRECTIONS, Moves, index_around};
use crate::{Beyond, NoPath};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::mem;
use std::sync::OnceLock;
use tilewright_grid::{CellPos, CellRect, LocalPos, Mask};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RegionId(u32);

impl RegionId {
    /// The region of a part that has just been found, and is not assigned yet.
    pub(super) const NONE: RegionId = RegionId(0);
    /// The region of the endless open ground.
    pub(super) const ENDLESS: RegionId = RegionId(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PartId {
    pub(super) slot: u32,
    pub(super) index: u16,
}

/// The bounds and the first cell of a set of cells, in the map's own coordinates.
#[derive(Clone, Copy, Debug)]
struct Extent {
    bounds: CellRect,
    first: CellPos,
}

impl Extent {
    fn of_cell(cell: CellPos) -> Extent {
        Extent { bounds: CellRect::of_cell(cell), first: cell }
    }

    fn union(self, other: Extent) -> Extent {
        Extent { bounds: self.bounds.union(other.bounds), first: self.first.min(other.first) }
    }
}

#[derive(Clone, Debug, Default)]
struct Region {
    parts: u32,
    exposed_parts: u32,
    size: u64,
    /// The region's extent. It is worked out on demand, and kept until the region loses a cell at
    /// the edge of its bounds.
    extent: OnceLock<Extent>,
}

#[derive(Clone, Debug)]
pub(super) struct Regions {
    list: Vec<Region>,
    free: Vec<RegionId>,
    /// Working memory.
    old_parts: Parts,
    starts: Vec<(Reverse<u32>, RegionId, PartId)>,
    waiting: Vec<PartId>,
}

impl Default for Regions {
    fn default() -> Regions {
        let (free, old_parts, starts, waiting) = Default::default();
        Regions { list: vec![Region::default(); 2], free, old_parts, starts, waiting }
    }
}

impl Regions {
    pub(super) fn create(&mut self) -> RegionId {
        self.free.pop().unwrap_or_else(|| {
            self.list.push(Region::default());
            RegionId(self.list.len() as u32 - 1)
        })
    }

    fn get(&self, id: RegionId) -> &Region {
        &self.list[id.0 as usize]
    }

    fn add_part(&mut self, part: &Part) {
        let region = &mut self.list[part.region.0 as usize];
        region.parts += 1;
        region.exposed_parts += u32::from(part.is_exposed);
        region.size += u64::from(part.size);
    }

    fn remove_part(&mut self, part: &Part) {
        let region = &mut self.list[part.region.0 as usize];
        region.parts -= 1;
        region.exposed_parts -= u32::from(part.is_exposed);
        region.size -= u64::from(part.size);
        if region.parts == 0 && part.region > RegionId::ENDLESS {
            region.extent.take();
            self.free.push(part.region);
        }
    }

    /// Forgets a region's extent if losing these cells may shrink it.
    fn shrink(&mut self, id: RegionId, cells: CellRect) {
        let extent = &mut self.list[id.0 as usize].extent;
        if extent.get().is_some_and(|extent| !extent.bounds.encloses(cells.grown(1))) {
            extent.take();
        }
    }

    /// Adds one cell to a region, or takes it away.
    pub(super) fn toggle(&mut self, id: RegionId, cell: CellPos, is_added: bool) {
        self.list[id.0 as usize].size =
            self.get(id).size.wrapping_add_signed(if is_added { 1 } else { -1 });
        if is_added {
            self.grow(id, Extent::of_cell(cell))
        } else {
            self.shrink(id, CellRect::of_cell(cell))
        }
    }

    fn grow(&mut self, id: RegionId, cells: Extent) {
        if let Some(whole) = self.list[id.0 as usize].extent.get_mut() {
            *whole = whole.union(cells);
        }
    }

    /// When regions merge, the one with the highest rank absorbs the others.
    fn rank(&self, id: RegionId) -> u32 {
        match id {
            RegionId::NONE => 0,
            RegionId::ENDLESS => u32::MAX,
            _ => self.get(id).parts,
        }
    }
}

impl Grid {
    #[inline]
    pub(super) fn part(&self, id: PartId) -> &Part {
        &self.chunk(id.slot).parts.list[usize::from(id.index)]
    }

    /// The part of an open cell, unless its chunk has no slot.
    #[inline]
    pub(super) fn part_in(&self, slot: u32, cell: LocalPos) -> Option<PartId> {
        let chunk = self.chunk(slot);
        (slot != BEYOND && chunk.cells.open.get(cell))
            .then(|| PartId { slot, index: chunk.parts.index_at(cell) })
    }

    #[inline]
    pub(super) fn part_at(&self, cell: CellPos) -> Option<PartId> {
        self.part_in(self.slot_of(cell.chunk()), cell.local())
    }

    #[inline]
    pub(super) fn region_at(&self, cell: CellPos) -> Option<RegionId> {
        match self.slot_of(cell.chunk()) {
            BEYOND => (self.beyond == Beyond::Open).then_some(RegionId::ENDLESS),
            slot => self.part_in(slot, cell.local()).map(|part| self.part(part).region),
        }
    }

    /// Why there is no path between two cells that share no region.
    pub(super) fn why_unreachable(&self, from: CellPos, to: CellPos) -> NoPath {
        let may_lead_on = |cell: CellPos| match self.region_at(cell) {
            Some(region) => self.regions.get(region).exposed_parts > 0,
            None => !self.chunk(self.slot_of(cell.chunk())).cells.known.get(cell.local()),
        };
        let is_unsure = self.beyond == Beyond::NotLoaded && may_lead_on(from) && may_lead_on(to);
        if is_unsure { NoPath::NotLoaded } else { NoPath::Unreachable }
    }

    /// Visits the parts that a part is connected to, across the border of its chunk or by a link. A
    /// part may be visited more than once.
    pub(super) fn visit_joined(
        &self,
        PartId { slot, index }: PartId,
        mut visit: impl FnMut(PartId),
    ) {
        let chunk = self.chunk(slot);
        let mut cross = |cell: LocalPos, offset: [i32; 2]| {
            if chunk.parts.index_at(cell) == index {
                let (near, cell) = self.beside(slot, cell, offset);
                self.part_in(near, cell).into_iter().for_each(&mut visit);
            }
        };
        for (side, [dx, dy]) in DIRECTIONS.into_iter().enumerate().take(4) {
            let (near, edge) =
                (self.chunk(chunk.around[index_around(dx, dy)]), if side < 2 { 31 } else { 0 });
            let [own, theirs] = [(chunk, edge), (near, 31 - edge)].map(|(chunk, line)| {
                if dx == 0 { chunk.cells.open.rows[line] } else { chunk.open_columns.rows[line] }
            });
            let cell = |at| if dx == 0 { LocalPos::new(at, edge) } else { LocalPos::new(edge, at) };
            Mask::columns(run_starts(own & theirs)).for_each(|at| cross(cell(at), [dx, dy]));
            if self.moves == Moves::Six {
                // On hexagons, the last cell of the border has its slanting neighbour in a third
                // chunk.
                let slanting = if side < 2 { theirs << 1 | 1 } else { theirs >> 1 | 1 << 31 };
                Mask::columns(own & slanting).for_each(|at| cross(cell(at), [dx - dy, dy - dx]));
            }
        }
        if chunk.link_ends.is_empty() {
            return;
        }
        for end in (chunk.link_ends & chunk.cells.open)
            .cells()
            .filter(|&end| chunk.parts.index_at(end) == index)
        {
            self.links
                .from(chunk.position.cell(end))
                .filter_map(|(to, _)| self.part_at(to))
                .for_each(&mut visit);
        }
    }

    pub(super) fn set_rim(&mut self, slot: u32, rim: Mask) {
        let (chunk, regions) = (&mut self.chunks[slot as usize], &mut self.regions.list);
        chunk.parts.list.iter().for_each(|part| {
            regions[part.region.0 as usize].exposed_parts -= u32::from(part.is_exposed)
        });
        chunk.rim = rim;
        chunk.parts.expose(&(rim & chunk.cells.open));
        chunk.parts.list.iter().for_each(|part| {
            regions[part.region.0 as usize].exposed_parts += u32::from(part.is_exposed)
        });
    }

    /// Replaces a chunk's open cells, and finds its parts again. A part keeps its region unless it
    /// contains any of the `opened` cells.
    fn find_parts(&mut self, slot: u32, open: Mask, opened: &Mask) {
        let (chunk, regions) = (&mut self.chunks[slot as usize], &mut self.regions);
        let mut old = mem::replace(&mut chunk.parts, mem::take(&mut regions.old_parts));
        (chunk.cells.open, chunk.open_columns) = (open, open.transposed());
        chunk.parts.find(&open, self.moves);
        if !chunk.rim.is_empty() {
            chunk.parts.expose(&(chunk.rim & open));
        }
        for part in chunk.parts.list.iter_mut().filter(|part| !opened.get(part.any_cell)) {
            part.region = old.at(part.any_cell).region;
        }
        for cell in opened.cells() {
            let index = chunk.parts.index_at(cell);
            chunk.parts.list[usize::from(index)].region = RegionId::NONE;
        }
        chunk.parts.list.iter().for_each(|part| regions.add_part(part));
        old.list.drain(..).for_each(|part| regions.remove_part(&part));
        regions.old_parts = old;
    }

    pub(super) fn close_cells(&mut self, slot: u32, closed: &Mask) {
        let chunk = &self.chunks[slot as usize];
        for cell in closed.cells() {
            let in_map = self.layout.from_lattice(chunk.position.cell(cell));
            self.regions.shrink(chunk.parts.at(cell).region, CellRect::of_cell(in_map));
        }
        self.find_parts(slot, chunk.cells.open & !*closed, &Mask::EMPTY);
        self.split_round(slot, closed);
    }

    pub(super) fn open_cells(&mut self, slot: u32, opened: &Mask) {
        self.find_parts(slot, self.chunk(slot).cells.open | *opened, opened);
        let mut starts = mem::take(&mut self.regions.starts);
        for (part, index) in self
            .chunk(slot)
            .parts
            .list
            .iter()
            .zip(0..)
            .filter(|(part, _)| part.region == RegionId::NONE)
        {
            let is_endless = part.is_exposed && self.beyond == Beyond::Open;
            let (id, mut best) = (
                PartId { slot, index },
                if is_endless { RegionId::ENDLESS } else { RegionId::NONE },
            );
            self.visit_joined(id, |near| {
                best = std::cmp::max_by_key(best, self.part(near).region, |&region| {
                    self.regions.rank(region)
                });
            });
            starts.push((Reverse(self.regions.rank(best)), best, id));
        }
        // The largest regions spread first, so that no smaller one absorbs them.
        starts.sort_unstable();
        for (_, region, part) in starts.drain(..) {
            if self.part(part).region == RegionId::NONE {
                let region = if region == RegionId::NONE { self.regions.create() } else { region };
                self.spread_region(part, region);
            }
        }
        self.regions.starts = starts;
    }

    /// Merges the regions of two cells that have just been linked.
    pub(super) fn join_regions(&mut self, ends: [CellPos; 2]) {
        if let [Some(a), Some(b)] = ends.map(|end| self.part_at(end)) {
            let rank = |part| self.regions.rank(self.part(part).region);
            let (smaller, larger) = if rank(a) < rank(b) { (a, b) } else { (b, a) };
            self.spread_region(smaller, self.part(larger).region);
        }
    }

    /// Moves a part to a region, together with every part that is connected to it and is not in
    /// that region yet.
    fn spread_region(&mut self, start: PartId, region: RegionId) {
        let mut waiting = mem::take(&mut self.regions.waiting);
        waiting.push(start);
        while let Some(part) = waiting.pop() {
            if self.part(part).region != region {
                self.move_part(part, region);
                self.visit_joined(part, |near| waiting.push(near));
            }
        }
        self.regions.waiting = waiting;
    }

    pub(super) fn move_part(&mut self, id: PartId, to: RegionId) {
        let old = *self.part(id);
        if [old.region, to].iter().any(|&region| self.regions.get(region).extent.get().is_some()) {
            let extent = self.extent_of(id);
            self.regions.shrink(old.region, extent.bounds);
            self.regions.grow(to, extent);
        }
        let new = Part { region: to, ..old };
        self.chunk_mut(id.slot).parts.list[usize::from(id.index)] = new;
        self.regions.add_part(&new);
        self.regions.remove_part(&old);
    }

    /// The first and the last cell of each run of a part.
    fn runs_of(&self, part: PartId) -> impl Iterator<Item = [CellPos; 2]> {
        let chunk = self.chunk(part.slot);
        let own =
            chunk.parts.runs(&chunk.cells.open).filter(move |&(_, index)| index == part.index);
        own.map(|(ends, _)| ends.map(|end| chunk.position.cell(end)))
    }

    /// The extent of a part. On every grid a run is straight in the map's own coordinates too, so
    /// only its ends need be looked at.
    fn extent_of(&self, part: PartId) -> Extent {
        let ends =
            self.runs_of(part).flatten().map(|end| Extent::of_cell(self.layout.from_lattice(end)));
        ends.reduce(Extent::union).expect("a part has a cell")
    }

    fn parts_joined_to(&self, start: PartId) -> Vec<PartId> {
        let (mut all, mut seen, mut done) = (vec![start], FxHashSet::from_iter([start]), 0);
        while let Some(&part) = all.get(done) {
            self.visit_joined(part, |near| all.extend(seen.insert(near).then_some(near)));
            done += 1;
        }
        all
    }

    pub(super) fn region_info(&self, cell: CellPos) -> Option<RegionInfo> {
        let id = self.region_at(cell)?;
        if id == RegionId::ENDLESS {
            let bounds = CellRect::WORLD;
            return Some(RegionInfo {
                first: bounds.origin(),
                size: None,
                bounds,
                is_enclosed: false,
            });
        }
        let (region, start) = (self.regions.get(id), self.part_at(cell)?);
        let &Extent { bounds, first } = region.extent.get_or_init(|| {
            let extents = self.parts_joined_to(start).into_iter().map(|part| self.extent_of(part));
            extents.reduce(Extent::union).expect("a region has a part")
        });
        Some(RegionInfo {
            first,
            size: Some(region.size),
            bounds,
            is_enclosed: region.exposed_parts == 0,
        })
    }

    pub(super) fn region_cells(&self, cell: CellPos) -> Option<Vec<CellPos>> {
        let start =
            self.part_at(cell).filter(|&part| self.part(part).region != RegionId::ENDLESS)?;
        let runs = self.parts_joined_to(start).into_iter().flat_map(|part| self.runs_of(part));
        let on_lattice = runs
            .flat_map(|[first, last]| (first.x..=last.x).map(move |x| CellPos::new(x, first.y)));
        let mut cells: Vec<_> = on_lattice.map(|cell| self.layout.from_lattice(cell)).collect();
        cells.sort_unstable();
        Some(cells)
    }
}
