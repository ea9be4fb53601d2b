//! Loading a map, from the disk or through callbacks.

use crate::open_map::{MAPS, OpenMap};
use crate::pointers::{Out, optional_text, options_or, slice, text};
use crate::status::{Outcome, call, state_failed};
use crate::{TwMap, TwStatus};
use std::ffi::{CString, c_char, c_void};
use std::{io, ptr};
use tilewright::format::{FetchedFiles, LoadOptions, Missing};
use tilewright::prelude::*;
use tilewright::stream::SqliteStorage;
use tilewright::world::World;

/// Gives the bytes for a path, which has `/` between its parts, and returns true; or returns false if there are none.
/// The bytes are copied before the next callback, so one buffer may serve for all.
pub type TwReadFn = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        path: *const c_char,
        bytes: *mut *const u8,
        count: *mut usize,
    ) -> bool,
>;

/// How to load a map.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TwLoadOptions {
    /// The one level of an LDtk project or a Tiled world to load, or NULL for all.
    pub level: *const c_char,
    /// The file on the disk where the map is saved, and whose save it resumes. With NULL, saves stay in memory.
    pub save_file: *const c_char,
    /// Reads the map and the files that it names. With NULL they come from the disk.
    pub read_file: TwReadFn,
    /// Optional with `read_file`: the names of a folder's files, one a line. It finds Tiled's project files.
    pub list_folder: TwReadFn,
    /// Passed to both callbacks.
    pub context: *mut c_void,
}

/// Options that load all of a map from the disk, without a save file.
#[unsafe(no_mangle)]
pub extern "C" fn tw_default_load_options() -> TwLoadOptions {
    TwLoadOptions {
        level: ptr::null(),
        save_file: ptr::null(),
        read_file: None,
        list_folder: None,
        context: ptr::null_mut(),
    }
}

/// Loads a native, Tiled or LDtk map with its images.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_load(
    path: *const c_char,
    options: *const TwLoadOptions,
    map: *mut TwMap,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (path, options, map) = unsafe {
            (
                text(path, "path")?,
                options_or(options, tw_default_load_options())?,
                Out::new(map, "map")?,
            )
        };
        // SAFETY: the same rules hold for the pointers in the options.
        let (level, save_file) = unsafe {
            (optional_text(options.level, "level")?, optional_text(options.save_file, "save_file")?)
        };
        let mut load = match options.read_file {
            // SAFETY: they hold for the callbacks and what they give, too.
            Some(_) => LoadOptions::from_files(unsafe { fetch(path, &options) }?),
            None => LoadOptions::default(),
        };
        load.level = level.map(str::to_owned);
        let mut textures = Textures::new();
        let loaded = tilewright::open_with(path, &load, &mut textures);
        let loaded = loaded.map_err(|error| TwStatus::TwLoadFailed.because(error))?;
        let world = match save_file {
            Some(file) => World::open(loaded, SqliteStorage::open(file).map_err(state_failed)?)
                .map_err(state_failed)?,
            None => World::open(loaded, tilewright::stream::MemoryStorage::new())
                .map_err(state_failed)?,
        };
        map.set(MAPS.insert(|handle| OpenMap::new(handle, world, textures)))
    })
}

/// Asks the callbacks for every file of a map, once each and on this thread.
unsafe fn fetch(path: &str, options: &TwLoadOptions) -> Outcome<FetchedFiles> {
    let ask = |callback: TwReadFn, path: &str| -> Outcome<Option<Vec<u8>>> {
        let (Some(callback), Ok(path)) = (callback, CString::new(path)) else { return Ok(None) };
        let (mut bytes, mut count) = (ptr::null(), 0);
        // SAFETY: the callback is the caller's, and the bytes that it gives last until the next one.
        unsafe {
            let is_found = callback(options.context, path.as_ptr(), &mut bytes, &mut count);
            is_found.then(|| slice(bytes, count, "bytes").map(<[u8]>::to_vec)).transpose()
        }
    };
    let mut files = FetchedFiles::new();
    loop {
        let missing = files.missing(path).map_err(|error| TwStatus::TwLoadFailed.because(error))?;
        if missing.is_empty() {
            return Ok(files);
        }
        for item in missing {
            match item {
                Missing::File(path) => {
                    let bytes = ask(options.read_file, &path)?;
                    files.add_file(path, bytes.ok_or(io::ErrorKind::NotFound.into()));
                }
                Missing::Folder(path) => {
                    let names =
                        String::from_utf8(ask(options.list_folder, &path)?.unwrap_or_default())?;
                    files.add_folder(path, names.lines().map(str::to_owned).collect());
                }
            }
        }
    }
}

/// Frees a map and all that belongs to it, and closes its save file. It does not save.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_destroy(map: TwMap) -> TwStatus {
    call(|| MAPS.remove(map))
}

/// Whether a handle names a map that has not been destroyed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_is_valid(map: TwMap) -> bool {
    MAPS.get(map).is_ok()
}
