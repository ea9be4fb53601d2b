use super::ImportError;
use crate::FileSource;
use crate::LoadErrorKind::{self, Io, Limit};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use tilewright_grid::{CHUNK_AREA, CellRect, CellValue, Field, PixelSize};
use tilewright_store::{Image, Object, Properties, Property, Shape};

/// The most cells along one side of a map, a layer or a chunk of a file.
pub(crate) const MAX_SIDE: u32 = 65_536;
/// The most cells in all layers together.
pub(crate) const MAX_CELLS: u64 = 1 << 28;
/// The most layers in a map, counting every kind.
pub(crate) const MAX_LAYERS: usize = 16_384;
/// The most bytes that referenced files, objects, tilesets and properties may take together.
const MAX_BYTES: u64 = 1 << 30;
/// The most pixels in all images together.
const MAX_PIXELS: u64 = 1 << 30;

/// Reads the files that a map refers to, and keeps the memory budget of one load. A few bytes in a
/// file can stand for many in memory, so such data is charged to the budget before it is allocated.
pub(crate) struct Importer<'a> {
    files: &'a dyn FileSource,
    image_sizes: BTreeMap<String, PixelSize>,
    textures: BTreeSet<String>,
    cells: u64,
    bytes: u64,
    pixels: u64,
}

/// Adds `amount` to `spent`, and fails if that passes `limit`.
fn spend(spent: &mut u64, amount: u64, limit: u64, what: &str) -> Result<(), ImportError> {
    *spent = spent.saturating_add(amount);
    if *spent > limit {
        return Err(ImportError::new(Limit, format!("the map passes the limit of {limit} {what}")));
    }
    Ok(())
}

impl<'a> Importer<'a> {
    pub(crate) fn new(files: &'a dyn FileSource) -> Self {
        let (image_sizes, textures) = Default::default();
        Self { files, image_sizes, textures, cells: 0, bytes: 0, pixels: 0 }
    }

    pub(crate) fn read(&mut self, path: &str) -> Result<Cow<'a, [u8]>, ImportError> {
        let unreadable = |error| ImportError::unreadable(Io, path, error);
        let bytes = self.files.read(path).map_err(unreadable)?;
        self.spend_bytes(bytes.len())?;
        Ok(bytes)
    }

    /// Lists the names in a folder, sorted.
    #[cfg(feature = "tiled")]
    pub(crate) fn list(&self, folder: &str) -> Result<Vec<String>, ImportError> {
        let names =
            self.files.list(folder).map_err(|error| ImportError::unreadable(Io, folder, error));
        names.map(|names| BTreeSet::from_iter(names).into_iter().collect())
    }

    /// Returns the image at `path`, with the size that its file really has.
    pub(crate) fn image(&mut self, path: &str) -> Result<Image, ImportError> {
        if !self.image_sizes.contains_key(path) {
            let unreadable = |error| ImportError::unreadable(LoadErrorKind::Image, path, error);
            let size = self.files.image_size(path).map_err(unreadable)?;
            self.image_sizes.insert(path.to_owned(), size);
        }
        Ok(Image::new(path, self.image_sizes[path]))
    }

    /// Charges an image's pixels to the budget. Each image is charged only once.
    pub(crate) fn spend_texture(&mut self, image: &Image) -> Result<(), ImportError> {
        let is_new = self.textures.insert(image.name().to_owned());
        let pixels = if is_new { image.size().area() } else { 0 };
        spend(&mut self.pixels, pixels, MAX_PIXELS, "pixels in all of its images")
    }

    /// Charges a write to a rectangle of a field: the rectangle's cells, or the cells of the chunks
    /// that the write adds if those are more.
    pub(crate) fn spend_cells<T: CellValue>(
        &mut self,
        field: &Field<T>,
        rect: CellRect,
    ) -> Result<(), ImportError> {
        let mut pay =
            |cells| spend(&mut self.cells, cells, MAX_CELLS, "cells in all of its layers");
        pay(rect.area())?;
        let added = rect.chunks().filter(|&chunk| field.plane(chunk).is_none()).count();
        pay((added as u64 * CHUNK_AREA as u64).saturating_sub(rect.area()))
    }

    pub(crate) fn spend_bytes(&mut self, bytes: usize) -> Result<(), ImportError> {
        let what = "bytes for its objects, its tilesets and the files that it names";
        spend(&mut self.bytes, bytes as u64, MAX_BYTES, what)
    }

    #[cfg(feature = "tiled")]
    pub(crate) fn spend_properties(&mut self, properties: &Properties) -> Result<(), ImportError> {
        self.spend_bytes(properties_bytes(properties))
    }

    pub(crate) fn spend_object(&mut self, object: &Object) -> Result<(), ImportError> {
        let shape = match &object.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => size_of_val(&points[..]),
            Shape::Text(text) => text.len(),
            _ => 0,
        };
        self.spend_bytes(
            size_of::<Object>() + object.name.len() + shape + properties_bytes(&object.properties),
        )
    }
}

/// Estimates how many bytes some properties take in memory.
fn properties_bytes(properties: &Properties) -> usize {
    /// The size of one B-tree node, which even a single property allocates.
    const NODE: usize = 11 * size_of::<(String, Property)>();
    let values = properties
        .iter()
        .map(|(name, value)| size_of::<String>() + name.len() + value_bytes(value));
    properties.class().len() + values.sum::<usize>() + NODE * properties.iter().len().min(1)
}

fn value_bytes(value: &Property) -> usize {
    size_of::<Property>()
        + match value {
            Property::Text(text) | Property::File(text) => text.len(),
            Property::Class(members) => properties_bytes(members),
            Property::List(items) => items.iter().map(value_bytes).sum(),
            _ => 0,
        }
}
