//! Writes a native map.

use super::schema::{VERSION, fits_floats};
use crate::{Document, SaveError, folder};
use serde_json::json;
use std::io::{self, Write};
use tilewright_autotile::{Connect, Terrain};
use tilewright_grid::{CellPos, CellRect, Flips, Tile};
use tilewright_store::{Atlas, Layer};

/// Writes a document that [`super::to_native`] has returned.
pub(crate) fn write(out: &mut dyn Write, document: &Document) -> Result<(), SaveError> {
    let atlas = check(document)?;
    let (map, tile) = (&document.map, atlas.tile_size());
    let rect = map.extent().rect();
    writeln!(out, "{{\n  \"version\": {VERSION},")?;
    writeln!(out, "  \"width\": {},\n  \"height\": {},", rect.width(), rect.height())?;
    writeln!(out, "  \"cell_size\": {},", json!(map.layout().cell_size()))?;
    writeln!(out, "  \"atlas\": {{\n    \"image\": {},", json!(atlas.image().path()))?;
    writeln!(out, "    \"columns\": {},\n    \"rows\": {},", atlas.columns(), atlas.rows())?;
    writeln!(
        out,
        "    \"tile_width_px\": {},\n    \"tile_height_px\": {}\n  }},",
        tile.width, tile.height
    )?;
    if document.frame_on_load || document.terrains.iter().len() > 0 {
        write!(
            out,
            "  \"autotile\": {{\n    \"frame_on_load\": {},\n    \"terrains\": [",
            document.frame_on_load
        )?;
        write_lines(out, document.terrains.iter(), |out, (_, terrain)| {
            write!(out, "      {}", terrain_json(terrain))
        })?;
        writeln!(out, "    ]\n  }},")?;
    }
    write!(out, "  \"layers\": {{")?;
    write_lines(out, map.layers(), |out, (_, layer)| write_layer(out, layer, rect))?;
    Ok(writeln!(out, "  }}\n}}")?)
}

/// Writes each item on a new line, with commas between them.
fn write_lines<T>(
    out: &mut dyn Write,
    items: impl Iterator<Item = T>,
    mut write_item: impl FnMut(&mut dyn Write, T) -> io::Result<()>,
) -> io::Result<()> {
    for (index, item) in items.enumerate() {
        out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
        write_item(out, item)?;
    }
    writeln!(out)
}

pub(super) fn terrain_json(terrain: &Terrain) -> String {
    let connect = if terrain.connect() == Connect::Same { "same" } else { "any" };
    let frames: Vec<Vec<_>> = terrain
        .frames()
        .iter()
        .map(|tiles| tiles.iter().map(|tile| tile.bits()).collect())
        .collect();
    let (name, frames) = (json!(terrain.name()), json!(frames));
    format!("{{\"name\": {name}, \"connect\": \"{connect}\", \"frames\": {frames}}}")
}

fn write_layer(out: &mut dyn Write, layer: &Layer, rect: CellRect) -> io::Result<()> {
    write!(
        out,
        "    \"{}\": {{\"sorting_order\": {}, \"cells\": [",
        layer.name(),
        layer.sorting_order()
    )?;
    let (mut tiles, mut line) = (Vec::new(), Vec::new());
    write_lines(out, rect.rows(), |out, y| {
        layer.tiles().read(
            CellRect::between(CellPos::new(0, y), CellPos::new(rect.columns().end, y + 1)),
            &mut tiles,
        );
        line.clear();
        for tile in &tiles {
            serde_json::to_writer(&mut line, &tile.id())?;
            line.push(b',');
        }
        line.pop();
        out.write_all(b"      ")?;
        out.write_all(&line)
    })?;
    write!(out, "    ]}}")
}

/// Refuses what [`super::to_native`] cannot correct, before any byte is written.
fn check(Document { map, terrains, .. }: &Document) -> Result<&Atlas, SaveError> {
    let require = |holds: bool, what: &str| {
        if holds { Ok(()) } else { Err(SaveError::Unsupported(what.to_owned())) }
    };
    let atlas = map.tilesets()[0].atlas().expect("a converted map has one atlas");
    let image = atlas.image().path();
    require(folder::normalize(image).is_ok(), &format!("the image path {image:?}"))?;
    require(fits_floats(map.layout(), map.extent().rect(), atlas), "this cell size")?;
    for (_, terrain) in terrains.iter() {
        let fits = |tile: &Tile| tile.flips() == Flips::NONE && tile.id() <= atlas.tile_count();
        let what = format!("the flipped or unknown tiles of terrain {:?}", terrain.name());
        require(terrain.frames().iter().flatten().all(fits), &what)?;
    }
    Ok(atlas)
}
