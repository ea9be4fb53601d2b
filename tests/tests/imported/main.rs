//! Reading Tiled and LDtk maps, and writing Tiled's.

mod bad_input;
mod cells;
mod corpus;
mod ldtk;
mod lost;
mod projects;
mod reading;
mod sources;
mod worlds;
mod writing;

use std::path::{Path, PathBuf};
use tilewright::prelude::*;
use tilewright::store::Object;

const YARD: &str = "imported/maps/yard.tmx";

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures").join(path)
}

/// A map with one tileset of 80 tiles. `attributes` has its size.
fn tmx(attributes: &str, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" tilewidth="16" tileheight="16" {attributes}>
<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="set.png"/></tileset>
{body}</map>"#
    )
}

fn layer<'a>(map: &'a Map, name: &str) -> &'a Layer {
    map.layer(map.layer_id(name).unwrap())
}

fn tile(map: &Map, name: &str, x: i32, y: i32) -> Tile {
    layer(map, name).tiles().get(CellPos::new(x, y))
}

fn objects<'a>(map: &'a Map, name: &str) -> &'a [Object] {
    map.scenery(name).unwrap().objects()
}
