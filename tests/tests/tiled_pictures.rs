//! Public maps against what Tiled itself draws and picks.

use std::path::Path;
use tilewright::prelude::*;
use tilewright_oracles::shared_folder;
use tilewright_tests::{gpu, pictures::distance};

/// The rows of a table, each as a way to ask for a column by its heading.
fn rows(path: &Path) -> Vec<impl Fn(&str) -> String + use<>> {
    let text = std::fs::read_to_string(path).unwrap();
    let mut lines =
        text.lines().map(|line| line.split('\t').map(str::to_owned).collect::<Vec<_>>());
    let headings = lines.next().unwrap();
    let row = |fields: Vec<String>| {
        let headings = headings.clone();
        move |name: &str| {
            fields[headings.iter().position(|heading| heading == name).unwrap()].clone()
        }
    };
    lines.map(row).collect()
}

#[test]
fn every_reference_picture_is_matched_on_both_backends() {
    let Some(corpus) = shared_folder().map(|shared| shared.join("corpus")) else { return };
    let (mut gpu, mut checked, mut failures) = (gpu::backend(), 0, Vec::new());
    for row in rows(&corpus.join("manifest.tsv")).iter().filter(|row| row("has_ref") == "1") {
        let (path, mut textures) = (row("path"), Textures::new());
        let map = tilewright::open(corpus.join(&path), &mut textures).unwrap();
        let expected =
            Picture::decode(&std::fs::read(corpus.join(format!("{path}.ref.png"))).unwrap())
                .unwrap();
        let origin: Vec<f64> =
            row("ref_origin").split(',').map(|part| part.parse().unwrap()).collect();
        let view = View::of_map_pixels(&map, Vec2::new(origin[0], origin[1]), expected.size(), 1.0)
            .unwrap();
        let (mut drawer, mut list) = (MapDrawer::new(), DrawList::new());
        (drawer.options.scenery, drawer.options.parallax) = (false, false);
        drawer.draw(&map, &textures, &view, &mut list).unwrap();
        let frame = list.frame(&textures, view.size(), Rgba::TRANSPARENT);

        let mut check = |backend: &str, drawn: &Picture| {
            let mut drawn = drawn.clone();
            drawn.round_like_tiled();
            let pairs = drawn.pixels().iter().zip(expected.pixels());
            let wrong = pairs.filter(|&(&a, &b)| distance(a, b) > 3).count();
            if wrong * 1000 > expected.pixels().len() {
                failures.push(format!(
                    "{path} on the {backend}: {wrong} of {} pixels",
                    expected.pixels().len()
                ));
            }
        };
        check("CPU", CpuBackend::new().render(&frame).unwrap());
        // The largest pictures are mostly empty, and slow on a software adapter.
        if let Some(gpu) = gpu.as_mut().filter(|_| view.size().area() < 1 << 22) {
            check("GPU", gpu.render(&frame).unwrap());
        }
        checked += 1;
    }
    assert!(checked > 100 && failures.is_empty(), "{checked} checked: {failures:#?}");
}

#[test]
fn picking_gives_tileds_answers() {
    let Some(folder) = shared_folder().map(|shared| shared.join("corpus/made/picking")) else {
        return;
    };
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let maps: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|end| end == "tmx")).collect();
    assert_eq!(maps.len(), 10);
    for path in maps {
        let map = tilewright::open(&path, &mut Textures::new()).unwrap();
        let is_isometric = map.layout().orientation().name() == "isometric";
        for row in rows(&path.with_extension("tmx.pick.tsv")) {
            let [given, answer] = ["in", "out"].map(|side| {
                let part = |axis| row(&format!("{side}_{axis}")).parse().unwrap();
                Vec2::new(part("x"), part("y"))
            });
            let cell = |at: Vec2| CellPos::new(at.x as i32, at.y as i32);
            if row("kind") == "screen_to_tile" {
                assert_eq!(
                    map.cell_at(map.pixels_to_units(given)),
                    Some(cell(answer)),
                    "{path:?} {given:?}"
                );
            } else {
                let to_top = if is_isometric { map.layout().box_pixels().x / 2.0 } else { 0.0 };
                assert_eq!(
                    map.layout().corner_pixels(cell(given)) + Vec2::new(to_top, 0.0),
                    answer,
                    "{path:?} {given:?}"
                );
            }
        }
    }
}
