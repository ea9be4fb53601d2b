//! Saving a map that was changed.

use crate::{YARD, layer, objects, tile, tmx};
use tilewright::format::{self, Document, SaveOptions};
use tilewright::prelude::*;
use tilewright::store::{Content, LayerInfo, Property};
use tilewright_tests::imported::{FIXTURES, Memory, describe};

fn text(path: &str, document: &Document) -> String {
    String::from_utf8(format::to_bytes(path, document, &SaveOptions::default()).unwrap()).unwrap()
}

/// The yard after an editor has rebuilt it, and that map saved and loaded.
fn edited(rect: CellRect, change: impl FnOnce(&mut Vec<Layer>)) -> (Document, Map) {
    let files = Memory::fixtures();
    let mut document = files.load(YARD).unwrap();
    let mut layers: Vec<_> = document.map.layers().map(|(_, layer)| layer.clone()).collect();
    change(&mut layers);
    let builder = document.map.builder_like(Extent::Bounded(rect));
    document.map = layers.into_iter().fold(builder, |all, layer| all.layer(layer)).build().unwrap();
    let again = files.reload(YARD, &document).map;
    (document, again)
}

fn restyle(layer: &mut Layer, change: impl FnOnce(&mut LayerInfo)) {
    let mut info = layer.info().clone();
    change(&mut info);
    *layer = layer.clone().with_info(info);
}

#[test]
fn what_the_map_has_no_place_for_comes_back_through_json() {
    let files = Memory::fixtures();
    let saved = text(YARD, &files.reload("imported/maps/a.tmj", &files.load(YARD).unwrap()));
    for kept in [
        r#"weather="rain""#,
        r#"locked="1""#,
        r#"propertytype="Mood""#,
        r#"pixelsize="9""#,
        r#"template="../templates/tree.tx""#,
    ] {
        assert!(saved.contains(kept), "{kept} in {saved}");
    }
    let (path, early) = FIXTURES[1];
    let files = files.with(path, early.replacen('{', r#"{"mine": {"list": [1, 2]}, "#, 1));
    assert!(text(path, &files.load(path).unwrap()).contains(r#""mine": {"list": [1, 2]}"#));
}

#[test]
fn paths_lead_to_the_same_files_from_another_folder() {
    let files = Memory::fixtures();
    let document = files.load(YARD).unwrap();
    assert!(
        text("out/deep/a.tmx", &document).contains(r#"source="../../imported/tilesets/farm.tsx""#)
    );
    let again = files.reload("out/deep/a.tmj", &document).map;
    assert_eq!(
        (again.tilesets(), &again.info().scenery),
        (document.map.tilesets(), &document.map.info().scenery)
    );
    assert_eq!(
        again.info().properties.get("music"),
        Some(&Property::File("../../imported/sounds/yard.ogg".into()))
    );
}

#[test]
fn layers_can_be_added_removed_renamed_and_resized() {
    let (document, again) = edited(CellRect::sized(40, 5), |layers| {
        layers.remove(1);
        restyle(&mut layers[0], |info| (info.name, info.visible) = ("earth".into(), false));
        layers[0] = layers[0].clone().with_role(Role::from_name("earth"));
        restyle(&mut layers[1], |info| info.name = "tiles".into());
        let mut cells = tilewright::grid::Field::new();
        cells.set(CellPos::new(39, 4), Tile::from(170));
        layers.push(Layer::new("new").with_sorting_order(5).with_tiles(cells));
    });
    let found: Vec<_> = again
        .layers()
        .map(|(_, layer)| (layer.name(), layer.info().source_id, layer.info().visible))
        .collect();
    assert_eq!(found, [("earth", 2, false), ("tiles", 6, false), ("new", 9, true)]);
    assert_eq!(
        (again.extent().rect(), tile(&again, "new", 39, 4)),
        (CellRect::sized(40, 5), 170.into())
    );
    assert_eq!(objects(&again, "things"), objects(&document.map, "things"));
    let saved = text(YARD, &document);
    assert!(
        saved.contains(r#"locked="1""#)
            && saved.contains(r#"<layer id="6" name="tiles" width="40" height="5">"#),
        "{saved}"
    );
}

#[test]
fn a_layer_keeps_its_looks_wherever_it_moves() {
    let (document, again) = edited(CellRect::sized(4, 3), |layers| {
        // The ground comes between the two layers of the house, and the roof shows in its hidden group.
        restyle(&mut layers[1], |info| (info.sorting_order, info.opacity) = (-9, 0.25));
        restyle(&mut layers[2], |info| info.visible = true);
    });
    assert_eq!(
        again.layers().map(|(_, layer)| layer.name()).collect::<Vec<_>>(),
        ["SOLID", "Ground", "roof"]
    );
    for (name, group) in [("SOLID", "house"), ("roof", "")] {
        let looks = |map: &Map| {
            let info = layer(map, name).info();
            (info.visible, info.opacity, info.tint, info.offset)
        };
        assert_eq!(
            (looks(&again), &*layer(&again, name).info().group),
            (looks(&document.map), group)
        );
    }
}

#[test]
fn a_changed_object_is_written_and_the_others_keep_their_templates() {
    let files = Memory::fixtures();
    let mut document = files.load(YARD).unwrap();
    let mut info = document.map.info().clone();
    for scenery in &mut info.scenery {
        if let Content::Objects(objects, _) = &mut scenery.content {
            objects[1].position.x = 77.0;
        }
    }
    document.map = document.map.builder_like(document.map.extent()).info(info).build().unwrap();
    assert_eq!(
        objects(&files.reload(YARD, &document).map, "things"),
        objects(&document.map, "things")
    );
    assert!(text(YARD, &document).contains("tree.tx"));
}

#[test]
fn a_map_alone_is_written_whole() {
    let files = Memory::fixtures();
    let map = files.load(YARD).unwrap().map;
    // Only the ids of the layers are new.
    let lines = |map: &Map| {
        describe(map)
            .lines()
            .filter(|line| !line.contains("source_id"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    for path in [YARD, "imported/maps/a.tmj"] {
        assert_eq!(
            lines(&files.reload(path, &Document::new(map.clone(), Default::default())).map),
            lines(&map)
        );
    }
}

#[test]
fn what_the_other_syntax_cannot_hold_is_named() {
    let files = Memory::default().with("a.tmx", tmx(r#"width="1" height="1""#, "<sky/>"));
    let document = files.load("a.tmx").unwrap();
    assert!(text("b.tmx", &document).contains("<sky/>"));
    let error = format::to_bytes("b.tmj", &document, &SaveOptions::default()).unwrap_err();
    assert!(
        error.is_loss()
            && error.to_string() == "b.tmj: this format would lose the element \"sky\" in map"
    );
}
