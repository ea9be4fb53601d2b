//! Holds the tuned loader to the plain one.

use tilewright::format::{self, Document, LoadError};
use tilewright::prelude::*;
use tilewright_oracles::autotile::{self, Rule};
use tilewright_oracles::native::{self, File};
use tilewright_oracles::scenes::Scene;

/// Loads a map whose atlas image has the given size.
pub fn load(bytes: &[u8], image: PixelSize) -> Result<Document, LoadError> {
    format::from_bytes("test.tilemap.json", bytes, &|_: &str| Ok(image))
}

/// Asserts that both loaders refuse UTF-8 `bytes`, or that both read the same map from them and
/// that it survives a save and a load. Returns whether they were accepted.
pub fn assert_agreement(bytes: &[u8]) -> bool {
    // Even a file that breaks a rule gets the image it asks for, so that only that rule refuses it.
    let tree: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
    let field = |name: &str| tree["atlas"][name].as_u64().unwrap_or(1) as u32;
    let side = |tiles, pixels| field(tiles).wrapping_mul(field(pixels));
    let image = PixelSize::new(side("columns", "tile_width_px"), side("rows", "tile_height_px"));

    match (load(bytes, image), File::read(bytes)) {
        (Err(_), None) => false,
        (Ok(document), Some(file)) => {
            let loaded = to_file(&document);
            assert_eq!(loaded, as_loaded(file));
            let saved = format::to_bytes("map.tilemap.json", &document, &Default::default())
                .expect("a loaded map can be saved");
            assert_eq!(to_file(&load(&saved, image).expect("a saved map can be loaded")), loaded);
            true
        }
        (tuned, plain) => {
            panic!("the loaders disagree: tuned {:?}, plain {plain:?}", tuned.map(|_| "accepts"))
        }
    }
}

/// What loading does to a file's content: it orders the layers, and may frame them.
fn as_loaded(mut file: File) -> File {
    file.atlas.image = file.atlas.image.replace('\\', "/");
    file.layers.0.sort_by_key(|(name, _)| (name != "ground", name != "solid"));
    if file.autotile.frame_on_load {
        let tiles = |ids: &[u32]| ids.iter().copied().map(Tile::from_bits).collect();
        let rule = |terrain: &native::Terrain| Rule {
            same: terrain.connect == "same",
            frames: std::array::from_fn(|mask| tiles(&terrain.frames[mask])),
        };
        let rules: Vec<_> = file.autotile.terrains.iter().map(rule).collect();
        for (_, layer) in &mut file.layers.0 {
            let mut scene = Scene {
                rect: CellRect::sized(file.width as u16, file.height as u16),
                tiles: tiles(&layer.cells),
            };
            autotile::frame(&rules, &mut scene);
            layer.cells = scene.tiles.iter().map(|tile| tile.id()).collect();
        }
    }
    file
}

/// A document as the plain loader would hold it.
pub fn to_file(Document { map, terrains, frame_on_load, .. }: &Document) -> File {
    let (rect, atlas) = (map.extent().rect(), map.tilesets()[0].atlas().unwrap());
    let layer = |(_, layer): (_, &Layer)| {
        let cells = rect.cells().map(|cell| layer.tiles().get(cell).bits()).collect();
        (layer.name().to_owned(), native::Layer { sorting_order: layer.sorting_order(), cells })
    };
    let terrain = |(_, terrain): (_, &Terrain)| native::Terrain {
        name: terrain.name().to_owned(),
        connect: format!("{:?}", terrain.connect()).to_lowercase(),
        frames: terrain
            .frames()
            .iter()
            .map(|tiles| tiles.iter().map(|tile| tile.bits()).collect())
            .collect(),
    };
    File {
        version: 1,
        width: rect.width(),
        height: rect.height(),
        cell_size: map.layout().cell_size(),
        atlas: native::Atlas {
            image: atlas.image().path().to_owned(),
            columns: atlas.columns(),
            rows: atlas.rows(),
            tile_width_px: atlas.tile_size().width,
            tile_height_px: atlas.tile_size().height,
        },
        layers: native::Layers(map.layers().map(layer).collect()),
        autotile: native::Autotile {
            frame_on_load: *frame_on_load,
            terrains: terrains.iter().map(terrain).collect(),
        },
    }
}
