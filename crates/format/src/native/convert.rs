//! Reduces any map to what a native file can hold, and reports what is lost.

use super::atlas::{self, AtlasFile};
use super::schema::{FIXED_LAYERS, MAX_CELLS, MAX_EXTRA_LAYERS, MAX_SIDE, is_layer_name, role_of};
use super::tiled_properties;
use crate::losses::Losses;
use crate::{Document, SaveError, SaveOptions};
use std::path::Path;
use tilewright_grid::{CellPos, CellRect, Field, Flips, GridView, Layout, Orientation, Tile};
use tilewright_store::{
    Extent, Layer, LayerInfo, Map, Properties, Property, Role, Solids, TileInfo, Tileset,
};

/// Returns the reduced document, and the atlas image to write with it, if any.
pub(crate) fn to_native(
    document: &Document,
    path: &Path,
    options: &SaveOptions,
    losses: &mut Losses,
) -> Result<(Document, Option<AtlasFile>), SaveError> {
    let map = &document.map;
    let (window, layout) = (window(map, losses), layout(map, losses));
    let layers = layers(map, window, losses);
    report_map_losses(map, losses);
    map.tilesets().iter().for_each(|set| report_tileset_losses(map, set, losses));
    let reusable = atlas::reusable_atlas(map);
    losses.add_if(
        reusable.is_none(),
        "tilesets other than one image that is exactly a grid of tiles from id 1",
    );
    losses.check(options)?;

    let (atlas, file) = atlas::prepare(document, reusable, path, options)?;
    let rect = CellRect::sized(window.width() as u16, window.height() as u16);
    let builder = Map::builder(Extent::Bounded(rect)).layout(layout).tileset(atlas);
    let map = layers.into_iter().fold(builder, |all, layer| all.layer(layer)).build();
    let map = map.map_err(|error| SaveError::Unsupported(format!("this map: {error}")))?;
    Ok((Document { map, ..document.clone() }, file))
}

/// Chooses the rectangle of cells that the native map keeps.
fn window(map: &Map, losses: &mut Losses) -> CellRect {
    let cropped = |rect: CellRect| {
        let width = rect.width().clamp(1, MAX_SIDE.into());
        let height = rect.height().clamp(1, (MAX_CELLS as u32 / width).min(MAX_SIDE.into()));
        CellRect::between(rect.origin(), rect.origin().offset(width as i32, height as i32))
    };
    let content = map.content_rect();
    let from_origin = content.union(CellRect::sized(1, 1));
    let window = if cropped(from_origin) == from_origin { from_origin } else { cropped(content) };
    let is_bounded = matches!(map.extent(), Extent::Bounded(_));
    losses.add_if(!is_bounded, "a map without bounds");
    if content.origin() != CellPos::default()
        && (is_bounded || window.origin() != CellPos::default())
    {
        losses.add(format!("a map that starts at cell {}", content.origin()));
    }
    if !window.encloses(content) {
        losses.add(format!("a map of {}x{} cells", content.width(), content.height()));
    }
    window
}

fn layout(map: &Map, losses: &mut Losses) -> Layout {
    let (layout, stored_size) =
        (map.layout(), map.info().properties.get(tiled_properties::CELL_SIZE));
    let stored_size =
        stored_size.and_then(Property::as_number).and_then(|size| Layout::orthogonal(size).ok());
    match (layout.orientation(), layout.cell_pixels()) {
        (Orientation::Orthogonal, Some(cell))
            if cell.width != cell.height && stored_size.is_none() =>
        {
            losses.add(format!("cells of {cell} pixels, which are not square"));
        }
        (Orientation::Orthogonal, _) => {}
        (other, _) => losses.add(format!("the {} grid", other.name())),
    }
    stored_size.or(Layout::orthogonal(layout.cell_size()).ok()).unwrap_or_default()
}

fn report_map_losses(map: &Map, losses: &mut Losses) {
    losses.add_if(has_user_properties(&map.info().properties), "the map's properties");
    losses.add_if(map.info().background.is_some(), "the background colour");
    for scenery in &map.info().scenery {
        losses.add(format!("layer {:?}, which has no cells", scenery.info.name));
    }
}

fn report_tileset_losses(map: &Map, set: &Tileset, losses: &mut Losses) {
    let (info, any) =
        (set.info(), |has: fn(&TileInfo) -> bool| set.tiles().any(|(_, tile)| has(tile)));
    let is_other_size = |cell| set.atlas().is_some_and(|atlas| atlas.tile_size() != cell);
    for (is_lost, what) in [
        (!info.properties.is_empty() || any(|tile| !tile.properties.is_empty()), "properties"),
        (any(|tile| !tile.animation.is_empty()), "animations"),
        (any(|tile| !tile.shapes.is_empty()), "collision shapes"),
        (any(|tile| tile.probability != 1.0), "probabilities"),
        (!info.wang_sets.is_empty(), "Wang sets"),
        (info.offset != Default::default(), "offset"),
        (map.layout().cell_pixels().is_some_and(is_other_size), "tile size"),
    ] {
        losses.add_if(is_lost, &format!("the {what} of tileset {:?}", info.name));
    }
}

fn has_user_properties(properties: &Properties) -> bool {
    let is_ours = |name| {
        [
            tiled_properties::VERSION,
            tiled_properties::AUTOTILE,
            tiled_properties::CELL_SIZE,
            tiled_properties::SORTING_ORDER,
        ]
        .contains(&name)
    };
    !properties.class().is_empty() || properties.iter().any(|(name, _)| !is_ours(name))
}

/// Converts the layers. `ground` and `solid` come first, and are empty if the map lacks them.
fn layers(map: &Map, window: CellRect, losses: &mut Losses) -> Vec<Layer> {
    let mut layers: Vec<_> = map.layers().map(|(_, layer)| layer).collect();
    let orders: Option<Vec<_>> = layers.iter().map(|layer| stored_order(layer)).collect();
    // If the stored sorting orders contradict the order of the layers, someone has moved the layers
    // since, and the stored orders are out of date.
    let uses_stored_orders = orders.is_some_and(|orders| orders.is_sorted());
    if uses_stored_orders {
        layers.sort_by_key(|layer| layer.info().source_id);
    }
    let mut converted: Vec<_> = FIXED_LAYERS.iter().map(|_| None).collect();
    for layer in layers {
        let is_free =
            |name: &str| !converted.iter().flatten().any(|other: &Layer| other.name() == name);
        let name = native_name(layer.name(), is_free);
        let fixed_index = FIXED_LAYERS.iter().position(|&fixed| fixed == name);
        if fixed_index.is_none() && converted.len() == FIXED_LAYERS.len() + MAX_EXTRA_LAYERS {
            losses.add(format!("layer {:?}, which is one too many", layer.name()));
            continue;
        }
        report_layer_losses(layer, &name, losses);
        if !layer.info().visible && layer.role() == Role::Decoration {
            continue;
        }
        let blank = atlas::needs_blank(layer).then(|| Tile::from_bits(atlas::blank_id(map)));
        let order =
            stored_order(layer).filter(|_| uses_stored_orders).unwrap_or(layer.sorting_order());
        let layer = Layer::new(&name)
            .with_sorting_order(order)
            .with_tiles(tiles(layer, window, blank, losses));
        match fixed_index {
            Some(fixed_index) => converted[fixed_index] = Some(layer),
            None => converted.push(Some(layer)),
        }
    }
    let complete = |(fixed_index, layer): (usize, Option<Layer>)| {
        let layer = layer.unwrap_or_else(|| Layer::new(FIXED_LAYERS[fixed_index]));
        let role = role_of(layer.name());
        layer.with_role(role)
    };
    converted.into_iter().enumerate().map(complete).collect()
}

fn stored_order(layer: &Layer) -> Option<i32> {
    match layer.info().properties.get(tiled_properties::SORTING_ORDER)? {
        Property::Int(order) => i32::try_from(*order).ok(),
        _ => None,
    }
}

fn native_name(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    let plain = |letter: char| {
        if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '_' }
    };
    let whole: String = name.chars().map(plain).collect();
    let numbered = (2..).map(|number| format!("{whole:.28}_{number}"));
    let mut names = std::iter::once(whole.clone()).chain(numbered);
    names.find(|name| is_layer_name(name) && is_free(name)).unwrap_or_default()
}

fn report_layer_losses(layer: &Layer, name: &str, losses: &mut Losses) {
    let (info, plain) = (layer.info(), LayerInfo::new(""));
    // Changing the case of a name such as `Ground` or `SOLID` loses nothing.
    let is_same_name = layer.name() == name || FIXED_LAYERS.contains(&name);
    for (is_lost, what) in [
        (!is_same_name, "name"),
        (layer.role() != role_of(name) || *layer.solids() != Solids::Tiles, "role"),
        (has_user_properties(&info.properties), "properties"),
        (!info.visible, "visibility"),
        (info.opacity != plain.opacity, "opacity"),
        (info.tint != plain.tint, "tint"),
        (info.blend != plain.blend, "blend mode"),
        (info.offset != plain.offset, "offset"),
        (info.parallax != plain.parallax, "parallax"),
        (!layer.values().is_empty(), "values"),
        (
            layer.chunks().any(|chunk| !layer.free_tiles(chunk).is_empty()),
            "stacked, shifted or translucent tiles",
        ),
    ] {
        losses.add_if(is_lost, &format!("the {what} of layer {:?}", layer.name()));
    }
}

/// Copies the tiles in `window`, moved to start at cell (0, 0) and without flips. If `blank` is
/// given, it replaces every tile.
fn tiles(layer: &Layer, window: CellRect, blank: Option<Tile>, losses: &mut Losses) -> Field<Tile> {
    let (mut moved, mut band, mut has_flips) = (Field::new(), Vec::new(), false);
    for part in CellRect::sized(window.width() as u16, window.height() as u16).bands() {
        let start = window.origin().offset(0, part.origin().y);
        let end = start.offset(part.width() as i32, part.height() as i32);
        layer.tiles().read(CellRect::between(start, end), &mut band);
        for tile in &mut band {
            has_flips |= tile.flips() != Flips::NONE;
            *tile = blank.filter(|_| !tile.is_empty()).unwrap_or(tile.with_flips(Flips::NONE));
        }
        moved.write(GridView::new(part, &band).expect("the band has the area of its rectangle"));
    }
    losses.add_if(has_flips, &format!("the flipped tiles of layer {:?}", layer.name()));
    moved
}
