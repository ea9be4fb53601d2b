//! Goes on with a newer version of an endless world's map file.

use super::{StreamState, Streamer, blank};
use crate::LiveMap;
use crate::state::archive::{Archive, SharedStorage};
use crate::state::{ChunkSource, StateError};
use std::mem;

impl<S: ChunkSource> Streamer<S> {
    /// Returns the world of `map` with the tilesets, layers and terrains of `file`.
    pub(crate) fn reload(
        &mut self,
        map: &mut LiveMap,
        file: &LiveMap,
    ) -> Result<LiveMap, StateError> {
        let (draft, real) = self.archive.begin_draft();
        let outcome = self.save(map, &[]).and_then(|()| self.reopen(draft, blank(file)?));
        self.archive.end_draft(real);
        outcome
    }

    /// If this fails, the streamer is as it was.
    fn reopen(&mut self, storage: SharedStorage, mut map: LiveMap) -> Result<LiveMap, StateError> {
        let (archive, head) = Archive::open(storage, &map)?;
        let old_blank =
            self.base_chunks.replace_blank(map.clone().into(), self.options.fit_terrain);
        map.stream_state = Some(StreamState::new(self.seed(), archive.timeline.clone()));
        let old_archive = mem::replace(&mut self.archive, archive);
        self.apply_head(head.as_ref());
        let saved = self.saved_state(&mut map, head.as_ref());
        if let Err(error) = saved.and_then(|saved| self.replace_state(&mut map, saved)) {
            self.archive = old_archive;
            self.base_chunks.replace_blank(old_blank, self.options.fit_terrain);
            return Err(error);
        }
        self.recalled = Default::default();
        Ok(map)
    }
}
