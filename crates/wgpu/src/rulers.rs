//! Tables of the cell and the texel under each column and row of pixels.
//!
//! They are worked out in `f64` by the rule that the CPU backend follows, so the shader needs only
//! integers to show the same texels at any scale and position.

use crate::GpuError;
use crate::heap::{Block, Heap};
use crate::patch::Area;
use std::ops::Range;
use tilewright_grid::{CHUNK_SIDE, ChunkPos};
use tilewright_render::{GridAxis, TileGrid};

/// A mark has thirteen bits for each of its two texels.
pub(crate) const MAX_TILE_SIDE: u32 = 1 << 13;

/// What a ruler's marks hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Marks {
    /// A cell and its texels, for chunks.
    #[default]
    Cells,
    /// Fine steps from the grid's start, for placed tiles.
    Fine,
}

/// One grid, measured across one area of the screen.
#[derive(Debug, Default)]
pub(crate) struct Ruler {
    stored: Option<(TileGrid, Area, Block)>,
    kind: Marks,
    /// The cell under each column of pixels, then under each row.
    cells: Vec<i64>,
    /// The same as the shader reads it, with the texels.
    marks: Vec<u32>,
}

/// The pixels that show a chunk, and the addresses of the marks of their first column and row.
pub(crate) struct ChunkPlace {
    pub(crate) area: Area,
    pub(crate) columns: u32,
    pub(crate) rows: u32,
}

impl Ruler {
    /// Where the marks of the columns are, with those of the rows after them.
    pub(crate) fn address(&self) -> u32 {
        self.stored.as_ref().map_or(0, |(.., block)| block.address())
    }

    /// `None` if no pixel's centre is on the chunk.
    pub(crate) fn place(&self, chunk: ChunkPos) -> Option<ChunkPlace> {
        let (grid, screen, block) = self.stored.as_ref()?;
        let pixels = |cells: &[i64], first: i64| {
            [first, first + CHUNK_SIDE as i64]
                .map(|line| cells.partition_point(|&cell| cell < line) as u32)
        };
        let (columns, rows) = self.cells.split_at(screen.columns.len());
        let [column, row] = grid.first_cell(chunk);
        let ([left, right], [top, bottom]) = (pixels(columns, column), pixels(rows, row));
        let (x, y) = (screen.columns.start, screen.rows.start);
        (left < right && top < bottom).then(|| ChunkPlace {
            area: Area { columns: x + left..x + right, rows: y + top..y + bottom },
            columns: block.address() + left,
            rows: block.address() + columns.len() as u32 + top,
        })
    }

    fn measures(&self, kind: Marks, grid: &TileGrid, screen: &Area) -> bool {
        self.kind == kind
            && self.stored.as_ref().is_some_and(|stored| (&stored.0, &stored.1) == (grid, screen))
    }

    fn measure(
        &mut self,
        heap: &mut Heap,
        kind: Marks,
        grid: &TileGrid,
        screen: &Area,
    ) -> Result<(), GpuError> {
        let tile = grid.tile_size;
        if kind == Marks::Cells && tile.width.max(tile.height) > MAX_TILE_SIDE {
            return Err(GpuError::TileTooLarge(tile));
        }
        self.free(heap);
        self.kind = kind;
        self.mark(&grid.x, screen.columns.clone(), tile.width, tile.height);
        self.mark(&grid.y, screen.rows.clone(), tile.height, tile.width);
        self.stored = Some((*grid, screen.clone(), heap.store(&self.marks)?));
        Ok(())
    }

    fn mark(&mut self, axis: &GridAxis, pixels: Range<u32>, texels: u32, turned_texels: u32) {
        if self.kind == Marks::Fine {
            return self.marks.extend(pixels.map(|pixel| axis.fine_sample(pixel, texels) as u32));
        }
        for pixel in pixels {
            let sample = axis.sample(pixel, texels);
            let turned = match texels == turned_texels {
                true => sample.texel,
                false => axis.turned_texel(pixel, texels, turned_texels),
            };
            let in_chunk = sample.cell.rem_euclid(CHUNK_SIDE as i64) as u32;
            self.cells.push(sample.cell);
            self.marks.push(sample.texel | turned << 13 | in_chunk << 26);
        }
    }

    fn free(&mut self, heap: &mut Heap) {
        if let Some((.., block)) = self.stored.take() {
            heap.free(&block);
        }
        self.cells.clear();
        self.marks.clear();
    }
}

/// The rulers of a frame. Layers share them, and a still frame finds them as it left them.
#[derive(Debug, Default)]
pub(crate) struct Rulers {
    rulers: Vec<Ruler>,
    in_use: usize,
}

impl Rulers {
    pub(crate) fn start_frame(&mut self) {
        self.in_use = 0;
    }

    pub(crate) fn get(
        &mut self,
        heap: &mut Heap,
        kind: Marks,
        grid: &TileGrid,
        screen: &Area,
    ) -> Result<&Ruler, GpuError> {
        let shared = self.rulers[..self.in_use].iter().position(|r| r.measures(kind, grid, screen));
        let at = shared.unwrap_or(self.in_use);
        if at == self.rulers.len() {
            self.rulers.push(Ruler::default());
        }
        if !self.rulers[at].measures(kind, grid, screen) {
            self.rulers[at].measure(heap, kind, grid, screen)?;
        }
        self.in_use = self.in_use.max(at + 1);
        Ok(&self.rulers[at])
    }

    /// Frees those that this frame has not asked for.
    pub(crate) fn free_unused(&mut self, heap: &mut Heap) {
        self.rulers.drain(self.in_use..).for_each(|mut ruler| ruler.free(heap));
    }
}
