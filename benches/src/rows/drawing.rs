use crate::{Contest, job};
use tilewright::prelude::*;
use tilewright_oracles::scenes::STANDARD;
use tilewright_tests::{gpu::distance, maps};
use tiny_skia::{Color, ColorU8, Pixmap, PixmapPaint, Transform};

pub(super) const SCREEN: PixelSize = PixelSize::new(1920, 1080);
const TILE: u32 = 16;

pub(super) fn cpu() -> Contest {
    let map = maps::cave(STANDARD);
    let (textures, view) =
        (maps::textures(&map), View::new(SCREEN, Vec2::ZERO, TILE.into()).unwrap());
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
    blit_tiles(&peer_map, &tiles, &mut screen);
    draw(&mut |ours| {
        let theirs =
            screen.pixels().iter().map(|p| Rgba::new(p.red(), p.green(), p.blue(), p.alpha()));
        // tiny-skia premultiplies, which rounds translucent texels once more.
        assert!(ours.pixels().iter().zip(theirs).all(|(&a, b)| distance(a, b) <= 1));
    });
    Contest {
        ours: job(move || draw(&mut |_| {})),
        peer: job(move || blit_tiles(&peer_map, &tiles, &mut screen)),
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

fn blit_tiles(map: &Map, tiles: &[Pixmap], screen: &mut Pixmap) {
    screen.fill(Color::WHITE);
    let visible =
        CellRect::sized(SCREEN.width.div_ceil(TILE) as u16, SCREEN.height.div_ceil(TILE) as u16);
    for (_, layer) in map.layers() {
        for cell in visible.cells() {
            if let Some(index) = layer.tiles().get(cell).id().checked_sub(1) {
                let (x, y, tile) =
                    (cell.x * TILE as i32, cell.y * TILE as i32, tiles[index as usize].as_ref());
                screen.draw_pixmap(
                    x,
                    y,
                    tile,
                    &PixmapPaint::default(),
                    Transform::identity(),
                    None,
                );
            }
        }
    }
}
