//! Scenes as maps.

use tilewright::prelude::*;
use tilewright_oracles::autotile::Rule;
use tilewright_oracles::scenes::{Scene, noise};

/// An atlas of 8x8 tiles named `tiles.png`.
pub fn atlas(tile_size: PixelSize) -> Atlas {
    Atlas::new("tiles.png", 8, 8, tile_size).expect("the atlas is small")
}

/// Noise for an atlas. Of every six tiles one has holes and one is translucent, except that the
/// tiles of a backdrop, from id 49, are all opaque.
pub fn atlas_picture(atlas: &Atlas, seed: u64) -> Picture {
    let (size, tile) = (atlas.image().size(), atlas.tile_size());
    let pixel = |at: CellPos| {
        let [r, g, b, a, ..] = noise(seed, at).to_le_bytes();
        let index = at.y as u32 / tile.height * atlas.columns() + at.x as u32 / tile.width;
        match index % 6 {
            1 if index < 48 => Rgba::new(r, g, b, if a < 128 { 0 } else { 255 }),
            2 if index < 48 => Rgba::new(r, g, b, a),
            _ => Rgba::opaque(r, g, b),
        }
    };
    let pixels =
        CellRect::sized(size.width as u16, size.height as u16).cells().map(pixel).collect();
    Picture::new(size, pixels).expect("there is a pixel for each place")
}

/// A picture for each of a map's atlases.
pub fn textures(map: &Map) -> Textures {
    let mut textures = Textures::new();
    for (tileset, seed) in map.tilesets().iter().zip(1..) {
        let atlas = tileset.atlas().unwrap();
        textures.insert(atlas.image().name(), atlas_picture(atlas, seed));
    }
    textures
}

/// A bounded map with the layers `ground` and `solid`, and tiles of 16 pixels.
pub fn two_layers(ground: &Scene, solid: &Scene, layout: Layout) -> Map {
    Map::builder(Extent::Bounded(solid.rect))
        .layout(layout)
        .tileset(atlas(PixelSize::new(16, 16)))
        .layer(
            Layer::new("ground")
                .with_role(Role::Backdrop)
                .with_sorting_order(-100)
                .with_tiles(ground.view()),
        )
        .layer(Layer::new("solid").with_role(Role::Colliding).with_tiles(solid.view()))
        .build()
        .expect("scenes use the atlas's ids")
}

/// A cave in front of its backdrop. Over `scenes::STANDARD` it is the standard map.
pub fn cave(rect: CellRect) -> Map {
    two_layers(&Scene::backdrop(rect, 1), &Scene::cave(rect, 1), Layout::default())
}

/// Plain rules as terrains named `t0`, `t1` and so on.
pub fn terrains(rules: &[Rule]) -> Terrains {
    let terrain = |(index, rule): (usize, &Rule)| {
        let connect = if rule.same { Connect::Same } else { Connect::Any };
        Terrain::new(format!("t{index}"), rule.frames.clone()).with_connect(connect)
    };
    Terrains::new(rules.iter().enumerate().map(terrain)).expect("the rules share no tile")
}
