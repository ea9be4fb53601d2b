//! Builds Lua's own sources with `src/repeatable.h` ahead of each file.

use std::error::Error;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/repeatable.h");
    let ours = match env::var("CARGO_CFG_TARGET_ENV")?.as_str() {
        "msvc" => "-std:c11 -Isrc -FIrepeatable.h",
        _ => "-ffp-contract=off -include src/repeatable.h",
    };
    let flags = format!("{} {ours}", env::var("CFLAGS").unwrap_or_default());
    // SAFETY: the script has no other thread. `lua_src` takes flags in no other way.
    unsafe { env::set_var("CFLAGS", flags) };
    let built = lua_src::Build::new().try_build(lua_src::Lua54)?;

    // mlua links a Lua of its own under the usual name. A linker takes from that only what is still
    // missing, which after all of ours is nothing.
    let (folder, usual) = (built.lib_dir(), &built.libs()[0]);
    for pattern in ["lib{}.a", "{}.lib"] {
        let [from, to] =
            [usual, "repeatable_lua"].map(|name| folder.join(pattern.replace("{}", name)));
        if from.exists() {
            fs::rename(from, to)?;
        }
    }
    println!("cargo::rustc-link-search=native={}", folder.display());
    println!("cargo::rustc-link-lib=static:+whole-archive=repeatable_lua");
    Ok(())
}
