//! What turns one chunk's contents into another's. A record is the patch of an empty chunk.

use super::{DecodeError, Reader, Writer};
use crate::state::chunk::Contents;
use tilewright_grid::{CHUNK_AREA, CHUNK_SIDE, CellValue, ChunkPos, LocalPos, Mask, Plane, Tile};
use tilewright_liquid::Liquid;
use tilewright_store::{FreeTile, Map};

// The tags of a patch's parts. Each layer has three from `LAYERS` on: tiles, values, free tiles.
const END: usize = 0;
const ACTIVE: usize = 1;
const LIQUID: usize = 2;
const FOG: usize = 3;
const LAYERS: usize = 4;

/// A cell's value as a number.
trait Coded: CellValue {
    const NAME: &str;
    fn encode(self) -> u32;
    fn decode(code: u32) -> Option<Self>;
}

impl Coded for Tile {
    const NAME: &str = "a tile";

    fn encode(self) -> u32 {
        self.bits()
    }

    fn decode(code: u32) -> Option<Tile> {
        Some(Tile::from_bits(code)).filter(|tile| tile.bits() == code)
    }
}

impl Coded for u32 {
    const NAME: &str = "a value";

    fn encode(self) -> u32 {
        self
    }

    fn decode(code: u32) -> Option<u32> {
        Some(code)
    }
}

impl Coded for Liquid {
    const NAME: &str = "a liquid's code";

    fn encode(self) -> u32 {
        self.code().into()
    }

    fn decode(code: u32) -> Option<Liquid> {
        Liquid::from_code(code.try_into().ok()?)
    }
}

impl Coded for bool {
    const NAME: &str = "0 or 1";

    fn encode(self) -> u32 {
        self.into()
    }

    fn decode(code: u32) -> Option<bool> {
        code.try_into().ok()
    }
}

impl Writer {
    pub(in crate::state) fn patch(&mut self, from: &Contents, to: &Contents) {
        if !to.active.is_empty() {
            self.number(ACTIVE as u64);
            self.mask(&to.active);
        }
        self.plane(LIQUID, &from.liquid, &to.liquid);
        self.plane(FOG, &from.revealed, &to.revealed);
        for ((from, to), tag) in from.layers.iter().zip(&to.layers).zip((LAYERS..).step_by(3)) {
            self.plane(tag, &from.tiles, &to.tiles);
            self.plane(tag + 1, &from.values, &to.values);
            if from.free_tiles != to.free_tiles {
                self.number(tag as u64 + 2);
                self.list(to.free_tiles.as_deref().unwrap_or_default(), Writer::free_tile);
            }
        }
        self.number(END as u64);
    }

    fn plane<T: Coded>(&mut self, tag: usize, from: &Plane<T>, to: &Plane<T>) {
        if from != to {
            let cells = Mask::from_fn(|cell| from.get(cell) != to.get(cell));
            self.number(tag as u64);
            self.mask(&cells);
            cells.cells().for_each(|cell| self.number(to.get(cell).encode().into()));
        }
    }

    fn free_tile(&mut self, free: &FreeTile) {
        self.number(free.cell.local().index() as u64);
        self.number(free.tile.encode().into());
        self.signed(free.dx.into());
        self.signed(free.dy.into());
        self.number(free.alpha.into());
        self.number(free.depth.into());
    }
}

impl Reader<'_> {
    /// Patches `contents`, and checks the result against the map.
    pub(in crate::state) fn patch(
        &mut self,
        map: &Map,
        chunk: ChunkPos,
        mut contents: Contents,
    ) -> Result<Contents, DecodeError> {
        let (mut tag, end) = (END, LAYERS + 3 * contents.layers.len());
        contents.active = Mask::EMPTY;
        loop {
            tag = self.checked("a later part of a chunk", |this| {
                Ok(Some(this.number()?).filter(|&next| next == END || tag < next && next < end))
            })?;
            match tag {
                END => break,
                ACTIVE => contents.active = self.mask()?,
                LIQUID => self.plane(&mut contents.liquid)?,
                FOG => self.plane(&mut contents.revealed)?,
                _ => match (&mut contents.layers[(tag - LAYERS) / 3], (tag - LAYERS) % 3) {
                    (layer, 0) => self.plane(&mut layer.tiles)?,
                    (layer, 1) => self.plane(&mut layer.values)?,
                    (layer, _) => {
                        let free: Vec<_> = self.list(|this| this.free_tile(chunk))?;
                        layer.free_tiles = (!free.is_empty()).then(|| free.into());
                    }
                },
            }
        }
        contents.check(map, chunk)?;
        Ok(contents)
    }

    #[inline]
    fn coded<T: Coded>(&mut self) -> Result<T, DecodeError> {
        self.checked(T::NAME, |this| this.number().map(T::decode))
    }

    fn plane<T: Coded>(&mut self, plane: &mut Plane<T>) -> Result<(), DecodeError> {
        let (cells, mut values) = (self.mask()?, [T::default(); CHUNK_AREA]);
        for cell in cells.cells() {
            values[cell.index()] = self.coded()?;
        }
        plane.set_cells(&cells, |cell| values[cell.index()]);
        plane.compact();
        Ok(())
    }

    fn free_tile(&mut self, chunk: ChunkPos) -> Result<FreeTile, DecodeError> {
        let index = self.checked("a cell of the chunk", |this| {
            Ok(Some(this.number()?).filter(|&index: &usize| index < CHUNK_AREA))
        })?;
        Ok(FreeTile {
            cell: chunk.cell(LocalPos::new(index, index / CHUNK_SIDE)),
            tile: self.coded()?,
            dx: self.signed()?,
            dy: self.signed()?,
            alpha: self.number()?,
            depth: self.number()?,
        })
    }
}
