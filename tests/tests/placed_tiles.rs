//! Tiles that do more than fill a square, on every grid and on both backends.

use std::time::Duration;
use tilewright::grid::{Bounds, Field, Orientation, PixelRect};
use tilewright::prelude::*;
use tilewright::render::Frame;
use tilewright::store::*;
use tilewright_oracles::{grids, scenes::noise};
use tilewright_tests::maps;
use tilewright_tests::reference_painter::over;
use tilewright_tests::{gpu, pictures::distance};

const CELL: PixelSize = PixelSize::new(12, 8);
const SCREEN: PixelSize = PixelSize::new(96, 64);
const GREY: Rgba = Rgba::opaque(100, 100, 100);
/// Shows tile 5 for 100 ms, and then tile 6 for 50.
const ANIMATED: u32 = 4;

/// Tiles of a cell's size from id 1, tall and shifted ones from 100, and a collection from 200.
fn tilesets(builder: MapBuilder) -> MapBuilder {
    let mut animated = TileInfo::default();
    animated.animation =
        vec![AnimationFrame { index: 4, millis: 100 }, AnimationFrame { index: 5, millis: 50 }];
    let mut shifted = TilesetInfo::default();
    shifted.offset = Vec2::new(-3.0, 2.0);
    let tall = Image::new("tall.png", PixelSize::new(50, 45));
    let tall = Atlas::cut(tall, PixelSize::new(14, 20), Gutters { margin: 1, spacing: 2 }).unwrap();
    let collected = [(0, 5, 9), (54, 30, 3)].map(|(index, width, height)| {
        let mut tile = TileInfo::default();
        let image = Image::new(&format!("{index}.png"), PixelSize::new(40, 20));
        tile.picture = image.part(PixelRect { x: 2, y: 1, width, height });
        (index, tile)
    });
    builder
        .tileset(Tileset::from(maps::atlas(CELL)).with_tiles([(ANIMATED - 1, animated)]))
        .tileset_at(100, Tileset::from(tall).with_info(shifted))
        .tileset_at(200, Tileset::collection(collected))
}

fn textures(map: &Map) -> Textures {
    let mut textures = Textures::new();
    for (image, seed) in map.images().zip(1..) {
        let in_pixels =
            Atlas::new("", image.size().width, image.size().height, PixelSize::new(1, 1)).unwrap();
        let mut picture = maps::atlas_picture(&in_pixels, seed);
        picture.pixels_mut().iter_mut().filter(|pixel| pixel.r < 90).for_each(|pixel| pixel.a = 0);
        textures.insert(image.name(), picture);
    }
    textures
}

/// Three layers round `middle`: one of fitting tiles, one of all kinds, and a tinted, shifted one.
fn patchwork(layout: Layout, order: RenderOrder, middle: CellPos) -> Map {
    let mut info = MapInfo::default();
    info.render_order = order;
    let mut builder = tilesets(Map::builder(Extent::Unbounded).layout(layout).info(info));
    let kinds: [&[u32]; 3] =
        [&[1, 9, ANIMATED, 0], &[0, 0, 7, ANIMATED, 100, 105, 200, 254], &[0, 0, 0, 8]];
    for (ids, seed) in kinds.into_iter().zip(0..) {
        let mut tiles = Field::new();
        for cell in CellRect::new(CellPos::new(-24, -24), 48, 48).unwrap().cells() {
            let [kind, flips, ..] = noise(seed, cell).to_le_bytes();
            let allowed = if seed == 0 || layout.outline().len() == 6 { 0xC0 } else { 0xE0 };
            let bits = ids[usize::from(kind) % ids.len()] | u32::from(flips & allowed) << 24;
            tiles.set(middle.offset(cell.x, cell.y), Tile::from_bits(bits));
        }
        let mut info = LayerInfo::new("");
        if seed == 2 {
            (info.tint, info.opacity, info.offset) =
                (Rgba::opaque(250, 120, 30), 0.6, Vec2::new(5.0, -7.0));
        }
        builder = builder.layer(Layer::from(info).with_tiles(tiles));
    }
    builder.build().unwrap()
}

/// Paints each tile in its turn, one pixel at a time. `corner` is the map pixel at the top left.
fn plain(map: &Map, textures: &Textures, corner: Vec2, zoom: f64, frame: u32) -> Picture {
    let (layout, mut picture) = (map.layout(), Picture::filled(SCREEN, GREY).unwrap());
    let mut cells: Vec<_> = map.content_rect().cells().collect();
    let (right, down) = match (layout.orientation(), map.info().render_order) {
        (Orientation::Orthogonal, RenderOrder::RightUp) => (1, -1),
        (Orientation::Orthogonal, RenderOrder::LeftDown) => (-1, 1),
        (Orientation::Orthogonal, RenderOrder::LeftUp) => (-1, -1),
        _ => (1, 1),
    };
    cells.sort_by_key(|&cell| {
        (layout.corner_pixels(cell).y as i64 * down, layout.corner_pixels(cell).x as i64 * right)
    });
    for ((_, layer), &cell) in
        map.layers().flat_map(|layer| cells.iter().map(move |cell| (layer, cell)))
    {
        let tile = layer.tiles().get(cell);
        let Some((set, index)) = map.tileset_of(tile) else { continue };
        let (image, source) =
            set.picture(if tile.id() == ANIMATED { 4 + frame } else { index }).unwrap();
        let has = |flip| tile.flips().contains(flip);
        let swapped = |at: Vec2| if has(Flips::DIAGONAL) { Vec2::new(at.y, at.x) } else { at };
        let size = swapped(source.size().into());
        let start = layout.corner_pixels(cell)
            + Vec2::new(0.0, f64::from(CELL.height) - size.y)
            + set.info().offset
            + layer.info().offset
            - corner;
        if !Bounds::from_min_size(start, size)
            .overlaps(Bounds::from_min_size(Vec2::ZERO, Vec2::from(SCREEN) / zoom))
        {
            continue;
        }
        let texture = textures[textures.id(image.name()).unwrap()].picture();
        let tint = layer.info().tint.faded(layer.info().opacity);
        for (pixel, at) in picture.pixels_mut().iter_mut().zip(CellRect::sized(96, 64).cells()) {
            let Vec2 { x, y } =
                Vec2::new(f64::from(at.x) + 0.5, f64::from(at.y) + 0.5) / zoom - start;
            if (0.0..size.x).contains(&x) && (0.0..size.y).contains(&y) {
                let mirror = |at: f64, size: f64, flip| if has(flip) { size - at } else { at };
                let at = swapped(Vec2::new(
                    mirror(x, size.x, Flips::HORIZONTAL),
                    mirror(y, size.y, Flips::VERTICAL),
                ));
                *pixel = over(
                    *pixel,
                    texture
                        .get(source.x + at.x as u32, source.y + at.y as u32)
                        .unwrap()
                        .times(tint),
                );
            }
        }
    }
    picture
}

struct Backends(CpuBackend, Option<tilewright::gpu::GpuBackend>);

impl Backends {
    fn new() -> Backends {
        Backends(CpuBackend::new(), gpu::backend())
    }

    /// How many pixels either backend gets wrong.
    fn errors(&mut self, frame: &Frame<'_>, expected: &Picture) -> usize {
        let count = |drawn: &Picture, slack| {
            drawn
                .pixels()
                .iter()
                .zip(expected.pixels())
                .filter(|&(&a, &b)| distance(a, b) > slack)
                .count()
        };
        count(self.0.render(frame).unwrap(), 0)
            + self.1.as_mut().map_or(0, |gpu| count(gpu.render(frame).unwrap(), 2))
    }
}

#[test]
fn every_grid_draws_its_tiles_in_tileds_order_across_chunks_and_atlases() {
    let orders = [RenderOrder::RightUp, RenderOrder::LeftDown, RenderOrder::LeftUp];
    let layouts = grids::layouts(CELL);
    let cases = layouts
        .iter()
        .map(|&layout| (layout, RenderOrder::RightDown))
        .chain(orders.map(|order| (layouts[0], order)));
    let (mut backends, mut drawer, mut list) = (Backends::new(), MapDrawer::new(), DrawList::new());
    for (layout, order) in cases {
        for (middle, zoom, frame) in
            [(0, 1.0, 0), (0, 3.0, 1), (0, 1.0 / 3.0, 0), (1_000_000_000, 1.0, 1)]
        {
            let middle = CellPos::new(middle, -middle);
            let map = patchwork(layout, order, middle);
            // No pixel's centre then falls on the edge of a texel.
            let corner = layout.corner_pixels(middle) - Vec2::from(SCREEN) / (2.0 * zoom)
                + Vec2::new(0.125, 0.25);
            let (textures, view) =
                (textures(&map), View::of_map_pixels(&map, corner, SCREEN, zoom).unwrap());
            drawer.options.time = Duration::from_millis(1500 + 100 * u64::from(frame));
            list.clear();
            drawer.draw(&map, &textures, &view, &mut list).unwrap();
            let expected = plain(&map, &textures, corner, zoom, frame);
            assert_eq!(
                backends.errors(&list.frame(&textures, SCREEN, GREY), &expected),
                0,
                "{layout:?} {order:?} {middle} {zoom}"
            );
        }
    }
}

#[test]
fn animation_rebuilds_uploads_and_allocates_nothing() {
    for layout in grids::layouts(CELL).into_iter().take(4) {
        let map = patchwork(layout, RenderOrder::RightDown, CellPos::new(0, 0));
        let (textures, view) = (
            textures(&map),
            View::centered(SCREEN, layout.center(CellPos::new(0, 0)), 12.0).unwrap(),
        );
        let (Backends(mut cpu, mut gpu), mut drawer, mut list) =
            (Backends::new(), MapDrawer::new(), DrawList::new());
        let mut at = |millis| {
            drawer.options.time = Duration::from_millis(millis);
            let allocations = allocation_counter::measure(|| {
                list.clear();
                drawer.draw(&map, &textures, &view, &mut list).unwrap();
                cpu.render(&list.frame(&textures, SCREEN, GREY)).unwrap();
            });
            let frame = list.frame(&textures, SCREEN, GREY);
            let uploads = gpu.as_mut().map(|gpu| {
                gpu.render(&frame).map(drop).map(|()| gpu.counters().chunk_uploads).unwrap()
            });
            (
                cpu.render(&frame).unwrap().clone(),
                (drawer.batches_built(), uploads),
                allocations.count_total,
            )
        };
        let (first, second) = (at(0), at(120));
        assert_ne!(first.0, second.0);
        assert_eq!((second.1, second.2), (first.1, 0));
        assert_eq!(at(150).0, first.0);
    }
}

#[test]
fn placed_tiles_as_plain_quads_are_where_the_backends_draw_them() {
    let map = patchwork(grids::layouts(CELL)[2], RenderOrder::RightDown, CellPos::new(0, 0));
    let (textures, view) = (textures(&map), View::new(SCREEN, Vec2::ZERO, 12.0).unwrap());
    let (mut list, mut expected) = (DrawList::new(), Picture::filled(SCREEN, GREY).unwrap());
    MapDrawer::new().draw(&map, &textures, &view, &mut list).unwrap();
    let frame = list.frame(&textures, SCREEN, GREY);
    for (draw, quad) in frame.draws().flat_map(|draw| draw.quads().map(move |quad| (draw, quad))) {
        for (pixel, at) in expected.pixels_mut().iter_mut().zip(CellRect::sized(96, 64).cells()) {
            let (Vec2 { x, y }, source) = (quad.sample(at.x as u32, at.y as u32), quad.source);
            if (0.0..source.width.into()).contains(&x) && (0.0..source.height.into()).contains(&y) {
                let texel =
                    textures[draw.texture].picture().get(source.x + x as u32, source.y + y as u32);
                *pixel = over(*pixel, texel.unwrap().times(quad.tint));
            }
        }
    }
    assert_eq!(Backends::new().errors(&frame, &expected), 0);
}

/// A map of 1-pixel cells with the tiles red, green and blue.
fn dots(layer: Layer, info: MapInfo) -> (Map, Textures) {
    let one = PixelSize::new(1, 1);
    let builder =
        Map::builder(Extent::Unbounded).layout(Layout::new(Orientation::Orthogonal, one).unwrap());
    let map = builder
        .tileset(Atlas::new("dots", 3, 1, one).unwrap())
        .info(info)
        .layer(layer)
        .build()
        .unwrap();
    let mut textures = Textures::new();
    let colors = vec![Rgba::opaque(255, 0, 0), Rgba::opaque(0, 255, 0), Rgba::opaque(0, 0, 255)];
    textures.insert("dots", Picture::new(PixelSize::new(3, 1), colors).unwrap());
    (map, textures)
}

/// Six pixels of row 0 from `x` on, as the letters of the channels that are at least half lit.
fn row(drawer: &mut MapDrawer, map: &Map, textures: &Textures, x: f64) -> String {
    let (view, mut list) =
        (View::new(PixelSize::new(6, 1), Vec2::new(x, 0.0), 1.0).unwrap(), DrawList::new());
    drawer.draw(map, textures, &view, &mut list).unwrap();
    let frame = list.frame(textures, view.size(), Rgba::opaque(0, 0, 0));
    let picture = CpuBackend::new().render(&frame).unwrap().clone();
    assert_eq!(Backends::new().errors(&frame, &picture), 0);
    let letters = |pixel: &Rgba| {
        let lit = [(pixel.r, 'r'), (pixel.g, 'g'), (pixel.b, 'b')]
            .into_iter()
            .filter(|(level, _)| *level > 120);
        Some(lit.map(|(_, letter)| letter).collect::<String>())
            .filter(|lit| !lit.is_empty())
            .unwrap_or(".".into())
    };
    picture.pixels().iter().map(letters).collect::<Vec<_>>().join(" ")
}

#[test]
fn free_tiles_stack_by_depth_across_chunks_until_their_cell_is_written() {
    let free = |x, id: u16, dx, alpha, depth| FreeTile {
        dx,
        alpha,
        depth,
        ..FreeTile::new(CellPos::new(x, 0), id.into())
    };
    let stack = vec![
        free(31, 2, 1, 128, 1),
        free(32, 1, 0, 255, 0),
        free(32, 3, 2, 255, 0),
        free(70, 3, -41, 255, 0),
    ];
    let (mut map, textures) = dots(Layer::new("a").with_free_tiles(stack), MapInfo::default());
    let (mut drawer, layer) = (MapDrawer::new(), map.layer_id("a").unwrap());
    assert_eq!(
        (row(&mut drawer, &map, &textures, 29.0).as_str(), map.layer(layer).tile_count()),
        ("b . . rg . b", 4)
    );
    // The tile that the cell holds already.
    map.set_now(layer, CellPos::new(32, 0), Tile::from(3)).unwrap();
    assert_eq!(row(&mut drawer, &map, &textures, 29.0), "b . . gb . .");
    map.set_visible(layer, false);
    assert_eq!(row(&mut drawer, &map, &textures, 29.0), ". . . . . .");
}

#[test]
fn scenery_repeats_scrolls_and_can_be_left_out() {
    let mut sky = LayerInfo::new("sky");
    (sky.parallax, sky.sorting_order) = (Vec2::new(0.5, 1.0), -1);
    let image =
        Content::Image(Image::new("dots", PixelSize::new(3, 1)), Repeat { x: true, y: false });
    let mut stone = Object::default();
    (stone.shape, stone.position, stone.size) =
        (Shape::Tile(Tile::from(1)), Vec2::new(1.0, 1.0), Vec2::new(2.0, 1.0));
    let things = Scenery {
        info: LayerInfo::new("things"),
        content: Content::Objects(vec![stone], ObjectOrder::TopDown),
    };
    let mut info = MapInfo::default();
    (info.scenery, info.parallax_origin) =
        (vec![things, Scenery { info: sky, content: image }], Vec2::new(3.0, 0.0));
    let ((map, textures), mut drawer) = (dots(Layer::new("a"), info), MapDrawer::new());
    assert_eq!(row(&mut drawer, &map, &textures, 0.0), "r r r r g b");
    assert_eq!(row(&mut drawer, &map, &textures, 2.0), "r b r g b r");
    drawer.options.parallax = false;
    assert_eq!(row(&mut drawer, &map, &textures, 2.0), "r r g b r g");
    let far_out = View::new(SCREEN, Vec2::ZERO, 1e-6).unwrap();
    let error = drawer.draw(&map, &textures, &far_out, &mut DrawList::new()).unwrap_err();
    assert!(error.to_string().contains("\"sky\" repeats"), "{error}");
    drawer.options.scenery = false;
    assert_eq!(row(&mut drawer, &map, &textures, 0.0), ". . . . . .");
}
