//! An index of the colliding objects, by chunk. The objects in a chunk are clipped to its cells
//! when the chunk is first queried, so a wall of any length is as quick to test as a tile.

use super::fault::Location;
use super::object_shapes::{ObjectPart, parts_of};
use super::properties::CollisionProperties;
use super::{CollisionFault, Flaw};
use crate::object_edits::Slot;
use crate::{ChangeKind, Map, SolidObjects};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use tilewright_grid::{
    Bounds, CellPos, CellRect, ChunkMap, ChunkPos, Layout, Mask, Material, Orientation, Piece,
    Solidity, Vec2,
};

/// The most chunks that all objects may lie in, counting each chunk once for each object.
const MAX_ENTRIES: u64 = 1 << 21;
/// The lowest [`Piece::rank`] of an object, which is above that of any tile.
const FIRST_RANK: u64 = 1 << 63;

/// The index is built by the first query. Clones of a map share it until one of them moves an
/// object.
#[derive(Clone, Debug, Default)]
pub(crate) struct ObjectCache(Arc<OnceLock<ObjectIndex>>);

#[derive(Clone, Debug, Default)]
pub(super) struct ObjectIndex {
    chunks: ChunkMap<Arc<ObjectChunk>>,
    /// Each colliding object, under the [`key_of`] its slot. A [`ChunkMap`] is used because its
    /// clones share their pages.
    objects: ChunkMap<Arc<ObjectCollision>>,
    /// The sum of the objects' [`ObjectCollision::entries`], which [`MAX_ENTRIES`] limits.
    entries: u64,
    /// The number of objects that need pieces, because plain cells cannot describe them.
    shaped_count: usize,
    /// All of the map's collision faults. Those of the tiles and their layers come first.
    pub(super) faults: Arc<Vec<CollisionFault>>,
}

/// The collision shape of one object.
#[derive(Debug)]
struct ObjectCollision {
    parts: Vec<ObjectPart>,
    /// A rectangle that contains every cell which the object reaches into.
    cells: CellRect,
    /// Whether the object needs pieces, because plain cells cannot describe it.
    is_shaped: bool,
}

#[derive(Debug, Default)]
struct ObjectChunk {
    objects: BTreeMap<Slot, Arc<ObjectCollision>>,
    clipped: OnceLock<ClippedObjects>,
}

/// The objects of one chunk, clipped to its cells.
#[derive(Debug, Default)]
pub(super) struct ClippedObjects {
    /// The cells that are filled by a solid object with the default material.
    pub(super) plain: Mask,
    /// The cells whose centres lie in an object that is not a trigger.
    pub(super) solid: Mask,
    /// The cells whose centres lie in an object that is neither a trigger nor one-way.
    pub(super) walls: Mask,
    /// What the plain cells do not cover, sorted by cell.
    fragments: Vec<Fragment>,
}

/// A [`Piece`] that owns its corners.
#[derive(Debug)]
struct Fragment {
    cell: CellPos,
    place: Vec2,
    corners: Vec<Vec2>,
    material: Material,
    rank: u64,
}

/// Turns an object's slot into a made-up chunk position, such that consecutive objects share a page
/// of a [`ChunkMap`].
fn key_of(slot: Slot) -> ChunkPos {
    ChunkPos::new((slot.index % 8) as i32 + 8 * slot.layer as i32, (slot.index / 8) as i32)
}

impl Map {
    /// The index of colliding objects, or `None` if no object collides.
    #[inline]
    pub(super) fn solid_objects(&self) -> Option<&ObjectIndex> {
        Some(self.object_index()).filter(|index| !index.chunks.is_empty())
    }

    #[inline]
    pub(super) fn object_index(&self) -> &ObjectIndex {
        self.object_cache.0.get_or_init(|| ObjectIndex::new(self))
    }

    /// The cells of a chunk whose centres lie in an object that holds back light and liquid.
    #[inline]
    pub fn object_walls(&self, chunk: ChunkPos) -> Mask {
        self.solid_objects()
            .and_then(|index| index.clipped(self.layout, chunk))
            .map_or(Mask::EMPTY, |clipped| clipped.walls)
    }

    /// Whether a chunk has the same colliding objects in this map as in a clone. It compares
    /// pointers, so it may return false for objects that are equal.
    #[doc(hidden)]
    pub fn has_same_objects(&self, clone: &Map, chunk: ChunkPos) -> bool {
        let [ours, theirs] =
            [self, clone].map(|map| map.object_index().chunks.get(chunk).map(Arc::as_ptr));
        ours == theirs
    }

    /// Updates the index and the change feed for an object that has just been moved, removed or
    /// restored.
    pub(crate) fn reindex_object(&mut self, slot: Slot) {
        if self.info.scenery[slot.layer as usize].info.solid_objects == SolidObjects::None {
            return;
        }
        let Some(mut index) = self.object_cache.0.get().cloned() else {
            // The index is not built yet, so no reader has seen any object. The cache is replaced
            // because a clone may still build its own index in the shared one.
            self.object_cache = ObjectCache::default();
            return self.feed.redefine();
        };
        let mut faults = Vec::new();
        let (before, after) = (index.remove(slot), index.add(self, slot, &mut faults));
        faults.retain(|fault| !index.faults.contains(fault));
        if !faults.is_empty() {
            Arc::make_mut(&mut index.faults).extend(faults);
        }
        self.object_cache = ObjectCache(Arc::new(index.into()));
        for cells in [before, after] {
            cells.chunks().for_each(|chunk| {
                self.feed.record(ChangeKind::Objects, chunk, || cells.mask_in(chunk))
            });
        }
    }
}

impl ObjectIndex {
    fn new(map: &Map) -> ObjectIndex {
        let (mut index, mut faults) =
            (ObjectIndex::default(), map.collision_table().faults.clone());
        for (scenery, layer) in map.info.scenery.iter().zip(0..) {
            if scenery.info.solid_objects != SolidObjects::None {
                let location = Location::Layer(&scenery.info.name);
                CollisionProperties::read(&scenery.info.properties, |flaw| {
                    faults.push(location.fault(flaw))
                });
                for at in 0..scenery.objects().len() as u32 {
                    index.add(map, Slot { layer, index: at }, &mut faults);
                }
            }
        }
        ObjectIndex { faults: faults.into(), ..index }
    }

    /// Adds an object if it collides, and returns the cells that this may have changed.
    fn add(&mut self, map: &Map, slot: Slot, faults: &mut Vec<CollisionFault>) -> CellRect {
        let layer = &map.info.scenery[slot.layer as usize];
        let Some(object) = map.object_in(layer, slot.index as usize) else {
            return CellRect::default();
        };
        let Some(collision) =
            ObjectCollision::new(map.layout, parts_of(map, layer, &object, faults)).map(Arc::new)
        else {
            return CellRect::default();
        };
        if self.entries + collision.entries() > MAX_ENTRIES {
            faults.push(Location::Object(&layer.info.name, object.id).fault(Flaw::TooMuch));
            return CellRect::default();
        }
        self.edit_chunks(collision.cells, |objects| _ = objects.insert(slot, collision.clone()));
        (self.entries, self.shaped_count) = (
            self.entries + collision.entries(),
            self.shaped_count + usize::from(collision.is_shaped),
        );
        self.objects.insert(key_of(slot), collision.clone());
        collision.cells
    }

    fn remove(&mut self, slot: Slot) -> CellRect {
        let Some(collision) = self.objects.remove(key_of(slot)) else { return CellRect::default() };
        self.edit_chunks(collision.cells, |objects| _ = objects.remove(&slot));
        (self.entries, self.shaped_count) = (
            self.entries - collision.entries(),
            self.shaped_count - usize::from(collision.is_shaped),
        );
        collision.cells
    }

    fn edit_chunks(
        &mut self,
        cells: CellRect,
        change: impl Fn(&mut BTreeMap<Slot, Arc<ObjectCollision>>),
    ) {
        for chunk in cells.chunks() {
            let old = self.chunks.remove(chunk).map(Arc::try_unwrap);
            let mut objects = old
                .map(|old| old.map_or_else(|shared| shared.objects.clone(), |own| own.objects))
                .unwrap_or_default();
            change(&mut objects);
            if !objects.is_empty() {
                self.chunks.insert(chunk, ObjectChunk { objects, clipped: OnceLock::new() }.into());
            }
        }
    }

    pub(super) fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.chunks.iter().map(|(chunk, _)| chunk)
    }

    /// A box that contains every fragment, when each is measured from the corner of its own cell.
    #[inline]
    pub(super) fn reach(&self, layout: Layout) -> Option<Bounds> {
        let cell = layout.box_pixels();
        let margin =
            if layout.orientation() == Orientation::Orthogonal { Vec2::ZERO } else { cell / 2.0 };
        (self.shaped_count > 0).then_some(Bounds { min: -margin, max: cell + margin })
    }

    #[inline]
    pub(super) fn clipped(&self, layout: Layout, chunk: ChunkPos) -> Option<&ClippedObjects> {
        let own = self.chunks.get(chunk)?;
        Some(own.clipped.get_or_init(|| ClippedObjects::new(layout, chunk, &own.objects)))
    }

    pub(super) fn visit_pieces<'a>(
        &'a self,
        layout: Layout,
        cells: CellRect,
        mut visit: impl FnMut(Piece<'a>),
    ) {
        for clipped in cells
            .chunks()
            .filter(|_| self.shaped_count > 0)
            .filter_map(|chunk| self.clipped(layout, chunk))
        {
            let first = clipped.fragments.partition_point(|it| it.cell.y < cells.rows().start);
            let rows =
                clipped.fragments[first..].iter().take_while(|it| it.cell.y < cells.rows().end);
            for &Fragment { cell, place, ref corners, material, rank } in
                rows.filter(|it| cells.contains(it.cell))
            {
                visit(Piece { cell, place, corners, material, rank });
            }
        }
    }
}

impl ObjectCollision {
    fn new(layout: Layout, parts: Vec<ObjectPart>) -> Option<ObjectCollision> {
        let (bounds, cell) =
            (parts.iter().map(|part| part.bounds).reduce(Bounds::union)?, layout.box_pixels());
        let is_orthogonal = layout.orientation() == Orientation::Orthogonal;
        let is_whole_cells = |part: &ObjectPart| {
            let is_on_lines = |at: &Vec2| at.x % cell.x == 0.0 && at.y % cell.y == 0.0;
            part.material == Material::default()
                && part.encloses(part.bounds)
                && part.corners.iter().all(is_on_lines)
        };
        let margin = if is_orthogonal { Vec2::ZERO } else { cell };
        let cells = layout
            .cells_reaching(Bounds { min: bounds.min - margin, max: bounds.max + margin }, None);
        let is_shaped = !is_orthogonal || !parts.iter().all(is_whole_cells);
        Some(ObjectCollision { parts, cells: cells.intersection(CellRect::WORLD), is_shaped })
    }

    /// An upper bound on the number of chunks that the object lies in.
    fn entries(&self) -> u64 {
        let chunks = |cells: u32| u64::from(cells) / 32 + 2;
        chunks(self.cells.width()) * chunks(self.cells.height())
    }
}

impl ClippedObjects {
    fn new(
        layout: Layout,
        chunk: ChunkPos,
        objects: &BTreeMap<Slot, Arc<ObjectCollision>>,
    ) -> ClippedObjects {
        let mut clipped = ClippedObjects::default();
        for (slot, collision) in objects {
            let (first, cells) =
                (clipped.fragments.len(), collision.cells.intersection(CellRect::of_chunk(chunk)));
            collision.parts.iter().for_each(|part| clipped.add(layout, cells, part));
            let rank = FIRST_RANK | u64::from(slot.layer) << 48 | u64::from(slot.index) << 24;
            clipped.fragments[first..]
                .iter_mut()
                .zip(rank..)
                .for_each(|(fragment, rank)| fragment.rank = rank);
        }
        clipped.fragments.sort_by_key(|fragment| fragment.cell);
        clipped
    }

    /// Adds what lies in `cells` of one convex part of an object. The part is clipped to a grid of
    /// boxes, each as large as a cell's bounding box, and each box belongs to the cell at its
    /// centre.
    fn add(&mut self, layout: Layout, cells: CellRect, part: &ObjectPart) {
        let (size, scale) = (layout.box_pixels(), layout.units_per_pixel());
        let near = layout.cells_reaching(part.bounds, None).intersection(cells);
        for cell in
            near.cells().filter(|&cell| part.contains(layout.corner_pixels(cell) + size / 2.0))
        {
            let solidity = part.material.solidity;
            self.solid = self.solid
                | if solidity == Solidity::Trigger {
                    Mask::EMPTY
                } else {
                    Mask::of_cell(cell.local())
                };
            self.walls = self.walls
                | if solidity == Solidity::Solid {
                    Mask::of_cell(cell.local())
                } else {
                    Mask::EMPTY
                };
        }
        let own = layout.bounds(cells);
        let lines = |least: f64, most: f64, side: f64| {
            (least / side).floor() as i64..(most / side).ceil() as i64
        };
        let (min, max) = (own.min / scale - size, own.max / scale + size);
        let columns = lines(part.bounds.min.x.max(min.x), part.bounds.max.x.min(max.x), size.x);
        for row in lines(part.bounds.min.y.max(min.y), part.bounds.max.y.min(max.y), size.y) {
            for column in columns.clone() {
                let area = Bounds::from_min_size(
                    Vec2::new(column as f64 * size.x, row as f64 * size.y),
                    size,
                );
                if let Some(cell) =
                    layout.cell_at(area.center() * scale).filter(|&cell| cells.contains(cell))
                {
                    self.add_box(layout, cell, area, part);
                }
            }
        }
    }

    fn add_box(&mut self, layout: Layout, cell: CellPos, area: Bounds, part: &ObjectPart) {
        let is_plain =
            layout.orientation() == Orientation::Orthogonal && part.material == Material::default();
        if is_plain && part.encloses(area) {
            return self.plain.set(cell.local(), true);
        }
        // A one-way object stops things only at its real top, and not at every line between the
        // cells inside it.
        let is_inner_top = |corners: &Vec<Vec2>| {
            let mut tops = corners.iter().filter(|at| at.y == 0.0);
            part.bounds.min.y < area.min.y && tops.nth(1).is_some()
        };
        for corners in part.clipped_to(layout, area) {
            if part.material.solidity != Solidity::OneWay
                || !is_inner_top(&corners)
                || has_slope_up(&corners)
            {
                self.fragments.push(Fragment {
                    cell,
                    place: area.min,
                    corners,
                    material: part.material,
                    rank: 0,
                });
            }
        }
    }
}

/// Whether a clockwise polygon has a slanted edge that faces up.
fn has_slope_up(corners: &[Vec2]) -> bool {
    corners
        .iter()
        .zip(corners.iter().cycle().skip(1))
        .any(|(from, to)| to.x > from.x && to.y != from.y)
}
