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
    use tilewright_stream::{SqliteStorage, StorageError};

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
    fn a_newer_or_foreign_file_is_refused_by_name_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.world");
        drop(SqliteStorage::open(&path).unwrap());
        let good = fs::read(&path).unwrap();
        let with = |at: usize, byte| [&good[..at], &[byte], &good[at + 1..]].concat();
        // SQLite's header has the user version at 60 and the application's id at 68.
        for (bytes, cause) in [
            (with(63, 2), "this save has format version 2, and this release reads up to 1"),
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
