//! Maps with every kind of terrain.

use crate::maps;
use tilewright::prelude::*;
use tilewright::store::{Tileset, TilesetInfo, WangColor, WangKind, WangSet, WangTile};
use tilewright_oracles::autotile::Rule;

/// The id of the first frame of `blob`. The others follow it.
pub const FIRST_BLOB: u16 = 101;
/// A tile in no terrain.
pub const PLAIN: u16 = 1000;

/// A set with a tile, from `first_index` on, for every way to put `values` on the parts of `kind`.
pub fn wang_set(
    name: &str,
    kind: WangKind,
    colors: &[&str],
    values: &[u8],
    first_index: u32,
) -> WangSet {
    let mut ids = vec![[0; 8]];
    let is_used = |part: &usize| kind != [WangKind::Corner, WangKind::Edge][part % 2];
    for part in (0..8).filter(is_used) {
        let with = |mut id: [u8; 8], value| {
            id[part] = value;
            id
        };
        ids = ids.iter().flat_map(|&id| values.iter().map(move |&value| with(id, value))).collect();
    }
    let color = |name: &&str| {
        let mut color = WangColor::default();
        color.name = name.to_string();
        color
    };
    let mut set = WangSet::default();
    (set.name, set.kind, set.colors) = (name.into(), kind, colors.iter().map(color).collect());
    set.tiles =
        (first_index..).zip(ids).map(|(index, colors)| WangTile { index, colors }).collect();
    set
}

/// A tileset of 1024 tiles with these Wang sets.
pub fn tileset(wang_sets: Vec<WangSet>) -> Tileset {
    let atlas = Atlas::new("tiles.png", 32, 32, PixelSize::new(4, 4)).expect("the atlas is small");
    let mut info = TilesetInfo::default();
    (info.name, info.wang_sets) = ("land".into(), wang_sets);
    Tileset::from(atlas).with_info(info)
}

/// An empty map with one colliding layer.
pub fn map_of(extent: Extent, layout: Layout, tileset: Tileset) -> Map {
    let layer = Layer::new("solid").with_role(Role::Colliding);
    let builder = Map::builder(extent).layout(layout).tileset(tileset).layer(layer);
    builder.build().expect("the map is empty")
}

/// An empty map with these terrains:
///
/// - `t0` (any) and `t1` (same) of 16 frames, and `blob` (same);
/// - `grass`, `sand` and `water`, a whole corner set;
/// - `road`, an edge set with borders;
/// - `lawn`, `moss` and `mud`, a mixed set that lacks most combinations.
pub fn blank(extent: Extent, layout: Layout) -> LiveMap {
    let mut garden = wang_set("garden", WangKind::Mixed, &["lawn", "moss", "mud"], &[1, 2, 3], 0);
    garden.tiles.retain(|tile| tile.index % 41 == 0);
    garden.tiles.iter_mut().for_each(|tile| tile.index = 400 + tile.index / 41);
    let sets = vec![
        wang_set("coast", WangKind::Corner, &["grass", "sand", "water"], &[1, 2, 3], 200),
        wang_set("roads", WangKind::Edge, &["road"], &[0, 1], 300),
        garden,
    ];
    let mut terrains =
        maps::terrains(&[Rule::consecutive(1, 3, false), Rule::consecutive(49, 1, true)]);
    let frames = std::array::from_fn(|frame| vec![Tile::from(FIRST_BLOB + frame as u16)]);
    terrains.add(Terrain::blob("blob", frames).with_connect(Connect::Same)).expect("it is new");
    LiveMap::new(map_of(extent, layout, tileset(sets)), terrains).expect("the atlas has the tiles")
}

/// The first layer.
pub fn layer(map: &Map) -> LayerId {
    map.layers().next().expect("the map has a layer").0
}
