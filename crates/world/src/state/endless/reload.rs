//! Goes on with a newer version of an endless world's map file.

use super::{StreamState, Streamer, blank};
use crate::LiveMap;
use crate::state::archive::{Archive, SharedStorage};
use crate::state::{ChunkSource, StateError};
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

impl<S: ChunkSource> Streamer<S> {
    /// Returns the world of `map` with the tilesets, layers and terrains of `file`.
    pub(crate) fn reload(
        &mut self,
        map: &mut LiveMap,
        file: &LiveMap,
    ) -> Result<LiveMap, StateError> {
        let (draft, real) = self.archive.begin_draft();
        // The draft ends even if the source panics, or later saves would never reach the storage.
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            self.save(map, &[])?;
            self.reopen(draft, blank(file)?)
        }));
        self.archive.end_draft(real);
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// If this fails or the source panics, the streamer is as it was.
    fn reopen(&mut self, storage: SharedStorage, mut map: LiveMap) -> Result<LiveMap, StateError> {
        let (archive, head) = Archive::open(storage, &map)?;
        let old_blank =
            self.base_chunks.replace_blank(map.clone().into(), self.options.fit_terrain);
        map.stream_state = Some(StreamState::new(self.seed(), archive.timeline.clone()));
        let old_archive = mem::replace(&mut self.archive, archive);
        self.apply_head(head.as_ref());
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let saved = self.saved_state(&mut map, head.as_ref())?;
            self.replace_state(&mut map, saved)
        }));
        if !matches!(outcome, Ok(Ok(()))) {
            self.archive = old_archive;
            self.base_chunks.replace_blank(old_blank, self.options.fit_terrain);
        }
        outcome.unwrap_or_else(|panic| resume_unwind(panic))?;
        self.recalled = Default::default();
        Ok(map)
    }
}
