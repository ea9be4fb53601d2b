//! Cell data in every encoding.

use crate::{layer, tile, tmx};
use proptest::prelude::*;
use tilewright::format::{self, Encoding, SaveOptions};
use tilewright::prelude::*;
use tilewright_oracles::seeded;
use tilewright_tests::imported::{FIXTURES, Memory, describe};

fn load(size: &str, data: &str) -> Result<Map, format::LoadError> {
    let text = tmx(size, &format!(r#"<layer name="l" {size}>{data}</layer>"#));
    Memory::default().with("a.tmx", text).load("a.tmx").map(|document| document.map)
}

#[test]
fn every_encoding_gives_the_same_map() {
    // The streams are from Python's zlib and gzip, and from the zstd command.
    let maps = [
        "<data encoding=\"csv\">1,0,\n2147483650,80</data>",
        "<data encoding=\"csv\">\r\n\r\n 1 , 0,\r\n\r\n2147483650,\t080,\r\n</data>",
        "<data encoding=\"csv\">1,0,&#13;\n<!-- a row --><![CDATA[2147483650,]]>80</data>",
        r#"<data><tile gid="1"/><tile/> <tile gid="2147483650"></tile><tile gid="80"/></data>"#,
        "<data encoding=\"base64\">\n  AQAAAAAAAAAC\n  AACAUAAAAA==\n </data>",
        r#"<data encoding="base64" compression="zlib">eJxjZIAAJgaGhgAgDQAD8ADU</data>"#,
        r#"<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkgAAmBoaGACANAIliHXoQAAAA</data>"#,
        r#"<data encoding="base64" compression="zstd">KLUv/QRYgQAAAQAAAAAAAAACAACAUAAAAOWcgLg=</data>"#,
    ]
    .map(|data| load(r#"width="2" height="2""#, data).unwrap());
    assert_eq!(tile(&maps[0], "l", 0, 1), Tile::from(2).with_flips(Flips::HORIZONTAL));
    maps.iter().for_each(|map| assert_eq!(describe(map), describe(&maps[0])));
}

#[test]
fn json_gids_may_have_a_point_or_quotes() {
    let load = |data: &str| {
        let text = FIXTURES[1].1.replace("[5, 0, 6, 7]", data);
        Memory::default().with("a.tmj", text).load("a.tmj").map(|document| describe(&document.map))
    };
    for data in ["[5.0, 0.0, 6.0, 7.0]", r#"["5", "0", "6", "7"]"#] {
        assert_eq!(load(data).unwrap(), load("[5, 0, 6, 7]").unwrap());
    }
    assert!(load("[5.05, 0, 6, 7]").unwrap_err().to_string().contains("found \"5.05\""));
    assert_eq!(load("[[5, 0], [6, 7]]").unwrap_err().location(), "layer.data");
}

#[test]
fn infinite_maps_survive_every_encoding_far_from_the_origin() {
    let data = r#"<data encoding="csv"><chunk x="-17" y="-1" width="2" height="2">1,2,3,4</chunk>
        <chunk x="1000000000" y="-1000000000" width="1" height="1">5</chunk></data>"#;
    let body = format!(
        r#"<layer name="l">{data}</layer><layer name="empty"><data encoding="base64"/></layer>"#
    );
    let files = Memory::default().with("a.tmx", tmx(r#"width="9" height="7" infinite="1""#, &body));
    let document = files.load("a.tmx").unwrap();
    let map = &document.map;
    assert_eq!(
        (map.extent(), map.info().declared),
        (Extent::Unbounded, Some(CellRect::sized(9, 7)))
    );
    assert_eq!(
        (tile(map, "l", -16, 0), tile(map, "l", 1_000_000_000, -1_000_000_000)),
        (4.into(), 5.into())
    );
    for encoding in
        [Encoding::Csv, Encoding::Base64, Encoding::Zlib, Encoding::Gzip, Encoding::Zstd]
    {
        for path in ["b.tmx", "b.tmj"] {
            let mut options = SaveOptions::default();
            options.encoding = Some(encoding);
            let saved = format::to_bytes(path, &document, &options).unwrap();
            let again = Memory::default().with(path, &saved).load(path).unwrap();
            assert_eq!(describe(&again.map), describe(map));
            assert_eq!(
                format::to_bytes(path, &again, &SaveOptions::default()).unwrap(),
                saved,
                "the encoding is kept"
            );
        }
    }
}

/// The plain reader of CSV.
fn plain(text: &str) -> Option<Vec<Tile>> {
    let text = text.trim_ascii();
    let gids =
        text.strip_suffix(',').unwrap_or(text).split(',').map(|gid| gid.trim_ascii().parse().ok());
    gids.map(|gid| gid.map(Tile::from_bits)).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_tuned_csv_reader_equals_the_plain_one(
        gids in prop::collection::vec(prop_oneof![30 => 0..=80u32, 1 => (0..=80u32, 0..16u32).prop_map(|(id, flips)| id | flips << 28)], 70 * 35),
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&[" ", "\r\n", "0", "9", ",", "x", "-", "99999999999"][..])), 0..3),
    ) {
        let mut text = gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
        changes.iter().for_each(|(at, piece)| text.insert_str(at.index(text.len()), piece));
        let rect = CellRect::sized(70, 35);
        let tuned = load(r#"width="70" height="35""#, &format!(r#"<data encoding="csv">{text}</data>"#));
        let tuned = tuned.ok().map(|map| rect.cells().map(|cell| layer(&map, "l").tiles().get(cell)).collect());
        prop_assert_eq!(tuned, plain(&text).filter(|tiles| tiles.len() == gids.len()));
    }
}
