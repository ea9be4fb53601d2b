use crate::{Document, Folder, Format, SaveError, files, native, paths};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tilewright_autotile::{TerrainKind, Terrains};

/// How a Tiled map holds its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// Decimal numbers.
    Csv,
    /// Base64, not compressed.
    Base64,
    /// Base64 of a zlib stream.
    Zlib,
    /// Base64 of a gzip stream.
    Gzip,
    /// Base64 of a Zstandard stream.
    Zstd,
}

/// How to save a map. Start from the default and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SaveOptions {
    /// Whether to leave out what the format cannot hold, where a save would otherwise fail.
    pub lossy: bool,
    /// For a Tiled map. By default each layer keeps the one it was read in, and else it is CSV.
    pub encoding: Option<Encoding>,
    /// For a native map: its images, if they are not in [`Folder::images_of`] its path.
    pub images: Option<Folder>,
    /// What the caller keeps beside the document, in words, such as a live map's liquid. No map
    /// file holds it, so it counts as lost.
    pub unwritten: Vec<String>,
}

/// What a format cannot hold of one map, in words.
#[derive(Debug, Default)]
pub(crate) struct Losses(Vec<String>);

impl Losses {
    /// A message stays readable.
    const MOST: usize = 40;

    pub(crate) fn add(&mut self, what: impl Into<String>) {
        let what = if self.0.len() < Self::MOST { what.into() } else { "more".to_owned() };
        if !self.0.contains(&what) {
            self.0.push(what);
        }
    }

    pub(crate) fn add_if(&mut self, is_lost: bool, what: &str) {
        if is_lost {
            self.add(what);
        }
    }

    /// Ends the save, unless nothing is lost or that is allowed.
    pub(crate) fn check(&self, options: &SaveOptions) -> Result<(), SaveError> {
        if options.lossy || self.0.is_empty() {
            Ok(())
        } else {
            Err(SaveError::Lossy(self.0.clone()))
        }
    }
}

/// Refuses a path that [`save`] would refuse for its ending.
pub fn check_save_name(path: impl AsRef<Path>) -> Result<(), SaveError> {
    writable(path.as_ref()).map(drop).map_err(|cause| cause.in_file(path.as_ref()))
}

fn writable(path: &Path) -> Result<Format, SaveError> {
    let format = Format::of(path).ok().filter(|format| !format.is_read_only());
    let cause = "the name of a map to write must end in .tilemap.json, .tmx, .tmj or .json";
    format.ok_or_else(|| files::invalid(cause).into())
}

/// Saves the committed cells, and all else that the document has, in the format that the path's
/// ending names. The file is replaced in one step, and not at all if anything would be lost.
/// With [`SaveOptions::lossy`] it returns what was left out, in words.
///
/// A native map's atlas is put in its images folder, if it came from a file elsewhere.
pub fn save(
    path: impl AsRef<Path>,
    document: &Document,
    options: &SaveOptions,
) -> Result<Vec<String>, SaveError> {
    let (path, mut losses) = (path.as_ref(), Losses::default());
    let saved = files::replace_file(path, |out| {
        let atlas = write(out, path, document, options, &mut losses)?;
        atlas.map_or(Ok(()), native::AtlasFile::write)
    });
    saved.map(|()| losses.0).map_err(|cause| cause.in_file(path))
}

/// The pictures that [`save`] copies or packs into a native map's images folder.
pub fn copied_pictures(
    path: impl AsRef<Path>,
    document: &Document,
    options: &SaveOptions,
) -> Vec<PathBuf> {
    let is_native = writable(path.as_ref()).is_ok_and(|format| format == Format::Native);
    if is_native { native::copied_pictures(document, path.as_ref(), options) } else { Vec::new() }
}

/// The map file that [`save`] would write to `path`. It writes no file.
pub fn to_bytes(
    path: impl AsRef<Path>,
    document: &Document,
    options: &SaveOptions,
) -> Result<Vec<u8>, SaveError> {
    let (path, mut bytes) = (path.as_ref(), Vec::new());
    let written = write(&mut bytes, path, document, options, &mut Losses::default());
    written.map(|_| bytes).map_err(|cause| cause.in_file(path))
}

fn write(
    out: &mut dyn Write,
    path: &Path,
    document: &Document,
    options: &SaveOptions,
    losses: &mut Losses,
) -> Result<Option<native::AtlasFile>, SaveError> {
    let (map, terrains) =
        (document.map.with_objects_settled(), storable_terrains(document, losses));
    let document = &Document { map, terrains, ..document.clone() };
    options.unwritten.iter().for_each(|what| losses.add(what));
    match writable(path)? {
        Format::Native => {
            let (fitted, atlas) = native::fit(document, path, options, losses)?;
            native::write(out, &fitted).map(|()| atlas)
        }
        #[cfg(feature = "tiled")]
        format @ (Format::Tmx | Format::Tmj) => {
            crate::tiled::write(out, &text_of(path)?, format, document, options, losses)
                .map(|()| None)
        }
        _ => {
            Err(files::invalid("this build lacks the cargo feature that writes such files").into())
        }
    }
}

/// The 16-tile terrains. Wang colours come from the tilesets, and so need no place of their own.
fn storable_terrains(document: &Document, losses: &mut Losses) -> Terrains {
    let all = || document.terrains.iter().map(|(_, terrain)| terrain);
    for blob in all().filter(|terrain| terrain.kind() == TerrainKind::Blob) {
        losses.add(format!("the blob set {:?}", blob.name()));
    }
    losses.add_if(!document.terrains.auto_layers().is_empty(), "the rules of auto-layers");
    let kept = all().filter(|terrain| terrain.kind() == TerrainKind::Sides);
    Terrains::new(kept.cloned()).expect("they come from one set")
}

pub(crate) fn text_of(path: &Path) -> io::Result<String> {
    paths::to_text(path).ok_or_else(|| files::invalid("the path is not Unicode"))
}
