//! The cells of a tile layer, in every encoding.

use super::csv::Csv;
use crate::LoadErrorKind::{Count, OutOfRange, Syntax};
use crate::import::{Importer, MAX_SIDE, Refusal};
use crate::json::{Fault, Parsed};
use crate::parts;
use crate::tiled::Element;
use crate::tiled::packing::{self, Compression, Unpacker};
use std::collections::BTreeMap;
use tilewright_grid::{CellPos, CellRect, Field, GridView, Plane, Tile, machine};

/// The cells of every tile layer under `parent`, by the layer's id. An infinite map has no `bounds`.
///
/// A compressed stream can only be read from its start, so threads take a layer each.
pub(super) fn of_layers(
    parent: &Element,
    file: &str,
    bounds: Option<CellRect>,
    importer: &mut Importer<'_>,
) -> Parsed<BTreeMap<u32, Field<Tile>>> {
    let (mut layers, mut area) = (Vec::new(), 0);
    for layer in tile_layers(parent) {
        let blocks =
            blocks(layer, bounds, importer).map_err(|fault| fault.in_part(layer.label()))?;
        area += blocks.iter().map(|block| block.rect.area()).sum::<u64>();
        layers.push((layer, blocks));
    }
    let read = |(layer, blocks): &(&Element, Vec<Block<'_>>)| {
        let mut cells = Cells { file, tiles: Field::new(), band: Vec::new() };
        blocks
            .iter()
            .try_for_each(|block| cells.block(block))
            .map_err(|fault| fault.in_part(layer.label()))?;
        Ok((layer.require("id", 1..=u32::MAX)?, cells.tiles))
    };
    match machine::parts(area, parts::CELLS_A_THREAD) {
        1 => layers.iter().map(read).collect(),
        _ => machine::map(&layers, read).into_iter().collect(),
    }
}

/// Drops the text of a layer's cells.
pub(super) fn strip(layer: &mut Element) {
    for data in layer.all_mut("data") {
        data.children.retain(|child| child.name != "chunk");
        (data.text, data.cells) = Default::default();
    }
}

fn tile_layers(parent: &Element) -> Vec<&Element> {
    let inside = parent.children.iter().flat_map(|child| match child.name.as_str() {
        "layer" => vec![child],
        "group" => tile_layers(child),
        _ => Vec::new(),
    });
    inside.collect()
}

/// The data of a layer, or of one of its chunks.
struct Block<'a> {
    element: &'a Element,
    rect: CellRect,
    /// `None` for CSV, and else how the base64 is compressed.
    packed: Option<Option<Compression>>,
}

/// Lists a layer's blocks, and pays for their cells.
fn blocks<'a>(
    layer: &'a Element,
    bounds: Option<CellRect>,
    importer: &mut Importer<'_>,
) -> Parsed<Vec<Block<'a>>> {
    let (shift, mut blocks) = (position(layer, ["x", "y"])?, Vec::new());
    for data in layer.all("data") {
        let is_base64 = data.word("encoding", &[("csv", false), ("base64", true)])? == Some(true);
        let packed = is_base64.then(|| data.word("compression", Compression::WORDS)).transpose()?;
        for element in data.all("chunk") {
            let origin = position(element, ["x", "y"])?.offset(shift.x, shift.y);
            blocks.push(Block {
                element,
                rect: rect(element, origin, CellRect::default())?,
                packed,
            });
        }
        let is_blank = data.cells.is_empty() && data.text.is_empty();
        // An empty layer of an infinite map has no chunks, and so no data at all.
        if !is_blank || (data.child("chunk").is_none() && bounds.is_some()) {
            let origin = position(layer, ["startx", "starty"])?.offset(shift.x, shift.y);
            blocks.push(Block {
                element: data,
                rect: rect(layer, origin, bounds.unwrap_or_default())?,
                packed,
            });
        }
    }
    let mut paid = Field::new();
    for Block { element, rect, .. } in &blocks {
        importer.spend_cells(&paid, *rect).map_err(|refusal| element.blame(refusal))?;
        rect.chunks().for_each(|chunk| paid.set_plane(chunk, Plane::uniform(true)));
    }
    Ok(blocks)
}

struct Cells<'a> {
    file: &'a str,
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

impl Cells<'_> {
    fn block(&mut self, &Block { element, rect, packed }: &Block<'_>) -> Parsed<()> {
        let is_in_file = !element.cells.is_empty();
        let text = if is_in_file { &self.file[element.cells.clone()] } else { &element.text };
        let Some(compression) = packed else {
            if self.read_in_parts(text, rect).is_some() {
                return Ok(());
            }
            let mut csv = Csv::new(text);
            return self.read(&mut csv, rect).map_err(|Refusal { kind, cause, .. }| {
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

    fn read_in_parts(&mut self, text: &str, rect: CellRect) -> Option<()> {
        self.tiles.planes().next().is_none().then_some(())?;
        self.tiles = parts::read(text.as_bytes(), rect, |part| {
            let mut cells = Cells { file: self.file, tiles: Field::new(), band: Vec::new() };
            let mut csv = Csv::new(&text[part.offset..]);
            cells.fill(&mut csv, part.rect).ok()?;
            (!part.is_last || csv.finish(0).is_ok()).then_some(cells.tiles)
        })?;
        Some(())
    }

    fn read(&mut self, gids: &mut impl Gids, rect: CellRect) -> Result<(), Refusal> {
        self.fill(gids, rect)?;
        gids.finish(rect.area())
    }

    fn fill(&mut self, gids: &mut impl Gids, rect: CellRect) -> Result<(), Refusal> {
        let mut count = 0;
        for part in rect.bands() {
            self.band.resize(part.area() as usize, Tile::EMPTY);
            let filled = gids.fill(&mut self.band)?;
            count += filled as u64;
            let view = GridView::new(part, &self.band[..filled]);
            self.tiles.write(view.map_err(|_| wrong_length(count, rect.area()))?);
        }
        Ok(())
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
