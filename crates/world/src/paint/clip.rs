//! Copy and paste.

use super::draft::{Draft, pending_cells};
use crate::rules::RULE_PAINT;
use crate::{LiveMap, MapError, Region, WriteOptions};
use std::collections::BTreeMap;
use tilewright_autotile::CellState;
use tilewright_grid::{CellPos, ChunkPos, Layout, LocalPos, Mask, Tile};
use tilewright_store::LayerId;

/// All that a [`Clip`] keeps of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ClipCell {
    /// The tile, with its flips.
    pub tile: Tile,
    /// The cell's value, as in an IntGrid.
    pub value: u32,
    /// The Wang paint; see [`CellState::paint`].
    pub paint: u32,
}

/// A cell with this tile, and no value or paint.
impl From<Tile> for ClipCell {
    fn from(tile: Tile) -> ClipCell {
        ClipCell { tile, ..ClipCell::default() }
    }
}

/// Cells that were copied from a layer, with their tiles, flips, values and paint. Pasting a clip
/// writes only its own cells, so a clip can also undo an edit:
///
/// ```
/// # use tilewright_grid::{CellPos, CellRect, PixelSize, Tile};
/// # use tilewright_store::{Atlas, Extent, Layer, Map};
/// # use tilewright_world::{LiveMap, WriteOptions};
/// # let atlas = Atlas::new("tiles.png", 4, 4, PixelSize::new(8, 8))?;
/// # let map = Map::builder(Extent::Bounded(CellRect::sized(9, 9))).tileset(atlas).layer(Layer::new("solid"));
/// # let mut map = LiveMap::from(map.build()?);
/// # let layer = map.layer_id("solid")?;
/// let before = map.clone();
/// let changed = map.fill_circle(layer, CellPos::new(4, 4), 2, Tile::from(7))?;
/// let undo = before.copy(layer, &changed)?;
///
/// map.paste(layer, undo.origin(), &undo, WriteOptions::default())?;
/// assert!(map.commit().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clip {
    origin: CellPos,
    region: Region,
    /// The contents of each cell, in the order of the region's cells.
    states: Vec<ClipCell>,
}

impl Clip {
    /// Makes a clip of the cells of `region`, each holding what `state_at` gives for it.
    pub fn new(
        region: Region,
        state_at: impl FnMut(CellPos) -> ClipCell,
    ) -> Result<Clip, MapError> {
        region.check_size()?;
        let states = region.cells().map(state_at).collect();
        Ok(Clip { origin: region.bounds().origin(), region, states })
    }

    /// The top left of the region that was copied. Pasting there puts every cell back.
    pub fn origin(&self) -> CellPos {
        self.origin
    }

    /// The cells that were copied, at their original positions.
    pub fn region(&self) -> &Region {
        &self.region
    }

    /// Where each cell was, and what it held.
    pub fn cells(&self) -> impl Iterator<Item = (CellPos, ClipCell)> {
        self.region.cells().zip(self.states.iter().copied())
    }
}

impl LiveMap {
    /// Copies those of `cells` that are inside the map and loaded, as the queued edits will leave
    /// them. Of a cell's free tiles it takes only the topmost, as an ordinary tile.
    pub fn copy(&self, layer: LayerId, cells: &Region) -> Result<Clip, MapError> {
        self.check_layer(layer)?;
        cells.check_size()?;
        let mut clip = Clip { origin: cells.bounds().origin(), ..Clip::default() };
        clip.states.reserve_exact(cells.len() as usize);
        for (chunk, cells) in cells.masks() {
            let pending = pending_cells(self, layer, chunk);
            let cells = *cells & pending.known;
            clip.region.insert_mask(chunk, &cells);
            let values = self.values_pending(layer, chunk);
            clip.states.extend(cells.cells().map(|cell| {
                let CellState { tile, paint } = pending.get(cell);
                // A tile that rules have laid is copied as an ordinary tile, wherever it is pasted.
                let paint = if paint == RULE_PAINT { 0 } else { paint };
                ClipCell { tile, value: values.get(cell), paint }
            }));
        }
        Ok(clip)
    }

    /// Queues a clip with its origin at `at`, and returns the cells that this changes. The clip
    /// keeps its shape on a staggered or hexagonal grid too, whichever line it lands on.
    pub fn paste(
        &mut self,
        layer: LayerId,
        at: CellPos,
        clip: &Clip,
        options: WriteOptions,
    ) -> Result<Region, MapError> {
        self.check_layer(layer)?;
        clip.states.iter().try_for_each(|state| self.map.check_tile(state.tile))?;
        let reach = self.framing_reach_if(options.reframe)?;
        let shift = Shift::new(self.layout(), clip.origin, at);
        let mut moved = clip
            .cells()
            .filter(|&(_, state)| !options.skip_empty || state != ClipCell::default())
            .filter_map(|(cell, state)| Some((shift.apply(cell)?, state)))
            .peekable();
        let mut by_chunk: BTreeMap<ChunkPos, Vec<(LocalPos, ClipCell)>> = BTreeMap::new();
        while let Some(chunk) = moved.peek().map(|(cell, _)| cell.chunk()) {
            let run = std::iter::from_fn(|| moved.next_if(|(cell, _)| cell.chunk() == chunk));
            let run = run.map(|(cell, state)| (cell.local(), state));
            by_chunk.entry(chunk).or_default().extend(run);
        }

        let mut draft = Draft::new(layer);
        let mut states = [ClipCell::default(); tilewright_grid::CHUNK_AREA];
        for (chunk, list) in by_chunk {
            let mut cells = Mask::EMPTY;
            for (cell, state) in list {
                cells.set(cell, true);
                states[cell.index()] = state;
            }
            let at = |cell: LocalPos| states[cell.index()];
            draft.write(&self.map, chunk, &cells, |cell| CellState {
                tile: at(cell).tile,
                paint: at(cell).paint,
            });
            draft.write_values(&self.map, chunk, &cells, |cell| at(cell).value);
        }
        Ok(self.queue(draft, reach))
    }
}

/// A move of the whole grid, as the columns and rows to add to a cell. On a grid with shifted lines
/// those depend on whether the cell's row and column are odd, so this is indexed by `[y & 1][x &
/// 1]`.
struct Shift([[[i64; 2]; 2]; 2]);

impl Shift {
    fn new(layout: Layout, from: CellPos, to: CellPos) -> Shift {
        // A move by an even distance is the same on every line, so only the odd remainder is
        // converted to the layout's axes and back.
        let [start, end] = [from, to].map(|at| layout.to_axes(CellPos::new(at.x & 1, at.y & 1)));
        let even = |from: i32, to: i32| i64::from(to & !1) - i64::from(from & !1);
        let step = |x, y| {
            let place = layout.to_axes(CellPos::new(x, y)).offset(end.x - start.x, end.y - start.y);
            let cell = layout.from_axes(place);
            [even(from.x, to.x) + i64::from(cell.x - x), even(from.y, to.y) + i64::from(cell.y - y)]
        };
        Shift([0, 1].map(|y| [0, 1].map(|x| step(x, y))))
    }

    /// Moves a cell. Returns `None` if it would leave the range of coordinates.
    #[inline]
    fn apply(&self, CellPos { x, y }: CellPos) -> Option<CellPos> {
        let [dx, dy] = self.0[(y & 1) as usize][(x & 1) as usize];
        let moved = |at: i32, by: i64| i32::try_from(i64::from(at) + by).ok();
        Some(CellPos::new(moved(x, dx)?, moved(y, dy)?))
    }
}
