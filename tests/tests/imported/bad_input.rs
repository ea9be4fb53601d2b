//! Broken and hostile files.

use crate::tmx;
use proptest::prelude::*;
use tilewright::format::LoadErrorKind::{self, *};
use tilewright::format::{self, SaveOptions};
use tilewright_oracles::seeded;
use tilewright_tests::imported::{FIXTURES, Memory, assert_survives, describe};

const SIZE: &str = r#"width="2" height="2""#;

#[track_caller]
fn assert_refused(files: Memory, path: &str, kind: LoadErrorKind, words: &[&str]) {
    let error = files.load(path).map(drop).unwrap_err();
    let message = error.to_string();
    assert!(
        message.starts_with(path) && words.iter().all(|word| message.contains(word)),
        "{message}"
    );
    assert_eq!(error.kind(), kind, "{message}");
}

fn map(body: &str) -> Memory {
    Memory::default().with("a.tmx", tmx(SIZE, body))
}

fn data(attributes: &str, text: &str) -> Memory {
    map(&format!(r#"<layer name="Roof" {SIZE}><data {attributes}>{text}</data></layer>"#))
}

#[test]
fn a_missing_file_is_named_with_the_element_that_wants_it() {
    let external = r#"<tileset firstgid="90" source="sets/b.tsx"/><objectgroup><object gid="94"/></objectgroup>"#;
    assert_refused(map(external), "a.tmx", Io, &["tileset, line 3, column 1: sets/b.tsx: "]);
    let set = r#"<tileset name="b"><tile id="4"><image source="missing.png"/></tile></tileset>"#;
    let words = ["sets/b.tsx: tile 4, line 1, column 32: sets/missing.png"];
    assert_refused(map(external).with("sets/b.tsx", set), "a.tmx", Image, &words);
    assert_refused(
        map(external).with("sets/b.tsx", "<map/>"),
        "a.tmx",
        WrongType,
        &["expected a \"tileset\""],
    );
    let object = r#"<objectgroup><object id="7" template="b.tx"/></objectgroup>"#;
    assert_refused(map(object), "a.tmx", Io, &["object 7, line 3", "b.tx"]);
}

#[test]
fn bad_cells_name_their_layer() {
    let (csv, zlib) = (r#"encoding="csv""#, r#"encoding="base64" compression="zlib""#);
    for (files, kind, words) in [
        (data(csv, "1,2,3"), Count, "found 3 cells of data, expected width * height = 4"),
        (data(csv, "1,2,3,4,5,6"), Count, "found 6 cells"),
        (data(csv, ""), Count, "found 0 cells"),
        (data(csv, "1,2,\n3,4294967296"), Syntax, "line 4, column 3: found \"4294967296\""),
        (data("", "<tile/>"), Count, "found 1 cells"),
        (data(r#"encoding="base64""#, "AQAAAA=="), Count, "found 1 cells"),
        (data(r#"encoding="base64""#, "A!AA"), Syntax, "not base64"),
        (data(r#"encoding="hex""#, "00"), OutOfRange, "\"hex\""),
        (data(r#"encoding="base64" compression="lzma""#, "AAAA"), OutOfRange, "\"lzma\""),
        (data(zlib, "AAAAAAAA"), Syntax, "stream is broken"),
        (data(zlib, "eJxjZIAAJgaGhgAgDQAD"), Syntax, "cut short"),
        (data(zlib, "eJxjZIAAJgaGhgAgDQAD8AAA"), Syntax, "stream is broken"),
        // It holds 4 KiB.
        (data(zlib, "eNrtwQENAAAAwqD3T20PBxQAAADwbhAAAAE="), Count, "more than 4 cells"),
        (data(r#"encoding="base64" compression="zstd""#, "AAAAAAAA"), Syntax, "stream is broken"),
    ] {
        assert_refused(files, "a.tmx", kind, &["layer \"Roof\", line ", words]);
    }
}

#[test]
fn templates_may_not_form_a_cycle_or_multiply_without_end() {
    let objects = |count| {
        map(&format!("<objectgroup>{}</objectgroup>", r#"<object template="a.tx"/>"#.repeat(count)))
    };
    let names = |next: &str| format!(r#"<template><object template="{next}"/></template>"#);
    let files = objects(1).with("a.tx", names("b.tx")).with("b.tx", names("./a.tx"));
    assert_refused(files, "a.tmx", Cycle, &["b.tx: object", "a.tx refers to itself"]);
    let chain = (0..20).fold(objects(1).with("a.tx", names("0")), |all, at| {
        all.with(&at.to_string(), names(&(at + 1).to_string()))
    });
    assert_refused(chain, "a.tmx", Limit, &["more than 16 templates"]);
    let large = format!(r#"<template><object name="{}"/></template>"#, "a".repeat(1 << 20));
    assert_refused(objects(5000).with("a.tx", large), "a.tmx", Limit, &["1073741824 bytes"]);
}

#[test]
fn sizes_and_nesting_have_limits() {
    let sized = |size: &str| {
        Memory::default()
            .with("a.tmx", tmx(size, r#"<layer><data encoding="csv">1</data></layer>"#))
    };
    assert_refused(sized(r#"width="4000000000" height="1""#), "a.tmx", OutOfRange, &["1 to 65536"]);
    assert_refused(sized(r#"width="65536" height="65536""#), "a.tmx", Limit, &["268435456 cells"]);
    assert_refused(map(&"<group>".repeat(100_000)), "a.tmx", Limit, &["64 deep"]);
    for path in ["a.tmj", "a.ldtk"] {
        let text =
            r#"{"levels": [{"fieldInstances": [{"__value": "#.to_owned() + &"[".repeat(100_000);
        assert_refused(
            Memory::default().with(path, text),
            path,
            if path == "a.tmj" { Limit } else { Syntax },
            &["limit"],
        );
    }
    let far = r#"<layer><data><chunk x="1073741823" y="0" width="2" height="1"/></data></layer>"#;
    assert_refused(map(far), "a.tmx", OutOfRange, &["2^30"]);
}

#[test]
fn no_entity_is_resolved() {
    let start = r#"<!DOCTYPE map [<!ENTITY x SYSTEM "secret.txt"><!ENTITY y "inner">]>"#;
    for property in [r#"<property name="a">&x;</property>"#, r#"<property name="a" value="&y;"/>"#]
    {
        let text = start.to_owned() + &tmx(SIZE, &format!("<properties>{property}</properties>"));
        let files = Memory::default().with("a.tmx", text).with("secret.txt", "secret");
        assert_refused(files, "a.tmx", Syntax, &["property \"a\"", "entity"]);
    }
}

#[test]
fn what_is_unknown_is_no_error_unless_it_is_the_orientation() {
    assert!(
        map(r#"<sky clouds="3"><layer width="no"/></sky><objectgroup mode="add"/>"#)
            .load("a.tmx")
            .is_ok()
    );
    let round = Memory::default().with("a.tmx", tmx(SIZE, "").replace("orthogonal", "round"));
    assert_refused(round, "a.tmx", OutOfRange, &["orientation \"round\""]);
}

#[test]
fn ldtk_errors_name_the_value_or_the_level() {
    let (path, text) = FIXTURES[2];
    for (old, new, kind, words) in [
        (r#""pxWid": 32"#, r#""pxWid": "32""#, WrongType, "levels[0].pxWid, line 12"),
        ("[0, 0, 1, 2]", "[0, 1]", Count, "level \"West\", layer \"Solid\": found 2 values"),
        ("[176, 0]", "[256, 0]", OutOfRange, "layer \"Floor\": found a tile from pixel (256, 0)"),
        ("tiles/farm.png", "missing.png", Image, "tileset \"Farm\": farm/images/missing.png"),
        ("East.ldtkl", "Gone.ldtkl", Io, "level \"East\": imported/maps/world/Gone.ldtkl"),
        (r#""worldX": 16"#, r#""worldX": 2000000000"#, Limit, "load one level"),
    ] {
        assert_refused(Memory::fixtures().with(path, text.replace(old, new)), path, kind, &[words]);
    }
}

/// Maps to damage, with their names.
fn samples() -> Vec<(&'static str, String)> {
    let json = format::to_bytes(
        "imported/maps/a.tmj",
        &Memory::fixtures().load(crate::YARD).unwrap(),
        &SaveOptions::default(),
    );
    let fixtures =
        ["a.tmx", "a.tmj", "a.ldtk"].into_iter().zip(FIXTURES.map(|(_, text)| text.to_owned()));
    fixtures.chain([("a.tmj", String::from_utf8(json.unwrap()).unwrap())]).collect()
}

const WORDS: &[&str] = &[
    "",
    "0",
    "1",
    "-1",
    "0.5",
    "65536",
    "2147483647",
    "4294967295",
    "1e39",
    "null",
    "true",
    "[]",
    "{}",
    " ",
    "x",
    "class",
    "list",
    "int",
    "type",
    "data",
    "layer",
    "group",
    "image",
    "value",
    "properties",
    "template",
    "infinite",
];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn damaged_maps_are_refused_or_survive_a_save(
        (name, text) in prop::sample::select(samples()),
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(WORDS)), 1..3),
    ) {
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.-".contains(byte);
        let mut pieces: Vec<_> = text.as_bytes().chunk_by(|a, b| is_word(a) == is_word(b)).collect();
        let words: Vec<_> = (0..pieces.len()).filter(|&at| is_word(&pieces[at][0])).collect();
        changes.iter().for_each(|(at, word)| pieces[*at.get(&words)] = word.as_bytes());
        assert_survives(name, &pieces.concat());
    }
}

#[test]
fn the_samples_themselves_survive() {
    assert!(samples().iter().all(|(name, text)| assert_survives(name, text.as_bytes())));
}

#[test]
fn a_control_character_that_is_lost_leaves_no_other_word_behind() {
    let property = "<properties><property name=\"a\" type=\"in\u{1}t\" value=\"x\"/></properties>";
    assert!(assert_survives("a.tmx", tmx(SIZE, property).as_bytes()));
}

#[test]
fn members_of_one_name_do_not_mix_their_types_in_json() {
    let class = r##"<properties><property name="a" type="class"><properties>
        <property name="b" type="color" value="#ff0000"/><property name="b" type="float" value="2"/>
        </properties></property></properties>"##;
    assert!(assert_survives("a.tmx", tmx(SIZE, class).as_bytes()));
}

#[test]
fn an_unknown_element_is_written_only_under_a_name_that_xml_allows() {
    let saved =
        |body| format::to_bytes("b.tmx", &map(body).load("a.tmx").unwrap(), &Default::default());
    assert!(String::from_utf8(saved("<天气/>").unwrap()).unwrap().contains("<天气/>"));
    assert!(saved("<a&b/>").unwrap_err().is_loss());
}

#[test]
fn what_a_layers_data_has_besides_cells_never_becomes_the_layers_in_json() {
    let properties = r#"<properties><property name="a"/></properties>"#;
    for data in
        [r#"<data encoding="csv" offsetx="2">"#, &format!(r#"<data encoding="csv">{properties}"#)]
    {
        let text = tmx(SIZE, &format!("<layer {SIZE}>{data}0,0,0,0</data></layer>"));
        assert!(assert_survives("a.tmx", text.as_bytes()));
    }
}

#[test]
fn json_keeps_the_heeded_one_of_repeated_elements_and_names_the_loss() {
    let set = |body: &str| {
        format!(r#"<tileset firstgid="999" tilewidth="16" tileheight="16">{body}</tileset>"#)
    };
    let object = |body: &str| format!("<objectgroup><object>{body}</object></objectgroup>");
    let mut lossy = SaveOptions::default();
    lossy.lossy = true;
    for body in [
        set(r#"<image source="a.png"/><image source="b.png" trans="no colour"/>"#),
        set(r#"<tileoffset x="1"/><tileoffset x="no number"/>"#),
        object("<point/><ellipse/>"),
        object(r#"<polygon points="0,0 1,1 0,1"/><polygon points="0,0 2,2 0,2"/>"#),
    ] {
        let document = map(&body).load("a.tmx").unwrap();
        let error = format::to_bytes("a.tmj", &document, &SaveOptions::default()).unwrap_err();
        assert!(error.to_string().contains("the repeated elements in"), "{error}");
        let saved = format::to_bytes("a.tmj", &document, &lossy).unwrap();
        let again = Memory::default().with("a.tmj", saved).load("a.tmj").unwrap();
        assert_eq!(describe(&again.map), describe(&document.map));
    }
}
