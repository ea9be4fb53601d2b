use super::{
    FIXED_LAYERS, MAX_CELLS, MAX_EXTRA_LAYERS, MAX_SIDE, VERSION, fits_floats, is_layer_name,
    role_of,
};
use crate::{Document, SaveError, folder};
use serde_json::json;
use std::io::{self, Write};
use tilewright_autotile::{Connect, Terrain};
use tilewright_grid::{CellPos, CellRect, Flips, Tile};
use tilewright_store::{Atlas, Layer};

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
            write_terrain(out, terrain)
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

fn write_terrain(out: &mut dyn Write, terrain: &Terrain) -> io::Result<()> {
    let connect = if terrain.connect() == Connect::Same { "same" } else { "any" };
    let frames: Vec<Vec<_>> =
        terrain.frames().iter().map(|tiles| tiles.iter().map(|tile| tile.id()).collect()).collect();
    write!(
        out,
        "      {{\"name\": {}, \"connect\": \"{connect}\", \"frames\": {}}}",
        json!(terrain.name()),
        json!(frames)
    )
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

/// Refuses what a load would not give back, before a byte is written.
fn check(Document { map, terrains, .. }: &Document) -> Result<&Atlas, SaveError> {
    let require = |holds: bool, what: &str| {
        if holds { Ok(()) } else { Err(SaveError::Unsupported(what.to_owned())) }
    };
    let rect = map.extent().rect();
    require(
        rect.origin() == CellPos::default(),
        "a map that is unbounded or does not start at cell (0, 0)",
    )?;
    let fits = (1..=MAX_CELLS).contains(&rect.area())
        && rect.width().max(rect.height()) <= MAX_SIDE.into();
    require(fits, &format!("a map of {}x{} cells", rect.width(), rect.height()))?;

    let atlas = match map.tilesets() {
        [only]
            if only.ids().start == 1
                && let Some(atlas) = only.atlas() =>
        {
            atlas
        }
        _ => {
            return Err(SaveError::Unsupported(
                "tilesets other than a single one that starts at id 1".to_owned(),
            ));
        }
    };
    require(
        folder::normalize(atlas.image().path()).is_ok(),
        &format!("the image path {:?}", atlas.image().path()),
    )?;
    require(fits_floats(map.layout(), rect, atlas), "this cell size")?;

    let names = map.layers().map(|(_, layer)| layer.name());
    require(names.take(2).eq(FIXED_LAYERS), "layers that do not start with ground and solid")?;
    require(map.layers().len() <= 2 + MAX_EXTRA_LAYERS, &format!("{} layers", map.layers().len()))?;
    let is_flipped = |tile: Tile| tile.flips() != Flips::NONE;
    for (_, layer) in map.layers() {
        let name = layer.name();
        require(
            is_layer_name(name) && layer.role() == role_of(name),
            &format!("the name or role of layer {name:?}"),
        )?;
        let has_flips =
            layer.tiles().planes().any(|(_, plane)| !plane.select(is_flipped).is_empty());
        require(!has_flips, &format!("the flipped tiles of layer {name:?}"))?;
    }
    for (_, terrain) in terrains.iter() {
        let fits = terrain
            .frames()
            .iter()
            .flatten()
            .all(|&tile| !is_flipped(tile) && tile.id() <= atlas.tile_count());
        require(fits, &format!("the flipped or unknown tiles of terrain {:?}", terrain.name()))?;
    }
    Ok(atlas)
}
