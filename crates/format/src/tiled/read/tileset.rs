//! One tileset, its tiles and its images.

use super::lost::Lost;
use super::{Reader, properties, wang};
use crate::LoadErrorKind::{self, OutOfRange};
use crate::import::Refusal;
use crate::json::Parsed;
use crate::tiled::{Element, packing, syntax, words::PIVOTS};
use crate::{files, paths};
use std::{io::Cursor, path::Path};
use tilewright_grid::{PixelRect, PixelSize, StateHasher, Tile, Vec2};
use tilewright_store::{
    AnimationFrame, Atlas, Gutters, Image, ImagePart, TileFit, TileInfo, Tileset, TilesetInfo,
    Transformations,
};

impl Reader<'_, '_> {
    /// The tileset in a file, which an element of the map names.
    pub(super) fn tileset_file(
        &mut self,
        path: &str,
        named_by: &Element,
    ) -> Result<Tileset, Refusal> {
        let bytes = self.importer.read(path)?;
        Ok(syntax::parse(path, &bytes, "tileset", |mut tree, text| {
            if tree.get("source").is_some() {
                return Err(
                    tree.fault(LoadErrorKind::Cycle, "a tileset's own file may not name another")
                );
            }
            self.adopt(path, &mut tree);
            let known = self.lost.len();
            let set = self.tileset(path, &tree)?;
            for Lost { tiles, fault } in self.lost.split_off(known) {
                let fault = named_by.blame(fault.locate(Path::new(path), text.as_bytes()).into());
                self.lost.push(Lost { tiles, fault });
            }
            Ok(set)
        })?)
    }

    /// The tileset that an element of the file `path` describes.
    pub(super) fn tileset(&mut self, path: &str, element: &Element) -> Parsed<Tileset> {
        let tiles = element.all("tile").map(|tile| {
            let index = tile.require("id", 0..=Tile::MAX_ID - 1)?;
            Ok((index, self.tile(path, tile, index)?))
        });
        let tiles: Vec<_> = tiles.collect::<Parsed<_>>()?;
        let set = match self.image(path, element)? {
            Ok(Some(image)) => match atlas(element, image)? {
                Some(atlas) => Tileset::from(atlas).with_tiles(tiles),
                None => Tileset::collection([]),
            },
            Ok(None) => Tileset::collection(tiles),
            Err(fault) => {
                self.lost.push(Lost { tiles: 0..u32::MAX, fault });
                Tileset::collection([])
            }
        };
        let mut info = info(element)?;
        self.complete(&mut info.properties, element)?;
        for set in &mut info.wang_sets {
            let colors = set.colors.iter_mut().map(|color| &mut color.properties);
            colors.chain([&mut set.properties]).try_for_each(|own| self.complete(own, element))?;
        }
        Ok(set.with_info(info))
    }

    fn tile(&mut self, path: &str, element: &Element, index: u32) -> Parsed<TileInfo> {
        self.importer
            .spend_bytes(size_of::<TileInfo>())
            .map_err(|refusal| element.blame(refusal))?;
        let mut tile = TileInfo::default();
        // Early versions kept a tile's properties on the group of its shapes.
        let early = element.child("objectgroup").map(properties::of).transpose()?;
        let mut early = early.unwrap_or_default();
        early.set_class("");
        tile.properties = properties::over(early, element)?;
        self.complete(&mut tile.properties, element)?;
        tile.probability = wang::probability(element)?;
        match self.image(path, element)? {
            Ok(image) => tile.picture = image.map(|image| part(element, &image)).transpose()?,
            Err(fault) => self.lost.push(Lost { tiles: index..index + 1, fault }),
        }
        tile.animation = element.listed("animation", "frame").map(frame).collect::<Parsed<_>>()?;
        let shapes = element.listed("objectgroup", "object");
        tile.shapes =
            shapes.map(|shape| self.collision_shape(path, shape)).collect::<Parsed<_>>()?;
        Ok(tile)
    }

    /// The image of a tileset, a tile or an image layer, if it has one. The inner error is that of
    /// a file which cannot be read, and which the map may be able to do without.
    pub(super) fn image(&mut self, path: &str, owner: &Element) -> Parsed<Parsed<Option<Image>>> {
        let Some(element) = owner.child("image") else { return Ok(Ok(None)) };
        let image = match (element.get("source"), element.child("data")) {
            (Some(source), _) => self.importer.image(&paths::resolve(path, source)),
            (None, Some(data)) => embedded(data),
            (None, None) => return Ok(Ok(None)),
        };
        let blame = |refusal| element.blame(refusal).in_part(owner.label());
        let mut image = match image {
            Ok(image) => image,
            Err(refusal) => return Ok(Err(blame(refusal))),
        };
        if let Some(key) = element.color("trans")? {
            image = image.with_color_key(key);
        }
        self.importer.spend_texture(&image).map_err(blame)?;
        Ok(Ok(Some(image)))
    }
}

fn embedded(data: &Element) -> Result<Image, Refusal> {
    let read = packing::from_base64(&data.text).and_then(|bytes| {
        let name = format!("embedded:{:016x}", StateHasher::of(&bytes));
        Ok(Image::new(&name, files::image_size(Cursor::new(&bytes))?).with_embedded(bytes))
    });
    read.map_err(|error| {
        Refusal::new(LoadErrorKind::Image, format!("the embedded image is {error}"))
    })
}

/// As in Tiled, the image decides how many tiles there are, whatever the file claims. It may have
/// room for none.
fn atlas(element: &Element, image: Image) -> Parsed<Option<Atlas>> {
    let side = |name| element.require(name, 1..=Atlas::MAX_SIDE);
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
        .map_err(|error| element.fault(LoadErrorKind::Image, format!("{cause}: {error}")))
}

/// The rectangle of its image that a tile of a collection shows.
fn part(tile: &Element, image: &Image) -> Parsed<ImagePart> {
    let pixels = |name| tile.integer(name, 0..=u32::MAX);
    let side = |name| Ok(pixels(name)?.filter(|&side| side > 0).unwrap_or(u32::MAX));
    let size = PixelSize::new(side("width")?, side("height")?);
    let (x, y) = (pixels("x")?.unwrap_or(0), pixels("y")?.unwrap_or(0));
    image.part(PixelRect::new(x, y, size)).ok_or_else(|| {
        let cause =
            format!("pixel ({x}, {y}) is outside {}, which is {}", image.path(), image.size());
        tile.fault(OutOfRange, cause)
    })
}

fn frame(element: &Element) -> Parsed<AnimationFrame> {
    let index = element.require("tileid", 0..=u32::MAX)?;
    Ok(AnimationFrame { index, millis: element.integer("duration", 0..=u32::MAX)?.unwrap_or(0) })
}

fn info(element: &Element) -> Parsed<TilesetInfo> {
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
    info.wang_sets = element.listed("wangsets", "wangset").map(wang::set).collect::<Parsed<_>>()?;
    Ok(info)
}
