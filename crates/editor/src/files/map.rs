use super::disk::{DiskFile, Writer, check_writable};
use super::listing;
use super::needed::NeededFiles;
use super::open_file::{Losses, OpenFile};
use super::sources::{Source, Sources};
use crate::Outcome;
use std::collections::BTreeMap;
use std::path::Path;
use tilewright::format::{self, Format, LoadOptions, SaveOptions};
use tilewright::grid::StateHasher;
use tilewright::prelude::{LiveMap, Textures};
use tilewright::store::LayerInfo;
use tilewright_author::Author;

/// An open map file. `author` holds the map that is edited and saved, which play never changes.
pub(crate) struct MapFile {
    pub(crate) disk: DiskFile,
    pub(crate) author: Author,
    pub(crate) format: Format,
    pub(crate) options: LoadOptions,
    pub(crate) staleness: Staleness,
    sources: Sources,
    needed: NeededFiles,
    /// The layers that the user has shown or hidden in the editor. This is not saved.
    shown: BTreeMap<LayerKey, bool>,
    /// The layers whose collision the user has switched while no scene is open. No map file can
    /// hold this, so it is not saved.
    colliding: BTreeMap<LayerKey, bool>,
}

/// How far the files that a map needs have changed since it was loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Staleness {
    /// At most the pixels of its images have changed, which need no new load.
    Current,
    /// A tileset, a template or a level has changed.
    Definitions,
    /// An image has another size.
    ImageSize,
}

/// Identifies a layer even when other layers are added or removed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LayerKey {
    name: String,
    source_id: u32,
}

impl LayerKey {
    fn of(layer: &LayerInfo) -> LayerKey {
        LayerKey { name: layer.name.clone(), source_id: layer.source_id }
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
        let needed = NeededFiles::of(path, &options);
        let (source, map) = load(path, &options, textures)?;
        let (author, sources, staleness) =
            (Author::new(map), Sources::new(source), Staleness::Current);
        let (shown, colliding) = Default::default();
        Ok(MapFile { disk, author, format, options, staleness, sources, needed, shown, colliding })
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

    /// Fails for a map whose file could not be saved with flipped tiles in it.
    pub(crate) fn require_flips(&self) -> Outcome {
        match self.format {
            Format::Native => {
                Err("A native map cannot hold flipped tiles. Save it as .tmx first.".into())
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn is_shown(&self, layer: &LayerInfo) -> bool {
        self.shown.get(&LayerKey::of(layer)).copied().unwrap_or(layer.visible)
    }

    pub(crate) fn set_shown(&mut self, layer: &LayerInfo, is_shown: bool) {
        self.shown.insert(LayerKey::of(layer), is_shown);
    }

    /// Whether a layer collides, if the user has switched that.
    pub(crate) fn collides(&self, layer: &LayerInfo) -> Option<bool> {
        self.colliding.get(&LayerKey::of(layer)).copied()
    }

    pub(crate) fn set_collides(&mut self, layer: &LayerInfo, collides: bool) {
        self.colliding.insert(LayerKey::of(layer), collides);
    }

    /// Writes the map to a file of the user's choice. A native map's atlas is copied too if the new
    /// location needs it.
    pub(crate) fn save_as(&self, path: &Path, losses: Losses) -> Outcome {
        format::check_save_name(path)?;
        check_writable(path)?;
        self.writer(losses)(path)
    }

    /// Goes on with the file that [`MapFile::save_as`] has just written, and keeps the undo history.
    /// If that file holds another map than the editor does, it is loaded as one more step, and this
    /// returns true.
    pub(crate) fn move_to(
        &mut self,
        path: &Path,
        options: LoadOptions,
        losses: Losses,
        textures: &mut Textures,
    ) -> Outcome<bool> {
        let written = MapFile::open(path, options, textures)?;
        let is_native = written.format == Format::Native;
        // A map that becomes native gets other layers and another atlas.
        let is_converted = is_native && self.sources.current.native_images.is_none();
        let is_replaced = losses == Losses::Accepted || is_converted;
        if is_replaced {
            self.replace(written.author.map().clone(), written.sources.current);
        } else if is_native {
            self.sources.current = written.sources.current;
        }
        self.disk.drop_copy();
        (self.disk, self.format, self.options, self.needed) =
            (written.disk, written.format, written.options, written.needed);
        self.mark_saved();
        Ok(is_replaced)
    }

    /// Reads the map's images again if any file that it needs has changed, and returns whether one
    /// had. A change that takes a new load of the map is noted in `staleness`.
    pub(crate) fn follow_needed_files(&mut self, textures: &mut Textures) -> Outcome<bool> {
        let changed = self.needed.take_changed();
        if changed.is_empty() {
            return Ok(false);
        } else if !changed.iter().all(|path| listing::is_image(path)) {
            self.staleness = self.staleness.max(Staleness::Definitions);
        }
        let images: BTreeMap<_, _> = self.author.map().images().map(|it| (it.name(), it)).collect();
        let (mut outcome, mut is_resized) = (Ok(true), false);
        for (name, image) in images {
            let read = match &self.sources.current.native_images {
                Some(folder) => tilewright::load_picture(folder, name),
                None => tilewright::decode_image(image, &*self.options.source()),
            };
            let shown = textures.id(name).map(|id| textures[id].picture());
            match (read, shown) {
                (Err(error), _) => outcome = Err(error.into()),
                // The old picture stays for now, since the map's tiles are cut from its grid.
                (Ok(new), Some(old)) if new.size() != old.size() => is_resized = true,
                (Ok(new), old) if old != Some(&new) => _ = textures.insert(name, new),
                _ => {}
            }
        }
        if is_resized {
            self.staleness = Staleness::ImageSize;
        } else {
            // An image may have its old size again.
            self.staleness = self.staleness.min(Staleness::Definitions);
        }
        outcome
    }

    pub(crate) fn forget_history(&mut self) {
        self.author = Author::new(self.map().clone());
        self.sources.forget_history();
    }

    fn replace(&mut self, map: LiveMap, source: Source) {
        self.author.replace(map);
        self.sources.push(self.author.undo_steps(), source);
        self.staleness = Staleness::Current;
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
fn load(path: &Path, options: &LoadOptions, textures: &mut Textures) -> Outcome<(Source, LiveMap)> {
    let mut fresh = Textures::new();
    let document = tilewright::open_document(path, options, &mut fresh)?;
    let map = LiveMap::new(document.map.clone(), document.terrains.clone())?;
    let names: BTreeMap<_, _> =
        map.images().filter_map(|image| Some((image.name(), fresh.id(image.name())?))).collect();
    for (name, id) in names {
        textures.insert(name, fresh[id].picture().clone());
    }
    let native_images = (Format::of(path)? == Format::Native).then(|| options.images_for(path));
    Ok((Source { document, native_images }, map))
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
        let mut document = self.sources.current.document.clone();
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
        let needed = NeededFiles::of(self.disk.path(), &self.options);
        let (source, map) = load(from, &options, textures)?;
        self.needed = needed;
        self.replace(map, source);
        Ok(())
    }

    fn end_step(&mut self) {
        self.author.end_stroke();
    }

    fn undo_steps(&self) -> usize {
        self.author.undo_steps()
    }

    fn undo(&mut self) -> Outcome {
        if self.author.redo_steps() == 0 {
            self.sources.forget_later();
        }
        self.sources.undo(self.author.undo_steps());
        self.author.undo();
        Ok(())
    }

    fn redo(&mut self) -> Outcome {
        self.author.redo();
        self.sources.redo(self.author.undo_steps());
        Ok(())
    }
}
