//! Any play of an endless world, against a copy that never evicts and is rolled back by cloning.

use crate::describe;
use proptest::prelude::*;
use tilewright::prelude::*;
use tilewright::stream::{Margins, MemoryStorage};
use tilewright::world::StreamOptions;
use tilewright_tests::worlds::*;

/// Four chunks that are far enough apart to evict each other.
const PLACES: [i32; 4] = [-320, 0, 320, 640];

#[derive(Clone, Debug)]
enum Action {
    Visit(usize),
    Edit(u8),
    Tick,
    /// By the map itself if it is true, and else by the streamer.
    Snapshot(bool),
    Restore(prop::sample::Index, bool),
    Save,
    Load,
    Reopen,
    /// The client visits a place, and then gets a delta or else the whole state.
    Send(usize, bool),
}

fn action() -> impl Strategy<Value = Action> {
    prop_oneof![
        4 => (0..4usize).prop_map(Action::Visit),
        6 => (0..24u8).prop_map(Action::Edit),
        1 => Just(Action::Tick),
        2 => any::<bool>().prop_map(Action::Snapshot),
        2 => any::<(prop::sample::Index, bool)>().prop_map(|(index, by_map)| Action::Restore(index, by_map)),
        1 => Just(Action::Save),
        1 => Just(Action::Load),
        1 => Just(Action::Reopen),
        3 => (0..4usize, prop::bool::weighted(0.8)).prop_map(|(place, is_delta)| Action::Send(place, is_delta)),
    ]
}

fn open(storage: impl tilewright::stream::Storage + 'static) -> World {
    let mut options = StreamOptions::default();
    options.margins = Margins::new(0, 1).unwrap();
    World::open(plain as Generator, storage, options).unwrap()
}

/// Few cells and few values, so that edits often undo each other. (3, 4) has free tiles.
fn edit(map: &mut LiveMap, x: i32, code: u8) {
    let (ground, cell, is_on) =
        (map.layer_id("ground").unwrap(), CellPos::new(x + 3, 4), code < 12);
    match code % 6 {
        0 => _ = map.set(solid(map), cell, if is_on { BRICK } else { Tile::EMPTY }),
        1 => _ = map.set_value(ground, cell, if is_on { 5 } else { 70_000 }),
        2 => map.set_liquid(cell, Liquid::new(LiquidKind::Lava, is_on.into())),
        3 if code == 3 => map.reveal(cell, 1).unwrap(),
        4 => {
            let health = map.define_data("health", 100u8).unwrap();
            map.set_data(health, cell, if is_on { 7 } else { 100 }).unwrap();
        }
        _ => _ = map.set(ground, cell, Tile::from(50).with_flips(Flips::DIAGONAL)),
    }
}

fn assert_same(world: &mut World, model: &LiveMap) {
    let mut model = model.clone();
    model.commit();
    for x in PLACES {
        world.visit(x, 0);
        let chunk = CellPos::new(x, 0).chunk();
        assert!(describe(&world.map, chunk) == describe(&model, chunk), "at {chunk}");
    }
    assert_eq!(world.map.state_hash(), model.state_hash());
}

proptest! {
    #![proptest_config(tilewright_oracles::seeded(48))]

    #[test]
    fn streaming_saves_rollback_and_deltas_agree_with_a_world_that_is_all_loaded(actions in prop::collection::vec(action(), 1..60)) {
        let storage = SharedStorage::default();
        let (mut host, mut client, mut whole) = (open(storage.clone()), open(MemoryStorage::new()), open(MemoryStorage::new()));
        PLACES.iter().for_each(|&x| whole.streamer.wait_for(&mut whole.map, rect(x, 0, 1, 1)).unwrap());
        let (pristine, mut model) = (whole.map.clone(), whole.map);
        let (mut snapshots, mut saved, mut sent, mut at) = (Vec::new(), None, None, 0);
        let mut client_model = pristine.clone();
        for action in actions {
            match action {
                Action::Visit(place) => {
                    at = PLACES[place];
                    host.visit(at, 0);
                    model.commit();
                }
                Action::Edit(code) => {
                    host.streamer.wait_for(&mut host.map, rect(at, 0, 1, 1)).unwrap();
                    [&mut host.map, &mut model].into_iter().for_each(|map| edit(map, at, code));
                }
                Action::Tick => _ = (host.tick(), model.commit()),
                Action::Snapshot(true) => snapshots.push((host.map.snapshot(), model.clone())),
                Action::Snapshot(false) => snapshots.push((host.streamer.snapshot(&mut host.map).unwrap(), model.clone())),
                Action::Restore(..) if snapshots.is_empty() => {}
                Action::Restore(index, by_map) => {
                    let (snapshot, then) = index.get(&snapshots);
                    if by_map { host.map.restore(snapshot) } else { host.streamer.restore(&mut host.map, snapshot) }.unwrap();
                    model = then.clone();
                }
                Action::Save => {
                    host.streamer.save(&mut host.map, &[]).unwrap();
                    model.commit();
                    saved = Some(model.clone());
                }
                Action::Load => {
                    prop_assert_eq!(host.streamer.load(&mut host.map).unwrap(), saved.is_some());
                    model = saved.clone().unwrap_or(model);
                }
                Action::Reopen => {
                    (host, snapshots, sent) = (open(storage.clone()), Vec::new(), None);
                    model = saved.clone().unwrap_or(pristine.clone());
                }
                Action::Send(place, is_delta) => {
                    client.visit(PLACES[place], 0);
                    let now = host.streamer.snapshot(&mut host.map).unwrap();
                    let delta = host.streamer.delta(sent.as_ref().filter(|_| is_delta), &now).unwrap();
                    client.streamer.apply_delta(&mut client.map, &delta).unwrap();
                    (sent, client_model) = (Some(now), model.clone());
                }
            }
            prop_assert_eq!(host.map.state_hash(), model.state_hash());
        }
        assert_same(&mut host, &model);
        assert_same(&mut client, &client_model);
    }
}
