//! `check`, `info`, `render` and `exec`.

use crate::workshop::{Workshop, fixture, picture};
use serde_json::{Value, json};
use tilewright::prelude::*;
use tilewright_oracles::shared_folder;
use tilewright_tests::gpu;

const MAP: &str = "maps/floor.tilemap.json";

#[test]
fn check_reports_every_file_that_fails() {
    let shop = Workshop::new();
    let (text, atlas) =
        (shop.read(MAP), std::fs::read(shop.path("images/tiles/demo.png")).unwrap());
    shop.write("maps/huge.tilemap.json", text.replace("\"width\": 70", "\"width\": 4000000000"));
    shop.write("maps/deep/cut.tilemap.json", text.replace("demo.png", "cut.png"));
    shop.write("images/tiles/cut.png", &atlas[..atlas.len() / 2]);
    shop.write("maps/plain.json", &text);
    shop.run(&[
        "check",
        "maps/huge.tilemap.json",
        MAP,
        "maps/deep/cut.tilemap.json",
        "maps/plain.json",
        "none.tilemap.json",
    ])
    .fails(&[
        "huge.tilemap.json: width, line ",
        "cut.tilemap.json: atlas.image: ",
        "plain.json: line 1, column 1: a map's file name must end in .tilemap.json",
        "none.tilemap.json: ",
        "4 of 5 maps failed",
    ]);
    shop.run(&["check", MAP]).ok();
}

#[test]
fn an_image_header_that_claims_a_huge_size_is_refused() {
    let shop = Workshop::new();
    // A GIF of 65535x65535 pixels, which would take 16 GiB.
    shop.write(
        "images/huge.gif",
        b"GIF89a\xFF\xFF\xFF\xFF\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;",
    );
    shop.exec("Image.GetSize('huge.gif')", &[]).fails(&[
        "script.lua:1:",
        "huge.gif",
        "65535x65535",
    ]);
    shop.write(MAP, shop.read(MAP).replace("tiles/demo.png", "huge.gif"));
    shop.run(&["check", MAP]).fails(&["atlas.image", "65535x65535", "32x16"]);
}

#[test]
fn images_are_found_from_any_folder_or_where_the_flag_says() {
    let shop = Workshop::new();
    let inside = shop
        .command(&["check", "floor.tilemap.json"])
        .current_dir(shop.path("maps"))
        .output()
        .unwrap();
    assert!(inside.status.success());
    shop.write("elsewhere/floor.tilemap.json", shop.read(MAP));
    shop.run(&["check", "elsewhere/floor.tilemap.json"]).fails(&["demo.png"]);
    shop.run(&["check", "elsewhere/floor.tilemap.json", "--images", "images"]).ok();
}

#[test]
fn info_counts_tiles() {
    let info: Value = serde_json::from_str(&Workshop::new().run(&["info", MAP]).ok()).unwrap();
    let layers = json!([{"name": "ground", "tiles": 420}, {"name": "solid", "tiles": 70}]);
    assert_eq!(
        info,
        json!({"width": 70, "height": 6, "orientation": "orthogonal", "infinite": false, "layers": layers, "tiles": 490})
    );
}

#[test]
fn render_takes_a_view_and_a_scale() {
    let (shop, map) = (Workshop::empty(), fixture("paint_tile/maps/demo.tilemap.json"));
    shop.run(&[
        "render",
        &map,
        "-o",
        "out.png",
        "--view",
        "-4,16,20,8",
        "--scale",
        "2",
        "--tiles-only",
    ])
    .ok();
    let (drawn, atlas) =
        (picture(shop.path("out.png")), picture(fixture("paint_tile/images/tiles/demo.png")));
    assert_eq!(drawn.size(), PixelSize::new(40, 16));
    for (x, y) in (0..40).flat_map(|x| (0..16).map(move |y| (x, y))) {
        assert_eq!(
            drawn.get(x, y),
            if x < 8 { Some(Rgba::TRANSPARENT) } else { atlas.get(12 + x / 2, y / 2) }
        );
    }
    for scale in ["1e9", "1e-9"] {
        shop.run(&["render", &map, "-o", "out.png", "--scale", scale])
            .fails(&["is not possible", "--scale"]);
    }
    assert_eq!(picture(shop.path("out.png")), drawn);
}

#[test]
fn the_sample_maps_are_drawn_as_tiled_draws_them() {
    let (Some(shared), shop) = (shared_folder(), Workshop::empty()) else { return };
    for backend in ["cpu", "gpu"].into_iter().filter(|&name| name == "cpu" || gpu::open().is_some())
    {
        for name in ["island", "outside"] {
            let map = shared.join(format!("samples/maps/{name}.tilemap.json"));
            shop.run(&["render", map.to_str().unwrap(), "-o", "out.png", "--backend", backend])
                .ok();
            assert!(
                picture(shop.path("out.png"))
                    == picture(shared.join(format!("samples/expected/{name}.png")))
            );
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_explicit_gpu_never_falls_back() {
    let shop = Workshop::new();
    let mut command = shop.command(&["render", MAP, "-o", "out.png", "--backend", "gpu"]);
    crate::workshop::Ran(command.env("WGPU_BACKEND", "metal").output().unwrap())
        .fails(&["no GPU adapter"]);
    assert!(!shop.path("out.png").exists());
}

#[test]
fn exec_saves_what_a_script_made_and_nothing_after_an_error() {
    let shop = Workshop::new();
    shop.exec(
        "map:SetCell('solid', 0, 0, 1) tick() map:SetCell('solid', 1, 0, 2)",
        &["--save", MAP],
    )
    .ok();
    let saved = shop.read(MAP);
    shop.exec(
        "map:SetCell('solid', 2, 0, 1) tick()\nmap:SetCell('solid', 3, 0, 3)",
        &["--save", MAP],
    )
    .fails(&["script.lua:2: SetCell: id: found 3"]);
    assert_eq!(shop.read(MAP), saved);
    assert_eq!(
        shop.exec("print(table.unpack(map:GetCells('solid', 0, 0, 3, 1)))", &[]).ok(),
        "1 2 0"
    );
}

#[test]
fn exec_reads_and_saves_dynamic_images() {
    let shop = Workshop::new();
    let script = "map:ComputeLight(0, -1, 3, 2, {image = 'dynamic:light', sky = 0.5})
        Image.Save('dynamic:light', 'light.png')
        print(Image.GetSize('dynamic:light'))
        print(Image.GetPixel('dynamic:light', 2, 1))";
    assert_eq!(shop.exec(script, &[]).ok(), "3 2\n116 116 116 255");
    assert_eq!(picture(shop.path("light.png")).get(0, 0), Some(Rgba::opaque(128, 128, 128)));
}

#[test]
fn bad_usage_exits_with_2() {
    let shop = Workshop::new();
    for line in [
        "",
        "check",
        "render a.tilemap.json",
        "render a -o b.jpg",
        "render a -o b.png --scale 0",
        "render a -o b.png --view 1,2,3",
        "run . --headless",
        "demo nothing",
    ] {
        assert_eq!(
            shop.run(&line.split_whitespace().collect::<Vec<_>>()).0.status.code(),
            Some(2),
            "{line}"
        );
    }
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let shop = Workshop::new();
    shop.write("script.lua", "while true do print('more') end");
    for (arguments, status) in [(&["info", MAP][..], 0), (&["exec", MAP, "script.lua"], 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            shop.command(arguments).stdout(writer).output().unwrap().status.code(),
            Some(status)
        );
    }
}
