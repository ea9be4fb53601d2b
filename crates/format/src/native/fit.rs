//! Cuts any map down to what a native file holds, and names what that loses.

use super::atlas::{self, AtlasFile};
use super::{FIXED_LAYERS, MAX_CELLS, MAX_EXTRA_LAYERS, MAX_SIDE, is_layer_name, notes, role_of};
use crate::save::Losses;
use crate::{Document, SaveError, SaveOptions};
use std::path::Path;
use tilewright_grid::{CellPos, CellRect, Field, Flips, GridView, Layout, Orientation, Tile};
use tilewright_store::{
    Extent, Layer, LayerInfo, Map, Properties, Property, Role, Solids, TileInfo, Tileset,
};

pub(crate) fn fit(
    document: &Document,
    path: &Path,
    options: &SaveOptions,
    losses: &mut Losses,
) -> Result<(Document, Option<AtlasFile>), SaveError> {
    let map = &document.map;
    let (window, layout) = (window(map, losses), layout(map, losses));
    let layers = layers(map, window, losses);
    note_description(map, losses);
    map.tilesets().iter().for_each(|set| note_tileset(map, set, losses));
    let whole = atlas::whole(map);
    losses.add_if(
        whole.is_none(),
        "tilesets other than one image that is exactly a grid of tiles from id 1",
    );
    losses.check(options)?;

    let (atlas, file) = atlas::place(document, whole, path, options)?;
    let rect = CellRect::sized(window.width() as u16, window.height() as u16);
    let builder = Map::builder(Extent::Bounded(rect)).layout(layout).tileset(atlas);
    let map = layers.into_iter().fold(builder, |all, layer| all.layer(layer)).build();
    let map = map.map_err(|error| SaveError::Unsupported(format!("this map: {error}")))?;
    Ok((Document { map, ..document.clone() }, file))
}

/// The cells that the native map gets.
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
    let (layout, noted) = (map.layout(), map.info().properties.get(notes::CELL_SIZE));
    let noted = noted.and_then(Property::as_number).and_then(|size| Layout::orthogonal(size).ok());
    match (layout.orientation(), layout.cell_pixels()) {
        (Orientation::Orthogonal, Some(cell)) if cell.width != cell.height && noted.is_none() => {
            losses.add(format!("cells of {cell} pixels, which are not square"));
        }
        (Orientation::Orthogonal, _) => {}
        (other, _) => losses.add(format!("the {} grid", other.name())),
    }
    noted.or(Layout::orthogonal(layout.cell_size()).ok()).unwrap_or_default()
}

fn note_description(map: &Map, losses: &mut Losses) {
    losses.add_if(has_own(&map.info().properties), "the map's properties");
    losses.add_if(map.info().background.is_some(), "the background colour");
    for scenery in &map.info().scenery {
        losses.add(format!("layer {:?}, which has no cells", scenery.info.name));
    }
}

fn note_tileset(map: &Map, set: &Tileset, losses: &mut Losses) {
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

fn has_own(properties: &Properties) -> bool {
    let is_note = |name| {
        [notes::VERSION, notes::AUTOTILE, notes::CELL_SIZE, notes::SORTING_ORDER].contains(&name)
    };
    !properties.class().is_empty() || properties.iter().any(|(name, _)| !is_note(name))
}

/// Ground and solid, which are empty if the map lacks them, and then the other layers.
fn layers(map: &Map, window: CellRect, losses: &mut Losses) -> Vec<Layer> {
    let mut layers: Vec<_> = map.layers().map(|(_, layer)| layer).collect();
    let orders: Option<Vec<_>> = layers.iter().map(|layer| noted_order(layer)).collect();
    // Notes that go against the order of the layers are from before someone moved those.
    let is_noted = orders.is_some_and(|orders| orders.is_sorted());
    if is_noted {
        layers.sort_by_key(|layer| layer.info().source_id);
    }
    let mut fitted: Vec<_> = FIXED_LAYERS.iter().map(|_| None).collect();
    for layer in layers {
        let is_free =
            |name: &str| !fitted.iter().flatten().any(|other: &Layer| other.name() == name);
        let name = native_name(layer.name(), is_free);
        let place = FIXED_LAYERS.iter().position(|&fixed| fixed == name);
        if place.is_none() && fitted.len() == FIXED_LAYERS.len() + MAX_EXTRA_LAYERS {
            losses.add(format!("layer {:?}, which is one too many", layer.name()));
            continue;
        }
        note_layer(layer, &name, losses);
        if !layer.info().visible && layer.role() == Role::Decoration {
            continue;
        }
        let blank = atlas::needs_blank(layer).then(|| Tile::from_bits(atlas::blank_id(map)));
        let order = noted_order(layer).filter(|_| is_noted).unwrap_or(layer.sorting_order());
        let layer = Layer::new(&name)
            .with_sorting_order(order)
            .with_tiles(tiles(layer, window, blank, losses));
        match place {
            Some(place) => fitted[place] = Some(layer),
            None => fitted.push(Some(layer)),
        }
    }
    let complete = |(place, layer): (usize, Option<Layer>)| {
        let layer = layer.unwrap_or_else(|| Layer::new(FIXED_LAYERS[place]));
        let role = role_of(layer.name());
        layer.with_role(role)
    };
    fitted.into_iter().enumerate().map(complete).collect()
}

fn noted_order(layer: &Layer) -> Option<i32> {
    match layer.info().properties.get(notes::SORTING_ORDER)? {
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

fn note_layer(layer: &Layer, name: &str, losses: &mut Losses) {
    let (info, plain) = (layer.info(), LayerInfo::new(""));
    // `Ground` and `SOLID` mean the same.
    let is_same_name = layer.name() == name || FIXED_LAYERS.contains(&name);
    for (is_lost, what) in [
        (!is_same_name, "name"),
        (layer.role() != role_of(name) || *layer.solids() != Solids::Tiles, "role"),
        (has_own(&info.properties), "properties"),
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

/// The tiles in `window`, moved to start at cell (0, 0) and without flips. A `blank` takes the place
/// of them all.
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
