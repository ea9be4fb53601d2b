//! A copy of a map's solid cells, which finds the chunks whose surface an edit has changed.

use rustc_hash::FxHashMap;
use tilewright_contour::Chains;
use tilewright_grid::{
    Bounds, CellPos, CellRect, ChunkPos, Halo, Layout, Mask, Obstacles, Orientation, Piece, Side,
    Vec2,
};
use tilewright_store::{Change, ChangeKind, Cursor, Extent, Map, Role, Stamp};

/// The solid cells that the colliders were built from. Comparing them with the map finds what to
/// rebuild, and skips the chunks whose tiles changed but collide as before.
///
/// As in [`Obstacles`], a *plain* cell is filled with the default material, and all else is
/// *pieces*.
#[derive(Clone, Debug, Default)]
pub(crate) struct SolidSnapshot {
    /// The plain cells of each chunk in which they differ from `default_mask`.
    masks: FxHashMap<ChunkPos, Mask>,
    /// The plain cells of every other chunk. It is full if unloaded chunks count as walls, since
    /// most chunks are not loaded.
    default_mask: Mask,
    /// The cells whose tiles have pieces, for each chunk that has any.
    piece_masks: FxHashMap<ChunkPos, Mask>,
    /// A clone of the map. It is kept only if the map can have pieces, since a clone makes the
    /// map's next edit copy a chunk.
    map_with_pieces: Option<Map>,
    last_stamp: Option<Stamp>,
    cursor: Cursor,
    definition: Option<Stamp>,
    layout: Layout,
    origin: Vec2,
    enabled: bool,
}

impl SolidSnapshot {
    /// Whether a map's tilesets, roles or grid differ from the last map's, so that nothing can be
    /// reused.
    pub(crate) fn is_redefined(&self, map: &Map) -> bool {
        self.definition != Some(map.definition_stamp())
    }

    /// Creates an empty snapshot, which the first [`SolidSnapshot::catch_up`] fills.
    pub(crate) fn new(map: &Map, frontier_is_wall: bool) -> SolidSnapshot {
        let is_walled = frontier_is_wall && map.extent() == Extent::Streamed;
        SolidSnapshot {
            default_mask: if is_walled { Mask::FULL } else { Mask::EMPTY },
            definition: Some(map.definition_stamp()),
            layout: map.layout(),
            ..SolidSnapshot::default()
        }
    }

    /// Updates the snapshot from the map, and adds every chunk whose surface may have changed to
    /// `stale`.
    pub(crate) fn catch_up(&mut self, map: &Map, stale: &mut Vec<ChunkPos>) {
        // Read the feed even if nothing solid has changed, so that it need not keep changes of
        // liquid and fog for this reader.
        let changes = map.changes(&mut self.cursor);
        if self.last_stamp.replace(map.stamp()) == self.last_stamp {
            return;
        }
        (self.origin, self.enabled) = (map.origin(), map.is_enabled());
        let map_with_pieces = map.obstacles().reach().map(|_| map.clone());
        let before = std::mem::replace(&mut self.map_with_pieces, map_with_pieces);
        if let Ok(changes) = changes {
            let collides = |layer| map.layer(layer).role() == Role::Colliding;
            let matters = |change: &&Change| match change.kind {
                ChangeKind::Cells(plane) => plane.layer().is_some_and(collides),
                kind => matches!(kind, ChangeKind::Streamed | ChangeKind::Objects),
            };
            for change in changes.filter(matters) {
                self.refresh(map, before.as_ref(), change.chunk, stale);
            }
        } else {
            let mut chunks = map.obstacles().chunks();
            chunks.extend(self.masks.keys().chain(self.piece_masks.keys()));
            chunks.extend(before.iter().flat_map(|old| old.obstacles().chunks()));
            chunks.sort_unstable();
            chunks.dedup();
            chunks.into_iter().for_each(|chunk| self.refresh(map, before.as_ref(), chunk, stale));
        }
    }

    fn refresh(
        &mut self,
        map: &Map,
        old: Option<&Map>,
        chunk: ChunkPos,
        stale: &mut Vec<ChunkPos>,
    ) {
        if old.is_some_and(|old| has_same_cells(old, map, chunk)) {
            return;
        }
        let cells = map.obstacles().sorted_cells(chunk);
        if self.map_with_pieces.is_some() || old.is_some() {
            let before = match cells.with_pieces.is_empty() {
                true => self.piece_masks.remove(&chunk),
                false => self.piece_masks.insert(chunk, cells.with_pieces),
            };
            let edited = old.map_or(Mask::FULL, |old| differing_cells(old, map, chunk));
            let candidates = (before.unwrap_or_default() | cells.with_pieces) & edited;
            let area = changed_area(
                &pieces_of(old, chunk, &candidates),
                &pieces_of(Some(map), chunk, &candidates),
            );
            // The last piece of the map may have gone, and its reach with it.
            let reach = self.reach().or_else(|| old?.obstacles().reach());
            let near = |area| self.layout.cells_reaching(self.with_margin(area), reach).chunks();
            stale.extend(area.into_iter().flat_map(near));
        }
        let plain = if map.is_loaded(chunk) { cells.plain } else { self.default_mask };
        let changed = plain ^ self.mask(chunk);
        if changed.is_empty() {
            return;
        }
        if self.is_square() {
            let sides = Side::ALL.into_iter().filter(|&side| changed.touches(side));
            stale.extend(sides.map(|side| chunk.neighbor(side)).chain([chunk]));
        } else {
            let area =
                changed.cells().map(|at| self.cell_box(chunk.cell(at))).reduce(Bounds::union);
            stale.extend(area.into_iter().flat_map(|area| self.cells_near(area).chunks()));
        }
        if plain == self.default_mask {
            self.masks.remove(&chunk);
        } else {
            self.masks.insert(chunk, plain);
        }
    }

    fn is_square(&self) -> bool {
        self.map_with_pieces.is_none() && self.layout.orientation() == Orientation::Orthogonal
    }

    fn cell_box(&self, cell: CellPos) -> Bounds {
        Bounds::from_min_size(self.layout.corner_pixels(cell), self.layout.box_pixels())
    }

    fn with_margin(&self, area: Bounds) -> Bounds {
        let margin = self.layout.box_pixels() * Chains::MARGIN;
        Bounds { min: area.min - margin, max: area.max + margin }
    }

    /// The cells whose surface can depend on what is in an area.
    fn cells_near(&self, area: Bounds) -> CellRect {
        self.layout.cells_reaching(self.with_margin(area), self.reach())
    }

    /// Returns a chunk's plain cells with those round it, for fast tracing. Returns `None` if the
    /// cells are not rectangles, or if a piece affects the chunk's surface.
    pub(crate) fn halo(&self, chunk: ChunkPos) -> Option<Halo> {
        let mut is_plain = self.layout.orientation() == Orientation::Orthogonal
            && !self.piece_masks.contains_key(&chunk);
        if is_plain && self.map_with_pieces.is_some() {
            let first = chunk.origin();
            let area = self.cell_box(first).union(self.cell_box(first.offset(31, 31)));
            let near = self.with_margin(area);
            self.pieces(self.cells_near(area), |piece| {
                is_plain &= piece.cell.chunk() != chunk && !piece.bounds().overlaps(near);
            });
        }
        is_plain.then(|| Halo::gather(chunk, |at| self.mask(at)))
    }

    fn mask(&self, chunk: ChunkPos) -> Mask {
        *self.masks.get(&chunk).unwrap_or(&self.default_mask)
    }
}

fn has_same_cells(old: &Map, new: &Map, chunk: ChunkPos) -> bool {
    let mut layers = old.layers().zip(new.layers());
    old.is_loaded(chunk) == new.is_loaded(chunk)
        && old.has_same_objects(new, chunk)
        && layers.all(|((_, old), (_, new))| old.stamp(chunk) == new.stamp(chunk))
}

/// The cells of a chunk whose tile or value differs on a colliding layer.
fn differing_cells(old: &Map, new: &Map, chunk: ChunkPos) -> Mask {
    let layers = old.layers().zip(new.layers()).map(|((_, old), (_, new))| (old, new));
    layers.filter(|(_, new)| new.role() == Role::Colliding).fold(Mask::EMPTY, |all, (old, new)| {
        let tiles = [old, new].map(|layer| layer.tiles().plane_or_empty(chunk));
        let values = [old, new].map(|layer| layer.values().plane_or_empty(chunk));
        all | tiles[0].differing_cells(&tiles[1]) | values[0].differing_cells(&values[1])
    })
}

fn pieces_of<'a>(map: Option<&'a Map>, chunk: ChunkPos, candidates: &Mask) -> Vec<Piece<'a>> {
    let mut pieces = Vec::with_capacity(candidates.count() as usize);
    if let Some(map) = map {
        map.obstacles().visit_pieces_among(
            CellRect::of_chunk(chunk),
            |_| candidates,
            |piece| pieces.push(piece),
        );
    }
    pieces
}

/// The box round the pieces from the first difference to the last.
fn changed_area(old: &[Piece<'_>], new: &[Piece<'_>]) -> Option<Bounds> {
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old, new) = (old[head..].iter().rev(), new[head..].iter().rev());
    let tail = old.clone().zip(new.clone()).take_while(|(old, new)| old == new).count();
    old.skip(tail).chain(new.skip(tail)).map(Piece::bounds).reduce(Bounds::union)
}

/// Unloaded chunks are already accounted for in the plain cells, so every chunk counts as known.
impl Obstacles for SolidSnapshot {
    fn layout(&self) -> Layout {
        self.layout
    }

    #[inline]
    fn is_plain(&self, cell: CellPos) -> bool {
        self.masks.get(&cell.chunk()).unwrap_or(&self.default_mask).get(cell.local())
    }

    fn chunks(&self) -> Vec<ChunkPos> {
        let mut chunks: Vec<_> = self.masks.keys().copied().collect();
        if self.default_mask == Mask::FULL {
            let around = |&at: &ChunkPos| (0..9).map(move |n| at.offset(n % 3 - 1, n / 3 - 1));
            chunks = chunks.iter().flat_map(around).collect();
        }
        chunks.extend(self.map_with_pieces.iter().flat_map(|map| map.obstacles().chunks()));
        chunks
    }

    fn origin(&self) -> Vec2 {
        self.origin
    }

    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn reach(&self) -> Option<Bounds> {
        self.map_with_pieces.as_ref()?.obstacles().reach()
    }

    fn pieces<'a>(&'a self, cells: CellRect, visit: impl FnMut(Piece<'a>)) {
        if let Some(map) = &self.map_with_pieces {
            map.obstacles().visit_pieces_among(
                cells,
                |chunk| self.piece_masks.get(&chunk).unwrap_or(&Mask::EMPTY),
                visit,
            );
        }
    }

    fn may_have_passable_pieces(&self) -> bool {
        self.map_with_pieces.as_ref().is_some_and(|map| map.obstacles().may_have_passable_pieces())
    }

    fn plain_halo(&self, chunk: ChunkPos) -> Option<Halo> {
        Some(Halo::gather(chunk, |at| self.mask(at)))
    }
}
