use crate::{Contest, job};
use tilewright::prelude::*;
use tilewright_oracles::scenes::STANDARD;
use tilewright_tests::maps;
use tiny_skia::{Color, ColorU8, Pixmap, PixmapPaint, Transform};

pub(super) const SCREEN: PixelSize = PixelSize::new(1920, 1080);
const TILE: u32 = 16;

/// The view starts this many pixels into the map. Then no pixel's centre lies on the edge of a texel,
/// where the two sides might round differently.
const SHIFT: f64 = 0.005;

pub(super) fn cpu(zoom: f64) -> Contest {
    let map = maps::cave(STANDARD);
    let (textures, cell) = (maps::textures(&map), f64::from(TILE) * zoom);
    let view = View::new(SCREEN, Vec2::new(SHIFT, SHIFT) / cell, cell).unwrap();
    let atlas = textures[textures.id("tiles.png").unwrap()].picture();
    let tiles: Vec<_> = (0..64).map(|index| cut_tile(atlas, index)).collect();
    let (peer_map, mut screen) = (map.clone(), Pixmap::new(SCREEN.width, SCREEN.height).unwrap());
    let (mut drawer, mut list, mut backend) =
        (MapDrawer::new(), DrawList::new(), CpuBackend::new());
    let mut draw = move |check: &mut dyn FnMut(&Picture)| {
        list.clear();
        drawer.draw(&map, &textures, &view, &mut list).unwrap();
        check(backend.render(&list.frame(&textures, SCREEN, Rgba::WHITE)).unwrap());
    };
    blit_tiles(&peer_map, &tiles, zoom, &mut screen);
    draw(&mut |ours| {
        // tiny-skia premultiplies, which rounds translucent texels once more.
        assert!(ours.bytes().iter().zip(screen.data()).all(|(&a, &b)| a.abs_diff(b) <= 1));
    });
    Contest {
        ours: job(move || draw(&mut |_| {})),
        peer: job(move || blit_tiles(&peer_map, &tiles, zoom, &mut screen)),
    }
}

/// The `png` crate gets the settings that suit a map best, which are ours.
pub(super) fn png_file() -> Contest {
    let map = maps::cave(CellRect::sized(128, 128));
    let picture = tilewright::picture(&map, &maps::textures(&map)).unwrap();
    let ours = |picture: &Picture| {
        let mut file = Vec::new();
        picture.write_png(&mut file).map(|()| file).unwrap()
    };
    let theirs = |picture: &Picture| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, picture.size().width, picture.size().height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::NoFilter);
        encoder.write_header().unwrap().write_image_data(picture.bytes()).unwrap();
        file
    };
    let files = [ours(&picture), theirs(&picture)];
    assert!(files.iter().all(|file| Picture::decode(file).unwrap() == picture));
    eprintln!(
        "write_png: our file has {} bytes, and the peer's {}",
        files[0].len(),
        files[1].len()
    );
    let copy = picture.clone();
    Contest { ours: job(move || ours(&picture)), peer: job(move || theirs(&copy)) }
}

fn cut_tile(atlas: &Picture, index: u32) -> Pixmap {
    let mut tile = Pixmap::new(TILE, TILE).unwrap();
    for (pixel, at) in tile.pixels_mut().iter_mut().zip(0..) {
        let Rgba { r, g, b, a } =
            atlas.get(index % 8 * TILE + at % TILE, index / 8 * TILE + at / TILE).unwrap();
        *pixel = ColorU8::from_rgba(r, g, b, a).premultiply();
    }
    tile
}

fn blit_tiles(map: &Map, tiles: &[Pixmap], zoom: f64, screen: &mut Pixmap) {
    screen.fill(Color::WHITE);
    let cells = |pixels: u32| (f64::from(pixels) / f64::from(TILE) / zoom).ceil() as u16;
    // Without a transform tiny-skia takes its quickest way.
    let (zoom, shift) = (zoom as f32, if zoom == 1.0 { 0.0 } else { -SHIFT as f32 });
    let (paint, transform) =
        (PixmapPaint::default(), Transform::from_row(zoom, 0.0, 0.0, zoom, shift, shift));
    for (_, layer) in map.layers() {
        for cell in CellRect::sized(cells(SCREEN.width), cells(SCREEN.height)).cells() {
            if let Some(index) = layer.tiles().get(cell).id().checked_sub(1) {
                let (x, y) = (cell.x * TILE as i32, cell.y * TILE as i32);
                screen.draw_pixmap(x, y, tiles[index as usize].as_ref(), &paint, transform, None);
            }
        }
    }
}
