//! Implements [`Obstacles`] for a map, so that rays, boxes and outlines can use it.

use super::object_index::ObjectIndex;
use super::properties::CollisionProperties;
use super::table::{CellContents, CollisionTable, LayerCollision};
use crate::{Extent, LayerId, Map, Role};
use tilewright_grid::{
    Bounds, CellPos, CellRect, ChunkPos, Flips, Layout, LocalPos, Mask, Obstacles, Piece, Plane,
    Side, Solidity, Tile, Vec2,
};

/// The committed cells of a map's colliding layers and its colliding objects, with their shapes,
/// materials and offsets.
#[derive(Clone, Copy, Debug)]
pub struct MapObstacles<'a> {
    map: &'a Map,
    table: &'a CollisionTable,
    objects: Option<&'a ObjectIndex>,
}

/// The solid cells of a chunk. A cell is in both masks if it is plain on only one of its layers.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SortedCells {
    /// The cells that are wholly solid and have the default material.
    pub plain: Mask,
    /// The cells whose tiles or values have pieces.
    pub with_pieces: Mask,
}

impl Map {
    /// The map's colliding cells and objects, for rays, moving boxes and outlines.
    #[inline]
    pub fn obstacles(&self) -> MapObstacles<'_> {
        MapObstacles { map: self, table: self.collision_table(), objects: self.solid_objects() }
    }

    /// The chunks with anything on a colliding layer, or with a colliding object, row by row.
    pub fn solid_chunks(&self) -> Vec<ChunkPos> {
        let mut chunks = self.occupied_chunks(Role::Colliding);
        chunks.extend(self.object_index().chunks());
        chunks.sort();
        chunks.dedup();
        chunks
    }

    /// The obstacles that `tile` would add to [`Map::obstacles`] if it were a solid cell of
    /// `layer`. There are none for the empty tile, or on a layer that does not collide.
    #[doc(hidden)]
    pub fn obstacles_of(&self, layer: LayerId, cell: CellPos, tile: Tile) -> impl Obstacles {
        let all = self.obstacles();
        let layer =
            all.table.layers.iter().find(|collision| collision.id == layer && !tile.is_empty());
        OneTile { all, layer, cell, tile }
    }
}

impl<'a> MapObstacles<'a> {
    /// The cells of a chunk that are wholly solid and have the default material.
    #[inline]
    pub fn plain_cells(&self, chunk: ChunkPos) -> Mask {
        self.sorted_cells(chunk).plain
    }

    /// Sorts the solid cells of a chunk into plain ones and those with pieces.
    #[doc(hidden)]
    #[inline]
    pub fn sorted_cells(&self, chunk: ChunkPos) -> SortedCells {
        let mut cells = SortedCells {
            plain: self.plain_objects(chunk).copied().unwrap_or_default(),
            with_pieces: Mask::EMPTY,
        };
        if self.table.reach.is_none() {
            return SortedCells {
                plain: cells.plain | self.map.occupied(Role::Colliding, chunk),
                ..cells
            };
        }
        for collision in &self.table.layers {
            let layer = self.map.layer(collision.id);
            let tiles = layer.tiles.plane_or_empty(chunk);
            let described = collision.described_cells(|| layer.values.plane_or_empty(chunk));
            let (solid, plain) =
                (layer.solid_cells(chunk), self.table.plain_tiles(collision, &tiles) & !described);
            cells = SortedCells {
                plain: cells.plain | solid & plain,
                with_pieces: cells.with_pieces | solid & !plain,
            };
        }
        cells
    }

    #[inline]
    fn plain_objects(&self, chunk: ChunkPos) -> Option<&'a Mask> {
        Some(&self.objects?.clipped(self.map.layout, chunk)?.plain)
    }

    /// Like [`Obstacles::pieces`], but the pieces live for as long as the map is borrowed.
    #[doc(hidden)]
    #[inline]
    pub fn visit_pieces(self, cells: CellRect, visit: impl FnMut(Piece<'a>)) {
        self.visit_pieces_among(cells, |_| &Mask::FULL, visit);
    }

    /// Of each chunk's tiles, this looks only at the `candidates`, such as [`SortedCells::with_pieces`].
    #[doc(hidden)]
    #[inline]
    pub fn visit_pieces_among<'m>(
        self,
        cells: CellRect,
        candidates: impl Fn(ChunkPos) -> &'m Mask,
        mut visit: impl FnMut(Piece<'a>),
    ) {
        for collision in self.table.layers.iter().filter(|_| self.table.reach.is_some()) {
            let layer = self.map.layer(collision.id);
            for chunk in cells.chunks() {
                let (part, candidates) =
                    (cells.intersection(CellRect::of_chunk(chunk)), candidates(chunk));
                let (tiles, values) = (layer.tiles.plane(chunk), layer.values.plane(chunk));
                let filled = [tiles.map(Plane::occupied), values.map(Plane::occupied)]
                    .map(|it| it.unwrap_or(&Mask::EMPTY));
                let first = part.origin().local();
                let columns = (((1u64 << part.width()) - 1) << first.x()) as u32;
                for y in (first.y()..).take(part.height() as usize) {
                    for x in Mask::columns(
                        columns & candidates.rows[y] & (filled[0].rows[y] | filled[1].rows[y]),
                    ) {
                        let at = LocalPos::new(x, y);
                        let (tile, cell) =
                            (tiles.map_or(Tile::EMPTY, |tiles| tiles.get(at)), chunk.cell(at));
                        let value = values
                            .filter(|_| !collision.values.is_empty())
                            .map_or(0, |values| values.get(at));
                        let contents = CellContents { tile, value };
                        if !self.table.is_plain_with(collision, contents)
                            && layer.holds_solid(tile, cell)
                        {
                            self.visit_cell(collision, cell, contents, &mut visit);
                        }
                    }
                }
            }
        }
        if let Some(objects) = self.objects {
            objects.visit_pieces(self.map.layout, cells, visit);
        }
    }

    fn visit_cell(
        self,
        layer: &'a LayerCollision,
        cell: CellPos,
        contents: CellContents,
        mut visit: impl FnMut(Piece<'a>),
    ) {
        let is_described = contents.value != 0 && layer.values.contains_key(&contents.value);
        if is_described {
            let whole = self.map.value_cells(layer.id, cell);
            if cell != CellPos::new(whole.columns().start, whole.rows().end - 1) {
                return;
            }
        }
        // A one-way value always faces up, however the auto-layer rules have flipped its tile.
        let flips = if is_described { Flips::NONE } else { contents.tile.flips() };
        let place = self.map.layout.corner_pixels(cell) + layer.offset;
        let (parts, shared) = self.table.parts(layer, contents);
        let whole = parts.is_empty().then_some((&self.table.cell, CollisionProperties::default()));
        let parts = parts.iter().map(|part| (&part.corners, part.properties)).chain(whole);
        for ((corners, properties), rank) in parts.zip((layer.id.index() as u64 + 1) << 32..) {
            let mut material = properties.or(shared).material();
            if material.solidity == Solidity::OneWay {
                material.facing = top_of(flips, self.map.layout);
            }
            visit(Piece { cell, place, corners, material, rank });
        }
    }
}

/// The side to which a tile's flips turn the top of its picture. On hexagons it is the nearest side.
fn top_of(flips: Flips, layout: Layout) -> Side {
    let has = |flip| flips.contains(flip);
    let unturned = if has(Flips::VERTICAL) { Side::Down } else { Side::Up };
    if layout.require_four_sides().is_err() {
        let quarters = usize::from(has(Flips::DIAGONAL)) + usize::from(has(Flips::HEX_TURN));
        (0..quarters).fold(unturned, |side, _| side.clockwise())
    } else if has(Flips::DIAGONAL) {
        if has(Flips::HORIZONTAL) { Side::Right } else { Side::Left }
    } else {
        unturned
    }
}

impl Obstacles for MapObstacles<'_> {
    #[inline]
    fn layout(&self) -> Layout {
        self.map.layout
    }

    #[inline]
    fn is_plain(&self, cell: CellPos) -> bool {
        self.table.layers.iter().any(|collision| {
            let layer = self.map.layer(collision.id);
            let contents = collision.contents(layer, cell);
            layer.holds_solid(contents.tile, cell)
                && (self.table.reach.is_none() || self.table.is_plain_with(collision, contents))
        }) || self.plain_objects(cell.chunk()).is_some_and(|cells| cells.get(cell.local()))
    }

    fn chunks(&self) -> Vec<ChunkPos> {
        if self.map.extent != Extent::Streamed {
            return self.map.solid_chunks();
        }
        let around = |at: ChunkPos| (0..9).map(move |n| at.offset(n % 3 - 1, n / 3 - 1));
        let mut chunks: Vec<_> = self.map.loaded.iter().flat_map(|(at, _)| around(at)).collect();
        chunks.sort_unstable();
        chunks.dedup();
        chunks
    }

    #[inline]
    fn origin(&self) -> Vec2 {
        self.map.origin
    }

    #[inline]
    fn last_move(&self) -> Vec2 {
        self.map.last_move.unwrap_or_default()
    }

    #[inline]
    fn is_enabled(&self) -> bool {
        self.map.enabled
    }

    #[inline]
    fn is_known(&self, chunk: ChunkPos) -> bool {
        self.map.is_loaded(chunk)
    }

    #[inline]
    fn reach(&self) -> Option<Bounds> {
        match (self.table.reach, self.objects.and_then(|objects| objects.reach(self.map.layout))) {
            (Some(tiles), Some(objects)) => Some(tiles.union(objects)),
            (tiles, objects) => tiles.or(objects),
        }
    }

    fn pieces<'a>(&'a self, cells: CellRect, visit: impl FnMut(Piece<'a>)) {
        self.visit_pieces(cells, visit);
    }

    #[inline]
    fn may_have_passable_pieces(&self) -> bool {
        self.table.has_passable_parts || self.objects.is_some()
    }
}

/// The obstacles of a single tile; see [`Map::obstacles_of`].
struct OneTile<'a> {
    all: MapObstacles<'a>,
    layer: Option<&'a LayerCollision>,
    cell: CellPos,
    tile: Tile,
}

impl Obstacles for OneTile<'_> {
    fn layout(&self) -> Layout {
        self.all.layout()
    }

    fn is_plain(&self, _: CellPos) -> bool {
        false
    }

    fn chunks(&self) -> Vec<ChunkPos> {
        vec![self.cell.chunk()]
    }

    fn origin(&self) -> Vec2 {
        self.all.origin()
    }

    fn reach(&self) -> Option<Bounds> {
        self.all.reach().or(Some(Bounds::default()))
    }

    fn pieces<'a>(&'a self, cells: CellRect, visit: impl FnMut(Piece<'a>)) {
        if let Some(layer) = self.layer.filter(|_| cells.contains(self.cell)) {
            self.all.visit_cell(
                layer,
                self.cell,
                CellContents { tile: self.tile, value: 0 },
                visit,
            );
        }
    }
}
