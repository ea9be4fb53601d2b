//! Painting with the Wang sets of Tiled's own examples.

use crate::*;
use tilewright::world::Region;
use tilewright_oracles::{autotile::sharers, shared_folder};

/// The places where a cell gives a corner another colour than a cell that shares it.
fn seams(map: &Map, rect: CellRect) -> Vec<CellPos> {
    let layout = map.layout();
    let color = |cell, corner: Vec2| {
        let (tileset, index) = map.tileset_of(map.get(layer(map), cell).tile()?)?;
        let tile = tileset.info().wang_sets[0].tiles.iter().find(|tile| tile.index == index)?;
        let place = layout.outline().position(|at| at + layout.corner(cell) == corner)?;
        Some(tile.colors[(2 * place + 7) % 8])
    };
    let has_seam = |&cell: &CellPos| {
        let corner = layout.outline().next().unwrap() + layout.corner(cell);
        let own = color(cell, corner).expect("the cell has a Wang tile");
        sharers(layout, cell)[7].iter().any(|&other| color(other, corner) != Some(own))
    };
    rect.cells().filter(has_seam).collect()
}

#[test]
fn a_lake_and_a_channel_meet_the_tiles_of_the_examples_without_a_seam() {
    let Some(shared) = shared_folder() else { return };
    for (name, ground, liquid) in [
        ("isometric_grass_and_water", "Grass", "Water"),
        ("isometric_staggered_grass_and_water", "Grass", "Water"),
        ("desert", "Desert", "Cobblestone"),
    ] {
        let path = shared.join(format!("corpus/tiled/examples/{name}.tmx"));
        let mut map = tilewright::open(path, &mut Textures::new()).unwrap();
        assert!(
            !map.warnings()
                .iter()
                .any(|warning| matches!(warning, tilewright::world::Warning::Wang(_)))
        );
        let (layer, middle) = (layer(&map), CellPos::new(12, 12));
        let [ground, liquid] = [ground, liquid].map(|name| map.terrains().id(name).unwrap());
        if name == "desert" {
            // Its colours have tiles only toward the sand.
            map.fill_rect(layer, CellRect::sized(27, 27), ground).unwrap();
        }
        // The staggered example comes with seams of its own, which only paint may touch.
        map.commit();
        let inner = CellRect::between(CellPos::new(2, 2), CellPos::new(23, 23));
        let lake = Region::circle(map.layout(), middle, 5).unwrap();
        let mut before = seams(&map, inner);
        before.retain(|&cell| !lake.contains(cell));
        assert_eq!(before.is_empty(), !name.contains("staggered"));

        map.paint(layer, &lake, liquid).unwrap();
        map.fill_circle(layer, middle, 2, ground).unwrap();
        map.fill_line(layer, middle.offset(3, 0), CellPos::new(21, 20), liquid).unwrap();
        assert!(!map.commit().is_empty());
        assert!(seams(&map, inner).iter().all(|cell| before.contains(cell)), "{name}");
    }
}
