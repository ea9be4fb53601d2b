//! An id that comes from another map is refused, and never names something else.

use std::num::NonZeroU32;
use tilewright::grid::{GridView, Material};
use tilewright::prelude::*;
use tilewright::store::{EditError, Solids};
use tilewright::world::{MapError, NewChunk, Region, StateError, World};

const CELL: CellPos = CellPos::new(1, 1);

/// A map with a layer and a terrain of each name.
fn map_of(names: &[&str]) -> LiveMap {
    let atlas = Atlas::new("tiles.png", 4, 4, PixelSize::new(8, 8)).unwrap();
    let builder = Map::builder(Extent::Bounded(CellRect::sized(8, 8))).tileset(atlas);
    let layer = |name| Layer::new(name).with_role(Role::Colliding);
    let map = names.iter().fold(builder, |builder, name| builder.layer(layer(name)));
    let terrain = |(name, id)| Terrain::new(name, std::array::from_fn(|_| vec![Tile::from(id)]));
    let terrains = Terrains::new(names.iter().copied().zip(1u16..).map(terrain)).unwrap();
    LiveMap::new(map.build().unwrap(), terrains).unwrap()
}

#[test]
fn a_foreign_layer_is_refused_whether_or_not_its_place_is_taken() {
    let (mut map, other) = (map_of(&["rock"]), map_of(&["sand", "clay"]));
    let (rock, terrain) = (map.layer_id("rock").unwrap(), map.terrains().id("rock").unwrap());
    map.set_now(rock, CELL, Tile::from(1)).unwrap();
    let (before, rect, cells) =
        (map.state_hash(), CellRect::sized(2, 2), Region::from_iter([CELL]));
    let clip = map.copy(rock, &cells).unwrap();
    for (layer, _) in other.layers() {
        let mut step = LiquidStep::default();
        step.solid = Some(layer);
        let tiles = [Tile::from(2); 4];
        let tiles = GridView::new(rect, &tiles).unwrap();
        let refusals = [
            map.set(layer, CELL, Tile::from(2)).err().map(MapError::from),
            map.set_value_material(layer, NonZeroU32::MIN, Material::default())
                .err()
                .map(Into::into),
            map.set_terrain(layer, CELL, Some(terrain)).err(),
            map.fill_rect(layer, rect, terrain).err(),
            map.flood_fill(layer, CELL, None, Tile::from(2)).err(),
            map.set_tiles(layer, tiles, Default::default()).err(),
            map.fill_values(layer, &cells, 3).err(),
            map.fill_tint(layer, &cells, Rgba::opaque(9, 9, 9)).err(),
            map.copy(layer, &cells).err(),
            map.paste(layer, CELL, &clip, Default::default()).err(),
            map.reframe(layer, rect).err(),
            map.set_falling(layer, terrain, None).err(),
            map.step_liquid(&step).err(),
        ];
        for (call, refusal) in refusals.into_iter().enumerate() {
            assert_eq!(refusal, Some(EditError::ForeignLayer.into()), "call {call}");
        }
        assert_eq!((map.get(layer, CELL), map.terrain(layer, CELL)), (Lookup::Outside, None));
        assert_eq!(map.layer(layer).tile_count(), 0);
        assert!(!map.set_value(layer, CELL, 3) && !map.set_tint(layer, CELL, Rgba::TRANSPARENT));
        assert_eq!(map.liquid_from_terrain(layer, terrain, LiquidKind::Water), 0);
        map.set_role(layer, Role::Backdrop);
        map.set_solids(layer, Solids::AnyValue);
        map.set_visible(layer, false);
    }
    map.commit();
    assert_eq!(map.state_hash(), before);
    assert!(map.layer(rock).info().visible && map.walls(CELL.chunk()).get(CELL.local()));
}

#[test]
fn a_foreign_terrain_is_refused_and_that_of_a_twin_is_not() {
    let (mut map, other, twin) = (map_of(&["rock"]), map_of(&["sand", "clay"]), map_of(&["rock"]));
    let rock = twin.layer_id("rock").unwrap();
    for (terrain, _) in other.terrains().iter() {
        assert!(map.terrains().get(terrain).is_none());
        assert_eq!(map.set_terrain(rock, CELL, Some(terrain)), Err(MapError::ForeignTerrain));
        let filled = map.fill_rect(rock, CellRect::sized(2, 2), terrain);
        assert_eq!(filled.err(), Some(MapError::ForeignTerrain));
    }
    assert_eq!(map.set_terrain(rock, CELL, twin.terrains().id("rock").ok()), Ok(true));
}

#[test]
fn a_generator_that_writes_to_a_foreign_layer_fails() {
    let clay = map_of(&["sand", "clay"]).layer_id("clay").unwrap();
    let generate = move |chunk: &mut NewChunk| {
        chunk.set(clay, chunk.rect().origin(), Tile::from(1));
        Ok(())
    };
    let mut world = World::from(map_of(&["rock"]));
    world.make_endless(generate, Default::default()).unwrap();
    let refusal = world.wait_for(CellRect::sized(4, 4)).unwrap_err();
    assert!(matches!(refusal, StateError::Generate { .. }));
    assert!(std::error::Error::source(&refusal).unwrap().to_string().contains("another map"));
}

#[test]
fn a_sprite_of_other_textures_draws_nothing() {
    let (textures, mut other, mut list) = (Textures::new(), Textures::new(), DrawList::new());
    let texture =
        other.insert("dot", Picture::new(PixelSize::new(1, 1), vec![Rgba::TRANSPARENT]).unwrap());
    let view = View::centered(PixelSize::new(8, 8), Vec2::ZERO, 8.0).unwrap();
    let sprite = Sprite::new(texture, Vec2::ZERO, Vec2::new(1.0, 1.0));
    list.sprite(&sprite, &textures, &view);
    list.sprite(&sprite, &other, &view);
    assert_eq!(list.frame(&textures, view.size(), Rgba::TRANSPARENT).draws().count(), 0);
}
