//! LDtk draws a list of tiles, each anywhere. A map draws its cells and then its free tiles by depth.

use super::schema::{LayerKind, TileInstance};
use super::{Piece, Reader, blame, opacity};
use crate::LoadError;
use crate::LoadErrorKind::{Limit, OutOfRange};
use crate::import::Refusal;
use tilewright_grid::{CellPos, CellRect, Field, Flips};
use tilewright_store::{FreeTile, Layer};

/// The tiles of one layer so far.
#[derive(Default)]
struct Stacks {
    tiles: Vec<FreeTile>,
    /// For each cell, the least depth that covers all that is drawn on it.
    depths: Field<u16>,
    /// How many tiles lie on each cell, up to 2.
    counts: Field<u8>,
    /// On a layer with a coarser grid, the id of the topmost tile over each cell.
    ground: Field<u32>,
}

impl Stacks {
    /// The tiles that are alone in their cells and cover no other become plain.
    fn into_layer(self, layer: Layer) -> Layer {
        let (Stacks { mut tiles, counts, ground, .. }, mut plain) = (self, Field::new());
        let is_plain = |free: &mut FreeTile| {
            (free.depth, free.dx, free.dy, free.alpha) == (0, 0, 0, u8::MAX)
                && counts.get(free.cell) == 1
        };
        tiles.extract_if(.., is_plain).for_each(|free| plain.set(free.cell, free.tile));
        layer.with_tiles(plain).with_free_tiles(tiles).with_values(ground)
    }
}

impl Reader<'_> {
    /// `layer` with the tiles of its pieces.
    pub(super) fn tiles(&mut self, pieces: &[Piece<'_>], layer: Layer) -> Result<Layer, LoadError> {
        let (mut stacks, is_visible) = (Stacks::default(), layer.info().visible);
        for &piece in pieces {
            // One level may hide a layer that others show.
            let is_hidden = is_visible && piece.instance.visible == Some(false);
            for tile in piece.instance.tiles() {
                let added = self.add(&mut stacks, piece, tile, is_hidden);
                added.map_err(|refusal| blame(self.path, piece.label(), refusal))?;
            }
        }
        Ok(stacks.into_layer(layer))
    }

    fn add(
        &mut self,
        stacks: &mut Stacks,
        piece: Piece<'_>,
        stated: &TileInstance,
        is_hidden: bool,
    ) -> Result<(), Refusal> {
        let sheet = piece.tileset_uid().and_then(|uid| self.sheets.0.get(&uid));
        let sheet = sheet.ok_or_else(|| {
            Refusal::new(OutOfRange, "it has tiles, but no tileset of the project")
        })?;
        let (tile, size) = sheet.tile_at(stated.src)?;
        let (definition, size) = (piece.definition, [size.width, size.height].map(i64::from));
        let is_flipped = |axis: usize| stated.f >> axis & 1 == 1;
        let [left, top] = [0, 1].map(|axis| {
            let pivot = [definition.tile_pivot_x, definition.tile_pivot_y][axis];
            // A flip mirrors the tile within its cell, which shows if they differ in size.
            let pivot = if is_flipped(axis) { 1.0 - pivot } else { pivot };
            let slack = (pivot * (definition.grid_size as f32 - sheet.tile as f32)).round() as i32;
            // A tile that the image's edge cuts lacks its other side when it is flipped.
            let cut = if is_flipped(axis) { i64::from(sheet.tile) - size[axis] } else { 0 };
            piece.origin()[axis] + i64::from(stated.px[axis]) + i64::from(slack) + cut
        });
        let (right, bottom) = (left + size[0], top + size[1]);

        // A tile that hangs over the edge of the map belongs to the nearest cell.
        let cell_at = |x: i64, y: i64| {
            let line = |pixel: i64, lines: u32| {
                pixel.div_euclid(self.cell).clamp(0, i64::from(lines) - 1) as i32
            };
            CellPos::new(line(x, self.bounds.width()), line(y, self.bounds.height()))
        };
        // Halfway between two cells it is the first, as for a value.
        let middle = |start: i64, side: i64| start + (side.min(self.cell) - 1) / 2;
        let cell = cell_at(middle(left, size[0]), middle(top.max(bottom - self.cell), size[1]));
        let covered =
            CellRect::between(cell_at(left, top), cell_at(right - 1, bottom - 1).offset(1, 1));
        let shifts =
            [left - i64::from(cell.x) * self.cell, bottom - i64::from(cell.y + 1) * self.cell];
        let [Ok(dx), Ok(dy)] = shifts.map(i16::try_from) else {
            let [x, y] = stated.px;
            return Err(Refusal::new(
                OutOfRange,
                format!("the tile at pixel ({x}, {y}) is far outside the map"),
            ));
        };

        self.importer.spend_cells(&stacks.depths, covered)?;
        let depth = covered.cells().map(|cell| stacks.depths.get(cell)).max().unwrap_or(0);
        let above = depth.checked_add(1).ok_or_else(|| {
            Refusal::new(Limit, format!("more than {} tiles lie on each other", u16::MAX))
        })?;
        covered.cells().for_each(|cell| stacks.depths.set(cell, above));
        stacks.counts.set(cell, stacks.counts.get(cell).min(1) + 1);

        let flip = |axis, flip| if is_flipped(axis) { flip } else { Flips::NONE };
        let tile = tile.with_flips(flip(0, Flips::HORIZONTAL) | flip(1, Flips::VERTICAL));
        let alpha = if is_hidden { 0 } else { (opacity(stated.a)? * 255.0).round() as u8 };
        if i64::from(definition.grid_size) > self.cell && definition.kind != LayerKind::IntGrid {
            let end = cell_at(middle(right - self.cell, self.cell), bottom).offset(1, 0);
            let first = cell_at(middle(left, size[0]), middle(top, size[1]));
            let under =
                CellRect::between(CellPos::new(cell.x, first.y), CellPos::new(end.x, cell.y + 1));
            under.cells().for_each(|at| stacks.ground.set(at, tile.id()));
        }
        stacks.tiles.push(FreeTile { cell, tile, dx, dy, alpha, depth });
        Ok(())
    }
}
