//! The objects that collide, by chunk. A chunk is cut into cells when it is first asked about, so a
//! wall of any length is as quick to meet as a tile.

use super::collision_properties::CollisionProperties;
use super::fault::Place;
use super::object_shapes::{ObjectPart, parts_of};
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
/// Objects rank above all tiles.
const FIRST_RANK: u64 = 1 << 63;

/// Filled at the first question, and shared by the clones of a map until one moves an object.
#[derive(Clone, Debug, Default)]
pub(crate) struct ObjectCache(Arc<OnceLock<ObjectIndex>>);

#[derive(Clone, Debug, Default)]
pub(super) struct ObjectIndex {
    chunks: ChunkMap<Arc<ObjectChunk>>,
    /// By [`key_of`] their slots, in a map that clones share.
    bodies: ChunkMap<Arc<Body>>,
    entries: u64,
    /// How many objects are more than plain cells.
    shaped: usize,
    /// Those of the tiles come first.
    pub(super) faults: Arc<Vec<CollisionFault>>,
}

#[derive(Debug)]
struct Body {
    parts: Vec<ObjectPart>,
    /// A rectangle with every cell that has something of it.
    cells: CellRect,
    is_shaped: bool,
}

#[derive(Debug, Default)]
struct ObjectChunk {
    bodies: BTreeMap<Slot, Arc<Body>>,
    cut: OnceLock<Cut>,
}

/// What the objects make of the cells of a chunk.
#[derive(Debug, Default)]
pub(super) struct Cut {
    /// The cells that solid of the default material fills.
    pub(super) plain: Mask,
    /// The cells whose centres are in anything but a trigger.
    pub(super) solid: Mask,
    /// The cells whose centres are in what stops things from every side.
    pub(super) walls: Mask,
    /// By cell.
    fragments: Vec<Fragment>,
}

#[derive(Debug)]
struct Fragment {
    cell: CellPos,
    place: Vec2,
    corners: Vec<Vec2>,
    material: Material,
    rank: u64,
}

fn key_of(slot: Slot) -> ChunkPos {
    ChunkPos::new((slot.index % 8) as i32 + 8 * slot.layer as i32, (slot.index / 8) as i32)
}

impl Map {
    /// `None` if no object collides.
    #[inline]
    pub(super) fn solid_objects(&self) -> Option<&ObjectIndex> {
        Some(self.object_index()).filter(|index| !index.chunks.is_empty())
    }

    #[inline]
    pub(super) fn object_index(&self) -> &ObjectIndex {
        self.object_bodies.0.get_or_init(|| ObjectIndex::new(self))
    }

    /// The cells of a chunk whose centres lie in an object that holds back light and liquid.
    #[inline]
    pub fn object_walls(&self, chunk: ChunkPos) -> Mask {
        self.solid_objects()
            .and_then(|index| index.cut(self.layout, chunk))
            .map_or(Mask::EMPTY, |cut| cut.walls)
    }

    /// Whether the same objects collide in a chunk as in that of a clone. It may deny it in error.
    #[doc(hidden)]
    pub fn has_same_objects(&self, clone: &Map, chunk: ChunkPos) -> bool {
        let [ours, theirs] =
            [self, clone].map(|map| map.object_index().chunks.get(chunk).map(Arc::as_ptr));
        ours == theirs
    }

    /// Follows an object that has just been moved, removed or brought back.
    pub(crate) fn move_object_body(&mut self, slot: Slot) {
        if self.info.scenery[slot.layer as usize].info.solid_objects == SolidObjects::None {
            return;
        }
        let Some(mut index) = self.object_bodies.0.get().cloned() else {
            // A clone may still fill the old one, and no reader has seen any object yet.
            self.object_bodies = ObjectCache::default();
            return self.feed.redefine();
        };
        let (left, came) = (index.remove(slot), index.add(self, slot, &mut Vec::new()));
        self.object_bodies = ObjectCache(Arc::new(index.into()));
        for cells in [left, came] {
            cells.chunks().for_each(|chunk| {
                self.feed.record(ChangeKind::Objects, chunk, || cells.mask_in(chunk))
            });
        }
    }
}

impl ObjectIndex {
    fn new(map: &Map) -> ObjectIndex {
        let (mut index, mut faults) = (ObjectIndex::default(), map.body_table().faults.clone());
        for (scenery, layer) in map.info.scenery.iter().zip(0..) {
            if scenery.info.solid_objects != SolidObjects::None {
                let place = Place::Layer(&scenery.info.name);
                CollisionProperties::read(&scenery.info.properties, |flaw| {
                    faults.push(place.fault(flaw))
                });
                for at in 0..scenery.objects().len() as u32 {
                    index.add(map, Slot { layer, index: at }, &mut faults);
                }
            }
        }
        ObjectIndex { faults: faults.into(), ..index }
    }

    /// Returns the cells that it may have changed.
    fn add(&mut self, map: &Map, slot: Slot, faults: &mut Vec<CollisionFault>) -> CellRect {
        let layer = &map.info.scenery[slot.layer as usize];
        let Some(object) = map.object_in(layer, slot.index as usize) else {
            return CellRect::default();
        };
        let Some(body) = Body::new(map.layout, parts_of(map, layer, &object, faults)).map(Arc::new)
        else {
            return CellRect::default();
        };
        if self.entries + body.entries() > MAX_ENTRIES {
            faults.push(Place::Object(&layer.info.name, object.id).fault(Flaw::TooMuch));
            return CellRect::default();
        }
        self.edit_chunks(body.cells, |bodies| _ = bodies.insert(slot, body.clone()));
        (self.entries, self.shaped) =
            (self.entries + body.entries(), self.shaped + usize::from(body.is_shaped));
        self.bodies.insert(key_of(slot), body.clone());
        body.cells
    }

    fn remove(&mut self, slot: Slot) -> CellRect {
        let Some(body) = self.bodies.remove(key_of(slot)) else { return CellRect::default() };
        self.edit_chunks(body.cells, |bodies| _ = bodies.remove(&slot));
        (self.entries, self.shaped) =
            (self.entries - body.entries(), self.shaped - usize::from(body.is_shaped));
        body.cells
    }

    fn edit_chunks(&mut self, cells: CellRect, change: impl Fn(&mut BTreeMap<Slot, Arc<Body>>)) {
        for chunk in cells.chunks() {
            let old = self.chunks.remove(chunk).map(Arc::try_unwrap);
            let mut bodies = old
                .map(|old| old.map_or_else(|shared| shared.bodies.clone(), |own| own.bodies))
                .unwrap_or_default();
            change(&mut bodies);
            if !bodies.is_empty() {
                self.chunks.insert(chunk, ObjectChunk { bodies, cut: OnceLock::new() }.into());
            }
        }
    }

    pub(super) fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.chunks.iter().map(|(chunk, _)| chunk)
    }

    /// A box that holds any fragment, from the corner of its cell.
    #[inline]
    pub(super) fn reach(&self, layout: Layout) -> Option<Bounds> {
        let cell = layout.box_pixels();
        let margin =
            if layout.orientation() == Orientation::Orthogonal { Vec2::ZERO } else { cell / 2.0 };
        (self.shaped > 0).then_some(Bounds { min: -margin, max: cell + margin })
    }

    #[inline]
    pub(super) fn cut(&self, layout: Layout, chunk: ChunkPos) -> Option<&Cut> {
        let own = self.chunks.get(chunk)?;
        Some(own.cut.get_or_init(|| Cut::new(layout, chunk, &own.bodies)))
    }

    pub(super) fn visit_pieces<'a>(
        &'a self,
        layout: Layout,
        cells: CellRect,
        mut visit: impl FnMut(Piece<'a>),
    ) {
        for cut in
            cells.chunks().filter(|_| self.shaped > 0).filter_map(|chunk| self.cut(layout, chunk))
        {
            let first = cut.fragments.partition_point(|it| it.cell.y < cells.rows().start);
            let rows = cut.fragments[first..].iter().take_while(|it| it.cell.y < cells.rows().end);
            for &Fragment { cell, place, ref corners, material, rank } in
                rows.filter(|it| cells.contains(it.cell))
            {
                visit(Piece { cell, place, corners, material, rank });
            }
        }
    }
}

impl Body {
    fn new(layout: Layout, parts: Vec<ObjectPart>) -> Option<Body> {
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
        Some(Body { parts, cells: cells.intersection(CellRect::WORLD), is_shaped })
    }

    fn entries(&self) -> u64 {
        let chunks = |cells: u32| u64::from(cells) / 32 + 2;
        chunks(self.cells.width()) * chunks(self.cells.height())
    }
}

impl Cut {
    fn new(layout: Layout, chunk: ChunkPos, bodies: &BTreeMap<Slot, Arc<Body>>) -> Cut {
        let mut cut = Cut::default();
        for (slot, body) in bodies {
            let (first, cells) =
                (cut.fragments.len(), body.cells.intersection(CellRect::of_chunk(chunk)));
            body.parts.iter().for_each(|part| cut.add(layout, cells, part));
            let rank = FIRST_RANK | u64::from(slot.layer) << 48 | u64::from(slot.index) << 24;
            cut.fragments[first..]
                .iter_mut()
                .zip(rank..)
                .for_each(|(fragment, rank)| fragment.rank = rank);
        }
        cut.fragments.sort_by_key(|fragment| fragment.cell);
        cut
    }

    /// Adds what some cells have of a part. That is cut into upright boxes of the size of a cell's,
    /// each of which belongs to the cell at its centre.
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
        // A platform holds at its top alone, and not at every line between the cells inside it.
        let is_inner_top = |corners: &Vec<Vec2>| {
            let mut tops = corners.iter().filter(|at| at.y == 0.0);
            part.bounds.min.y < area.min.y && tops.nth(1).is_some()
        };
        for corners in part.within(layout, area) {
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
