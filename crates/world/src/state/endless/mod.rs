//! Endless worlds: chunks that come from a source or a save, and go to a storage.

mod base_chunks;
mod deltas;
mod frontier;
mod loading;
mod recall;
mod records;
mod reload;
mod saves;
mod snapshots;
mod stream_state;

pub(crate) use saves::ResumedWorld;
pub(crate) use stream_state::StreamState;

use super::archive::{Archive, SharedStorage};
use super::{ChunkSource, StateError};
use crate::LiveMap;
use base_chunks::BaseChunks;
use recall::RecallCache;
use std::num::NonZeroU32;
use std::sync::Arc;
use tilewright_grid::CellRect;
use tilewright_liquid::LiquidGrid;
use tilewright_store::{BuildError, ChangeSet, Extent};
use tilewright_stream::{Margins, Planner, Storage, ViewerError, ViewerId};

/// How a world is streamed. Start from the default and set fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StreamOptions {
    /// The seed of a new world, 0 by default. A saved world keeps its own.
    pub seed: u64,
    /// How far round each view chunks are loaded and kept.
    pub margins: Margins,
    /// The most chunks that a commit loads for the viewers, 4 by default.
    pub budget: NonZeroU32,
    /// Whether a commit waits for a chunk that [`Workers`](super::Workers) have not finished, as
    /// it does by default. Then each chunk comes at the same commit in every replay. Otherwise no
    /// commit waits, and chunks come when they are ready.
    pub deterministic: bool,
    /// Whether the terrain that the source makes is framed, which chooses each cell's tile from its
    /// neighbours. By default it is.
    pub fit_terrain: bool,
}

impl Default for StreamOptions {
    fn default() -> Self {
        let budget = const { NonZeroU32::new(4).unwrap() };
        Self {
            seed: 0,
            margins: Margins::default(),
            budget,
            deterministic: true,
            fit_terrain: true,
        }
    }
}

/// Streams an endless map. It keeps the chunks round its viewers loaded, and keeps the changes to
/// all other chunks in a storage.
///
/// Edit and read the map as any other, and call [`Streamer::commit`] in place of the map's commit.
///
/// ```
/// # use tilewright_grid::{CellPos, CellRect, PixelSize, Tile};
/// # use tilewright_store::{Atlas, Extent, Layer, Lookup, Map};
/// # use tilewright_stream::{MemoryStorage, ViewerId};
/// # use tilewright_world::{LiveMap, NewChunk, StreamOptions, Streamer};
/// # let atlas = Atlas::new("tiles.png", 4, 4, PixelSize::new(8, 8))?;
/// # let mut map = LiveMap::from(Map::builder(Extent::Unbounded).tileset(atlas).layer(Layer::new("rock")).build()?);
/// let (rock, hole) = (map.layer_id("rock")?, CellPos::new(3, 5));
/// let source = move |chunk: &mut NewChunk| {
///     chunk.rect().cells().for_each(|cell| chunk.set(rock, cell, Tile::from(1)));
///     Ok(())
/// };
/// let mut world = Streamer::open(&mut map, source, MemoryStorage::new(), StreamOptions::default())?;
/// world.wait_for(&mut map, CellRect::sized(8, 8))?;
/// map.set(rock, hole, Tile::EMPTY)?;
///
/// world.set_viewer(ViewerId(0), CellRect::new(CellPos::new(1_000_000, 0), 40, 24)?)?;
/// (0..10).try_for_each(|_| world.commit(&mut map).map(drop))?;
/// assert_eq!(map.get(rock, hole), Lookup::NotLoaded);
///
/// world.wait_for(&mut map, CellRect::sized(8, 8))?;
/// assert_eq!(map.get(rock, hole), Lookup::Tile(Tile::EMPTY));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Streamer<S> {
    base_chunks: BaseChunks<S>,
    archive: Archive,
    planner: Planner,
    options: StreamOptions,
    /// Whether there may be records from before an update of the game. Framing such a record's
    /// seams can affect the chunks next to it.
    may_have_seams: bool,
    recalled: RecallCache,
}

impl<S: ChunkSource> Streamer<S> {
    /// Makes a map endless. The map keeps its layout, tilesets, layers, terrains and kinds of data,
    /// and loses its cells. If `storage` holds a save the world resumes it; otherwise nothing is
    /// loaded yet.
    ///
    /// If this fails the map is as it was.
    pub fn open(
        map: &mut LiveMap,
        source: S,
        storage: impl Storage + 'static,
        options: StreamOptions,
    ) -> Result<Streamer<S>, StateError> {
        Streamer::open_shared(map, source, SharedStorage::new(storage), options)
    }

    pub(crate) fn open_shared(
        map: &mut LiveMap,
        source: S,
        storage: SharedStorage,
        options: StreamOptions,
    ) -> Result<Streamer<S>, StateError> {
        let mut endless = blank(map)?;
        let (archive, head) = Archive::open(storage, &endless)?;
        archive.reserve()?;
        let base_chunks =
            BaseChunks::new(source, endless.clone(), options.seed, options.fit_terrain);
        endless.stream_state = Some(StreamState::new(options.seed, archive.timeline.clone()));
        let (planner, recalled) = (Planner::new(options.margins), RecallCache::default());
        let mut streamer =
            Streamer { base_chunks, archive, planner, options, may_have_seams: false, recalled };
        streamer.apply_head(head.as_ref());
        let saved = streamer.saved_state(&mut endless, head.as_ref())?;
        streamer.replace_state(&mut endless, saved)?;
        *map = endless;
        Ok(streamer)
    }

    /// The world's seed.
    pub fn seed(&self) -> u64 {
        self.base_chunks.seed()
    }

    /// Adds a viewer or moves it, by any distance. [`Map::cells_in`](tilewright_store::Map::cells_in)
    /// gives the cells of a camera's view.
    pub fn set_viewer(&mut self, viewer: ViewerId, view: CellRect) -> Result<(), ViewerError> {
        self.planner.set_viewer(viewer, view)
    }

    /// Removes a viewer, and returns whether there was one.
    pub fn remove_viewer(&mut self, viewer: ViewerId) -> bool {
        self.planner.remove_viewer(viewer)
    }

    /// Commits the map. The same commit loads the nearest missing chunks, and evicts the chunks
    /// that no viewer needs once their changes are stored.
    ///
    /// After an error, everything else has still been done: the edits are committed, and a chunk
    /// that could not be loaded or evicted is tried again at the next commit.
    pub fn commit<'m>(&mut self, map: &'m mut LiveMap) -> Result<&'m ChangeSet, StateError> {
        self.check_map(map)?;
        let outcome = self.sync_with(map).and_then(|()| {
            let (framed, evicted, loaded) =
                (self.frame_frontier(map), self.evict(map), self.load_missing(map));
            framed.and(loaded).and(evicted)
        });
        self.commit_map(map);
        outcome.map(|()| map.last_commit())
    }

    /// Loads an area and the margin round it now, whatever the budget. If anything was missing,
    /// it commits. The chunks stay until a commit finds no viewer near them.
    pub fn wait_for(&mut self, map: &mut LiveMap, area: CellRect) -> Result<(), StateError> {
        self.sync_with(map)?;
        if self.planner.missing_around(area)?.is_empty() {
            return Ok(());
        }
        let framed = self.frame_frontier(map);
        let missing = self.planner.missing_around(area)?;
        self.base_chunks.prepare(|| missing.clone());
        let loaded = missing.into_iter().try_for_each(|chunk| self.load_chunk(map, chunk));
        self.commit_map(map);
        framed.and(loaded)
    }

    fn check_map(&self, map: &LiveMap) -> Result<(), StateError> {
        let is_own = |stream_state: &StreamState| {
            Arc::ptr_eq(&stream_state.timeline, &self.archive.timeline) && stream_state.is_current()
        };
        if map.stream_state.as_ref().is_some_and(is_own) {
            Ok(())
        } else {
            Err(StateError::ForeignMap)
        }
    }

    /// Checks that the map is this streamer's, and catches up with its edits and with any restore
    /// that it has made by itself.
    fn sync_with(&mut self, map: &mut LiveMap) -> Result<(), StateError> {
        self.check_map(map)?;
        map.catch_up();
        self.follow_restore(map)
    }

    /// Starts a new revision after a change to what is loaded or stored. The streamer refuses
    /// clones of the map from earlier revisions.
    fn next_revision(&mut self, map: &mut LiveMap) {
        map.stream_state().revision = self.archive.timeline.next_revision();
    }

    /// Commits a map whose frontier has been framed, and drops the generated chunks that are no
    /// longer needed.
    fn commit_map(&mut self, map: &mut LiveMap) {
        let changes = map.commit();
        if !changes.loaded().is_empty() || !changes.evicted().is_empty() {
            self.base_chunks.drop_unneeded(map);
        }
    }
}

/// Returns a streamed map with the same definitions as `like`, and with nothing loaded.
fn blank(like: &LiveMap) -> Result<LiveMap, StateError> {
    let mut like = like.clone();
    like.commit();
    let builder = like.builder_like(Extent::Streamed);
    let mut map = like
        .layers()
        .fold(builder, |all, (_, layer)| all.layer(layer.clone().emptied()))
        .build()?;
    map.set_origin(like.origin()).map_err(|_| BuildError::TooLarge)?;
    map.set_enabled(like.is_enabled());
    map.commit();
    let liquid = LiquidGrid::with_liquids(like.liquids().clone());
    let blank = LiveMap::from_parts(map, like.terrains, like.data.emptied());
    Ok(LiveMap { liquid, falling: like.falling, liquid_optics: like.liquid_optics, ..blank })
}
