//! Tiled and LDtk maps in memory, and what must hold for any that loads.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::{fs, io, path::Path, sync::LazyLock};
use tilewright::format::{self, Document, FileSource, LoadError, SaveOptions};
use tilewright::prelude::*;

/// The files of `fixtures/imported`, by their paths in `fixtures`.
pub static FIXTURES: LazyLock<[(&str, &str); 8]> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures");
    [
        "imported/maps/yard.tmx",
        "imported/maps/early.json",
        "imported/maps/world.ldtk",
        "imported/maps/world/East.ldtkl",
        "imported/tilesets/farm.tsx",
        "imported/tilesets/things.tsj",
        "imported/templates/tree.tx",
        "imported/templates/pond.tj",
    ]
    .map(|path| (path, &*fs::read_to_string(folder.join(path)).expect(path).leak()))
});

/// Files by path. Every image is there and has the size of the farm's atlas, unless its name has `missing` in it.
#[derive(Clone, Default)]
pub struct Memory(BTreeMap<String, Vec<u8>>);

impl Memory {
    /// The [`FIXTURES`].
    pub fn fixtures() -> Memory {
        FIXTURES.iter().fold(Memory::default(), |all, (path, text)| all.with(path, text))
    }

    /// These files and one more, or another in its place.
    pub fn with(mut self, path: &str, bytes: impl AsRef<[u8]>) -> Memory {
        self.0.insert(path.to_owned(), bytes.as_ref().to_vec());
        self
    }

    /// Loads one of them.
    pub fn load(&self, path: &str) -> Result<Document, LoadError> {
        format::import(path, self, None)
    }

    /// Saves a document among them, and loads that.
    pub fn reload(&self, path: &str, document: &Document) -> Document {
        let bytes = format::to_bytes(path, document, &SaveOptions::default()).unwrap();
        self.clone().with(path, bytes).load(path).unwrap()
    }
}

impl FileSource for Memory {
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        self.0.get(path).map(Cow::from).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let files = self.0.keys().map(|path| path.rsplit_once('/').unwrap_or(("", path)));
        let own = files.filter(|(parent, _)| *parent == folder.trim_end_matches('/'));
        Ok(own.map(|(_, name)| name.to_owned()).collect())
    }

    fn image_size(&self, path: &str) -> io::Result<PixelSize> {
        if path.contains("missing") {
            Err(io::ErrorKind::NotFound.into())
        } else {
            Ok(PixelSize::new(256, 80))
        }
    }
}

/// All that a map says, as text in which a NaN equals itself.
pub fn describe(map: &Map) -> String {
    let layers = map.layers().map(|(_, layer)| {
        (layer.info(), layer.role(), tilewright::grid::StateHasher::of(layer.tiles()))
    });
    let layers: Vec<_> = layers.collect();
    // Writing gives an id to each layer that had none.
    let mut info = map.info().clone();
    info.layer_ids = None;
    format!("{:#?}", (map.extent(), map.layout(), map.tilesets(), info, layers))
}

/// Loads any bytes as the file `name` beside the fixtures' maps. If they are a map, it must come
/// back from TMX and TMJ: whole if it is Tiled's and nothing was said to be lost. A byte 0xFF starts
/// a second file, named `other`. Returns whether they were a map.
pub fn assert_survives(name: &str, bytes: &[u8]) -> bool {
    let (path, mut parts) =
        (format!("imported/maps/{name}"), bytes.splitn(2, |&byte| byte == 0xFF));
    let files = Memory::fixtures().with(&path, parts.next().unwrap_or_default());
    let files = files.with("imported/maps/other", parts.next().unwrap_or_default());
    let document = match files.load(&path) {
        Ok(document) => document,
        Err(error) => {
            assert!(error.to_string().starts_with(&path), "{error}");
            return false;
        }
    };
    // A few bytes can declare a map that takes long to write.
    if matches!(document.map.extent(), Extent::Bounded(rect) if rect.area() > 1 << 16) {
        return true;
    }
    let mut lossy = SaveOptions::default();
    lossy.lossy = true;
    for saved in ["imported/maps/saved.tmx", "imported/maps/saved.tmj"] {
        let whole = format::to_bytes(saved, &document, &SaveOptions::default());
        let is_whole = whole.is_ok() && !name.ends_with(".ldtk");
        let bytes = whole
            .or_else(|_| format::to_bytes(saved, &document, &lossy))
            .expect("a loaded map can be saved");
        match files.clone().with(saved, bytes).load(saved) {
            Ok(again) if is_whole => assert_eq!(describe(&again.map), describe(&document.map)),
            Ok(again) => assert_eq!(again.map.layers().len(), document.map.layers().len()),
            Err(error) => panic!("a saved map must load: {error}"),
        }
    }
    true
}
