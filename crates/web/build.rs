//! Tells Emscripten what the page calls, and adds the page's scripts to the one that it writes.

use std::env;

const SETTINGS: [&str; 8] = [
    "ENVIRONMENT=web",
    "MODULARIZE",
    "EXPORT_NAME=createRuntime",
    "EXPORTED_FUNCTIONS=_main,_tilewright_ask,_free",
    "EXPORTED_RUNTIME_METHODS=FS,HEAPU8,UTF8ToString,stringToNewUTF8",
    "ALLOW_MEMORY_GROWTH",
    "MAXIMUM_MEMORY=2GB",
    // As much as a program's main thread has on Linux.
    "STACK_SIZE=8MB",
];

fn main() {
    println!("cargo::rerun-if-changed=page");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "emscripten") {
        // The code is optimised already. A higher level would run Binaryen over it again, which
        // fails unless that has just the version that Emscripten expects.
        println!("cargo::rustc-link-arg-bins=-O1");
        println!("cargo::rustc-link-arg-bins=-Wl,--compress-relocations");
        for setting in SETTINGS {
            println!("cargo::rustc-link-arg-bins=-s{setting}");
        }
        for script in ["input", "saves", "speaker", "play"] {
            let folder = env!("CARGO_MANIFEST_DIR");
            println!("cargo::rustc-link-arg-bins=--extern-post-js={folder}/page/{script}.js");
        }
    }
}
