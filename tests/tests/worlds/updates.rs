//! Saves across a game's updates, against a plain model that knows each cell by name.

use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use tilewright::prelude::*;
use tilewright::store::{
    Content, IdSource, LayerInfo, Level, MapInfo, Object, Property, Scenery, Tileset, TilesetInfo,
};
use tilewright::stream::Margins;
use tilewright::world::{NewChunk, SetAsideReason, SourceError, StreamOptions, World};
use tilewright_oracles::scenes::noise;
use tilewright_tests::worlds::{SharedStorage, rect};

/// A level reaches over a chunk's border wherever it lies.
const LEVEL_SIDE: u32 = 36;
/// The cells of a level that anybody writes, along each side.
const SPOTS: [i32; 4] = [0, 9, 31, 35];

/// A tile as its author thinks of it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Picture {
    tileset: u32,
    column: u32,
    row: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Spot {
    level: u32,
    x: i32,
    y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Tile { layer: u32, picture: Option<Picture> },
    Value { layer: u32, value: u32 },
    Fog,
    Lava,
    Health(u8),
}

/// One version of a game's map. Its parts go by numbers that never change.
#[derive(Clone, Debug)]
struct Game {
    /// With their columns and rows.
    tilesets: Vec<(u32, [u32; 2])>,
    /// With their names.
    layers: Vec<(u32, String)>,
    levels: Vec<(u32, CellPos)>,
    /// Cells round the levels.
    margin: i32,
    /// Decides what the author has drawn.
    drawing: u64,
    default_health: u8,
    next_number: u32,
}

#[derive(Clone, Copy, Debug)]
enum Update {
    GrowTileset(usize, usize),
    MoveTileset(usize),
    AddTileset,
    RemoveTileset(usize),
    AddLayer,
    MoveLayer(usize),
    RenameLayer(usize),
    RemoveLayer(usize),
    GrowMap,
    AddLevel,
    MoveLevel(usize, i32),
    RemoveLevel(usize),
    Redraw,
    ChangeDefault,
}

fn update() -> impl Strategy<Value = Update> {
    (0..16usize, 0..9usize, -40..40).prop_map(|(kind, place, by)| match kind {
        0 | 1 => Update::GrowTileset(place, kind),
        2 => Update::MoveTileset(place),
        3 => Update::AddTileset,
        4 => Update::RemoveTileset(place),
        5 => Update::AddLayer,
        6 => Update::MoveLayer(place),
        7 => Update::RenameLayer(place),
        8 => Update::RemoveLayer(place),
        9 => Update::GrowMap,
        10 => Update::AddLevel,
        11 => Update::MoveLevel(place, by),
        12 => Update::RemoveLevel(place),
        13 => Update::ChangeDefault,
        _ => Update::Redraw,
    })
}

/// Takes an item out of a list, and keeps it with what was `removed` before. The first one stays.
fn remove<T>(list: &mut Vec<T>, place: usize, removed: &mut Vec<T>) {
    if list.len() > 1 {
        removed.push(list.remove(place % list.len()));
    }
}

impl Game {
    fn first() -> Game {
        Game {
            tilesets: vec![(0, [2, 2]), (1, [2, 2]), (2, [3, 2])],
            layers: vec![(1, "back".into()), (2, "front".into())],
            levels: vec![(0, CellPos::new(-5, -7)), (1, CellPos::new(31, -7))],
            margin: 0,
            drawing: 0,
            default_health: 100,
            next_number: 3,
        }
    }

    /// What is removed goes to `gone`. An endless world has no levels that could change.
    fn apply(&mut self, update: Update, gone: &mut Game, is_endless: bool) {
        let (number, tilesets, layers, levels) =
            (self.next_number, self.tilesets.len(), self.layers.len(), self.levels.len());
        self.next_number += 1;
        match update {
            Update::GrowTileset(place, axis) => self.tilesets[place % tilesets].1[axis] += 1,
            Update::MoveTileset(place) => self.tilesets.swap(0, place % tilesets),
            Update::AddTileset => self.tilesets.insert(0, (number, [2, 2])),
            Update::RemoveTileset(place) => remove(&mut self.tilesets, place, &mut gone.tilesets),
            Update::AddLayer => self.layers.insert(0, (number, format!("added {number}"))),
            Update::MoveLayer(place) => self.layers.swap(0, place % layers),
            Update::RenameLayer(place) => {
                self.layers[place % layers].1 = format!("renamed {number}")
            }
            Update::RemoveLayer(place) => remove(&mut self.layers, place, &mut gone.layers),
            Update::GrowMap => self.margin += 19,
            Update::Redraw => self.drawing += 1,
            Update::ChangeDefault => self.default_health += 1,
            _ if is_endless => {}
            // Each lies in a column of its own.
            Update::AddLevel => {
                self.levels.insert(0, (number, CellPos::new(-80 * number as i32, 3)))
            }
            Update::MoveLevel(place, by) => {
                self.levels[place % levels].1 = CellPos::new(80 * number as i32 + by / 2, by)
            }
            Update::RemoveLevel(place) => remove(&mut self.levels, place, &mut gone.levels),
        }
    }

    fn spots(&self) -> impl Iterator<Item = (Spot, CellPos)> {
        self.levels.iter().flat_map(|&(level, origin)| {
            SPOTS
                .into_iter()
                .flat_map(move |x| SPOTS.map(|y| (Spot { level, x, y }, origin.offset(x, y))))
        })
    }

    fn tile(&self, picture: Option<Picture>) -> Option<Tile> {
        let Some(Picture { tileset, column, row }) = picture else { return Some(Tile::EMPTY) };
        let place = self.tilesets.iter().position(|&(number, _)| number == tileset)?;
        let before: u32 =
            self.tilesets[..place].iter().map(|(_, [columns, rows])| columns * rows).sum();
        Tile::new(1 + before + row * self.tilesets[place].1[0] + column)
    }

    /// The author uses only first rows and the player only later ones, so that the two never agree.
    fn drawn(&self, layer: u32, spot: Spot) -> Tile {
        let lot = noise(
            self.drawing << 16 | u64::from(layer << 8 | spot.level),
            CellPos::new(spot.x, spot.y),
        );
        let tileset = self.tilesets[lot as usize % self.tilesets.len()].0;
        self.tile(Some(Picture { tileset, column: (lot >> 8) as u32 % 2, row: 0 })).unwrap()
    }

    fn layer(&self, map: &Map, number: u32) -> Option<LayerId> {
        let place = self.layers.iter().position(|(own, _)| *own == number)?;
        map.layers().nth(place).map(|(id, _)| id)
    }

    fn has_place_for(&self, spot: Spot, change: Change) -> bool {
        let has_layer = |layer| self.layers.iter().any(|(own, _)| *own == layer);
        self.levels.iter().any(|&(level, _)| level == spot.level)
            && match change {
                Change::Tile { layer, picture } => has_layer(layer) && self.tile(picture).is_some(),
                Change::Value { layer, .. } => has_layer(layer),
                Change::Fog | Change::Lava | Change::Health(_) => true,
            }
    }

    fn extent(&self) -> CellRect {
        let side = LEVEL_SIDE + 2 * self.margin as u32;
        let widened =
            |(_, at): &(_, CellPos)| rect(at.x - self.margin, at.y - self.margin, side, side);
        self.levels.iter().map(widened).fold(CellRect::default(), CellRect::union)
    }

    fn map(&self) -> LiveMap {
        let level = |&(number, at): &(u32, CellPos)| {
            let mut object = Object::default();
            object.name = format!("level {number}");
            (object.position, object.size) =
                (Vec2::new(at.x.into(), at.y.into()), Vec2::new(36.0, 36.0));
            object.properties.set_class(Level::CLASS);
            object.properties.set("world", Property::Text(String::new()));
            object
        };
        let mut info = MapInfo::default();
        let content = Content::Objects(self.levels.iter().map(level).collect(), Default::default());
        (info.layer_ids, info.scenery) =
            (Some(IdSource::Ldtk), vec![Scenery { info: LayerInfo::new(Level::LAYER), content }]);
        let mut builder = Map::builder(Extent::Bounded(self.extent())).info(info);
        for &(number, [columns, rows]) in &self.tilesets {
            let (atlas, mut info) = (
                Atlas::new(format!("{number}.png"), columns, rows, PixelSize::new(1, 1)),
                TilesetInfo::default(),
            );
            info.name = format!("set {number}");
            builder = builder.tileset(Tileset::from(atlas.unwrap()).with_info(info));
        }
        for (number, name) in &self.layers {
            let mut info = LayerInfo::new(name);
            info.source_id = *number;
            builder = builder.layer(info.into());
        }
        let mut map = LiveMap::from(builder.build().unwrap());
        for (spot, cell) in self.spots() {
            for &(layer, _) in &self.layers {
                map.set(self.layer(&map, layer).unwrap(), cell, self.drawn(layer, spot)).unwrap();
            }
        }
        map.commit();
        map
    }

    /// Starts the game on its save, with every level loaded.
    fn start(&self, storage: SharedStorage, is_endless: bool) -> World {
        let mut world = World::open(self.map(), storage).unwrap();
        if is_endless {
            let (drawn, mut options) = (self.map(), StreamOptions::default());
            let source = move |chunk: &mut NewChunk| -> Result<(), SourceError> {
                for (id, layer) in drawn.layers() {
                    chunk
                        .rect()
                        .cells()
                        .for_each(|cell| chunk.set(id, cell, layer.tiles().get(cell)));
                }
                Ok(())
            };
            options.margins = Margins::new(0, 1).unwrap();
            world.make_endless(Box::new(source), options).unwrap();
        }
        world.define_data("health", self.default_health).unwrap();
        world.wait_for(self.extent()).unwrap();
        world
    }

    fn make(&self, map: &mut LiveMap, cell: CellPos, change: Change) {
        match change {
            Change::Tile { layer, picture } => {
                // Erasing would clear the value too, which is a change of its own here.
                let layer = self.layer(map, layer).unwrap();
                let value = map.value_pending(layer, cell);
                map.set(layer, cell, self.tile(picture).unwrap()).unwrap();
                map.set_value(layer, cell, value);
            }
            Change::Value { layer, value } => {
                _ = map.set_value(self.layer(map, layer).unwrap(), cell, value)
            }
            Change::Fog => map.reveal(cell, 0).unwrap(),
            Change::Lava => map.set_liquid(cell, Liquid::full(LiquidKind::Lava)),
            Change::Health(health) => {
                _ = map.set_data(map.find_data("health").unwrap(), cell, health).unwrap()
            }
        }
    }

    fn change_from(&self, lot: u64) -> Change {
        let pick = |shift: u32, count: usize| (lot >> shift) as usize % count;
        let (layer, (tileset, [columns, rows])) = (
            self.layers[pick(8, self.layers.len())].0,
            self.tilesets[pick(16, self.tilesets.len())],
        );
        let picture = Picture {
            tileset,
            column: pick(24, columns as usize) as u32,
            row: 1 + pick(32, rows as usize - 1) as u32,
        };
        match lot % 8 {
            0 => Change::Fog,
            1 => Change::Lava,
            2 => Change::Health(pick(40, 50) as u8),
            3 => Change::Value { layer, value: 1 + pick(40, 50) as u32 },
            4 => Change::Tile { layer, picture: None },
            _ => Change::Tile { layer, picture: Some(picture) },
        }
    }
}

/// The player's changes, oldest first.
#[derive(Default)]
struct Model(Vec<(Spot, Change)>);

impl Model {
    /// A change replaces what its plane shows there, and nothing that is set aside.
    fn add(&mut self, game: &Game, spot: Spot, change: Change) {
        let plane = |change| match change {
            Change::Tile { layer, .. } | Change::Value { layer, .. } => {
                (std::mem::discriminant(&change), layer)
            }
            _ => (std::mem::discriminant(&change), 0),
        };
        self.0.retain(|&(at, old)| {
            at != spot || plane(old) != plane(change) || !game.has_place_for(at, old)
        });
        self.0.push((spot, change));
    }

    fn assert_agrees(&self, game: &Game, world: &World) {
        let (mut expected, cells) = (game.map(), game.spots().collect::<BTreeMap<_, _>>());
        let health = expected.define_data("health", game.default_health).unwrap();
        let (placed, aside): (Vec<_>, Vec<_>) =
            self.0.iter().partition(|&&(spot, change)| game.has_place_for(spot, change));
        placed
            .into_iter()
            .for_each(|(spot, change)| game.make(&mut expected, cells[&spot], change));
        expected.commit();
        let read = |map: &LiveMap, cell| {
            let layers: Vec<_> = map
                .layers()
                .map(|(id, layer)| (map.get(id, cell), layer.values().get(cell)))
                .collect();
            (layers, map.is_revealed(cell), map.liquid().get(cell), map.data(health, cell))
        };
        cells
            .values()
            .for_each(|&cell| assert_eq!(read(world, cell), read(&expected, cell), "at {cell}"));
        assert!(world.is_endless() || world.state_hash() == expected.state_hash());
        assert_eq!(world.set_aside().unwrap().is_empty(), aside.is_empty());
    }
}

proptest! {
    #![proptest_config(tilewright_oracles::seeded(96))]

    #[test]
    fn a_save_loads_right_after_any_updates_and_what_was_set_aside_comes_back(
        is_endless: bool,
        rounds in prop::collection::vec((prop::collection::vec(any::<u64>(), 0..24), prop::collection::vec(update(), 0..4)), 1..5),
    ) {
        let (storage, mut game, mut model) = (SharedStorage::default(), Game::first(), Model::default());
        let mut gone = Game { tilesets: Vec::new(), layers: Vec::new(), levels: Vec::new(), ..Game::first() };
        for (lots, updates) in rounds {
            let mut world = game.start(storage.clone(), is_endless);
            model.assert_agrees(&game, &world);
            let spots: Vec<_> = game.spots().collect();
            for lot in lots {
                let ((spot, cell), change) = (spots[(lot >> 48) as usize % spots.len()], game.change_from(lot));
                game.make(&mut world, cell, change);
                model.add(&game, spot, change);
            }
            world.save(&[]).unwrap();
            // With no viewer, an endless world then stores and evicts every chunk.
            (0..9).for_each(|_| _ = world.commit().unwrap());
            prop_assert!(world.load().unwrap());
            model.assert_agrees(&game, &world);
            updates.into_iter().for_each(|update| game.apply(update, &mut gone, is_endless));
        }
        model.assert_agrees(&game, &game.start(storage.clone(), is_endless));

        game.tilesets.extend(gone.tilesets);
        game.layers.extend(gone.layers);
        game.levels.extend(gone.levels);
        model.assert_agrees(&game, &game.start(storage, is_endless));
    }
}

#[test]
fn what_has_no_place_is_named_with_its_cells() {
    let (storage, mut game) = (SharedStorage::default(), Game { margin: 3, ..Game::first() });
    let mut world = game.start(storage.clone(), false);
    let tile = |layer, tileset, column| Change::Tile {
        layer,
        picture: Some(Picture { tileset, column, row: 1 }),
    };
    let changes = [
        (0, tile(1, 0, 0)),
        (1, tile(2, 2, 2)),
        (40, Change::Fog),
        (-7, Change::Lava),
        (2, Change::Health(1)),
    ];
    changes.into_iter().for_each(|(x, change)| game.make(&mut world, CellPos::new(x, 0), change));
    world.save(&[]).unwrap();

    (game.margin, game.tilesets[2].1) = (0, [2, 2]);
    _ = (game.layers.remove(0), game.levels.pop());
    let mut world = World::open(game.map(), storage.clone()).unwrap();
    world.define_data("health", 0.5f32).unwrap();
    world.save(&[]).unwrap();
    let found = World::open(game.map(), storage).unwrap().set_aside().unwrap();
    let found: BTreeSet<_> = found
        .into_iter()
        .map(|it| (it.reason, it.cells.cells().map(|cell| cell.x).collect()))
        .collect();
    let expected = [
        (SetAsideReason::Layer("back".into()), vec![0]),
        (SetAsideReason::Tile { tileset: "set 2".into(), index: 5 }, vec![1]),
        (SetAsideReason::Level("level 1".into()), vec![40]),
        (SetAsideReason::Outside, vec![-7]),
        (SetAsideReason::Data("health".into()), vec![2]),
    ];
    assert_eq!(found, expected.into());
}

#[test]
fn resting_liquid_flows_when_an_update_takes_its_wall_away() {
    let basin = |has_wall: bool| {
        let mut map =
            tilewright_tests::worlds::blank(Extent::Bounded(rect(30, 0, 9, 1)), Layout::default());
        let wall = if has_wall { Tile::from(60) } else { Tile::EMPTY };
        map.set_now(map.layer_id("solid").unwrap(), CellPos::new(32, 0), wall).unwrap();
        map
    };
    let storage = SharedStorage::default();
    let mut world = World::open(basin(true), storage.clone()).unwrap();
    crate::pour(&mut world, rect(30, 0, 2, 1), LiquidKind::Water);
    crate::flow(&mut world, 9);
    world.save(&[]).unwrap();
    let active = [true, false]
        .map(|has_wall| World::open(basin(has_wall), storage.clone()).unwrap().liquid().active());
    assert_eq!(active, [0, 2]);
}
