//! Saves of maps that are in memory as a whole.

use super::StateError;
use super::archive::Archive;
use super::chunk::Entry;
use crate::LiveMap;
use tilewright_stream::{Generation, Record, Storage};

/// Saves and loads a map that is not endless. Only the chunks that differ from the map as it was
/// first given are stored.
#[derive(Debug)]
pub struct SavedMap {
    archive: Archive,
    pristine: LiveMap,
    /// The state that the staged generation holds.
    staged: LiveMap,
}

impl SavedMap {
    /// Starts to keep a map, as its file or generator has made it, in `storage`. If that holds a
    /// save, the map resumes it.
    pub fn open(
        map: &mut LiveMap,
        storage: impl Storage + 'static,
    ) -> Result<SavedMap, StateError> {
        map.refuse_streamed()?;
        let (archive, pristine) = (Archive::open(Box::new(storage))?, map.settled().into_owned());
        let mut saved = SavedMap { archive, staged: pristine.clone(), pristine };
        saved.load(map)?;
        Ok(saved)
    }

    /// Saves the map, as its queued edits will leave it, together with up to 16 MiB of the game's
    /// own data. If it fails, the last save is still whole.
    pub fn save(&mut self, map: &LiveMap, data: &[u8]) -> Result<(), StateError> {
        self.pristine.check_like(map)?;
        let map = map.settled().into_owned();
        let record = |chunk| {
            let pristine = self.pristine.contents(chunk).digest(chunk);
            let entry = Entry { contents: map.contents(chunk), pristine };
            Record {
                chunk,
                bytes: (entry.change(chunk) != 0).then(|| entry.to_record(&map, chunk)),
            }
        };
        let records: Vec<_> = self.staged.differences(&map).into_iter().map(record).collect();
        self.archive.write(&records)?;
        self.staged = map;
        self.archive.promote(&self.staged, None, data)
    }

    /// Takes the map back to the last save at once, and returns whether there is one.
    pub fn load(&mut self, map: &mut LiveMap) -> Result<bool, StateError> {
        self.pristine.check_like(map)?;
        let Some(head) = self.archive.head(map, false)? else { return Ok(false) };
        let mut next = map.settled().into_owned();
        for chunk in next.differences(&self.pristine) {
            next.put(chunk, self.pristine.contents(chunk));
        }
        for chunk in self.archive.saved_chunks()? {
            if let Some(entry) = self.archive.read(map, Generation::Saved, chunk)? {
                next.put(chunk, entry.contents);
            }
        }
        next.commit();
        next.liquid.resume(&head.activity);
        self.archive.revert(head)?;
        self.staged = next.clone();
        map.adopt(next)?;
        Ok(true)
    }

    /// The game's data in the last save, if there is a save.
    pub fn data(&self) -> Option<&[u8]> {
        self.archive.data.as_deref()
    }
}
