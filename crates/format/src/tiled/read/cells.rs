//! Reads the cells of tile layers, in every encoding.

use super::csv::Csv;
use super::gids::{GidStream, wrong_length};
use crate::LoadErrorKind::{Count, OutOfRange, Syntax};
use crate::import::{ImportError, Importer, MAX_SIDE};
use crate::json::{ParseError, ParseResult};
use crate::parallel_ids;
use crate::tiled::Element;
use crate::tiled::packing::{self, Compression, Unpacker};
use std::collections::BTreeMap;
use tilewright_grid::{CellPos, CellRect, Field, GridView, Plane, Tile, machine};

/// Reads the cells of every tile layer under `parent`, and returns them by layer id. `bounds` is
/// `None` for an infinite map.
///
/// A compressed stream can only be read from its start, so each thread takes a whole layer.
pub(super) fn of_layers(
    parent: &Element,
    file: &str,
    bounds: Option<CellRect>,
    importer: &mut Importer<'_>,
) -> ParseResult<BTreeMap<u32, Field<Tile>>> {
    let (mut layers, mut area) = (Vec::new(), 0);
    for layer in tile_layers(parent) {
        let blocks =
            blocks(layer, bounds, importer).map_err(|error| error.with_label(layer.label()))?;
        area += blocks.iter().map(|block| block.rect.area()).sum::<u64>();
        layers.push((layer, blocks));
    }
    let read = |(layer, blocks): &(&Element, Vec<DataBlock<'_>>)| {
        let mut cells = CellReader { file, tiles: Field::new(), band: Vec::new() };
        blocks
            .iter()
            .try_for_each(|block| cells.block(block))
            .map_err(|error| error.with_label(layer.label()))?;
        Ok((layer.required_integer("id", 1..=u32::MAX)?, cells.tiles))
    };
    match machine::parts(area, parallel_ids::CELLS_PER_THREAD) {
        1 => layers.iter().map(read).collect(),
        _ => machine::map(&layers, read).into_iter().collect(),
    }
}

/// Drops the text of a layer's cells.
pub(super) fn strip(layer: &mut Element) {
    for data in layer.children_named_mut("data") {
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
struct DataBlock<'a> {
    element: &'a Element,
    rect: CellRect,
    /// `None` for CSV. For base64 it holds the compression, if there is any.
    packed: Option<Option<Compression>>,
}

/// Lists a layer's blocks of data, and charges their cells to the budget.
fn blocks<'a>(
    layer: &'a Element,
    bounds: Option<CellRect>,
    importer: &mut Importer<'_>,
) -> ParseResult<Vec<DataBlock<'a>>> {
    let (shift, mut blocks) = (position(layer, ["x", "y"])?, Vec::new());
    for data in layer.children_named("data") {
        let is_base64 = data.word("encoding", &[("csv", false), ("base64", true)])? == Some(true);
        let packed = is_base64.then(|| data.word("compression", Compression::WORDS)).transpose()?;
        for element in data.children_named("chunk") {
            let origin = position(element, ["x", "y"])?.offset(shift.x, shift.y);
            blocks.push(DataBlock {
                element,
                rect: rect(element, origin, CellRect::default())?,
                packed,
            });
        }
        let is_blank = data.cells.is_empty() && data.text.is_empty();
        // An empty layer of an infinite map has no chunks, and so no data at all.
        if !is_blank || (data.child("chunk").is_none() && bounds.is_some()) {
            let origin = position(layer, ["startx", "starty"])?.offset(shift.x, shift.y);
            blocks.push(DataBlock {
                element: data,
                rect: rect(layer, origin, bounds.unwrap_or_default())?,
                packed,
            });
        }
    }
    let mut charged = Field::new();
    for DataBlock { element, rect, .. } in &blocks {
        importer.spend_cells(&charged, *rect).map_err(|error| element.error_from(error))?;
        rect.chunks().for_each(|chunk| charged.set_plane(chunk, Plane::uniform(true)));
    }
    Ok(blocks)
}

struct CellReader<'a> {
    file: &'a str,
    tiles: Field<Tile>,
    /// A buffer for one row of chunks. The cells are never copied into anything larger.
    band: Vec<Tile>,
}

impl CellReader<'_> {
    fn block(&mut self, &DataBlock { element, rect, packed }: &DataBlock<'_>) -> ParseResult<()> {
        let is_in_file = !element.cells.is_empty();
        let text = if is_in_file { &self.file[element.cells.clone()] } else { &element.text };
        let Some(compression) = packed else {
            if self.read_in_parts(text, rect).is_some() {
                return Ok(());
            }
            let mut csv = Csv::new(text);
            return self.read(&mut csv, rect).map_err(|ImportError { kind, cause, .. }| {
                let is_exact = is_in_file && kind != Count;
                let offset = if is_exact { element.cells.start + csv.at } else { element.offset };
                ParseError::new(offset, kind, cause)
            });
        };
        let bytes = packing::from_base64(text)
            .map_err(|error| element.error(Syntax, format!("the data is {error}")))?;
        let mut gids =
            Unpacker::new(&bytes, compression).map_err(|error| element.error(Syntax, error))?;
        self.read(&mut gids, rect).map_err(|error| element.error_from(error))
    }

    fn read_in_parts(&mut self, text: &str, rect: CellRect) -> Option<()> {
        self.tiles.planes().next().is_none().then_some(())?;
        self.tiles = parallel_ids::read(text.as_bytes(), rect, |part| {
            let mut cells = CellReader { file: self.file, tiles: Field::new(), band: Vec::new() };
            let mut csv = Csv::new(&text[part.offset..]);
            cells.fill(&mut csv, part.rect).ok()?;
            (!part.is_last || csv.finish(0).is_ok()).then_some(cells.tiles)
        })?;
        Some(())
    }

    fn read(&mut self, gids: &mut impl GidStream, rect: CellRect) -> Result<(), ImportError> {
        self.fill(gids, rect)?;
        gids.finish(rect.area())
    }

    fn fill(&mut self, gids: &mut impl GidStream, rect: CellRect) -> Result<(), ImportError> {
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

fn position(element: &Element, [x, y]: [&str; 2]) -> ParseResult<CellPos> {
    let (min, end) = (CellRect::WORLD.columns().start, CellRect::WORLD.columns().end);
    let part = |name| element.integer(name, min..=end - 1).map(Option::unwrap_or_default);
    Ok(CellPos::new(part(x)?, part(y)?))
}

fn rect(element: &Element, origin: CellPos, default: CellRect) -> ParseResult<CellRect> {
    let side = |name, default| Ok(element.integer(name, 0..=MAX_SIDE)?.unwrap_or(default));
    let rect =
        CellRect::new(origin, side("width", default.width())?, side("height", default.height())?);
    let outside = || element.error(OutOfRange, "its cells must stay within 2^30 of the origin");
    rect.ok().filter(|&rect| CellRect::WORLD.encloses(rect)).ok_or_else(outside)
}
