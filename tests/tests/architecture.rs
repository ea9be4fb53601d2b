//! The arrows between the crates, as `docs/architecture.md` draws them.

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Each crate, and all that it may depend on directly.
const ARROWS: &[(&str, &str)] = &[
    ("grid", ""),
    ("autotile", "grid"),
    ("contour", "grid"),
    ("light", "grid"),
    ("liquid", "grid"),
    ("path", "grid"),
    ("sight", "grid"),
    ("store", "grid"),
    ("stream", "grid"),
    ("format", "autotile grid store"),
    ("render", "grid store"),
    ("wgpu", "grid render store"),
    ("surface", "contour grid store"),
    ("rapier", "contour grid store surface"),
    ("world", "autotile contour grid light liquid path sight store stream"),
    ("lua", "autotile contour grid light liquid path render sight store stream world"),
    (
        "tilewright",
        "autotile contour format grid light liquid lua path rapier render sight store stream surface wgpu world",
    ),
    ("c", "tilewright"),
    ("repeatable-lua", ""),
    ("player", "repeatable-lua tilewright"),
    ("author", "autotile grid store world"),
    ("editor", "author player tilewright"),
    ("runtime", "player tilewright"),
    ("web", "player tilewright"),
    ("cli", "editor player runtime tilewright"),
];

fn cargo(arguments: &str) -> String {
    let output = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn is_product(package: &Value) -> bool {
    let manifest = Path::new(package["manifest_path"].as_str().unwrap());
    manifest.ancestors().nth(2).is_some_and(|folder| folder.ends_with("crates"))
}

fn short(package: &Value) -> Option<&str> {
    let name = package["name"].as_str()?;
    name.starts_with("tilewright").then(|| name.trim_start_matches("tilewright-"))
}

#[test]
fn crates_depend_only_along_the_arrows() {
    let metadata: Value =
        serde_json::from_str(&cargo("metadata --format-version 1 --no-deps")).unwrap();
    let products: Vec<_> = metadata["packages"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|package| is_product(package))
        .collect();
    assert_eq!(products.len(), ARROWS.len());
    for package in products {
        let (name, allowed) = ARROWS.iter().find(|(name, _)| short(package) == Some(name)).unwrap();
        let normal = package["dependencies"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|dependency| dependency["kind"].is_null());
        for dependency in normal.filter_map(short) {
            assert!(
                allowed.split(' ').any(|one| one == dependency),
                "{name} must not depend on {dependency}"
            );
        }
    }
}

#[test]
fn the_default_facade_needs_no_c_compiler_window_gpu_or_thread() {
    let tree = cargo("tree --offline -p tilewright --edges normal,build --prefix none");
    let names: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(names.contains(&"image"));
    for heavy in ["cc", "mlua", "rapier2d", "rayon", "wgpu", "winit"] {
        assert!(!names.contains(&heavy), "{heavy}");
    }
}

/// What an engine keeps can be shared between threads, or this does not compile.
const _: fn() = || {
    use tilewright::{prelude::*, rapier::MapColliders, world};
    fn shared<T: Send + Sync>() {}
    type Streamer = world::Streamer<tilewright_tests::worlds::Generator>;
    shared::<(LiveMap, world::Snapshot, world::SavedMap, Streamer)>();
    shared::<(Textures, MapDrawer, DrawList, CpuBackend, MapColliders)>();
};

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

#[test]
fn the_players_simulation_reaches_the_machine_only_through_its_platform() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/player/src");
    let mut files = rust_files(&source);
    files.retain(|file| !file.starts_with(source.join("platform")));
    assert!(files.len() > 30);
    let doors = "fs:: File:: Instant:: SystemTime thread:: io::std env:: winit Sqlite SaveFolder tempfile \
        format::read_ load_picture tilewright::save_png .exists() .is_dir() canonicalize";
    for file in files {
        let text = std::fs::read_to_string(&file).unwrap();
        let found: Vec<_> = doors.split_whitespace().filter(|door| text.contains(door)).collect();
        assert!(found.is_empty(), "{} uses {found:?}", file.display());
    }
}
