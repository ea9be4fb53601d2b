//! The cells of a tile layer, in every encoding.

use super::csv::Csv;
use crate::LoadErrorKind::{Count, OutOfRange, Syntax};
use crate::import::{Importer, MAX_SIDE, Refusal};
use crate::json::{Fault, Parsed};
use crate::tiled::Element;
use crate::tiled::packing::{self, Compression, Unpacker};
use tilewright_grid::{CellPos, CellRect, Field, GridView, Tile};

/// Reads a layer's cells and drops their text. An infinite map has no `bounds`.
pub(super) fn take(
    layer: &mut Element,
    file: &str,
    bounds: Option<CellRect>,
    importer: &mut Importer<'_>,
) -> Parsed<Field<Tile>> {
    let mut cells = Cells { file, importer, tiles: Field::new(), band: Vec::new() };
    cells.layer(layer, bounds).map_err(|fault| fault.in_part(layer.label()))?;
    for data in layer.all_mut("data") {
        data.children.retain(|child| child.name != "chunk");
        (data.text, data.cells) = Default::default();
    }
    Ok(cells.tiles)
}

struct Cells<'a, 'b> {
    file: &'a str,
    importer: &'a mut Importer<'b>,
    tiles: Field<Tile>,
    /// One row of chunks, which is the only copy of the cells.
    band: Vec<Tile>,
}

/// A stream of gids.
pub(super) trait Gids {
    /// Fills `out`, or as much of it as there are gids for.
    fn fill(&mut self, out: &mut [Tile]) -> Result<usize, Refusal>;

    /// Refuses anything that is left.
    fn finish(&mut self, expected: u64) -> Result<(), Refusal>;
}

impl Cells<'_, '_> {
    fn layer(&mut self, layer: &Element, bounds: Option<CellRect>) -> Parsed<()> {
        let shift = position(layer, ["x", "y"])?;
        for data in layer.all("data") {
            let is_base64 =
                data.word("encoding", &[("csv", false), ("base64", true)])? == Some(true);
            let packed =
                is_base64.then(|| data.word("compression", Compression::WORDS)).transpose()?;
            for chunk in data.all("chunk") {
                let origin = position(chunk, ["x", "y"])?.offset(shift.x, shift.y);
                self.block(chunk, rect(chunk, origin, CellRect::default())?, packed)?;
            }
            let is_blank = data.cells.is_empty() && data.text.is_empty();
            // An empty layer of an infinite map has no chunks, and so no data at all.
            if !is_blank || (data.child("chunk").is_none() && bounds.is_some()) {
                let origin = position(layer, ["startx", "starty"])?.offset(shift.x, shift.y);
                self.block(data, rect(layer, origin, bounds.unwrap_or_default())?, packed)?;
            }
        }
        Ok(())
    }

    /// `packed` is `None` for CSV, and else says how the base64 is compressed.
    fn block(
        &mut self,
        element: &Element,
        rect: CellRect,
        packed: Option<Option<Compression>>,
    ) -> Parsed<()> {
        self.importer.spend_cells(&self.tiles, rect).map_err(|refusal| element.blame(refusal))?;
        let is_in_file = !element.cells.is_empty();
        let text = if is_in_file { &self.file[element.cells.clone()] } else { &element.text };
        let Some(compression) = packed else {
            let mut csv = Csv::new(text);
            return self.read(&mut csv, rect).map_err(|Refusal { kind, cause }| {
                let is_exact = is_in_file && kind != Count;
                let offset = if is_exact { element.cells.start + csv.at } else { element.offset };
                Fault::new(offset, kind, cause)
            });
        };
        let bytes = packing::from_base64(text)
            .map_err(|error| element.fault(Syntax, format!("the data is {error}")))?;
        let mut gids =
            Unpacker::new(&bytes, compression).map_err(|error| element.fault(Syntax, error))?;
        self.read(&mut gids, rect).map_err(|refusal| element.blame(refusal))
    }

    fn read(&mut self, gids: &mut impl Gids, rect: CellRect) -> Result<(), Refusal> {
        let mut count = 0;
        for part in rect.bands() {
            self.band.resize(part.area() as usize, Tile::EMPTY);
            let filled = gids.fill(&mut self.band)?;
            count += filled as u64;
            let view = GridView::new(part, &self.band[..filled]);
            self.tiles.write(view.map_err(|_| wrong_length(count, rect.area()))?);
        }
        gids.finish(rect.area())
    }
}

pub(super) fn wrong_length(found: impl std::fmt::Display, expected: u64) -> Refusal {
    Refusal::new(
        Count,
        format!("found {found} cells of data, expected width * height = {expected}"),
    )
}

impl Gids for Unpacker<'_> {
    fn fill(&mut self, out: &mut [Tile]) -> Result<usize, Refusal> {
        let bytes = self.unpack(bytemuck::cast_slice_mut(out));
        let bytes = bytes.map_err(|error| Refusal::new(Syntax, error))?;
        out.iter_mut().for_each(|tile| *tile = Tile::from_bits(u32::from_le(tile.bits())));
        Ok(bytes / size_of::<Tile>())
    }

    fn finish(&mut self, expected: u64) -> Result<(), Refusal> {
        match self.unpack(&mut [0]).map_err(|error| Refusal::new(Syntax, error))? {
            0 => Ok(()),
            _ => Err(wrong_length(format_args!("more than {expected}"), expected)),
        }
    }
}

fn position(element: &Element, [x, y]: [&str; 2]) -> Parsed<CellPos> {
    let (min, end) = (CellRect::WORLD.columns().start, CellRect::WORLD.columns().end);
    let part = |name| element.integer(name, min..=end - 1).map(Option::unwrap_or_default);
    Ok(CellPos::new(part(x)?, part(y)?))
}

fn rect(element: &Element, origin: CellPos, default: CellRect) -> Parsed<CellRect> {
    let side = |name, default| Ok(element.integer(name, 0..=MAX_SIDE)?.unwrap_or(default));
    let rect =
        CellRect::new(origin, side("width", default.width())?, side("height", default.height())?);
    let outside = || element.fault(OutOfRange, "its cells must stay within 2^30 of the origin");
    rect.ok().filter(|&rect| CellRect::WORLD.encloses(rect)).ok_or_else(outside)
}
