//! Draws a map one pixel at a time, straight from its cells.

use tilewright::prelude::*;

/// What `view` shows of `map` over `background`.
pub fn paint(map: &Map, textures: &Textures, view: &View, background: Rgba) -> Picture {
    let mut layers: Vec<_> = map.layers().map(|(_, layer)| layer).collect();
    layers.sort_by_key(|layer| layer.sorting_order());
    let size = view.size();
    let pixel = |at: CellPos| {
        let center = view.to_world(Vec2::new(f64::from(at.x) + 0.5, f64::from(at.y) + 0.5));
        let texels = layers.iter().filter_map(|layer| texel(map, layer, textures, center));
        texels.fold(background, over)
    };
    let pixels =
        CellRect::sized(size.width as u16, size.height as u16).cells().map(pixel).collect();
    Picture::new(size, pixels).expect("there is a pixel for each place")
}

fn texel(map: &Map, layer: &Layer, textures: &Textures, point: Vec2) -> Option<Rgba> {
    let cell = map.cell_at(point)?;
    let tile = layer.tiles().get(cell);
    let tileset = map.tilesets().iter().find(|tileset| tileset.ids().contains(&tile.id()))?;
    let Vec2 { mut x, mut y } =
        (point - map.origin() - map.layout().corner(cell)) / map.layout().cell_size();
    if tile.flips().contains(Flips::HORIZONTAL) {
        x = 1.0 - x;
    }
    if tile.flips().contains(Flips::VERTICAL) {
        y = 1.0 - y;
    }
    if tile.flips().contains(Flips::DIAGONAL) {
        (x, y) = (y, x);
    }
    let (atlas, index) = (tileset.atlas().unwrap(), tile.id() - tileset.ids().start);
    let along = |tile: u32, texels: u32, fraction: f64| {
        tile * texels + (fraction * f64::from(texels)) as u32
    };
    let size = atlas.tile_size();
    let picture = textures[textures.id(atlas.image().name())?].picture();
    picture.get(
        along(index % atlas.columns(), size.width, x),
        along(index / atlas.columns(), size.height, y),
    )
}

/// `top` laid over `under`, in real numbers.
pub fn over(under: Rgba, top: Rgba) -> Rgba {
    if top.a == 0 {
        return under;
    }
    let upper = f64::from(top.a) / 255.0;
    let lower = f64::from(under.a) / 255.0 * (1.0 - upper);
    // The nudge sends an exact half upward, whatever the division rounded.
    let round = |value: f64| (value + 0.5 + 1e-9) as u8;
    let mix = |under: u8, top: u8| {
        round((f64::from(top) * upper + f64::from(under) * lower) / (upper + lower))
    };
    Rgba::new(
        mix(under.r, top.r),
        mix(under.g, top.g),
        mix(under.b, top.b),
        round((upper + lower) * 255.0),
    )
}
