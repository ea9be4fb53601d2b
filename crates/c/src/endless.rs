//! Endless maps and their generators.

use crate::TwLiquid;
use crate::handles::{bad_handle, next_generation};
use crate::number::{AnyData, Number, with_type};
use crate::open_map::{MAPS, Names};
use crate::pointers::{Out, input};
use crate::status::{Outcome, bad_argument, call, state_failed};
use crate::{TwCell, TwData, TwLayer, TwMap, TwNewChunk, TwRect, TwStatus, TwTerrain};
use std::cell::RefCell;
use std::ffi::c_void;
use std::num::NonZeroU32;
use tilewright::prelude::*;
use tilewright::stream::{Margins, ViewerId};
use tilewright::world::{ChunkSource, NewChunk, SourceError, StreamOptions};

/// Fills the `cells` of a new chunk through the `tw_new_chunk_` calls, and returns true; false makes the call that needed the
/// chunk fail. What it writes must follow from the chunk and the seed alone. It must not throw or jump out.
pub type TwGenerateFn = Option<
    unsafe extern "C" fn(context: *mut c_void, chunk: TwNewChunk, cells: *const TwRect) -> bool,
>;

/// How an endless map is made and streamed.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TwEndlessOptions {
    /// The generator. It runs inside any call that needs a chunk, on the thread that made the call.
    pub generate: TwGenerateFn,
    /// Passed to the generator. It must stay valid until the map is destroyed.
    pub context: *mut c_void,
    /// Any number. A saved world keeps its own.
    pub seed: u64,
    /// Chunks this many cells from a viewer are loaded.
    pub load_margin: u32,
    /// Chunks further than this from every viewer are evicted.
    pub keep_margin: u32,
    /// The most chunks that one commit loads.
    pub budget: u32,
}

/// Options that lack only a generator.
#[unsafe(no_mangle)]
pub extern "C" fn tw_default_endless_options() -> TwEndlessOptions {
    let StreamOptions { seed, margins, budget, .. } = StreamOptions::default();
    TwEndlessOptions {
        generate: None,
        context: std::ptr::null_mut(),
        seed,
        load_margin: margins.load(),
        keep_margin: margins.keep(),
        budget: budget.get(),
    }
}

/// Makes a map endless, and resumes its save. It keeps its layers, tilesets, terrains, liquids and kinds of data, so define those
/// first. It loses its cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_make_endless(
    map: TwMap,
    options: *const TwEndlessOptions,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let options = unsafe { input(options, "options") }?;
        let generate =
            options.generate.ok_or_else(|| TwStatus::TwBadPointer.because("generate is NULL"))?;
        let mut stream = StreamOptions::default();
        (stream.seed, stream.margins) =
            (options.seed, Margins::new(options.load_margin, options.keep_margin)?);
        stream.budget =
            NonZeroU32::new(options.budget).ok_or_else(|| bad_argument("budget is 0"))?;
        MAPS.with(map, |open| {
            let generator =
                Generator { generate, context: options.context, map, data: open.data.clone() };
            open.world.make_endless(Box::new(generator), stream).map_err(state_failed)
        })
    })
}

/// Adds a viewer with any id, or moves it. The next commits load the chunks round its cells.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_set_viewer(map: TwMap, viewer: u64, cells: TwRect) -> TwStatus {
    call(|| MAPS.with(map, |open| Ok(open.world.set_viewer(ViewerId(viewer), cells.cells()?)?)))
}

/// Removes a viewer, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_remove_viewer(map: TwMap, viewer: u64) -> TwStatus {
    call(|| {
        MAPS.with(map, |open| {
            open.world.remove_viewer(ViewerId(viewer));
            Ok(())
        })
    })
}

/// Loads some cells now, and commits if any were missing. They go again if no viewer is near at the next commit.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_wait_for(map: TwMap, cells: TwRect) -> TwStatus {
    call(|| MAPS.with(map, |open| open.world.wait_for(cells.cells()?).map_err(state_failed)))
}

/// Writes a tile. Like the calls below, it passes over a cell of another chunk.
#[unsafe(no_mangle)]
pub extern "C" fn tw_new_chunk_set_tile(
    chunk: TwNewChunk,
    layer: TwLayer,
    cell: TwCell,
    tile: u32,
) -> TwStatus {
    call(|| {
        with_chunk(chunk, |new| {
            let (layer, tile) = (new.names().layer(layer)?, Tile::from_bits(tile));
            new.chunk.map().check_tile(tile)?;
            new.chunk.set(layer, cell.into(), tile);
            Ok(())
        })
    })
}

/// Paints a terrain.
#[unsafe(no_mangle)]
pub extern "C" fn tw_new_chunk_set_terrain(
    chunk: TwNewChunk,
    layer: TwLayer,
    cell: TwCell,
    terrain: TwTerrain,
) -> TwStatus {
    call(|| {
        with_chunk(chunk, |new| {
            let (layer, terrain) = (new.names().layer(layer)?, new.names().terrain(terrain)?);
            new.chunk.set_terrain(layer, cell.into(), terrain);
            Ok(())
        })
    })
}

/// Writes an IntGrid value.
#[unsafe(no_mangle)]
pub extern "C" fn tw_new_chunk_set_value(
    chunk: TwNewChunk,
    layer: TwLayer,
    cell: TwCell,
    value: u32,
) -> TwStatus {
    call(|| {
        with_chunk(chunk, |new| {
            let layer = new.names().layer(layer)?;
            new.chunk.set_value(layer, cell.into(), value);
            Ok(())
        })
    })
}

/// Pours liquid.
#[unsafe(no_mangle)]
pub extern "C" fn tw_new_chunk_set_liquid(
    chunk: TwNewChunk,
    cell: TwCell,
    liquid: TwLiquid,
) -> TwStatus {
    call(|| {
        with_chunk(chunk, |new| {
            let liquid = new.names().liquid(liquid.kind, liquid.amount)?;
            new.chunk.set_liquid(cell.into(), liquid);
            Ok(())
        })
    })
}

/// Writes a game's own data.
#[unsafe(no_mangle)]
pub extern "C" fn tw_new_chunk_set_data(
    chunk: TwNewChunk,
    data: TwData,
    cell: TwCell,
    value: f64,
) -> TwStatus {
    call(|| {
        with_chunk(chunk, |new| {
            with_type!(new.names().data(data)?, data => {
                Ok(new.chunk.set_data(data, cell.into(), Number::from_double(value)?)?)
            })
        })
    })
}

/// Gives a number from 0 up to 1 that follows from the seed, any cell and `salt`. With a `size` above 0 it is smooth, with hills
/// about that many cells apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_new_chunk_get_noise(
    chunk: TwNewChunk,
    cell: TwCell,
    size: u32,
    salt: u32,
    noise: *mut f64,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let noise = unsafe { Out::new(noise, "noise") }?;
        with_chunk(chunk, |Filling { chunk, .. }| {
            noise.set(match NonZeroU32::new(size) {
                Some(size) => chunk.noise(cell.into(), size, salt),
                None => chunk.random(cell.into(), salt),
            })
        })
    })
}

struct Generator {
    generate: unsafe extern "C" fn(*mut c_void, TwNewChunk, *const TwRect) -> bool,
    context: *mut c_void,
    map: TwMap,
    /// The map's kinds of data. The map itself is locked while the generator runs.
    data: Vec<AnyData>,
}

// SAFETY: the header says that a generator runs on whichever thread calls, and the map's lock keeps
// it from running on two at once.
unsafe impl Send for Generator {}

/// A chunk while its generator runs.
struct Filling {
    handle: TwNewChunk,
    chunk: NewChunk,
    data: Vec<AnyData>,
}

impl Filling {
    fn names(&self) -> Names<'_> {
        Names { handle: self.handle.map, map: self.chunk.map(), data: &self.data }
    }
}

thread_local! {
    /// There are several if one map's generator uses another endless map.
    static FILLING: RefCell<Vec<Filling>> = const { RefCell::new(Vec::new()) };
}

impl ChunkSource for Generator {
    fn generate(&mut self, chunk: &mut NewChunk) -> Result<(), SourceError> {
        let (handle, cells) =
            (TwNewChunk { map: self.map, id: next_generation() }, chunk.rect().into());
        FILLING.with_borrow_mut(|all| {
            all.push(Filling { handle, chunk: chunk.clone(), data: self.data.clone() })
        });
        // SAFETY: the caller of `tw_map_make_endless` keeps the function and its context valid.
        let is_done = unsafe { (self.generate)(self.context, handle, &cells) };
        let filled = FILLING.with_borrow_mut(Vec::pop).filter(|_| is_done);
        *chunk = filled.ok_or("the generator returned false")?.chunk;
        Ok(())
    }
}

fn with_chunk(handle: TwNewChunk, body: impl FnOnce(&mut Filling) -> Outcome) -> Outcome {
    FILLING.with_borrow_mut(|all| {
        body(all.iter_mut().find(|it| it.handle == handle).ok_or_else(|| bad_handle("chunk"))?)
    })
}
