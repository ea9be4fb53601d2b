//! One test body for every storage, and what only a file can get wrong.

use tilewright_grid::ChunkPos;
use tilewright_stream::Generation::{Saved, Staged};
use tilewright_stream::{MemoryStorage, Record, Storage};

const FAR: ChunkPos = ChunkPos::new(-31_250_000, 31_250_000);
const NEAR: ChunkPos = ChunkPos::new(0, -1);

fn record(chunk: ChunkPos, bytes: Option<&[u8]>) -> Record {
    Record { chunk, bytes: bytes.map(<[u8]>::to_vec) }
}

fn keeps_two_generations(storage: &mut dyn Storage) {
    let both = |storage: &mut dyn Storage, chunk| {
        [Saved, Staged].map(|at| storage.read(at, chunk).unwrap().map(|bytes| bytes[0]))
    };
    assert_eq!(storage.head().unwrap(), None);
    storage.stage(&[record(FAR, Some(&[1])), record(NEAR, Some(&[2]))]).unwrap();
    assert_eq!(both(storage, FAR), [None, Some(1)]);
    storage.promote(b"first").unwrap();
    assert_eq!(storage.chunks(Staged).unwrap(), []);

    storage.stage(&[record(FAR, None)]).unwrap();
    assert_eq!([both(storage, FAR), both(storage, NEAR)], [[Some(1), None], [Some(2); 2]]);
    assert_eq!(storage.chunks(Staged).unwrap(), [FAR]);
    storage.discard().unwrap();
    assert_eq!(both(storage, FAR), [Some(1); 2]);

    storage.stage(&[record(NEAR, None), record(FAR, Some(&[3]))]).unwrap();
    storage.promote(b"second").unwrap();
    assert_eq!(storage.chunks(Saved).unwrap(), [FAR]);
    assert_eq!(
        (both(storage, FAR), storage.head().unwrap().unwrap()),
        ([Some(3); 2], b"second".to_vec())
    );
}

#[test]
fn memory_keeps_two_generations() {
    keeps_two_generations(&mut MemoryStorage::new());
}

#[cfg(feature = "sqlite")]
mod sqlite {
    use super::*;
    use std::fs;
    use tilewright_stream::{SaveFolder, SqliteStorage, StorageError};

    #[test]
    fn a_file_is_locked_while_it_is_open_and_reopens_with_the_last_save_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.world");
        keeps_two_generations(&mut SqliteStorage::open(&path).unwrap());

        let mut storage = SqliteStorage::open(&path).unwrap();
        assert!(matches!(SqliteStorage::open(&path), Err(StorageError::InUse(_))));
        storage.stage(&[record(FAR, Some(&[4]))]).unwrap();
        assert!(matches!(SqliteStorage::open(&path), Err(StorageError::InUse(_))));
        assert_eq!(storage.read(Staged, FAR).unwrap(), Some(vec![4]));
        drop(storage);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(SqliteStorage::open(&path).unwrap().read(Staged, FAR).unwrap(), Some(vec![3]));
    }

    #[test]
    fn a_folder_makes_nothing_until_it_saves_and_keeps_many_saves_apart() {
        let parent = tempfile::tempdir().unwrap();
        let path = parent.path().join("saves");
        let folder = SaveFolder::new(&path);
        let mut storages: Vec<_> =
            (0..100).map(|n| folder.storage(format!("slot/{n}.world"))).collect();
        assert!(storages[0].head().unwrap().is_none() && !path.exists());

        keeps_two_generations(&mut folder.storage("alone.world"));
        for (storage, byte) in storages.iter_mut().zip(0..) {
            storage.stage(&[record(FAR, Some(&[byte]))]).unwrap();
        }
        storages.iter_mut().for_each(|storage| storage.promote(b"head").unwrap());
        for (storage, byte) in storages.iter_mut().zip(0..) {
            assert_eq!(storage.read(Saved, FAR).unwrap(), Some(vec![byte]));
        }
        // Its file has long been closed, and another game is still kept out.
        assert!(matches!(
            SaveFolder::new(&path).storage("slot/0.world").head(),
            Err(StorageError::InUse(_))
        ));
    }

    #[test]
    fn a_storage_never_saves_over_what_it_has_not_read() {
        let path = tempfile::tempdir().unwrap();
        let folder = SaveFolder::new(path.path());
        let [mut first, mut twin] = [(); 2].map(|()| folder.storage("a.world"));
        let mut in_another_game = SaveFolder::new(path.path()).storage("a.world");
        assert!(twin.head().unwrap().is_none() && in_another_game.head().unwrap().is_none());
        first.promote(b"first").unwrap();
        assert!(matches!(twin.promote(b"twin"), Err(StorageError::InUse(_))));

        drop((folder, first, twin));
        assert!(matches!(in_another_game.promote(b"late"), Err(StorageError::InUse(_))));
        assert_eq!(
            SqliteStorage::open(path.path().join("a.world")).unwrap().head().unwrap().unwrap(),
            b"first"
        );
    }

    #[test]
    fn a_newer_or_foreign_file_is_refused_by_name_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.world");
        drop(SqliteStorage::open(&path).unwrap());
        let good = fs::read(&path).unwrap();
        let with = |at: usize, byte| [&good[..at], &[byte], &good[at + 1..]].concat();
        // SQLite's header has the user version at 60 and the application's id at 68.
        for (bytes, cause) in [
            (with(63, 3), "this save has format version 3, and this release reads up to 2"),
            (
                Vec::new(),
                "this save has been emptied; put back a copy of it, or delete it to start anew",
            ),
            (
                vec![b'S'],
                "this save has been emptied; put back a copy of it, or delete it to start anew",
            ),
            (with(68, 0), "this is not a Tilewright save"),
            (b"a shopping list, and no database at all".to_vec(), "this is not a Tilewright save"),
        ] {
            fs::write(&path, &bytes).unwrap();
            let error = SqliteStorage::open(&path).unwrap_err();
            assert_eq!(error.to_string(), format!("{}: {cause}", path.display()));
            assert_eq!(fs::read(&path).unwrap(), bytes);
        }
    }
}
