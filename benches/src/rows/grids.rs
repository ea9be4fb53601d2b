use super::drawing::SCREEN;
use crate::{Contest, Job, job, job_on};
use tilewright::grid::{CellPos, Orientation, Stagger};
use tilewright::prelude::*;
use tilewright::render::{DepthItem, depth_sort};
use tilewright_oracles::{grids, scenes::Scene};
use tilewright_tests::maps;

pub(super) fn staggered() -> Contest {
    let ours = view(Orientation::Staggered(Stagger::default()), PixelSize::new(64, 32));
    Contest { ours, peer: view(Orientation::Orthogonal, PixelSize::new(32, 32)) }
}

pub(super) fn hexagonal() -> Contest {
    let kind = Orientation::Hexagonal { stagger: Stagger::default(), side: 22 };
    Contest {
        ours: view(kind, PixelSize::new(32, 42)),
        peer: view(Orientation::Orthogonal, PixelSize::new(32, 32)),
    }
}

/// A screen of tiles that are opaque inside their cell, so that each pixel is drawn once.
fn view(orientation: Orientation, cell: PixelSize) -> Job {
    let (layout, rect) = (Layout::new(orientation, cell).unwrap(), CellRect::sized(256, 256));
    let layer = Layer::new("ground").with_tiles(Scene::backdrop(rect, 1).view());
    let map = Map::builder(Extent::Bounded(rect))
        .layout(layout)
        .tileset(maps::atlas(cell))
        .layer(layer)
        .build()
        .unwrap();
    let (mut textures, mut atlas) = (Textures::new(), maps::atlas_picture(&maps::atlas(cell), 1));
    let all = CellRect::sized(atlas.size().width as u16, atlas.size().height as u16);
    for (pixel, CellPos { x, y }) in atlas.pixels_mut().iter_mut().zip(all.cells()) {
        let in_tile = Vec2::new(
            f64::from(x as u32 % cell.width) + 0.5,
            f64::from(y as u32 % cell.height) + 0.5,
        );
        pixel.a = 255
            * u8::from(layout.cell_at(map.pixels_to_units(in_tile)) == Some(CellPos::new(0, 0)));
    }
    textures.insert("tiles.png", atlas);
    let view = View::of_map_pixels(&map, Vec2::new(300.0, 300.0), SCREEN, 1.0).unwrap();
    let (mut drawer, mut list, mut backend) =
        (MapDrawer::new(), DrawList::new(), CpuBackend::new());
    let mut draw = move |check: fn(&Picture)| {
        list.clear();
        drawer.draw(&map, &textures, &view, &mut list).unwrap();
        check(backend.render(&list.frame(&textures, SCREEN, Rgba::TRANSPARENT)).unwrap());
    };
    draw(|picture| assert!(picture.pixels().iter().filter(|pixel| pixel.a == 0).count() < 20_000));
    job(move || draw(|_| {}))
}

pub(super) fn buildings() -> Contest {
    let town = grids::town(10_000, 1);
    let items: Vec<_> =
        town.iter().enumerate().map(|(id, &ground)| DepthItem { id, ground }).collect();
    let mut sorted = items.clone();
    depth_sort(&mut sorted);
    assert!(sorted.iter().map(|item| item.id).eq(grids::back_to_front(&town)));
    Contest {
        ours: job_on(move || items.clone(), |items| depth_sort(items)),
        peer: job(move || grids::back_to_front(&town)),
    }
}
