//! A game as a static site: a page, the runtime's script and module, and the package.

use super::{failed, read_runtime, write_file};
use crate::Outcome;
use quick_xml::escape::escape;
use std::fs;
use std::path::Path;
use tilewright::format::read_bytes;
use tilewright::grid::StateHasher;
use tilewright_player::Package;

pub(super) const HOW_TO_BUILD: &str = "\
--target web needs --runtime. With Emscripten installed, build one in Tilewright's source folder:
  rustup target add wasm32-unknown-emscripten
  cargo build --locked --profile runtime --target wasm32-unknown-emscripten -p tilewright-web
Then add: --runtime target/wasm32-unknown-emscripten/runtime/tilewright_web.wasm";

pub(super) const WASM_MAGIC: &[u8] = b"\0asm";
const PAGE: &str = include_str!("../../assets/page.html");
/// The part of [`PAGE`] that tells an earlier export from a page of the user's.
const GENERATOR: &str = r#"<meta name="generator" content="Tilewright">"#;

/// Returns the length of all the files.
pub(super) fn write(package: &Package, runtime: &Path, folder: &Path) -> Outcome<usize> {
    let (module, script) = (runtime.with_extension("wasm"), runtime.with_extension("js"));
    if ![&module, &script].iter().any(|file| *file == runtime) {
        return Err(failed(runtime, HOW_TO_BUILD));
    }
    let module = read_runtime(&module)?;
    let script = read_bytes(&script).map_err(|error| failed(&script, error))?;
    let game = package.to_bytes()?;
    // Each export has its own addresses, so that a browser never mixes new files with cached ones.
    let version = StateHasher::of(&[&module, &script, &game]);
    let page = PAGE
        .replace("{version}", &format!("{version:016x}"))
        .replace("{bytes}", &(module.len() + game.len()).to_string())
        .replace("{title}", &escape(package.title()));
    let files: [(&str, &[u8]); 4] = [
        ("runtime.wasm", &module),
        ("runtime.js", &script),
        ("game.zip", &game),
        ("index.html", page.as_bytes()),
    ];
    let is_ours =
        fs::read_to_string(folder.join("index.html")).is_ok_and(|page| page.contains(GENERATOR));
    if let Some(taken) =
        files.iter().map(|(name, _)| folder.join(name)).find(|file| !is_ours && file.exists())
    {
        return Err(failed(
            &taken,
            "this is not from an earlier export, so it is not replaced; name another folder",
        ));
    }
    fs::create_dir_all(folder).map_err(|error| failed(folder, error))?;
    files.iter().map(|(name, bytes)| write_file(&folder.join(name), &[bytes])).sum()
}
