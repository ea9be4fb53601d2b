//! A save slot: a folder with a save for each map, and an index of those saves.

use super::index::{Index, SceneMap};
use crate::PlayError;
use crate::platform::{SaveFiles, terminal};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tilewright::grid::ChunkPos;
use tilewright::stream::{Generation, Record, Storage, StorageError};

const DEFAULT: &str = "default";
const MAX_NAME: usize = 64;
/// The start of the name of a slot's folder. The default slot has no folder of its own, and uses
/// the game's folder of saves.
const PREFIX: &str = "slot-";

/// The name that scripts know a slot by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SlotName(String);

impl Default for SlotName {
    fn default() -> SlotName {
        SlotName(DEFAULT.to_owned())
    }
}

impl fmt::Display for SlotName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl SlotName {
    pub(crate) fn new(name: &str) -> Result<SlotName, String> {
        match name.len() {
            1..=MAX_NAME => Ok(SlotName(name.to_owned())),
            found => {
                Err(format!("the name of a slot must have 1 to {MAX_NAME} bytes, found {found}"))
            }
        }
    }

    pub(super) fn is_default(&self) -> bool {
        self.0 == DEFAULT
    }

    /// Returns the slot's folder, with its name percent-encoded. Capitals are encoded too, since
    /// many file systems ignore letter case.
    fn folder(&self) -> PathBuf {
        let encoded = self.0.bytes().map(|byte| match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        });
        if self.is_default() {
            PathBuf::new()
        } else {
            (PREFIX.to_owned() + &encoded.collect::<String>()).into()
        }
    }

    fn of_folder(folder: &str) -> Option<SlotName> {
        let name = percent_encoding::percent_decode_str(folder.strip_prefix(PREFIX)?)
            .decode_utf8()
            .ok()?;
        SlotName::new(&name).ok().filter(|name| name.folder() == Path::new(folder))
    }

    /// Lists the slots that hold a save, sorted by name.
    pub(super) fn all_in(saves: &SaveFiles) -> Result<Vec<SlotName>, StorageError> {
        let folders = saves.list(Path::new(""))?;
        let others = folders.iter().filter_map(|folder| SlotName::of_folder(folder));
        let mut slots = Vec::new();
        for slot in others.chain([SlotName::default()]) {
            if saves.list(&slot.folder())?.iter().any(|file| file.ends_with(".world")) {
                slots.push(slot);
            }
        }
        slots.sort();
        Ok(slots)
    }

    /// Removes the slot's saves, and returns whether it had any.
    pub(super) fn delete(&self, saves: &SaveFiles) -> Result<bool, StorageError> {
        if !SlotName::all_in(saves)?.contains(self) {
            return Ok(false);
        } else if !self.is_default() {
            return saves.remove_folder(&self.folder()).map(|()| true);
        }
        let is_own = |file: &String| {
            file.ends_with(".world") || file.ends_with(".world-journal") || file == Index::FILE
        };
        let mut files = saves.list(&self.folder())?.into_iter().filter(is_own);
        files.try_for_each(|file| saves.remove_file(Path::new(&file))).map(|()| true)
    }
}

/// The name of a map's save file, and the names of the older files that it may start as a copy of.
pub(super) struct SaveFileNames {
    pub(super) file: String,
    /// The file that the map had before it got a `save` field.
    pub(super) file_in_scene: Option<String>,
    pub(super) file_of_version_1: String,
    pub(super) scene: String,
}

/// Clones are handles to the same slot.
#[derive(Clone)]
pub(super) struct Slot {
    pub(super) name: SlotName,
    saves: SaveFiles,
    index: Arc<Mutex<OpenIndex>>,
}

#[derive(Default)]
struct OpenIndex {
    index: Index,
    is_unwritten: bool,
}

impl Slot {
    /// The default slot of a folder that has nothing in it.
    pub(super) fn empty(saves: SaveFiles) -> Slot {
        Slot { name: SlotName::default(), saves, index: Arc::default() }
    }

    pub(super) fn open(saves: SaveFiles, name: SlotName) -> Result<Slot, PlayError> {
        let slot = Slot { name, ..Slot::empty(saves) };
        if let Some(path) = slot.existing(Index::FILE) {
            slot.index().index = Index::parse(&slot.saves.read_text(&path)?)
                .map_err(|cause| PlayError::file(&slot.saves.display_path(&path), cause))?;
        }
        Ok(slot)
    }

    pub(super) fn folder(&self) -> &SaveFiles {
        &self.saves
    }

    /// For each map of a scene, the file that the scene keeps for it.
    pub(super) fn enter(&self, scene: &str, maps: &[SceneMap]) -> Vec<Option<String>> {
        let found = self.index().index.enter(scene, maps);
        self.index().is_unwritten |= found.has_changed;
        for path in found.orphans.iter().filter_map(|file| self.existing(file)) {
            terminal::tell(format_args!(
                "warning: {}: this save fits no single map of the scene {scene:?} any more, and is left as it is",
                self.saves.display_path(&path).display()
            ));
        }
        found.files
    }

    /// Opens the storage of a map. If its file does not exist yet, it starts as a copy of an older
    /// file, if there is one.
    pub(super) fn storage(&self, file_names: &SaveFileNames) -> Result<SlotStorage, StorageError> {
        let SaveFileNames { file, file_in_scene, file_of_version_1: old, scene } = file_names;
        let inside = |file: &str| self.name.folder().join(file);
        let is_due = !self.index().index.is_migrated(scene, old);
        let old = Some(old).filter(|old| is_due && self.existing(old).is_some());
        if self.existing(file).is_none()
            && let Some(earlier) =
                file_in_scene.as_ref().filter(|file| self.existing(file).is_some()).or(old)
        {
            self.saves.copy(&inside(earlier), &inside(file))?;
        }
        if let Some(old) = old {
            let mut open = self.index();
            open.index.mark_migrated(scene, old);
            open.is_unwritten = true;
        }
        if self.existing(file).is_some() {
            self.write_index(file)?;
        }
        Ok(SlotStorage {
            storage: self.saves.storage(&inside(file)),
            slot: self.clone(),
            file: file.to_owned(),
        })
    }

    fn existing(&self, file: &str) -> Option<PathBuf> {
        Some(self.name.folder().join(file)).filter(|path| self.saves.exists(path))
    }

    fn index(&self) -> MutexGuard<'_, OpenIndex> {
        self.index.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes the index if it has changed. A locking error names `file`, the save that needs the
    /// index.
    fn write_index(&self, file: &str) -> Result<(), StorageError> {
        let mut open = self.index();
        if open.is_unwritten {
            let text = serde_json::to_vec_pretty(&open.index).expect("an index is plain JSON");
            self.saves.write_beside(&self.name.folder().join(file), Index::FILE, &text)?;
            open.is_unwritten = false;
        }
        Ok(())
    }
}

/// A storage that writes the slot's index before it writes a save, so that the index lists every
/// save. A game that never saves writes neither.
pub(super) struct SlotStorage {
    storage: Box<dyn Storage>,
    slot: Slot,
    file: String,
}

impl Storage for SlotStorage {
    fn promote(&mut self, head: &[u8]) -> Result<(), StorageError> {
        self.slot.write_index(&self.file)?;
        self.storage.promote(head)
    }

    fn read(
        &mut self,
        generation: Generation,
        chunk: ChunkPos,
    ) -> Result<Option<Vec<u8>>, StorageError> {
        self.storage.read(generation, chunk)
    }

    fn chunks(&mut self, generation: Generation) -> Result<Vec<ChunkPos>, StorageError> {
        self.storage.chunks(generation)
    }

    fn head(&mut self) -> Result<Option<Vec<u8>>, StorageError> {
        self.storage.head()
    }

    fn stage(&mut self, records: &[Record]) -> Result<(), StorageError> {
        self.storage.stage(records)
    }

    fn discard(&mut self) -> Result<(), StorageError> {
        self.storage.discard()
    }

    fn name(&self) -> String {
        self.storage.name()
    }
}
