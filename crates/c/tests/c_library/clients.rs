//! The clients all lay a floor, dig a hole in it, and pour water in. Each must end with Rust's map.

use crate::installed::{Folder, VALGRIND, here};
use std::error::Error;
use tilewright::prelude::*;

struct Finish {
    hash_line: String,
    picture: Picture,
}

fn in_rust() -> Result<Finish, Box<dyn Error>> {
    let mut textures = Textures::new();
    let mut map =
        tilewright::open(here("../../fixtures/farm/maps/farm.tilemap.json"), &mut textures)?;
    let (solid, wall) = (map.layer_id("solid")?, map.terrains().id("wall")?);
    map.fill_rect(solid, CellRect::sized(40, 12), None)?;
    map.fill_rect(solid, CellRect::new(CellPos::new(0, 12), 40, 12)?, wall)?;
    for tick in 0..300 {
        if tick == 60 {
            map.fill_rect(solid, CellRect::new(CellPos::new(35, 12), 3, 6)?, None)?;
            map.set_liquid(CellPos::new(36, 12), Liquid::full(LiquidKind::Water));
        }
        map.step_liquid(&LiquidStep::default())?;
        map.commit();
    }
    let hash_line = format!("hash {:016x}\n", map.state_hash());
    Ok(Finish { hash_line, picture: tilewright::picture(&map, &textures)? })
}

/// A screenshot is the software picture, but for the bottom of the hole, where the client drew something red.
fn assert_shows_the_map(folder: &Folder, file: &str) {
    let shown = Picture::decode(&std::fs::read(folder.0.path().join(file)).unwrap()).unwrap();
    let (expected, mut red) = (in_rust().unwrap().picture, 0);
    assert_eq!(shown.size(), expected.size());
    for (x, y) in (0..384).flat_map(|y| (0..640).map(move |x| (x, y))) {
        let pixel = shown.get(x, y).unwrap();
        if (35 * 16 - 1..=38 * 16).contains(&x) && (17 * 16 - 1..=18 * 16).contains(&y) {
            red += u32::from(pixel.r > 200 && pixel.g < 60);
        } else {
            assert_eq!(Some(pixel), expected.get(x, y), "at {x}, {y}");
        }
    }
    assert!(red > 150, "{red}");
}

#[test]
fn a_box2d_ball_rolls_over_a_seam_into_a_dug_hole_and_valgrind_finds_nothing() {
    let tools = "which valgrind c++ && pkg-config sdl2 && test -f /usr/include/box2d/box2d.h";
    let Some(folder) = Folder::having(tools) else { return };
    let said = folder.run(&format!(
        r#"cc -g -Wall -Werror -c "$CRATE/clients/sdl/ball.c" $(pkg-config --cflags tilewright sdl2)
        c++ -g ball.o "$CRATE/clients/sdl/physics.cpp" $(pkg-config --cflags --libs tilewright sdl2) -lbox2d -o ball
        export SDL_VIDEODRIVER=dummy SDL_RENDER_DRIVER=software DBUS_SESSION_BUS_ADDRESS=disabled:
        {VALGRIND} ./ball "$FIXTURES/farm/maps/farm.tilemap.json" last.bmp"#
    ));
    let numbers: Vec<f64> = said.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    let (x, y, highest) = (numbers[0], numbers[1], numbers[2]);
    assert!((35.4..37.6).contains(&x) && (y - 17.5).abs() < 0.05, "{said}");
    assert!(highest > 11.47, "it has bumped: {said}");
    assert!(said.ends_with(&in_rust().unwrap().hash_line), "{said}");
    assert_shows_the_map(&folder, "last.bmp");
}

fn run_in_love(folder: &Folder, main: &str) -> String {
    folder.run(&format!(
        r#"mkdir game
        cp "{main}" game/main.lua
        cp -r "$PREFIX"/share/tilewright/*.lua "$PREFIX/lib/libtilewright_c.so" "$FIXTURES/farm/maps" "$FIXTURES/farm/images" game
        echo 'function love.conf(t) t.modules.audio = false end' >game/conf.lua
        LD_LIBRARY_PATH= xvfb-run -a love game --finish"#
    ))
}

#[test]
fn a_love_game_walks_into_the_hole() {
    let Some(folder) = Folder::having("which love xvfb-run") else { return };
    let said = run_in_love(&folder, "$CRATE/clients/love/main.lua");
    assert_eq!(said, format!("ground 37 18\n{}", in_rust().unwrap().hash_line));
    assert_shows_the_map(&folder, "love/game/last.png");
}

#[test]
fn every_call_of_the_love_module_works() {
    let Some(folder) = Folder::having("which love xvfb-run") else { return };
    assert_eq!(run_in_love(&folder, "$CRATE/tests/c_library/module.lua"), "checked\n");
}

#[test]
fn c_sharp_walks_into_the_hole() {
    let Some(folder) = Folder::having("which mcs mono") else { return };
    let said = folder.run(
        r#"mcs -unsafe "$CRATE/clients/csharp/Dig.cs" "$PREFIX/share/tilewright/Tilewright.cs" -out:Dig.exe
        mono Dig.exe "$FIXTURES/farm/maps/farm.tilemap.json""#,
    );
    assert_eq!(said, format!("ground 37 18 True\n{}", in_rust().unwrap().hash_line));
}

/// The first example in a language on the manual's page for C.
fn example(language: &str) -> String {
    let page = std::fs::read_to_string(here("../../docs/c.md")).unwrap();
    page.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0.to_owned()
}

#[test]
fn the_manuals_programs_build_and_run() {
    let Some(folder) = Folder::having("which love xvfb-run && pkg-config sdl2") else { return };
    let one_frame =
        "\nlocal draw = love.draw function love.draw() draw() print('drawn') love.event.quit() end";
    let failing = "\nfunction love.errorhandler(message) print(message) os.exit(1) end";
    std::fs::write(folder.0.path().join("dig.lua"), example("lua") + one_frame + failing).unwrap();
    assert_eq!(run_in_love(&folder, "dig.lua"), "drawn\n");

    let three_frames = example("c")
        .replace("while (!SDL_QuitRequested())", "for (int frame = 0; frame < 3; frame++)");
    std::fs::write(folder.0.path().join("dig.c"), three_frames).unwrap();
    folder.run(
        r#"cc -Wall -Werror dig.c $(pkg-config --cflags --libs tilewright sdl2) -o dig
        SDL_VIDEODRIVER=dummy ./dig "$FIXTURES/farm/maps/farm.tilemap.json""#,
    );
}
