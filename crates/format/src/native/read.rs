//! Reads a native map in two passes. The first reads everything but the cells, so that keys may
//! come in any order and every size is checked before the second pass allocates.

use super::schema::{
    FIXED_LAYERS, MAX_CELLS, MAX_EXTRA_LAYERS, MAX_SIDE, VERSION, fits_floats, is_layer_name,
    role_of,
};
use super::terrains::AutotileSection;
use crate::LoadErrorKind::{Count, Image, OutOfRange};
use crate::json::{Cursor, IdReader, ParseResult, Spanned, skip_ids};
use crate::{Document, ImageSource, folder, parallel_ids};
use tilewright_grid::{CellRect, Field, GridView, Layout, PixelSize, Tile};
use tilewright_store::{Atlas, Extent, Layer, Map};

struct Header<'a> {
    rect: CellRect,
    cell_size: Spanned<f64>,
    /// The atlas, with the offset of its image's name, which errors about the image point to.
    atlas: Spanned<Atlas>,
    layers: Vec<LayerHeader<'a>>,
    autotile: AutotileSection,
}

struct LayerHeader<'a> {
    name: String,
    sorting_order: i32,
    cells: Cursor<'a>,
}

pub(crate) fn read(text: &[u8], images: &impl ImageSource) -> ParseResult<Document> {
    let mut cursor = Cursor::new(text);
    let Header { rect, cell_size, atlas, layers, autotile } = header(&mut cursor)?;
    cursor.finish()?;
    let layout =
        layout(cell_size, rect, &atlas.value).map_err(|error| error.in_field("cell_size"))?;
    check_image(&atlas, images).map_err(|error| error.in_field("atlas.image"))?;
    let (max_id, frame_on_load) = (atlas.value.tile_count(), autotile.frame_on_load);
    let terrains =
        autotile.into_terrains(max_id).map_err(|error| error.in_field("autotile.terrains"))?;

    let mut builder = Map::builder(Extent::Bounded(rect)).layout(layout).tileset(atlas.value);
    for LayerHeader { name, sorting_order, cells: cursor } in layers {
        let mut tiles = cells(cursor, rect, max_id)
            .map_err(|error| error.in_field(&format!("layers.{name}.cells")))?;
        if frame_on_load {
            terrains.frame(rect, &mut tiles);
        }
        builder = builder.layer(
            Layer::new(&name)
                .with_role(role_of(&name))
                .with_sorting_order(sorting_order)
                .with_tiles(tiles),
        );
    }
    let map = builder.build().map_err(|error| cell_size.error(OutOfRange, error))?;
    let images = images.folder().cloned();
    Ok(Document { frame_on_load, images, ..Document::new(map, terrains) })
}

/// Reads a map's atlas as the file describes it, without looking at its image.
pub(crate) fn declared_atlas(text: &[u8]) -> ParseResult<Atlas> {
    Ok(header(&mut Cursor::new(text))?.atlas.value)
}

fn header<'a>(cursor: &mut Cursor<'a>) -> ParseResult<Header<'a>> {
    let (mut version, mut width, mut height, mut cell_size) = (None, None, None, None);
    let (mut atlas_field, mut layers_field, mut autotile) =
        (None, None, AutotileSection::default());
    let names = ["version", "width", "height", "cell_size", "atlas", "layers", "autotile"];
    let object = cursor.fields(&names, |name, cursor| {
        match name {
            "version" => version = Some(cursor.integer(VERSION..=VERSION)?),
            "width" => width = Some(cursor.integer(1..=MAX_SIDE)?),
            "height" => height = Some(cursor.spanned(|cursor| cursor.integer(1..=MAX_SIDE))?),
            "cell_size" => cell_size = Some(cursor.spanned(Cursor::number)?),
            "atlas" => atlas_field = Some(atlas(cursor)?),
            "layers" => layers_field = Some(layers(cursor)?),
            _ => autotile = AutotileSection::read(cursor)?,
        }
        Ok(())
    })?;
    object.require("version", version)?;
    let (width, height) = (object.require("width", width)?, object.require("height", height)?);
    let rect = CellRect::sized(width, height.value);
    if rect.area() > MAX_CELLS {
        let cause =
            format!("found width * height = {} cells, expected at most {MAX_CELLS}", rect.area());
        return Err(height.error(OutOfRange, cause).in_field("height"));
    }
    Ok(Header {
        rect,
        cell_size: object.require("cell_size", cell_size)?,
        atlas: object.require("atlas", atlas_field)?,
        layers: object.require("layers", layers_field)?,
        autotile,
    })
}

fn atlas(cursor: &mut Cursor<'_>) -> ParseResult<Spanned<Atlas>> {
    let names = ["columns", "rows", "tile_width_px", "tile_height_px", "image"];
    let (mut image, mut sizes) = (None, [None; 4]);
    let object = cursor.fields(&names, |name, cursor| {
        match names.iter().zip(&mut sizes).find(|(known, _)| **known == name) {
            Some((_, size)) => *size = Some(cursor.integer(1..=Atlas::MAX_SIDE)?),
            None => image = Some(cursor.spanned(Cursor::string)?),
        }
        Ok(())
    })?;
    let image = object.require("image", image)?;
    let name = folder::normalize(&image.value)
        .map_err(|error| image.error(Image, error).in_field("image"))?;
    let size = |index: usize| object.require(names[index], sizes[index]);
    let atlas = Atlas::new(name, size(0)?, size(1)?, PixelSize::new(size(2)?, size(3)?));
    Ok(Spanned {
        value: atlas.map_err(|error| object.error(OutOfRange, error))?,
        offset: image.offset,
    })
}

/// Reads the layers, and returns them in the map's order: ground, solid, then the others in the
/// file's order.
fn layers<'a>(cursor: &mut Cursor<'a>) -> ParseResult<Vec<LayerHeader<'a>>> {
    let (mut fixed, mut extra) = ([None, None], Vec::new());
    let object = cursor.object(|name, cursor| {
        if let Some(index) = FIXED_LAYERS.iter().position(|&known| known == name.value) {
            fixed[index] = Some(layer(name.value, cursor)?);
        } else if !is_layer_name(name.value) {
            let cause = format!("found the layer name {:?}, expected 1 to 32 of a-z, 0-9 and _", name.value);
            return Err(name.error(OutOfRange, cause));
        } else if extra.len() == MAX_EXTRA_LAYERS {
            let cause = format!("found one layer too many, expected at most {MAX_EXTRA_LAYERS} besides ground and solid");
            return Err(name.error(Count, cause));
        } else {
            extra.push(layer(name.value, cursor)?);
        }
        Ok(())
    })?;
    let fixed =
        FIXED_LAYERS.into_iter().zip(fixed).map(|(name, layer)| object.require(name, layer));
    fixed.chain(extra.into_iter().map(Ok)).collect()
}

fn layer<'a>(name: &str, cursor: &mut Cursor<'a>) -> ParseResult<LayerHeader<'a>> {
    let (mut sorting_order, mut cells) = (None, None);
    let object = cursor.fields(&["sorting_order", "cells"], |field, cursor| {
        match field {
            "cells" => cells = Some(skip_ids(cursor)?),
            _ => sorting_order = Some(cursor.integer(i32::MIN..=i32::MAX)?),
        }
        Ok(())
    })?;
    Ok(LayerHeader {
        name: name.to_owned(),
        sorting_order: object.require("sorting_order", sorting_order)?,
        cells: object.require("cells", cells)?,
    })
}

fn layout(cell_size: Spanned<f64>, rect: CellRect, atlas: &Atlas) -> ParseResult<Layout> {
    let layout =
        Layout::orthogonal(cell_size.value).map_err(|error| cell_size.error(OutOfRange, error))?;
    if !fits_floats(layout, rect, atlas) {
        let cause = format!(
            "found {:?}, at which the map's size or its tiles' scale does not fit a 32-bit float",
            cell_size.value
        );
        return Err(cell_size.error(OutOfRange, cause));
    }
    Ok(layout)
}

fn check_image(atlas: &Spanned<Atlas>, images: &impl ImageSource) -> ParseResult<()> {
    let (name, expected) = (atlas.value.image().path(), atlas.value.image().size());
    let found = images
        .size(name)
        .map_err(|error| atlas.error(Image, &error).with_source(Some(error.into())))?;
    if found == expected {
        return Ok(());
    }
    let tile = atlas.value.tile_size();
    let is_grid =
        found.width.is_multiple_of(tile.width) && found.height.is_multiple_of(tile.height);
    let advice = if is_grid {
        "; if its columns or rows have changed, run `tilewright renumber`"
    } else {
        ""
    };
    let cause = format!(
        "found {name:?} to be {found} pixels, expected exactly {expected} for the atlas's grid{advice}"
    );
    Err(atlas.error(Image, cause))
}

fn cells(cursor: Cursor<'_>, rect: CellRect, max_id: u32) -> ParseResult<Field<Tile>> {
    let (mut reader, area) = (IdReader::new(cursor, max_id)?, rect.area() as usize);
    // Allocate nothing if the text is too short for the size that it declares. `finish` then
    // reports how many cells it really has.
    let room = if reader.has_room_for(rect.area()) { rect } else { CellRect::default() };
    let in_parts = parallel_ids::read(reader.rest(), room, |part| {
        let mut reader = reader.past(part.skipped, part.offset);
        let tiles = rows(&mut reader, part.rect).ok()?;
        if part.is_last { reader.finish(area).is_ok() } else { reader.goes_on() }.then_some(tiles)
    });
    if let Some(tiles) = in_parts {
        return Ok(tiles);
    }
    let tiles = rows(&mut reader, room)?;
    reader.finish(area).map(|()| tiles)
}

/// Reads one row of chunks at a time, so that the cells need no buffer larger than that.
fn rows(reader: &mut IdReader<'_>, rect: CellRect) -> ParseResult<Field<Tile>> {
    let (mut tiles, mut band) = (Field::new(), Vec::new());
    for part in rect.bands() {
        band.resize(part.area() as usize, Tile::EMPTY);
        reader.read(&mut band)?;
        tiles.write(GridView::new(part, &band).expect("the band has the area of its rectangle"));
    }
    Ok(tiles)
}
