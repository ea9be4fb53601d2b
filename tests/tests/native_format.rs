//! The native format: what it accepts, what it refuses, and what it says then.

use proptest::prelude::*;
use serde_json::{Value, json};
use std::fs;
use tilewright::format::{self, Document, Folder, LoadErrorKind as Kind};
use tilewright::prelude::*;
use tilewright_oracles::native::{self, File};
use tilewright_oracles::scenes::{Scene, noise};
use tilewright_oracles::seeded;
use tilewright_tests::loader::{assert_agreement, load, to_file};
use tilewright_tests::maps;

const IMAGE: PixelSize = PixelSize::new(128, 128);

/// A valid file with an extra layer and two terrains.
fn file(width: u16, height: u16, seed: u64) -> File {
    let rect = CellRect::sized(width, height);
    let mut file = File::of_scenes(&Scene::backdrop(rect, seed), &Scene::cave(rect, seed));
    file.layers.0.insert(0, ("over_1".into(), file.layers.0[1].1.clone()));
    let terrain = |name: &str, connect: &str, first: u32| native::Terrain {
        name: name.into(),
        connect: connect.into(),
        frames: (0..16).map(|mask| vec![first + mask, first + 16]).collect(),
    };
    file.autotile.terrains = vec![terrain("dirt", "any", 1), terrain("\"矿\"", "same", 20)];
    file.autotile.frame_on_load = seed.is_multiple_of(2);
    file
}

/// One way to break one rule: the value at a JSON pointer is replaced, or removed for `None`.
fn breaches(cell: usize) -> Vec<(String, Option<Value>, Kind)> {
    let mut all = Vec::new();
    let mut put = |pointer: &str, kind, values: Value| {
        all.extend(
            values
                .as_array()
                .unwrap()
                .iter()
                .map(|value| (pointer.to_owned(), Some(value.clone()), kind)),
        );
    };
    let cell = format!("/layers/solid/cells/{cell}");
    put("/version", Kind::OutOfRange, json!([0, 2]));
    for side in ["/width", "/height"] {
        put(side, Kind::OutOfRange, json!([0, -1, 4097, u64::MAX]));
    }
    for integer in ["/version", "/width", "/atlas/rows", "/layers/ground/sorting_order", &cell] {
        put(integer, Kind::WrongType, json!([1.0, 1.5, "1", null, true, [1], {}]));
    }
    put(&cell, Kind::OutOfRange, json!([-1, 65, 9999, 1u64 << 28, 1u64 << 32]));
    put("/cell_size", Kind::OutOfRange, json!([0, -1.0, 1e-50, 1e39, 3e38]));
    put("/cell_size", Kind::WrongType, json!(["1", null]));
    put("/atlas/columns", Kind::OutOfRange, json!([0, 1u64 << 31]));
    put(
        "/atlas/image",
        Kind::Image,
        json!(["", "/a.png", "\\a.png", "C:\\a.png", "../a.png", "a\\..\\b.png"]),
    );
    put("/layers/ground/sorting_order", Kind::OutOfRange, json!([1u64 << 31]));
    put("/layers/ground/cells", Kind::Count, json!([[], vec![0; 5000]]));
    put("/layers/ground/cells", Kind::WrongType, json!([0, "AAAA", {}]));
    for name in ["Upper", "a-b", &"a".repeat(33)] {
        put(&format!("/layers/{name}"), Kind::OutOfRange, json!([{}]));
    }
    put("/autotile", Kind::WrongType, json!([null, []]));
    put("/autotile/frame_on_load", Kind::WrongType, json!([1, "true"]));
    put("/autotile/terrains/1/name", Kind::Terrain, json!(["", "dirt"]));
    put("/autotile/terrains/1/connect", Kind::OutOfRange, json!(["all"]));
    put("/autotile/terrains/1/frames", Kind::Count, json!([vec![[40]; 15], vec![[40]; 17]]));
    put("/autotile/terrains/1/frames/3", Kind::Terrain, json!([[], [2]]));
    put("/autotile/terrains/1/frames/3/1", Kind::OutOfRange, json!([0, 65]));
    for object in ["", "/atlas", "/layers/solid", "/autotile", "/autotile/terrains/0"] {
        put(&format!("{object}/extra"), Kind::UnknownField, json!([1]));
    }
    let required = "version width height cell_size atlas layers atlas/image atlas/columns atlas/rows \
        atlas/tile_width_px atlas/tile_height_px layers/ground layers/solid layers/over_1/cells \
        layers/solid/sorting_order autotile/terrains autotile/terrains/0/name autotile/terrains/0/frames";
    all.extend(
        required.split_whitespace().map(|field| (format!("/{field}"), None, Kind::MissingField)),
    );
    all
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn valid_files_load_as_with_serde_and_survive_a_save(width in 1..70u16, height in 1..70u16, seed: u64, digits in 2..9u32) {
        let mut file = file(width, height, seed);
        (file.atlas.columns, file.atlas.rows, file.atlas.tile_width_px, file.atlas.tile_height_px) = (16_000, 16_000, 1, 1);
        for (id, x) in file.layers.0[0].1.cells.iter_mut().zip(0..) {
            let random = noise(seed, CellPos::new(x, 0));
            *id = (random >> 8) as u32 % 10u32.pow(1 + random as u32 % digits);
        }
        let compact = serde_json::to_string(&file).unwrap();
        let sorted_keys = format!("{:#}", json!(file)).replace('\n', "\r\n");
        for text in [compact.replace(',', ", "), compact.replace(',', "\t,"), compact, sorted_keys] {
            prop_assert!(assert_agreement(text.as_bytes()));
        }
    }

    #[test]
    fn damaged_text_is_judged_as_by_serde(seed: u64, damage in prop::collection::vec((any::<usize>(), 0..16usize), 60)) {
        let text = serde_json::to_vec(&file(20, 12, seed)).unwrap();
        for (at, byte) in damage {
            let mut damaged = text.clone();
            damaged[2 + at % (text.len() - 2)] = b"0019, \n-.e[]\"{/:"[byte];
            assert_agreement(&damaged);
        }
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn breaking_one_rule_is_refused_for_that_rule(width in 2..40u16, height in 1..40u16, seed: u64) {
        let cell = (seed % (u64::from(width) * u64::from(height))) as usize;
        for (pointer, value, kind) in breaches(cell) {
            let mut tree = json!(file(width, height, seed));
            let (parent, key) = pointer.rsplit_once('/').unwrap();
            let place = if value.is_some() { &pointer } else { parent };
            match (tree.pointer_mut(parent).unwrap(), value.clone()) {
                (Value::Array(items), Some(value)) => items[key.parse::<usize>().unwrap()] = value,
                (object, Some(value)) => object[key] = value,
                (object, None) => drop(object.as_object_mut().unwrap().remove(key)),
            }
            let error = load(tree.to_string().as_bytes(), IMAGE).expect_err(&pointer);
            let found = error.location().replace(['.', '['], "/").replace(']', "");
            prop_assert_eq!((error.kind(), found.as_str()), (kind, place.trim_start_matches('/')), "{:?}: {}", value, error);
        }
    }
}

#[test]
fn duplicate_fields_are_refused_at_every_depth() {
    let text = serde_json::to_string(&file(3, 3, 1)).unwrap();
    for field in [
        "\"width\":3",
        "\"rows\":8",
        "\"sorting_order\":-100",
        "\"connect\":\"any\"",
        "\"frame_on_load\":false",
    ] {
        let error =
            load(text.replace(field, &format!("{field},{field}")).as_bytes(), IMAGE).unwrap_err();
        assert_eq!(error.kind(), Kind::DuplicateField, "{error}");
    }
    let error = load(text.replace("over_1", "s\\u006flid").as_bytes(), IMAGE).unwrap_err();
    assert_eq!((error.kind(), error.location()), (Kind::DuplicateField, "layers.solid"));
}

#[test]
fn six_extra_layers_fit_and_seven_do_not() {
    let mut file = file(2, 2, 1);
    for extra in 2..=7 {
        assert!(load(&serde_json::to_vec(&file).unwrap(), IMAGE).is_ok());
        file.layers.0.push((format!("over_{extra}"), file.layers.0[0].1.clone()));
    }
    assert_eq!(load(&serde_json::to_vec(&file).unwrap(), IMAGE).unwrap_err().kind(), Kind::Count);
}

#[test]
fn an_error_names_the_file_the_place_what_was_found_and_what_is_allowed() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = ["{", "  \"version\": 1,", "  \"width\": 2.0", "}"].join(line_end);
        assert_eq!(
            load(text.as_bytes(), IMAGE).unwrap_err().to_string(),
            "test.tilemap.json: width, line 3, column 12: \
             found 2.0, expected an integer from 1 to 4096, written without a point or an exponent"
        );
    }
    let error =
        load(&serde_json::to_vec(&file(2, 2, 1)).unwrap(), PixelSize::new(128, 129)).unwrap_err();
    assert!(error.to_string().contains("128x129 pixels, expected exactly 128x128"), "{error}");
}

#[test]
fn byte_order_marks_and_utf_16_give_the_same_map() {
    let text = serde_json::to_string(&file(5, 4, 1)).unwrap();
    let expected = to_file(&load(text.as_bytes(), IMAGE).unwrap());
    let bare: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let refusal = format::from_bytes("map", &bare, &|_: &str| Ok(IMAGE)).unwrap_err().to_string();
    assert!(refusal.contains("UTF-16 without a byte order mark"), "{refusal}");
    let text = format!("\u{FEFF}{text}");
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    for bytes in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(
            to_file(&format::from_bytes("map", &bytes, &|_: &str| Ok(IMAGE)).unwrap()),
            expected
        );
    }
}

#[test]
fn a_failed_save_keeps_the_old_file_and_leaves_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cave.tilemap.json");
    let mut document = Document::new(maps::cave(CellRect::sized(5, 3)), Default::default());
    format::save(&path, &document, &Default::default()).unwrap();
    let saved = fs::read_to_string(&path).unwrap();
    assert_eq!(
        saved.lines().filter(|line| line.starts_with("      ")).count(),
        2 * 3,
        "one map row a line"
    );

    let flipped = Tile::from(1).with_flips(Flips::VERTICAL);
    document
        .map
        .set_now(document.map.layer_id("solid").unwrap(), CellPos::new(0, 0), flipped)
        .unwrap();
    let error = format::save(&path, &document, &Default::default()).unwrap_err().to_string();
    assert!(
        error.contains("cave.tilemap.json") && error.contains("flipped tiles of layer \"solid\""),
        "{error}"
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_may_not_lead_out_of_its_folder() {
    let project = tempfile::tempdir().unwrap();
    let path = |name| project.path().join(name);
    fs::create_dir_all(path("images/tiles")).unwrap();
    fs::create_dir_all(path("maps/deep")).unwrap();
    for (target, link) in
        [("outside.png", "images/out.png"), ("images/real.png", "images/tiles/in.png")]
    {
        fs::write(path(target), "").unwrap();
        std::os::unix::fs::symlink(path(target), path(link)).unwrap();
    }
    let images = Folder::images_of(path("maps/deep/a.tilemap.json"));
    assert!(images.resolve("tiles\\in.png").is_ok());
    assert!(matches!(images.resolve("out.png"), Err(format::PathError::Escapes(_))));
}

#[test]
fn a_second_atlas_of_the_same_name_is_refused() {
    let (path, mut textures) = ("../fixtures/farm/maps/farm.tilemap.json", Textures::new());
    assert!([(); 2].iter().all(|()| tilewright::open(path, &mut textures).is_ok()));
    textures.insert("tiles/farm.png", Picture::filled(IMAGE, Rgba::WHITE).unwrap());
    let error = tilewright::open(path, &mut textures).unwrap_err().to_string();
    assert!(error.contains("another image named \"tiles/farm.png\""), "{error}");
}
