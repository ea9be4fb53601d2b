//! Writes the cells of tile layers.

use crate::Encoding;
use crate::tiled::Element;
use crate::tiled::packing::{self, Compression};
use crate::tiled::words::{value_for, word_for};
use std::fmt::Write;
use tilewright_grid::{CellRect, Field, Tile};
use tilewright_store::{Extent, Layer, Map};

/// The side of the chunks that Tiled writes.
const CHUNK_SIDE: i32 = 16;

/// Returns the encoding of a `data` element. Tiled's obsolete form with an element for each cell
/// counts as CSV.
pub(super) fn encoding_of(data: &Element) -> Encoding {
    let word = |name| data.get(name).unwrap_or_default().trim_ascii();
    match (word("encoding"), value_for(Compression::WORDS, word("compression"))) {
        ("base64", None) => Encoding::Base64,
        ("base64", Some(Compression::Zlib)) => Encoding::Zlib,
        ("base64", Some(Compression::Gzip)) => Encoding::Gzip,
        ("base64", Some(Compression::Zstd)) => Encoding::Zstd,
        _ => Encoding::Csv,
    }
}

fn compression(encoding: Encoding) -> Option<Compression> {
    match encoding {
        Encoding::Csv | Encoding::Base64 => None,
        Encoding::Zlib => Some(Compression::Zlib),
        Encoding::Gzip => Some(Compression::Gzip),
        Encoding::Zstd => Some(Compression::Zstd),
    }
}

/// Gives a layer's element its size and its cells.
pub(super) fn put(
    element: &mut Element,
    map: &Map,
    layer: &Layer,
    encoding: Encoding,
    without_free_tiles: bool,
) {
    let mut tiles = layer.tiles().clone();
    for chunk in layer.chunks().filter(|_| without_free_tiles) {
        layer.free_tiles(chunk).iter().for_each(|free| tiles.set(free.cell, Tile::EMPTY));
    }
    let mut data = element
        .children
        .extract_if(.., |child| child.name == "data")
        .last()
        .unwrap_or_else(|| Element::new("data"));
    data.set("encoding", if encoding == Encoding::Csv { "csv" } else { "base64" });
    data.set_or_remove(
        "compression",
        compression(encoding).and_then(|kind| word_for(Compression::WORDS, kind)),
    );
    let rect = if let Extent::Bounded(rect) = map.extent() {
        data.text = encode(&tiles, rect, encoding);
        rect
    } else {
        data.children.extend(chunks(&tiles).map(|rect| {
            let chunk = Element::new("chunk").with("x", rect.origin().x).with("y", rect.origin().y);
            Element {
                text: encode(&tiles, rect, encoding),
                ..chunk.with("width", CHUNK_SIDE).with("height", CHUNK_SIDE)
            }
        }));
        map.info().declared.unwrap_or_default()
    };
    element.set("width", rect.width());
    element.set("height", rect.height());
    element.set_unless("x", rect.origin().x, 0);
    element.set_unless("y", rect.origin().y, 0);
    element.remove("startx");
    element.remove("starty");
    element.children.push(data);
}

/// Lists the chunks, of Tiled's size, that hold a tile.
fn chunks(tiles: &Field<Tile>) -> impl Iterator<Item = CellRect> {
    tiles.planes().flat_map(|(chunk, plane)| {
        let corners = CellRect::sized(2, 2)
            .cells()
            .map(move |at| chunk.origin().offset(at.x * CHUNK_SIDE, at.y * CHUNK_SIDE));
        let quarters =
            corners.map(|corner| CellRect::between(corner, corner.offset(CHUNK_SIDE, CHUNK_SIDE)));
        quarters.filter(move |quarter| !(quarter.mask_in(chunk) & *plane.occupied()).is_empty())
    })
}

/// Encodes the cells of `rect`. CSV starts with a line break and base64 has none, which is how the
/// JSON writer tells them apart.
fn encode(tiles: &Field<Tile>, rect: CellRect, encoding: Encoding) -> String {
    let (mut band, mut bytes, mut text) = (Vec::new(), Vec::new(), String::new());
    for part in rect.bands() {
        tiles.read(part, &mut band);
        if encoding != Encoding::Csv {
            bytes.extend(band.iter().flat_map(|tile| tile.bits().to_le_bytes()));
            continue;
        }
        for row in band.chunks(rect.width() as usize) {
            text.push('\n');
            row.iter().for_each(|tile| _ = write!(text, "{},", tile.bits()));
        }
    }
    if text.pop().is_some() {
        text + "\n"
    } else {
        packing::to_base64(&packing::pack(bytes, compression(encoding)))
    }
}
