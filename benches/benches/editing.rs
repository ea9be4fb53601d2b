//! A stroke in the editor's model, on the standard map and on a small one. The two should cost the same.

use criterion::Criterion;
use std::num::NonZeroU8;
use std::time::Duration;
use tilewright::prelude::*;
use tilewright_author::{Author, Pen, Preview, Synced};
use tilewright_oracles::scenes::{STANDARD, Scene};

fn cave(rect: CellRect) -> Author {
    let variants = |mask: usize| (1..=3).map(|n| Tile::from(3 * mask as u16 + n)).collect();
    let terrains = Terrains::new([Terrain::new("rock", std::array::from_fn(variants))]).unwrap();
    let mut rock = Scene::cave(rect, 1);
    terrains.frame_slice(rect, &mut rock.tiles).unwrap();
    let map = Map::builder(Extent::Bounded(rect))
        .tileset(Atlas::new("tiles.png", 8, 8, PixelSize::new(16, 16)).unwrap())
        .layer(Layer::new("ground").with_tiles(Scene::backdrop(rect, 1).view()))
        .layer(Layer::new("solid").with_role(Role::Colliding).with_tiles(rock.view()));
    Author::new(LiveMap::new(map.build().unwrap(), terrains).unwrap())
}

/// Drags a terrain brush over 100 cells in 20 moves, with a preview that follows each, and undoes
/// it. Returns the cells that the preview was given.
fn stroke(author: &mut Author, preview: &mut Preview) -> u64 {
    let (layer, rock) = (author.map().layer_id("solid"), author.map().terrains().id("rock"));
    let pen = Pen::new(layer.unwrap(), rock.unwrap()).with_size(NonZeroU8::new(3).unwrap());
    let mut follow = |author: &Author| match preview.sync(author) {
        Synced::Cells(count) => count,
        Synced::Unchanged => 0,
        other => panic!("{other:?}"),
    };
    let mut cells = 0;
    for step in 0..=20 {
        author.stroke_to(pen, CellPos::new(10 + 5 * step, 20 + 4 * step)).unwrap();
        cells += follow(author);
    }
    author.undo();
    cells + follow(author)
}

fn main() {
    let mut criterion =
        Criterion::default().measurement_time(Duration::from_secs(3)).configure_from_args();
    let mut same_work = None;
    for rect in [CellRect::sized(128, 128), STANDARD] {
        let mut author = cave(rect);
        let mut preview = Preview::new(&author);
        let cells = stroke(&mut author, &mut preview);
        assert!(cells > 0 && *same_work.get_or_insert(cells) == cells);
        let name = format!("stroke_{}x{}", rect.width(), rect.height());
        criterion.bench_function(&name, |bench| bench.iter(|| stroke(&mut author, &mut preview)));
    }
    criterion.final_summary();
}
