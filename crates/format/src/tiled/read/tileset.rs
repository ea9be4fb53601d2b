//! Reads one tileset with its tiles and images.

use super::missing_file::MissingFile;
use super::reader::Reader;
use super::{properties, wang};
use crate::LoadErrorKind::{self, OutOfRange};
use crate::import::ImportError;
use crate::json::ParseResult;
use crate::tiled::{Element, packing, syntax, words::PIVOTS};
use crate::{files, paths};
use std::{io::Cursor, path::Path};
use tilewright_grid::{PixelRect, PixelSize, StateHasher, Tile, Vec2};
use tilewright_store::{
    AnimationFrame, Atlas, Gutters, Image, ImagePart, TileFit, TileInfo, Tileset, TilesetInfo,
    Transformations,
};

impl Reader<'_, '_> {
    /// Reads an external tileset. `named_by` is the element of the map that refers to it.
    pub(super) fn tileset_file(
        &mut self,
        path: &str,
        named_by: &Element,
    ) -> Result<Tileset, ImportError> {
        let bytes = self.importer.read(path)?;
        Ok(syntax::parse(path, &bytes, "tileset", |mut tree, text| {
            if tree.get("source").is_some() {
                return Err(
                    tree.error(LoadErrorKind::Cycle, "a tileset's own file may not name another")
                );
            }
            self.resolve_properties(path, &mut tree);
            let known = self.missing_files.len();
            let set = self.tileset(path, &tree)?;
            for MissingFile { tiles, error } in self.missing_files.split_off(known) {
                let error =
                    named_by.error_from(error.locate(Path::new(path), text.as_bytes()).into());
                self.missing_files.push(MissingFile { tiles, error });
            }
            Ok(set)
        })?)
    }

    /// Reads the tileset that an element of the file `path` describes.
    pub(super) fn tileset(&mut self, path: &str, element: &Element) -> ParseResult<Tileset> {
        let tiles = element.children_named("tile").map(|tile| {
            let index = tile.required_integer("id", 0..=Tile::MAX_ID - 1)?;
            Ok((index, self.tile(path, tile, index)?))
        });
        let tiles: Vec<_> = tiles.collect::<ParseResult<_>>()?;
        let set = match self.image(path, element)? {
            Ok(Some(image)) => match atlas(element, image)? {
                Some(atlas) => Tileset::from(atlas).with_tiles(tiles),
                None => Tileset::collection([]),
            },
            Ok(None) => Tileset::collection(tiles),
            Err(error) => {
                self.missing_files.push(MissingFile { tiles: 0..u32::MAX, error });
                Tileset::collection([])
            }
        };
        let mut info = info(element)?;
        self.add_class_defaults(&mut info.properties, element)?;
        for set in &mut info.wang_sets {
            let colors = set.colors.iter_mut().map(|color| &mut color.properties);
            colors
                .chain([&mut set.properties])
                .try_for_each(|own| self.add_class_defaults(own, element))?;
        }
        Ok(set.with_info(info))
    }

    fn tile(&mut self, path: &str, element: &Element, index: u32) -> ParseResult<TileInfo> {
        self.importer
            .spend_bytes(size_of::<TileInfo>())
            .map_err(|error| element.error_from(error))?;
        let mut tile = TileInfo::default();
        // Early versions kept a tile's properties on the group of its shapes.
        let early = element.child("objectgroup").map(properties::of).transpose()?;
        let mut early = early.unwrap_or_default();
        early.set_class("");
        tile.properties = properties::on_top_of(early, element)?;
        self.add_class_defaults(&mut tile.properties, element)?;
        tile.probability = wang::probability(element)?;
        match self.image(path, element)? {
            Ok(image) => tile.picture = image.map(|image| part(element, &image)).transpose()?,
            Err(error) => self.missing_files.push(MissingFile { tiles: index..index + 1, error }),
        }
        tile.animation =
            element.grandchildren("animation", "frame").map(frame).collect::<ParseResult<_>>()?;
        let shapes = element.grandchildren("objectgroup", "object");
        tile.shapes =
            shapes.map(|shape| self.collision_shape(path, shape)).collect::<ParseResult<_>>()?;
        Ok(tile)
    }

    /// Reads the image of a tileset, a tile or an image layer, if it has one. The inner error means
    /// that the image cannot be read, which the map may be able to do without.
    pub(super) fn image(
        &mut self,
        path: &str,
        owner: &Element,
    ) -> ParseResult<ParseResult<Option<Image>>> {
        let Some(element) = owner.child("image") else { return Ok(Ok(None)) };
        let image = match (element.get("source"), element.child("data")) {
            (Some(source), _) => self.importer.image(&paths::resolve(path, source)),
            (None, Some(data)) => embedded(data),
            (None, None) => return Ok(Ok(None)),
        };
        let locate = |error| element.error_from(error).with_label(owner.label());
        let mut image = match image {
            Ok(image) => image,
            Err(error) => return Ok(Err(locate(error))),
        };
        if let Some(key) = element.color("trans")? {
            image = image.with_color_key(key);
        }
        self.importer.spend_texture(&image).map_err(locate)?;
        Ok(Ok(Some(image)))
    }
}

fn embedded(data: &Element) -> Result<Image, ImportError> {
    let read = packing::from_base64(&data.text).and_then(|bytes| {
        let name = format!("embedded:{:016x}", StateHasher::of(&bytes));
        Ok(Image::new(&name, files::image_size(Cursor::new(&bytes))?).with_embedded(bytes))
    });
    read.map_err(|error| {
        ImportError::new(LoadErrorKind::Image, format!("the embedded image is {error}"))
    })
}

/// Cuts an image into tiles, or returns `None` if it is too small for one. As in Tiled, the image's
/// size decides how many tiles there are, whatever the file says.
fn atlas(element: &Element, image: Image) -> ParseResult<Option<Atlas>> {
    let side = |name| element.required_integer(name, 1..=Atlas::MAX_SIDE);
    let gap = |name| element.integer(name, 0..=Atlas::MAX_SIDE).map(Option::unwrap_or_default);
    let gutters = Gutters { margin: gap("margin")?, spacing: gap("spacing")? };
    let (tile, size) = (PixelSize::new(side("tilewidth")?, side("tileheight")?), image.size());
    if size.width < gutters.margin + tile.width || size.height < gutters.margin + tile.height {
        return Ok(None);
    }
    let cause = format!("{} is {size} pixels", image.path());
    let atlas = Atlas::cut(image, tile, gutters);
    atlas
        .map(Some)
        .map_err(|error| element.error(LoadErrorKind::Image, format!("{cause}: {error}")))
}

/// Returns the part of its image that a tile of an image collection shows.
fn part(tile: &Element, image: &Image) -> ParseResult<ImagePart> {
    let pixels = |name| tile.integer(name, 0..=u32::MAX);
    let side = |name| Ok(pixels(name)?.filter(|&side| side > 0).unwrap_or(u32::MAX));
    let size = PixelSize::new(side("width")?, side("height")?);
    let (x, y) = (pixels("x")?.unwrap_or(0), pixels("y")?.unwrap_or(0));
    image.part(PixelRect::new(x, y, size)).ok_or_else(|| {
        let cause =
            format!("pixel ({x}, {y}) is outside {}, which is {}", image.path(), image.size());
        tile.error(OutOfRange, cause)
    })
}

fn frame(element: &Element) -> ParseResult<AnimationFrame> {
    let index = element.required_integer("tileid", 0..=u32::MAX)?;
    Ok(AnimationFrame { index, millis: element.integer("duration", 0..=u32::MAX)?.unwrap_or(0) })
}

fn info(element: &Element) -> ParseResult<TilesetInfo> {
    let mut info = TilesetInfo::default();
    info.name = element.string("name");
    info.properties = properties::of(element)?;
    let offset = element.child("tileoffset").map(|offset| offset.vector(["x", "y"], 0.0));
    info.offset = offset.unwrap_or(Ok(Vec2::ZERO))?;
    info.fit = match (element.get("tilerendersize"), element.get("fillmode")) {
        (Some("grid"), Some("preserve-aspect-fit")) => TileFit::Contain,
        (Some("grid"), _) => TileFit::Stretch,
        _ => TileFit::Own,
    };
    info.keeps_proportions = element.get("fillmode") == Some("preserve-aspect-fit");
    if let Some(stated) = element.child("transformations") {
        let flag = |name| stated.flag(name).map(Option::unwrap_or_default);
        info.transformations = Transformations {
            flips_horizontally: flag("hflip")?,
            flips_vertically: flag("vflip")?,
            rotates: flag("rotate")?,
            prefers_untransformed: flag("preferuntransformed")?,
        };
    }
    info.object_pivot = element.word("objectalignment", PIVOTS)?.flatten();
    info.wang_sets =
        element.grandchildren("wangsets", "wangset").map(wang::set).collect::<ParseResult<_>>()?;
    Ok(info)
}
