use crate::LoadErrorKind::{self, Io, Limit};
use crate::{FileSource, LoadError};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::{io, path::Path, sync::Arc};
use tilewright_grid::{CHUNK_AREA, CellRect, CellValue, Field, PixelSize};
use tilewright_store::{Image, Object, Properties, Property, Shape};

/// The most cells along one side of a map, a layer or a chunk of a file.
pub(crate) const MAX_SIDE: u32 = 65_536;
/// The most cells in all layers together.
pub(crate) const MAX_CELLS: u64 = 1 << 28;
/// The most layers of every kind.
pub(crate) const MAX_LAYERS: usize = 16_384;
/// The most bytes that other files, objects and the like may take together.
const MAX_BYTES: u64 = 1 << 30;
/// The most pixels in all images together.
const MAX_PIXELS: u64 = 1 << 30;

/// A broken rule that has no place yet.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub(crate) kind: LoadErrorKind,
    pub(crate) cause: String,
    pub(crate) source: Option<Arc<io::Error>>,
}

impl Refusal {
    pub(crate) fn new(kind: LoadErrorKind, cause: impl ToString) -> Refusal {
        Refusal { kind, cause: cause.to_string(), source: None }
    }

    /// The file at `path` cannot be read.
    fn unreadable(kind: LoadErrorKind, path: &str, error: io::Error) -> Refusal {
        Refusal { kind, cause: format!("{path}: {error}"), source: Some(error.into()) }
    }

    /// The error that blames `file` as a whole for this.
    pub(crate) fn in_file(self, file: &Path) -> LoadError {
        LoadError { source: self.source, ..LoadError::whole_file(file, self.kind, self.cause) }
    }
}

/// The error of one file is the cause in the file that names it.
impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Refusal {
        Refusal { kind: error.kind, cause: error.to_string(), source: error.source }
    }
}

/// One load's way to other files, and its account of what it has spent. A few bytes of a map can
/// stand for many in memory, so everything that multiplies is paid for before it is made.
pub(crate) struct Importer<'a> {
    files: &'a dyn FileSource,
    image_sizes: BTreeMap<String, PixelSize>,
    textures: BTreeSet<String>,
    cells: u64,
    bytes: u64,
    pixels: u64,
}

fn spend(spent: &mut u64, amount: u64, limit: u64, what: &str) -> Result<(), Refusal> {
    *spent = spent.saturating_add(amount);
    if *spent > limit {
        return Err(Refusal::new(Limit, format!("the map passes the limit of {limit} {what}")));
    }
    Ok(())
}

impl<'a> Importer<'a> {
    pub(crate) fn new(files: &'a dyn FileSource) -> Self {
        let (image_sizes, textures) = Default::default();
        Self { files, image_sizes, textures, cells: 0, bytes: 0, pixels: 0 }
    }

    pub(crate) fn read(&mut self, path: &str) -> Result<Cow<'a, [u8]>, Refusal> {
        let unreadable = |error| Refusal::unreadable(Io, path, error);
        let bytes = self.files.read(path).map_err(unreadable)?;
        self.spend_bytes(bytes.len())?;
        Ok(bytes)
    }

    /// The names in a folder, sorted.
    #[cfg(feature = "tiled")]
    pub(crate) fn list(&self, folder: &str) -> Result<Vec<String>, Refusal> {
        let names = self.files.list(folder).map_err(|error| Refusal::unreadable(Io, folder, error));
        names.map(|names| BTreeSet::from_iter(names).into_iter().collect())
    }

    /// The image in a file, with its real size.
    pub(crate) fn image(&mut self, path: &str) -> Result<Image, Refusal> {
        if !self.image_sizes.contains_key(path) {
            let unreadable = |error| Refusal::unreadable(LoadErrorKind::Image, path, error);
            let size = self.files.image_size(path).map_err(unreadable)?;
            self.image_sizes.insert(path.to_owned(), size);
        }
        Ok(Image::new(path, self.image_sizes[path]))
    }

    /// Pays for the texture that an image becomes, unless it has one already.
    pub(crate) fn spend_texture(&mut self, image: &Image) -> Result<(), Refusal> {
        let is_new = self.textures.insert(image.name().to_owned());
        let pixels = if is_new { image.size().area() } else { 0 };
        spend(&mut self.pixels, pixels, MAX_PIXELS, "pixels in all of its images")
    }

    /// Pays for writing a rectangle of a field: for its cells, or for the chunks that it adds.
    pub(crate) fn spend_cells<T: CellValue>(
        &mut self,
        field: &Field<T>,
        rect: CellRect,
    ) -> Result<(), Refusal> {
        let mut pay =
            |cells| spend(&mut self.cells, cells, MAX_CELLS, "cells in all of its layers");
        pay(rect.area())?;
        let added = rect.chunks().filter(|&chunk| field.plane(chunk).is_none()).count();
        pay((added as u64 * CHUNK_AREA as u64).saturating_sub(rect.area()))
    }

    pub(crate) fn spend_bytes(&mut self, bytes: usize) -> Result<(), Refusal> {
        let what = "bytes for its objects, its tilesets and the files that it names";
        spend(&mut self.bytes, bytes as u64, MAX_BYTES, what)
    }

    #[cfg(feature = "tiled")]
    pub(crate) fn spend_properties(&mut self, properties: &Properties) -> Result<(), Refusal> {
        self.spend_bytes(weight(properties))
    }

    pub(crate) fn spend_object(&mut self, object: &Object) -> Result<(), Refusal> {
        let shape = match &object.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => size_of_val(&points[..]),
            Shape::Text(text) => text.len(),
            _ => 0,
        };
        self.spend_bytes(
            size_of::<Object>() + object.name.len() + shape + weight(&object.properties),
        )
    }
}

/// About how many bytes some properties take.
fn weight(properties: &Properties) -> usize {
    /// A tree of values takes at least one node.
    const NODE: usize = 11 * size_of::<(String, Property)>();
    let values = properties
        .iter()
        .map(|(name, value)| size_of::<String>() + name.len() + value_weight(value));
    properties.class().len() + values.sum::<usize>() + NODE * properties.iter().len().min(1)
}

fn value_weight(value: &Property) -> usize {
    size_of::<Property>()
        + match value {
            Property::Text(text) | Property::File(text) => text.len(),
            Property::Class(members) => weight(members),
            Property::List(items) => items.iter().map(value_weight).sum(),
            _ => 0,
        }
}
