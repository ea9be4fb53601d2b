use super::disk::{DiskFile, Writer};
use super::open_file::{Losses, OpenFile};
use crate::Outcome;
use std::collections::BTreeMap;
use std::path::Path;
use tilewright::format::{self, Document, Format, LoadOptions, SaveOptions};
use tilewright::grid::StateHasher;
use tilewright::prelude::{Layer, LiveMap, Textures};
use tilewright_author::Author;

/// An open map file. `author` holds the map that is edited and saved, which play never changes.
pub(crate) struct MapFile {
    pub(crate) disk: DiskFile,
    pub(crate) author: Author,
    pub(crate) format: Format,
    /// The loaded file, which is kept for everything in it other than the map.
    document: Document,
    pub(crate) options: LoadOptions,
    /// The layers that the user has shown or hidden in the editor. This is not saved.
    shown: BTreeMap<LayerKey, bool>,
}

/// Identifies a layer even when other layers are added or removed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LayerKey {
    name: String,
    source_id: u32,
}

impl LayerKey {
    fn of(layer: &Layer) -> LayerKey {
        LayerKey { name: layer.name().to_owned(), source_id: layer.info().source_id }
    }
}

impl MapFile {
    pub(crate) fn open(
        path: &Path,
        mut options: LoadOptions,
        textures: &mut Textures,
    ) -> Outcome<MapFile> {
        let format = Format::of(path)?;
        // The images folder is fixed now, since a recovery copy has another path and is loaded with
        // the same options.
        options.images = Some(options.images_for(path));
        // Each level of a project has a recovery copy of its own.
        let level = options.level.as_ref().map(|it| format!(".{:x}", StateHasher::of(it)));
        let disk = DiskFile::new(path, &(level.unwrap_or_default() + ending_for(format)));
        let (document, map) = load(path, &options, textures)?;
        let (author, shown) = (Author::new(map), BTreeMap::new());
        Ok(MapFile { disk, author, format, document, options, shown })
    }

    pub(crate) fn map(&self) -> &LiveMap {
        self.author.map()
    }

    pub(crate) fn is_read_only(&self) -> bool {
        self.format.is_read_only()
    }

    /// The ending of a file that can hold this map.
    pub(crate) fn ending(&self) -> &'static str {
        ending_for(self.format)
    }

    pub(crate) fn is_shown(&self, layer: &Layer) -> bool {
        self.shown.get(&LayerKey::of(layer)).copied().unwrap_or(layer.info().visible)
    }

    pub(crate) fn set_shown(&mut self, layer: &Layer, is_shown: bool) {
        self.shown.insert(LayerKey::of(layer), is_shown);
    }

    /// Writes the map to another file. A native map's atlas is copied too if the new location needs
    /// it.
    pub(crate) fn save_as(&self, path: &Path, losses: Losses) -> Outcome {
        format::check_save_name(path)?;
        self.writer(losses)(path)
    }
}

fn ending_for(format: Format) -> &'static str {
    match format {
        Format::Native => ".tilemap.json",
        Format::Tmj => ".tmj",
        _ => ".tmx",
    }
}

/// Loads a map and reloads its images, since they may have changed with the map.
fn load(
    path: &Path,
    options: &LoadOptions,
    textures: &mut Textures,
) -> Outcome<(Document, LiveMap)> {
    let mut fresh = Textures::new();
    let document = tilewright::open_document(path, options, &mut fresh)?;
    let map = LiveMap::new(document.map.clone(), document.terrains.clone())?;
    let names: BTreeMap<_, _> =
        map.images().filter_map(|image| Some((image.name(), fresh.id(image.name())?))).collect();
    for (name, id) in names {
        textures.insert(name, fresh[id].picture().clone());
    }
    Ok((document, map))
}

impl OpenFile for MapFile {
    fn disk(&self) -> &DiskFile {
        &self.disk
    }

    fn disk_mut(&mut self) -> &mut DiskFile {
        &mut self.disk
    }

    fn is_modified(&self) -> bool {
        self.author.is_modified()
    }

    fn mark_saved(&mut self) {
        self.author.mark_saved();
    }

    fn state(&self) -> u64 {
        StateHasher::of(&self.map().stamp())
    }

    fn writer(&self, losses: Losses) -> Writer {
        let mut document = self.document.clone();
        (document.map, document.terrains) = ((**self.map()).clone(), self.author.own_terrains());
        let mut options = SaveOptions::default();
        options.lossy = losses == Losses::Accepted;
        let (home, images) = (self.disk.path().to_owned(), self.options.images.clone());
        Box::new(move |path| {
            let mut options = options.clone();
            options.images = images.clone().filter(|_| path.parent() == home.parent());
            Ok(format::save(path, &document, &options).map(drop)?)
        })
    }

    fn take_contents(&mut self, from: &Path, textures: &mut Textures) -> Outcome {
        let mut options = self.options.clone();
        options.level.take_if(|_| from != self.disk.path());
        let (document, map) = load(from, &options, textures)?;
        self.document = document;
        self.author.replace(map);
        Ok(())
    }

    fn end_step(&mut self) {
        self.author.end_stroke();
    }

    fn undo_steps(&self) -> usize {
        self.author.undo_steps()
    }

    fn undo(&mut self) -> Outcome {
        self.author.undo();
        Ok(())
    }

    fn redo(&mut self) -> Outcome {
        self.author.redo();
        Ok(())
    }
}
