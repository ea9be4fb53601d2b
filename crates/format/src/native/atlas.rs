//! Provides the single atlas image of a native map that is being saved: by using the map's image
//! where it is, by copying it, or by packing all tiles into a new one.

use crate::{Document, Folder, SaveError, SaveOptions, files, folder, paths};
use image::{GenericImageView, ImageFormat, RgbaImage, imageops};
use std::collections::BTreeSet;
use std::hash::Hasher;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use tilewright_grid::{PixelSize, StateHasher, Tile};
use tilewright_store::{Atlas, Gutters, Image, Layer, Map, Numbering, Role, TileFit};

/// An image that a native map needs in its images folder.
pub(crate) struct AtlasFile {
    path: PathBuf,
    content: Content,
}

enum Content {
    CopyOf(PathBuf),
    Bytes(Vec<u8>),
}

impl AtlasFile {
    /// Writes the image, unless it is there already. Fails if a different image has the same name.
    pub(crate) fn write(self) -> Result<(), SaveError> {
        let Self { path, content } = self;
        let bytes = match content {
            Content::CopyOf(source) => {
                files::read_bytes(&source).map_err(|error| in_file(error, &source))?
            }
            Content::Bytes(bytes) => bytes,
        };
        let written = match files::read_bytes(&path) {
            Ok(old) if old == bytes => Ok(()),
            Ok(_) => Err(files::invalid("the atlas belongs here, but this is another image")),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            Err(_) => std::fs::create_dir_all(path.parent().unwrap_or(&path))
                .and_then(|()| files::replace_file(&path, |out| out.write_all(&bytes))),
        };
        written.map_err(|error| in_file(error, &path))
    }
}

fn in_file(error: io::Error, path: &Path) -> SaveError {
    SaveError::from(error).in_file(path)
}

/// Returns the map's atlas, if the map has only one and a native file can describe it as it is.
pub(super) fn reusable_atlas(map: &Map) -> Option<&Atlas> {
    let [set] = map.tilesets() else { return None };
    set.atlas().filter(|atlas| {
        let (image, tile) = (atlas.image(), atlas.tile_size());
        set.ids().start == 1
            && map.layout().cell_pixels().is_none_or(|cell| cell == tile)
            && !map.layers().any(|(_, layer)| needs_blank(layer))
            && atlas.gutters() == Gutters::default()
            && image.size()
                == PixelSize::new(atlas.columns() * tile.width, atlas.rows() * tile.height)
            && image.color_key().is_none()
            && image.embedded().is_none()
    })
}

/// Returns the atlas for a native map at `path`, and the image file to write unless the image is
/// already in the images folder. `reusable` is the result of [`reusable_atlas`].
pub(super) fn prepare(
    document: &Document,
    reusable: Option<&Atlas>,
    path: &Path,
    options: &SaveOptions,
) -> Result<(Atlas, Option<AtlasFile>), SaveError> {
    let images = || options.images.clone().unwrap_or_else(|| Folder::images_of(path));
    let file = |name: &str, content| AtlasFile { path: images().path().join(name), content };
    let Some(atlas) = reusable else {
        let (packed, png) = pack(document, path)?;
        let file = file(packed.image().path(), Content::Bytes(png));
        return Ok((packed, Some(file)));
    };
    if document.has_native_images() {
        // A map that is saved elsewhere takes its atlas along.
        let name = atlas.image().path();
        let source = document.images.as_ref().and_then(|own| own.resolve(name).ok());
        let is_there = |source: &PathBuf| {
            folder::is_inside(source, images().path()).unwrap_or(false)
                && images().resolve(name).is_ok()
        };
        let copy = source.filter(|source| !is_there(source)).map(Content::CopyOf);
        return Ok((atlas.clone(), copy.map(|copy| file(name, copy))));
    }
    let source = paths::absolute(atlas.image().path());
    let inside = paths::absolute(&paths::require_text(images().path())?) + "/";
    let (name, file) = match source.strip_prefix(&inside) {
        Some(name) if folder::is_inside(Path::new(&source), images().path()).unwrap_or(true) => {
            (name, None)
        }
        _ => {
            let after = |mark| source.rsplit_once(mark).map(|(_, name)| name);
            let name = after("/images/").or_else(|| after("/")).unwrap_or(&source);
            (name, Some(file(name, Content::CopyOf(source.clone().into()))))
        }
    };
    Ok((grid(name, atlas.columns(), atlas.rows(), atlas.tile_size())?, file))
}

/// Lists the files that [`prepare`] takes pixels from, each once.
pub(crate) fn copied_pictures(
    document: &Document,
    path: &Path,
    options: &SaveOptions,
) -> Vec<PathBuf> {
    let Some(atlas) = reusable_atlas(&document.map) else {
        let files = document
            .map
            .tilesets()
            .iter()
            .flat_map(|set| set.images())
            .filter(|image| image.embedded().is_none());
        return BTreeSet::from_iter(files.map(|image| document.image_path(image, path)))
            .into_iter()
            .collect();
    };
    match prepare(document, Some(atlas), path, options) {
        Ok((_, Some(AtlasFile { content: Content::CopyOf(source), .. }))) => vec![source],
        _ => Vec::new(),
    }
}

fn grid(name: &str, columns: u32, rows: u32, tile: PixelSize) -> Result<Atlas, SaveError> {
    Atlas::new(name, columns, rows, tile)
        .map_err(|error| SaveError::Unsupported(format!("so many tiles: {error}")))
}

/// The id after the map's last tile id. A packed atlas has a transparent tile there if a layer
/// [`needs_blank`].
pub(super) fn blank_id(map: &Map) -> u32 {
    map.tilesets().last().map_or(1, |set| set.ids().end)
}

/// Whether a layer is hidden but has a role. A native file cannot hide a layer, so the cells of
/// such a layer are saved with a transparent tile.
pub(super) fn needs_blank(layer: &Layer) -> bool {
    !layer.info().visible && layer.role() != Role::Decoration
}

/// Draws all tiles into one PNG image, in which they keep their ids. Each tile gets a slot of a
/// cell's size and is aligned with its bottom-left corner, so a larger tile loses its top and right
/// parts.
fn pack(document: &Document, path: &Path) -> Result<(Atlas, Vec<u8>), SaveError> {
    let sets = document.map.tilesets();
    let has_blank = document.map.layers().any(|(_, layer)| needs_blank(layer));
    let count = (blank_id(&document.map) - 1 + u32::from(has_blank)).max(1);
    let columns = count.isqrt();
    let tiles = || {
        sets.iter().flat_map(|set| {
            set.indices()
                .filter_map(move |index| Some((set.ids().start + index, set.picture(index)?)))
        })
    };
    let slot_size = document.map.tile_size();
    let slots = grid("", columns, count.div_ceil(columns), slot_size)?;
    let mut packed = RgbaImage::new(slots.image().size().width, slots.image().size().height);
    let mut last: Option<(&Image, RgbaImage)> = None;
    for (id, (image, rect)) in tiles() {
        let pixels = match last.take() {
            Some((same, pixels)) if same.name() == image.name() => pixels,
            _ => decode(image, &document.image_path(image, path))?,
        };
        let Some(slot) = slots.rect(id - 1) else { break };
        let mut tile = pixels.view(rect.x, rect.y, rect.width, rect.height).to_image();
        let is_stretched = document.map.layout().cell_pixels().is_none()
            || document
                .map
                .tileset_of(Tile::from_bits(id))
                .is_some_and(|(set, _)| set.info().fit != TileFit::Own);
        if is_stretched {
            tile = imageops::resize(
                &tile,
                slot_size.width,
                slot_size.height,
                imageops::FilterType::Nearest,
            );
        }
        let (width, height) =
            (tile.width().min(slot_size.width), tile.height().min(slot_size.height));
        let kept = tile.view(0, tile.height() - height, width, height);
        imageops::replace(
            &mut packed,
            &*kept,
            slot.x.into(),
            (slot.y + slot_size.height - height).into(),
        );
        last = Some((image, pixels));
    }
    let (mut png, mut hash) = (Cursor::new(Vec::new()), StateHasher::default());
    packed.write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
    hash.write(png.get_ref());
    let numbering = Numbering::of(sets.iter().map(|set| (set.info().name.as_str(), set.ids())));
    let name = numbering.file_name(hash.finish() as u32);
    Ok((grid(&name, columns, slots.rows(), slot_size)?, png.into_inner()))
}

fn decode(image: &Image, path: &Path) -> Result<RgbaImage, SaveError> {
    let read = || {
        let bytes =
            image.embedded().map_or_else(|| files::read_bytes(path), |bytes| Ok(bytes.to_vec()))?;
        let mut pixels =
            image::load_from_memory(&bytes).map_err(files::unreadable_image)?.into_rgba8();
        if PixelSize::new(pixels.width(), pixels.height()) != image.size() {
            return Err(files::invalid(format!("the image is no longer {} pixels", image.size())));
        }
        let key = image.color_key().map(|key| [key.r, key.g, key.b, key.a]);
        pixels.pixels_mut().filter(|pixel| Some(pixel.0) == key).for_each(|pixel| pixel.0 = [0; 4]);
        Ok(pixels)
    };
    read().map_err(|error| in_file(error, path))
}
