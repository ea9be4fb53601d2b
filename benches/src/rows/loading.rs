use crate::{Contest, job};
use std::borrow::Cow;
use std::{io, path::Path, sync::Arc};
use tilewright::format::{self, Document, Encoding, FileSource, SaveOptions};
use tilewright::prelude::*;
use tilewright_oracles::native::File;
use tilewright_oracles::scenes::{STANDARD, Scene};
use tilewright_tests::loader;

fn native_file() -> File {
    File::of_scenes(&Scene::backdrop(STANDARD, 1), &super::cave())
}

/// The text in, and two layers of tiles out.
pub(super) fn native_traffic() -> u64 {
    serde_json::to_vec(&native_file()).unwrap().len() as u64 + 2 * 4 * STANDARD.area()
}

pub(super) fn tmx_traffic(encoding: Encoding) -> u64 {
    tmx_file(encoding).0.len() as u64 + 2 * 4 * TMX_SIZE.area()
}

pub(super) fn native() -> Contest {
    let file = native_file();
    let text = serde_json::to_vec(&file).unwrap();
    let load = |text: &[u8]| loader::load(text, PixelSize::new(128, 128)).unwrap();
    assert!(loader::to_file(&load(&text)) == file);
    let copy = text.clone();
    Contest {
        ours: job(move || load(&text)),
        peer: job(move || serde_json::from_slice::<File>(&copy).unwrap()),
    }
}

const TMX_SIZE: CellRect = CellRect::sized(2048, 2048);

fn tmx_file(encoding: Encoding) -> OneFile {
    let layer = |name, scene: Scene| Layer::new(name).with_tiles(scene.view());
    let map = Map::builder(Extent::Bounded(TMX_SIZE))
        .tileset(Atlas::new("tiles.png", 8, 8, PixelSize::new(16, 16)).unwrap())
        .layer(layer("ground", Scene::backdrop(TMX_SIZE, 1)).with_role(Role::Backdrop))
        .layer(layer("solid", Scene::cave(TMX_SIZE, 1)).with_role(Role::Colliding));
    let mut options = SaveOptions::default();
    options.encoding = Some(encoding);
    let document = Document::new(map.build().unwrap(), Default::default());
    OneFile(format::to_bytes("a.tmx", &document, &options).unwrap().into())
}

/// Both sides read the map's one file from memory.
pub(super) fn tmx(encoding: Encoding) -> Contest {
    let file = tmx_file(encoding);
    let ours = |file: &OneFile| format::import("a.tmx", file, None).unwrap().map;
    let peer =
        |file: &OneFile| tiled::Loader::with_reader(file.clone()).load_tmx_map("a.tmx").unwrap();

    let (our_map, their_map) = (ours(&file), peer(&file));
    assert_eq!(our_map.layers().len(), their_map.layers().len());
    for ((_, layer), theirs) in our_map.layers().zip(their_map.layers()) {
        let theirs = theirs.as_tile_layer().unwrap();
        let id = |cell: CellPos| theirs.get_tile(cell.x, cell.y).map_or(0, |tile| tile.id() + 1);
        assert!(TMX_SIZE.cells().all(|cell| layer.tiles().get(cell).id() == id(cell)));
    }
    let copy = file.clone();
    Contest { ours: job(move || ours(&file)), peer: job(move || peer(&copy)) }
}

#[derive(Clone)]
struct OneFile(Arc<[u8]>);

impl FileSource for OneFile {
    fn read(&self, _: &str) -> io::Result<Cow<'_, [u8]>> {
        Ok(Cow::from(&*self.0))
    }

    fn image_size(&self, _: &str) -> io::Result<PixelSize> {
        Ok(PixelSize::new(128, 128))
    }
}

impl tiled::ResourceReader for OneFile {
    type Resource = io::Cursor<Arc<[u8]>>;
    type Error = io::Error;

    fn read_from(&mut self, _: &Path) -> io::Result<Self::Resource> {
        Ok(io::Cursor::new(self.0.clone()))
    }
}
