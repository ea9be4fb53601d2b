//! Changed objects and tinted cells through saves, rollback, deltas and updates.

use tilewright::prelude::*;
use tilewright::world::{SetAsideReason, World};
use tilewright_tests::imported::Memory;
use tilewright_tests::worlds::{SharedStorage, solid};

const CELL: CellPos = CellPos::new(1, 0);
const RED: Rgba = Rgba::new(255, 0, 0, 128);

fn open(ids: &[u32], storage: &SharedStorage) -> World {
    let object = |id| format!(r#"<object id="{id}" x="{id}" y="0"/>"#);
    let text = format!(
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
<layer id="1" name="solid" width="2" height="1"><data encoding="csv">0,0</data></layer>
<objectgroup id="2" name="things">{}</objectgroup></map>"#,
        String::from_iter(ids.iter().map(object))
    );
    let document = Memory::default().with("a.tmx", text).load("a.tmx").unwrap();
    World::open(LiveMap::new(document.map, document.terrains).unwrap(), storage.clone()).unwrap()
}

fn play(world: &mut World) {
    world.edit_object(1, |edit| edit.is_removed = true).unwrap();
    world.edit_object(2, |edit| edit.visible = Some(false)).unwrap();
    world.edit_object(3, |edit| edit.position = Some(Vec2::new(7.5, 1.0))).unwrap();
    let layer = solid(world);
    world.set_tint(layer, CELL, RED);
    world.commit().unwrap();
}

fn describe(map: &Map) -> String {
    let objects = map.objects_in(map.scenery("things").unwrap());
    let words = objects.map(|it| {
        format!("{} at {}{}", it.id, it.position.x, if it.visible { "" } else { " hidden" })
    });
    let tint = (map.layer(solid(map)).tint(CELL) == RED).then(|| "red".to_owned());
    words.chain(tint).collect::<Vec<_>>().join(", ")
}

#[test]
fn they_are_saved_sent_hashed_and_rolled_back() {
    let storage = SharedStorage::default();
    let [mut world, mut peer, mut newcomer] =
        [&storage, &Default::default(), &Default::default()].map(|it| open(&[1, 2, 3], it));
    let (before, first_hash) = (world.snapshot().unwrap(), world.state_hash());
    play(&mut world);
    let after = world.snapshot().unwrap();
    world.save(b"").unwrap();
    peer.apply_delta(&world.delta(Some(&before), &after).unwrap()).unwrap();
    newcomer.apply_delta(&world.delta(None, &after).unwrap()).unwrap();
    for other in [&world, &peer, &newcomer, &open(&[1, 2, 3], &storage)] {
        assert_eq!(describe(other), "2 at 2 hidden, 3 at 7.5, red");
        assert!(other.state_hash() == world.state_hash() && other.state_hash() != first_hash);
    }

    peer.apply_delta(&world.delta(Some(&after), &before).unwrap()).unwrap();
    world.restore(&before).unwrap();
    for other in [&world, &peer] {
        assert_eq!((&*describe(other), other.state_hash()), ("1 at 1, 2 at 2, 3 at 3", first_hash));
    }
}

#[test]
fn changes_stay_with_their_objects_through_updates() {
    let storage = SharedStorage::default();
    let mut world = open(&[1, 2, 3], &storage);
    play(&mut world);
    world.save(b"").unwrap();

    let mut updated = open(&[4, 3, 1], &storage);
    assert_eq!(describe(&updated), "4 at 4, 3 at 7.5, red");
    assert_eq!(updated.set_aside().unwrap()[0].reason, SetAsideReason::Object("2".into()));
    updated.save(b"").unwrap();
    assert_eq!(describe(&open(&[2, 1], &storage)), "2 at 2 hidden, red");
}
