//! Running an auto-layer's rules for some cells of one chunk, and comparing the tiles that they
//! lay, the *art*, with those that are there.

use super::binding::{BoundRules, Level};
use super::{RULE_PAINT, rule_art_cells};
use crate::Region;
use tilewright_autotile::rules::RuleTile;
use tilewright_grid::{
    CHUNK_AREA, CellPos, CellRect, ChunkPos, GridView, LocalPos, Mask, PixelSize, Tile,
};
use tilewright_store::{
    Amendment, FreeTile, Layer, LayerChunk, LayerGrid, RuleOrder, RuleTilePlacement,
};

/// The art that the rules lay in one chunk. It is complete only in `cells`, the cells that were
/// asked for.
struct RuleArt {
    chunk: ChunkPos,
    cells: Mask,
    /// The tiles in the order of drawing. A tile that covers no other has the depth 0.
    tiles: Vec<FreeTile>,
    /// The id of the topmost tile that fills each cell. It is kept only for a layer that uses those
    /// ids as its values.
    tile_values: Option<Box<[u32; CHUNK_AREA]>>,
}

impl BoundRules<'_> {
    /// Returns the change that gives `cells` the art that the rules lay, or `None` if they have it
    /// already.
    pub(super) fn amendment(
        &self,
        levels: &[Level<'_>],
        chunk: ChunkPos,
        cells: &Mask,
    ) -> Option<Amendment> {
        let cells = *cells & self.map.known_cells(chunk);
        if cells.is_empty() {
            return None;
        }
        let tile_values = self.layer.ldtk.has_tiles_as_values().then(|| Box::new([0; CHUNK_AREA]));
        let (mut art, bounds) = (
            RuleArt { chunk, cells, tiles: Vec::new(), tile_values },
            Region::in_chunk(chunk, &cells).bounds(),
        );
        for level in levels {
            self.lay(level, bounds.intersection(level.part.cells()), &mut art);
        }
        let mut contents = self.map.layer(self.layer.id).chunk(chunk);
        let cells = art.differing_cells(&contents);
        (!cells.is_empty()).then(|| {
            art.write(&cells, &mut contents);
            Amendment { layer: self.layer.id, chunk, cells, contents }
        })
    }

    /// Adds the tiles of one level that may show in `cells`.
    fn lay(&self, level: &Level<'_>, cells: CellRect, art: &mut RuleArt) {
        if cells.is_empty() {
            return;
        }
        let Level { rules, part, .. } = level;
        let origins = part
            .grid
            .own_cells_touched(cells)
            .grown(level.spread)
            .intersection(level.rule_level.cells);
        // No tile of a cell in `cells` is drawn outside of this.
        let window = cells.grown(part.tile_side.div_ceil(part.grid.map_side));
        let (mut is_drawn_on, mut last) = (vec![false; window.area() as usize], None::<RuleOrder>);
        for RuleTile { rule: place, origin, tile, offset } in self.run(level, origins) {
            let (rule, rank) =
                (&rules.rules()[usize::from(place)], (rules.rules().len() - 1) as u16 - place);
            let turn = match last.filter(|last| last.rank == rank) {
                Some(last) if last.origin == origin => RuleOrder { nth: last.nth + 1, ..last },
                Some(last) => RuleOrder { origin, nth: 0, ..last },
                None => RuleOrder {
                    rank,
                    origin,
                    nth: 0,
                    strays: part.tile_side != part.grid.side || rule.spread() > 0,
                },
            };
            last = Some(turn);
            let pixel = [0, 1].map(|axis| {
                i64::from([origin.x, origin.y][axis]) * i64::from(part.grid.side)
                    + i64::from(offset[axis])
            });
            let landing = self
                .size_of(tile, part.tile_side)
                .and_then(|size| self.layer.ldtk.land(part, tile, size, pixel));
            let Some(RuleTilePlacement { free, covered, filled }) = landing else { continue };
            let mut covers_another = false;
            for index in
                covered.intersection(window).cells().filter_map(|cell| window.index_of(cell))
            {
                covers_another |= std::mem::replace(&mut is_drawn_on[index], true);
            }
            if let Some(tile_values) = &mut art.tile_values {
                filled
                    .intersection(cells)
                    .cells()
                    .for_each(|cell| tile_values[cell.local().index()] = tile.id());
            }
            if free.cell.chunk() == art.chunk && art.cells.get(free.cell.local()) {
                let alpha = if part.is_hidden { 0 } else { (rule.opacity * 255.0).round() as u8 };
                art.tiles.push(FreeTile {
                    alpha,
                    depth: covers_another.into(),
                    turn: Some(turn),
                    ..free
                });
            }
        }
    }

    fn run(&self, level: &Level<'_>, origins: CellRect) -> Vec<RuleTile> {
        if origins.is_empty() {
            return Vec::new();
        }
        let inputs = level.rules.inputs(&level.rule_level, origins);
        let values = read_values(self.map.layer(self.source.id), level.source, inputs);
        let values = GridView::new(inputs, &values).expect("it has a value for each cell");
        let killed = self.killer.zip(level.killer).into_iter().flat_map(|(killer, grid)| {
            let layer = self.map.layer(killer.id);
            origins.cells().filter(move |&own| {
                let cell = first_cell(grid, own);
                !layer.tiles().get(cell).is_empty() || layer.values().get(cell) != 0
            })
        });
        level.rules.run(&level.rule_level, origins, values, killed)
    }

    /// The size of a tile's picture. `None` if the map does not have the tile.
    #[inline]
    fn size_of(&self, tile: Tile, side: u32) -> Option<PixelSize> {
        let (set, index) = self.map.tileset_of(tile)?;
        let own = || Some(set.picture(index)?.1.size());
        Some(
            set.atlas()
                .map(|atlas| atlas.tile_size())
                .or_else(own)
                .unwrap_or(PixelSize::new(side, side)),
        )
    }
}

/// A layer may have a coarser grid than the map. This returns the first of the map's cells in one
/// cell of the layer's own grid.
fn first_cell(grid: LayerGrid, own: CellPos) -> CellPos {
    grid.map_cells(CellRect::of_cell(own)).origin()
}

/// Reads the values of a rectangle of cells in a layer's own grid, row by row.
fn read_values(layer: &Layer, grid: LayerGrid, own: CellRect) -> Vec<u32> {
    let (mut values, cells) = (Vec::new(), grid.map_cells(own));
    if cells.area() == own.area() {
        layer.values().read(cells, &mut values);
    } else {
        values.extend(own.cells().map(|own| layer.values().get(first_cell(grid, own))));
    }
    values
}

/// Returns a tile without its depth and turn, which only say what it lies on top of and not how it
/// looks.
fn appearance(free: &FreeTile) -> FreeTile {
    FreeTile { depth: 0, turn: None, ..*free }
}

/// Returns the tiles that lie in `cells`, sorted by cell and then from the lowest up.
fn by_cell<'a>(tiles: &'a [FreeTile], cells: &Mask) -> Vec<&'a FreeTile> {
    let mut own: Vec<_> = tiles.iter().filter(|free| cells.get(free.cell.local())).collect();
    own.sort_by_key(|free| (free.cell.local(), free.turn));
    own
}

/// Takes the tiles of one cell from the start of a list.
fn take_stack<'a, 'b>(tiles: &mut &'a [&'b FreeTile], cell: LocalPos) -> &'a [&'b FreeTile] {
    let count = tiles.iter().take_while(|free| free.cell.local() == cell).count();
    tiles.split_off(..count).expect("it counts tiles of the list")
}

impl RuleArt {
    fn differing_cells(&self, old: &LayerChunk) -> Mask {
        let [had, has] = [old.free_tiles.as_deref().unwrap_or_default(), &self.tiles]
            .map(|it| by_cell(it, &self.cells));
        let (mut had, mut has, mut differing) = (&had[..], &has[..], Mask::EMPTY);
        // A stored tile without a turn is drawn under all tiles that have one. So it counts as
        // different even if it looks the same, and gets its turn.
        let is_same =
            |a: &&FreeTile, b: &&FreeTile| appearance(a) == appearance(b) && a.turn == b.turn;
        for cell in self.cells.cells() {
            let is_kept = match (take_stack(&mut had, cell), take_stack(&mut has, cell)) {
                ([], []) => old.tiles.get(cell).is_empty(),
                ([], [only]) => only.is_plain() && only.tile == old.tiles.get(cell),
                (then, now) => {
                    then.len() == now.len() && then.iter().zip(now).all(|(a, b)| is_same(a, b))
                }
            };
            let is_value_kept =
                self.tile_values.as_ref().is_none_or(|it| it[cell.index()] == old.values.get(cell));
            differing.set(cell, !(is_kept && is_value_kept));
        }
        differing
    }

    /// Writes the art of `cells` into a chunk, and marks those cells with [`RULE_PAINT`].
    fn write(&self, cells: &Mask, contents: &mut LayerChunk) {
        let (mut tops, old) =
            ([Tile::EMPTY; CHUNK_AREA], contents.free_tiles.as_deref().unwrap_or_default());
        let mut free: Vec<_> =
            old.iter().filter(|free| !cells.get(free.cell.local())).copied().collect();
        for stack in by_cell(&self.tiles, cells).chunk_by(|a, b| a.cell == b.cell) {
            tops[stack[0].cell.local().index()] = stack[stack.len() - 1].tile;
            if !matches!(stack, [only] if only.is_plain()) {
                free.extend(stack.iter().map(|free| FreeTile {
                    depth: free.turn.map_or(0, |it| it.rank + 1),
                    ..**free
                }));
            }
        }
        free.sort_by_key(|free| free.depth);
        contents.free_tiles = (!free.is_empty()).then(|| free.into());
        contents.tiles.set_cells(cells, |cell| tops[cell.index()]);
        contents.tiles.compact();
        if let Some(tile_values) = &self.tile_values {
            contents.values.set_cells(cells, |cell| tile_values[cell.index()]);
        }
        let unmarked = *cells & !rule_art_cells(&contents.paint);
        if !unmarked.is_empty() {
            contents.paint.set_cells(&unmarked, |_| RULE_PAINT);
            contents.paint.compact();
        }
    }
}
