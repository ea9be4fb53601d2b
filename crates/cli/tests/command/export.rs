//! `export`. `.ci/targets` plays what it writes for other platforms and for browsers.

use crate::workshop::{Workshop, fixture};
use std::fs;
use std::process::Output;
use tilewright_player::Package;

fn with_caves() -> Workshop {
    let shop = Workshop::empty();
    shop.run(&["new", "caves"]).ok();
    shop
}

/// Runs an exported game, from a folder that holds nothing of it.
fn play(shop: &Workshop, program: &str, flags: &[&str]) -> Output {
    let mut command = std::process::Command::new(shop.path(program));
    command.args(flags).current_dir(std::env::temp_dir());
    // Another test's child may for a moment hold the new file open, and then it cannot be run.
    loop {
        match command.output() {
            Err(error) if error.kind() == std::io::ErrorKind::ExecutableFileBusy => {}
            output => return output.unwrap(),
        }
    }
}

#[test]
fn an_exported_game_plays_and_resumes_without_its_project() {
    let (shop, replay) = (with_caves(), fixture("caves_lake.jsonl"));
    let flags = ["--headless", "--frames", "60", "--hash", "--input", &replay, "--save-dir"];
    let expected =
        [(); 2].map(|()| shop.run(&[&["run", "caves"], &flags[..], &["of_project"]].concat()).ok());
    assert_ne!(expected[0], expected[1]);
    shop.run(&["export", "caves", "-o", "game.exe"]).ok();
    fs::remove_dir_all(shop.path("caves")).unwrap();

    let saves = shop.path("of_export");
    let flags = [&flags[..], &[saves.to_str().unwrap()]].concat();
    let hashes = [(); 2].map(|()| {
        String::from_utf8(play(&shop, "game.exe", &flags).stdout).unwrap().trim().to_owned()
    });
    assert_eq!(hashes, expected);

    let mut bytes = fs::read(shop.path("game.exe")).unwrap();
    let in_the_map = bytes.len() - 20_000;
    bytes[in_the_map] ^= 1;
    fs::write(shop.path("game.exe"), bytes).unwrap();
    let said = String::from_utf8(play(&shop, "game.exe", &flags).stderr).unwrap();
    assert!(said.contains("game.exe: the game in it is damaged"), "{said}");
}

#[test]
fn only_what_a_game_can_read_is_handed_over() {
    let shop = with_caves();
    for private in ["notes.txt", ".env", ".git/hook.lua", "images/miner.xcf", "saves/default.world"]
    {
        shop.write(&format!("caves/{private}"), "private");
    }
    shop.write("runtime", Package::MARK.to_owned() + " stands in it");
    shop.run(&["export", "caves", "-o", "game", "--runtime", "runtime"]).ok();
    let package =
        Package::read(fs::File::open(shop.path("game")).unwrap(), "game".as_ref()).unwrap();
    let names: Vec<_> = package.names().collect();
    assert!(
        ["maps/world.tmx", "images/tiles/caves.png", "sounds/dig.wav", "lib/things.lua"]
            .iter()
            .all(|name| names.contains(name))
    );
    let is_private = |name: &&&str| {
        name.starts_with('.')
            || [".txt", ".xcf", ".world"].iter().any(|ending| name.ends_with(ending))
    };
    assert_eq!(names.iter().find(is_private), None);
}

#[test]
fn a_broken_project_or_a_wrong_runtime_is_refused_and_the_old_export_stays() {
    let shop = with_caves();
    shop.write("game", "the old export");
    for (file, text, cause) in [
        ("lib/unused.lua", "local = 1", "lib/unused.lua:1:"),
        (
            "scenes/later.scene",
            r#"{"actors": [{"components": {"a": {"type": "Nothing"}}}]}"#,
            "Nothing",
        ),
        ("images/later.png", "no picture", "later.png"),
        ("sounds/later.wav", "no sound", "later.wav"),
    ] {
        shop.write(&format!("caves/{file}"), text);
        shop.run(&["export", "caves", "-o", "game"]).fails(&[cause]);
        fs::remove_file(shop.path(&format!("caves/{file}"))).unwrap();
    }
    for (runtime, cause) in [
        ("a program".to_owned(), "not a runtime of Tilewright"),
        (format!("a program {}", Package::MARK), "an exported game"),
        (format!("\0asm {} ", Package::MARK), "--target web"),
        (format!("MZ {} ", Package::MARK), "ends in .exe"),
    ] {
        shop.write("runtime", runtime);
        shop.run(&["export", "caves", "-o", "game", "--runtime", "runtime"]).fails(&[cause]);
    }
    shop.run(&["export", "caves", "-o", "caves/game.config"]).fails(&["made from this file"]);
    shop.run(&["export", "caves", "-o", "site", "--target", "web"])
        .fails(&["cargo build", "-p tilewright-web"]);
    shop.write("caves/game.config", r#"{"initial_scene": "world"}"#);
    shop.run(&["export", "caves", "-o", "game"]).fails(&["game.config", "game_id"]);
    assert_eq!(shop.read("game"), "the old export");
}

#[test]
fn a_site_shows_its_title_as_text_and_replaces_only_an_earlier_export() {
    let shop = with_caves();
    shop.write(
        "caves/game.config",
        r#"{"initial_scene": "world", "game_id": "a", "game_title": "</title><b>&{bytes}"}"#,
    );
    shop.write("web.wasm", format!("\0asm {}", Package::MARK));
    shop.write("web.js", "");
    let export = |folder| {
        shop.run(&["export", "caves", "-o", folder, "--target", "web", "--runtime", "web.wasm"])
    };
    export("site").ok();
    let first = shop.read("site/index.html");
    assert!(first.contains("<title>&lt;/title&gt;&lt;b&gt;&amp;{bytes}</title>"), "{first}");
    shop.write("caves/lib/more.lua", "");
    export("site").ok();
    assert_ne!(shop.read("site/index.html"), first, "a browser would use its cached game");

    shop.write("blog/index.html", "mine");
    export("blog").fails(&["index.html", "not from an earlier export"]);
    assert_eq!(
        (shop.read("blog/index.html"), fs::read_dir(shop.path("blog")).unwrap().count()),
        ("mine".into(), 1)
    );
}
