//! What is drawn against what collides.

use proptest::prelude::*;
use tilewright::grid::{Bounds, Field, Orientation};
use tilewright::prelude::*;
use tilewright::store::{LayerInfo, Object, TileFit, TileInfo, Tileset, TilesetInfo};
use tilewright_oracles::contour::{SHAPES, layouts, sides, winding};
use tilewright_oracles::seeded;

const SCREEN: CellRect = CellRect::sized(80, 80);

fn middle(pixel: CellPos) -> Vec2 {
    Vec2::new(f64::from(pixel.x) + 0.5, f64::from(pixel.y) + 0.5)
}

fn offsets() -> impl Strategy<Value = Vec2> {
    (-6..6i8, -6..6i8).prop_map(|(x, y)| Vec2::new(x.into(), y.into()))
}

fn colliding(cells: impl IntoIterator<Item = CellPos>, tile: Tile, info: LayerInfo) -> Layer {
    let mut tiles = Field::new();
    cells.into_iter().for_each(|cell| tiles.set(cell, tile));
    Layer::from(info).with_role(Role::Colliding).with_tiles(tiles)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn collider_and_pixels_agree_under_each_flip(
        shape in prop::sample::select(vec![SHAPES[1], SHAPES[6], SHAPES[7]]),
        size in prop::sample::select(vec![(32, 32), (32, 48), (40, 24)]),
        cell in prop::option::weighted(0.75, prop::sample::select(vec![(32, 32), (32, 20)])),
        fit in prop::sample::select(vec![TileFit::Own, TileFit::Stretch, TileFit::Contain]),
        tileset_offset in offsets(), layer_offset in offsets(),
    ) {
        // The picture is the shape, filled.
        let size = PixelSize::new(size.0, size.1);
        let scaled = |&[x, y]: &[f64; 2]| Vec2::new(x * f64::from(size.width), y * f64::from(size.height)) / 16.0;
        let corners: Vec<_> = shape.iter().map(scaled).collect();
        let texels = CellRect::sized(size.width as u16, size.height as u16).cells();
        let paint = |at| if winding(sides(&corners), middle(at)) == 0 { Rgba::default() } else { Rgba::WHITE };
        let mut textures = Textures::new();
        textures.insert("a.png", Picture::new(size, texels.map(paint).collect()).unwrap());

        let (mut tile, mut info, mut layer) = (TileInfo::default(), TilesetInfo::default(), LayerInfo::new("solid"));
        (tile.shapes, info.fit, info.offset, layer.offset) = (vec![Object::polygon(corners)], fit, tileset_offset, layer_offset);
        let tileset = Tileset::from(Atlas::new("a.png", 1, 1, size).unwrap()).with_info(info).with_tiles([(0, tile)]);
        let layout = cell.map(|(width, height)| Layout::new(Orientation::Orthogonal, PixelSize::new(width, height)).unwrap());
        let view = View::new(PixelSize::new(80, 80), Vec2::new(-0.5, -1.125), 32.0).unwrap();
        for flips in 0..8 {
            let layer = colliding([CellPos::new(0, 0)], Tile::from_bits(flips << 29 | 1), layer.clone());
            let builder = Map::builder(Extent::Unbounded).layout(layout.unwrap_or_default());
            let map = LiveMap::from(builder.tileset(tileset.clone()).layer(layer).build().unwrap());
            let (mut list, mut backend) = (DrawList::new(), CpuBackend::new());
            MapDrawer::new().draw(&map, &textures, &view, &mut list).unwrap();
            let picture = backend.render(&list.frame(&textures, view.size(), Rgba::default())).unwrap();
            let drawn: Vec<_> = picture.pixels().iter().map(|pixel| pixel.a != 0).collect();
            let is_solid = |at| !map.overlaps(Bounds::from_min_size(view.to_world(middle(at)), Vec2::ZERO)).unwrap().is_empty();
            let solid: Vec<_> = SCREEN.cells().map(is_solid).collect();
            prop_assert!(solid.iter().filter(|&&is_solid| is_solid).count() > 30);
            // They may differ on the rim, by the steps of the picture's own pixels.
            for (at, index) in SCREEN.cells().zip(0..).filter(|&(_, index)| drawn[index] != solid[index]) {
                let around = CellRect::between(at.offset(-1, -1), at.offset(2, 2)).cells();
                let mut around = around.filter_map(|near| SCREEN.index_of(near));
                let is_rim = around.any(|near| solid[near] == drawn[index] || drawn[near] == solid[index]);
                prop_assert!(is_rim, "flips {flips} at {at}");
            }
        }
    }
}

#[test]
fn outlines_are_counted_by_the_neighbours_of_each_grid() {
    for layout in layouts() {
        let count = |cells: Vec<CellPos>| {
            let atlas = Atlas::new("a.png", 1, 1, PixelSize::new(8, 8)).unwrap();
            let layer = colliding(cells, Tile::from(1), LayerInfo::new("solid"));
            let map = Map::builder(Extent::Unbounded).layout(layout).tileset(atlas).layer(layer);
            LiveMap::from(map.build().unwrap()).outline_count()
        };
        let center = CellPos::new(9, 9);
        let ring: Vec<_> = layout.neighbors(center).collect();
        // A ring of hexagons has a hole, and four cells round another touch only at corners.
        assert_eq!(count(ring.clone()), if ring.len() == 6 { 2 } else { 4 }, "{layout:?}");
        assert_eq!(count([ring, vec![center]].concat()), 1, "{layout:?}");
    }
}
