//! A project plays alike from the disk and from memory.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, sync::Arc};
use tilewright::prelude::*;
use tilewright_player::{Controls, Game, Options, PlayError};

fn gather(folder: &Path, name: &str, files: &mut BTreeMap<String, Vec<u8>>) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{name}{}", entry.file_name().display());
        match fs::read(entry.path()) {
            Ok(bytes) => drop(files.insert(name, bytes)),
            Err(_) => gather(&entry.path(), &format!("{name}/"), files),
        }
    }
}

/// The state and the picture after a few ticks.
fn play(folder: &Path, options: &Options) -> (u64, Picture) {
    let (mut game, mut cpu) = (Game::load(folder, options).unwrap(), CpuBackend::new());
    (0..3).for_each(|_| game.tick(Controls::default()).unwrap());
    let draw = game.with_frame(|frame| Ok::<_, PlayError>(cpu.render(frame).unwrap().clone()));
    (game.state_hash(), draw.unwrap())
}

#[test]
fn demos_play_alike_from_memory() {
    for demo in ["town", "endless"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../cli/demos").join(demo);
        let (mut files, mut options) = (BTreeMap::new(), Options::default());
        gather(&folder, "", &mut files);
        options.files = Some(Arc::new(files));
        assert!(play(Path::new(""), &options) == play(&folder, &Options::default()), "{demo}");
    }
}
