//! Tiled maps that name tiles and files that are gone.

use crate::{tile, tmx};
use tilewright::format::{self, SaveOptions};
use tilewright::prelude::*;
use tilewright_tests::imported::Memory;

fn files(more: &str, cells: &str) -> Memory {
    let layer = format!(
        r#"{more}<layer id="1" name="solid" width="2" height="1"><data encoding="csv">{cells}</data></layer>"#
    );
    Memory::default().with("a.tmx", tmx(r#"width="2" height="1""#, &layer))
}

#[test]
fn a_stale_id_is_named_collides_and_is_written_back() {
    let files = files("", "1,2147483748");
    let document = files.load("a.tmx").unwrap();
    assert_eq!(
        document.map.info().left_out,
        [
            r#"layer "solid" has tile ids that are in no tileset, and draw as nothing: 100 at (1, 0)"#
        ]
    );
    assert!(document.map.is_solid(CellPos::new(1, 0)));
    for name in ["b.tmx", "b.tmj"] {
        let again = files.reload(name, &document).map;
        assert_eq!(tile(&again, "solid", 1, 0), Tile::from(100).with_flips(Flips::HORIZONTAL));
    }
    let written = format::to_bytes("b.tmx", &document, &SaveOptions::default()).unwrap();
    assert_eq!(String::from_utf8(written).unwrap().matches("<tileset").count(), 1);
}

#[test]
fn a_missing_file_is_an_error_only_if_something_shows_it() {
    let inline = r#"<tileset firstgid="81" name="old" tilewidth="16" tileheight="16" tilecount="4" columns="2"><image source="missing.png" width="32" height="32"/></tileset>"#;
    for (tileset, name) in
        [(r#"<tileset firstgid="81" source="gone.tsx"/>"#, "gone.tsx"), (inline, "missing.png")]
    {
        let document = files(tileset, "1,0").load("a.tmx").unwrap();
        assert!(document.map.info().left_out[0].contains(name));
        let written = format::to_bytes("b.tmx", &document, &SaveOptions::default()).unwrap();
        assert!(String::from_utf8(written).unwrap().contains(name));
        assert!(files(tileset, "1,81").load("a.tmx").unwrap_err().to_string().contains(name));
    }
}
