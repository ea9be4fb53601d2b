//! What must hold for any bytes that are given as a chunk record, the head of a save or a delta.
//!
//! Each check takes them as they are, and again with a right checksum after them, which lets a
//! fuzzer reach the rest of the decoder.

use crate::worlds::{self, SharedStorage, World};
use tilewright::prelude::*;
use tilewright::stream::{Generation, Margins, Record, Storage};
use tilewright::world::{StateError, StreamOptions};

/// The bytes with their CRC-32 after them.
pub fn with_checksum(bytes: &[u8]) -> Vec<u8> {
    [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat()
}

/// A bounded map that ends inside its chunks.
pub fn small_map() -> LiveMap {
    worlds::blank(Extent::Bounded(worlds::rect(-20, -20, 45, 45)), Layout::default())
}

/// A world that loads no margin, and frames nothing.
pub fn small_world(storage: SharedStorage) -> World {
    let mut options = StreamOptions::default();
    (options.margins, options.fit_terrain) = (Margins::new(0, 1).expect("1 is wider"), false);
    World::open(worlds::plain as worlds::Generator, storage, options).expect("the storage is good")
}

fn flow(map: &mut LiveMap) {
    (0..4)
        .for_each(|_| drop(map.step_liquid(&LiquidStep::default()).expect("the default is valid")));
}

/// As the record of chunk (0, 0), they load and can be stored again, or are refused by name and kept.
pub fn assert_record(bytes: &[u8]) {
    for bytes in [bytes.to_vec(), with_checksum(bytes)] {
        let (mut storage, chunk) = (SharedStorage::default(), ChunkPos::new(0, 0));
        let World { mut map, mut streamer } = small_world(storage.clone());
        storage.stage(&[Record { chunk, bytes: Some(bytes.clone()) }]).expect("there is room");
        let load = CellRect::sized(1, 1);
        if let Err(error) = streamer.wait_for(&mut map, load) {
            assert!(error.to_string().starts_with("disk: chunk (0, 0): "), "{error}");
            assert!(!map.is_loaded(chunk));
            assert_eq!(storage.read(Generation::Staged, chunk).expect("it reads"), Some(bytes));
            continue;
        }
        flow(&mut map);
        let before = map.clone();
        streamer.commit(&mut map).expect("there is room");
        assert!(!map.is_loaded(chunk));
        streamer.wait_for(&mut map, load).expect("what was stored loads");
        assert!(
            map.layers().all(|(id, layer)| layer.chunk(chunk) == before.layer(id).chunk(chunk))
        );
        assert!(map.liquid().cells() == before.liquid().cells());
    }
}

/// As a delta for [`small_map`] or [`small_world`], they lead to a state that works or change nothing.
pub fn assert_delta(bytes: &[u8]) {
    for bytes in [bytes.to_vec(), with_checksum(bytes)] {
        let (mut map, mut storage) = (small_map(), SharedStorage::default());
        let before = (map.state_hash(), map.stamp(), map.liquid().activity());
        match map.apply_delta(&bytes) {
            Ok(()) => flow(&mut map),
            Err(_) => assert_eq!((map.state_hash(), map.stamp(), map.liquid().activity()), before),
        }

        let World { mut map, mut streamer } = small_world(storage.clone());
        streamer.wait_for(&mut map, CellRect::sized(1, 1)).expect("the source is good");
        let before = (map.state_hash(), map.stamp());
        if streamer.apply_delta(&mut map, &bytes).is_ok() {
            flow(&mut map);
            streamer.save(&mut map, &[]).expect("there is room");
            assert_eq!(small_world(storage).map.state_hash(), map.state_hash());
        } else {
            assert_eq!((map.state_hash(), map.stamp()), before);
            assert_eq!(storage.chunks(Generation::Staged).expect("it reads"), []);
        }
    }
}

/// As the head of a save of [`small_map`] or [`small_world`] with a fixed record, they load and can be
/// saved again, or are refused by name. So they reach every way to match an old map with today's.
pub fn assert_head(bytes: &[u8]) {
    let record = with_checksum(include_bytes!("../../fuzz/seeds/chunk_record/every_role"));
    for (bytes, is_endless) in
        [(bytes.to_vec(), false), (with_checksum(bytes), false), (with_checksum(bytes), true)]
    {
        let mut storage = SharedStorage::default();
        storage
            .stage(&[Record { chunk: ChunkPos::new(0, 0), bytes: Some(record.clone()) }])
            .expect("there is room");
        storage.promote(&bytes).expect("there is room");
        let open = || {
            let mut world = tilewright::world::World::open(small_map(), storage.clone())?;
            if is_endless {
                world.make_endless(Box::new(worlds::plain), StreamOptions::default())?;
            }
            world.set_aside()?;
            Ok::<_, StateError>(world)
        };
        match open() {
            Ok(mut world) => {
                flow(&mut world);
                if world.save(&[]).is_ok() {
                    assert_eq!(
                        open().expect("what was saved loads").state_hash(),
                        world.state_hash()
                    );
                }
            }
            Err(error) => assert!(error.to_string().starts_with("disk: "), "{error}"),
        }
    }
}
