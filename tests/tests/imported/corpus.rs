//! Public maps, with counts from other programs.

use tilewright::format;
use tilewright::prelude::*;
use tilewright_oracles::shared_folder;
use tilewright_tests::imported::describe;

#[test]
fn every_public_map_has_its_tiles_and_survives_a_save() {
    let Some(corpus) = shared_folder().map(|shared| shared.join("corpus")) else { return };
    let manifest = std::fs::read_to_string(corpus.join("manifest.tsv")).unwrap();
    let mut rows = manifest.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let (head, mut count) = (rows.next().unwrap(), 0);
    for row in rows {
        let field = |name| row[head.iter().position(|&known| known == name).unwrap()];
        let path = corpus.join(field("path"));
        let opened = tilewright::open_document(&path, &Default::default(), &mut Textures::new());
        let document = opened.unwrap();
        let tiles: u64 = document.map.layers().map(|(_, layer)| layer.tile_count()).sum();
        assert_eq!(tiles.to_string(), field("tiles"), "{}", field("path"));
        count += 1;

        for ending in
            ["saved.tmx", "saved.tmj"].into_iter().filter(|_| field("orientation") != "ldtk")
        {
            let saved = path.with_extension(ending);
            let bytes = format::to_bytes(&saved, &document, &Default::default()).unwrap();
            let files = |path: &str| {
                if path.ends_with(ending) { Ok(bytes.clone()) } else { std::fs::read(path) }
            };
            let again = format::import(&saved, &files, None).unwrap();
            assert!(
                describe(&again.map) == describe(&document.map),
                "{} as {ending}",
                field("path")
            );
        }
    }
    assert!(count > 100);
}
