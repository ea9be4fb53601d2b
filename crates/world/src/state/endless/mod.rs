//! Endless worlds: chunks that come from a source or a save, and go to a storage.

mod frontier;
mod history;
mod ledger;
mod saves;
mod supply;
mod traffic;

pub(crate) use ledger::Ledger;

use super::archive::Archive;
use super::{ChunkSource, StateError};
use crate::LiveMap;
use ledger::Token;
use std::num::NonZeroU32;
use supply::Supply;
use tilewright_grid::{CellRect, Field};
use tilewright_liquid::LiquidGrid;
use tilewright_store::{BuildError, ChangeSet, Extent, Map};
use tilewright_stream::{Margins, Planner, Storage, ViewError, ViewerId};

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
    /// Whether the tiles of terrains are chosen for what the source makes, as they are by default.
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

/// Keeps the chunks round its viewers loaded in a map, and the changes to all others in a storage.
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
    supply: Supply<S>,
    archive: Archive,
    planner: Planner,
    options: StreamOptions,
    token: Token,
}

impl<S: ChunkSource> Streamer<S> {
    /// Makes a map endless. It keeps its layout, tilesets, layers and terrains, and loses its
    /// cells. If `storage` holds a save the world resumes it; otherwise nothing is loaded yet.
    ///
    /// If this fails the map is as it was.
    pub fn open(
        map: &mut LiveMap,
        source: S,
        storage: impl Storage + 'static,
        options: StreamOptions,
    ) -> Result<Streamer<S>, StateError> {
        let (mut archive, mut endless, token) =
            (Archive::open(Box::new(storage))?, blank(map)?, Token::new());
        let head = archive.head(&endless, true)?;
        let seed = head
            .as_ref()
            .and_then(|head| head.world.as_ref())
            .map_or(options.seed, |world| world.seed);
        let supply = Supply::new(source, endless.clone(), seed, options.fit_terrain);
        endless.ledger = Some(Ledger::new(seed, token));
        let mut streamer =
            Streamer { supply, archive, planner: Planner::new(options.margins), options, token };
        head.map_or(Ok(()), |head| streamer.resume(&mut endless, head))?;
        *map = endless;
        Ok(streamer)
    }

    /// The world's seed.
    pub fn seed(&self) -> u64 {
        self.supply.seed
    }

    /// Adds a viewer or moves it, by any distance. [`Map::cells_in`]
    /// gives the cells of a camera's view.
    pub fn set_viewer(&mut self, viewer: ViewerId, view: CellRect) -> Result<(), ViewError> {
        self.planner.set_viewer(viewer, view)
    }

    /// Removes a viewer, and returns whether there was one.
    pub fn remove_viewer(&mut self, viewer: ViewerId) -> bool {
        self.planner.remove_viewer(viewer)
    }

    /// Commits the map. In the same commit the nearest missing chunks come, and chunks that no
    /// viewer keeps go, once their changes are stored.
    ///
    /// After an error all else has still been done: the edits are committed, and a chunk that could
    /// not come or go is tried again at the next commit.
    pub fn commit<'m>(&mut self, map: &'m mut LiveMap) -> Result<&'m ChangeSet, StateError> {
        self.check(map)?;
        let before = map.stamp();
        let (mended, evicted, loaded) = (self.mend(map), self.evict(map), self.load_missing(map));
        self.finish(map);
        mended.and(loaded).and(evicted)?;
        Ok(map.changes_since(before).expect("there was one commit at most"))
    }

    /// Loads an area and the margin round it now, whatever the budget. If anything was missing,
    /// it commits. The chunks stay until a commit finds no viewer near them.
    pub fn wait_for(&mut self, map: &mut LiveMap, area: CellRect) -> Result<(), StateError> {
        self.check(map)?;
        if self.planner.missing_around(area)?.is_empty() {
            return Ok(());
        }
        let mended = self.mend(map);
        let missing = self.planner.missing_around(area)?;
        self.supply.prepare(|| missing.clone());
        let brought = missing.into_iter().try_for_each(|chunk| self.bring(map, chunk));
        self.finish(map);
        mended.and(brought)
    }

    fn check(&self, map: &LiveMap) -> Result<(), StateError> {
        let is_own = map.ledger.as_ref().is_some_and(|ledger| ledger.token == self.token);
        if is_own { Ok(()) } else { Err(StateError::ForeignMap) }
    }

    /// Cuts off the clones that the map had before a change to what is loaded or stored.
    fn renew_token(&mut self, map: &mut LiveMap) {
        self.token = Token::new();
        map.ledger().token = self.token;
    }

    /// Commits a map whose frontier has been mended.
    fn finish(&mut self, map: &mut LiveMap) {
        let changes = map.commit();
        if !changes.loaded().is_empty() || !changes.evicted().is_empty() {
            self.supply.tidy(map);
        }
        let stamp = map.stamp();
        if self.supply.fits_terrain
            && map.ledger().joined.as_ref().is_none_or(|joined| joined.stamp() != stamp)
        {
            map.ledger().joined = Some(Map::clone(map).into());
        }
    }
}

/// A streamed map like this one, with nothing loaded.
fn blank(like: &LiveMap) -> Result<LiveMap, StateError> {
    let mut blank = like.clone();
    blank.commit();
    let builder = like.layers().fold(like.builder_like(Extent::Streamed), |builder, (_, layer)| {
        builder.layer(
            layer
                .clone()
                .with_tiles(Field::new())
                .with_values(Field::new())
                .with_free_tiles(Vec::new()),
        )
    });
    let mut map = builder.build()?;
    map.set_origin(blank.origin()).map_err(|_| BuildError::TooLarge)?;
    map.set_enabled(blank.is_enabled());
    map.commit();
    Ok(LiveMap { map, liquid: LiquidGrid::new(), revealed: Field::new(), ledger: None, ..blank })
}
