//! Tables of the cell and the texel under each column and row of pixels.
//!
//! The tables are computed in `f64` by the rule that the CPU backend follows, so the shader needs
//! only integers to show the same texels at any scale and position.

use crate::GpuError;
use crate::heap::{Block, Heap};
use crate::limits::MAX_TILE_SIDE;
use crate::screen_rect::ScreenRect;
use std::ops::Range;
use tilewright_grid::{CHUNK_SIDE, ChunkPos};
use tilewright_render::{GridAxis, TileGrid};

/// What the entries of a sample table hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TableKind {
    /// For chunks. Bits 0 to 12 hold the texel, bits 13 to 25 the texel under a diagonal flip, and
    /// the bits from 26 on the cell's column or row in its chunk.
    #[default]
    Cells,
    /// For placed tiles. An entry holds the distance from the grid's start, in fine steps.
    Fine,
}

/// The samples of one grid, for each column and row of one rectangle of the screen.
#[derive(Debug, Default)]
pub(crate) struct SampleTable {
    stored: Option<(TileGrid, ScreenRect, Block)>,
    kind: TableKind,
    /// The cell under each column of pixels, then under each row.
    cells: Vec<i64>,
    /// The entries that the shader reads, in the same order.
    entries: Vec<u32>,
}

/// The pixels that show a chunk, and the heap addresses of the table entries for their first column
/// and row.
pub(crate) struct ChunkOnScreen {
    pub(crate) area: ScreenRect,
    pub(crate) columns: u32,
    pub(crate) rows: u32,
}

impl SampleTable {
    /// The heap address of the entries for the columns. Those for the rows follow them.
    pub(crate) fn address(&self) -> u32 {
        self.stored.as_ref().map_or(0, |(.., block)| block.address())
    }

    /// Finds the pixels that show a chunk. Returns `None` if no pixel's centre is on it.
    pub(crate) fn locate(&self, chunk: ChunkPos) -> Option<ChunkOnScreen> {
        let (grid, screen, block) = self.stored.as_ref()?;
        let pixels = |cells: &[i64], first: i64| {
            [first, first + CHUNK_SIDE as i64]
                .map(|line| cells.partition_point(|&cell| cell < line) as u32)
        };
        let (columns, rows) = self.cells.split_at(screen.columns.len());
        let [column, row] = grid.first_cell(chunk);
        let ([left, right], [top, bottom]) = (pixels(columns, column), pixels(rows, row));
        let (x, y) = (screen.columns.start, screen.rows.start);
        (left < right && top < bottom).then(|| ChunkOnScreen {
            area: ScreenRect { columns: x + left..x + right, rows: y + top..y + bottom },
            columns: block.address() + left,
            rows: block.address() + columns.len() as u32 + top,
        })
    }

    fn is_for(&self, kind: TableKind, grid: &TileGrid, screen: &ScreenRect) -> bool {
        self.kind == kind
            && self.stored.as_ref().is_some_and(|stored| (&stored.0, &stored.1) == (grid, screen))
    }

    fn compute(
        &mut self,
        heap: &mut Heap,
        kind: TableKind,
        grid: &TileGrid,
        screen: &ScreenRect,
    ) -> Result<(), GpuError> {
        let tile = grid.tile_size;
        if kind == TableKind::Cells && tile.width.max(tile.height) > MAX_TILE_SIDE {
            return Err(GpuError::TileTooLarge(tile));
        }
        self.free(heap);
        self.kind = kind;
        self.add_axis(&grid.x, screen.columns.clone(), tile.width, tile.height);
        self.add_axis(&grid.y, screen.rows.clone(), tile.height, tile.width);
        self.stored = Some((*grid, screen.clone(), heap.store(&self.entries)?));
        Ok(())
    }

    fn add_axis(&mut self, axis: &GridAxis, pixels: Range<u32>, texels: u32, turned_texels: u32) {
        if self.kind == TableKind::Fine {
            return self.entries.extend(pixels.map(|pixel| axis.fine_sample(pixel, texels) as u32));
        }
        for pixel in pixels {
            let sample = axis.sample(pixel, texels);
            let turned = match texels == turned_texels {
                true => sample.texel,
                false => axis.turned_texel(pixel, texels, turned_texels),
            };
            let in_chunk = sample.cell.rem_euclid(CHUNK_SIDE as i64) as u32;
            self.cells.push(sample.cell);
            self.entries.push(sample.texel | turned << 13 | in_chunk << 26);
        }
    }

    fn free(&mut self, heap: &mut Heap) {
        if let Some((.., block)) = self.stored.take() {
            heap.free(&block);
        }
        self.cells.clear();
        self.entries.clear();
    }
}

/// The sample tables of a frame. Layers on the same grid share one, and a frame whose view has not
/// moved reuses those of the frame before.
#[derive(Debug, Default)]
pub(crate) struct SampleTables {
    tables: Vec<SampleTable>,
    in_use: usize,
}

impl SampleTables {
    pub(crate) fn start_frame(&mut self) {
        self.in_use = 0;
    }

    pub(crate) fn get(
        &mut self,
        heap: &mut Heap,
        kind: TableKind,
        grid: &TileGrid,
        screen: &ScreenRect,
    ) -> Result<&SampleTable, GpuError> {
        let shared =
            self.tables[..self.in_use].iter().position(|table| table.is_for(kind, grid, screen));
        let at = shared.unwrap_or(self.in_use);
        if at == self.tables.len() {
            self.tables.push(SampleTable::default());
        }
        if !self.tables[at].is_for(kind, grid, screen) {
            self.tables[at].compute(heap, kind, grid, screen)?;
        }
        self.in_use = self.in_use.max(at + 1);
        Ok(&self.tables[at])
    }

    /// Frees the tables that this frame has not asked for.
    pub(crate) fn free_unused(&mut self, heap: &mut Heap) {
        self.tables.drain(self.in_use..).for_each(|mut table| table.free(heap));
    }
}
