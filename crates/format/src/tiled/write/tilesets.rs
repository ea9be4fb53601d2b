//! Builds the elements of tilesets and images.

use super::properties;
use super::writer::Writer;
use crate::import::color_text;
use crate::paths;
use crate::tiled::words::{PIVOTS, WANG_KINDS, word_for};
use crate::tiled::{Element, packing};
use std::path::Path;
use tilewright_grid::{PixelSize, Vec2};
use tilewright_store::{Image, TileFit, TileInfo, Tileset, Transformations, WangSet};

impl Writer<'_> {
    /// Adds the map's tilesets to the tree. A tileset that is just as it
    /// was read keeps its original element, so an external one stays external. Any other,
    /// such as one whose tiles have new shapes or properties, is embedded in the map.
    pub(super) fn tilesets(&mut self, tree: &mut Element) {
        let mut kept: Vec<_> =
            tree.children.extract_if(.., |child| child.name == "tileset").collect();
        kept.sort_by_key(|element| element.integer("firstgid", 0..=u32::MAX).ok());
        let is_real = |set: &&Tileset| !set.info().is_stand_in;
        let read = self.original.map_or(&[][..], |original| original.map.tilesets());
        let mut kept: Vec<_> = read.iter().filter(is_real).zip(kept).collect();
        for set in self.map.tilesets().iter().filter(is_real) {
            let same = kept.iter().position(|(old, _)| old.ids() == set.ids() && old.is_like(set));
            tree.children
                .push(same.map_or_else(|| self.tileset(set), |index| kept.remove(index).1));
        }
    }

    fn tileset(&mut self, set: &Tileset) -> Element {
        let (info, image) = (set.info(), set.atlas().map(|atlas| atlas.image()));
        let stem = image.and_then(|image| Path::new(image.path()).file_stem()?.to_str());
        let name = stem.filter(|_| info.name.is_empty()).unwrap_or(&info.name);
        let size = set.atlas().map(|atlas| atlas.tile_size()).unwrap_or_else(|| {
            let rects = set.indices().filter_map(|index| Some(set.picture(index)?.1));
            rects.fold(PixelSize::new(1, 1), |all, rect| {
                PixelSize::new(all.width.max(rect.width), all.height.max(rect.height))
            })
        });
        let mut element =
            Element::new("tileset").with("firstgid", set.ids().start).with("name", name);
        element.set("tilewidth", size.width);
        element.set("tileheight", size.height);
        element.set("tilecount", set.indices().count());
        element.set("columns", set.atlas().map_or(0, |atlas| atlas.columns()));
        if let Some(gutters) = set.atlas().map(|atlas| atlas.gutters()) {
            element.set_unless("spacing", gutters.spacing, 0);
            element.set_unless("margin", gutters.margin, 0);
        }
        element.set_or_remove(
            "objectalignment",
            info.object_pivot.and_then(|pivot| word_for(PIVOTS, Some(pivot))),
        );
        let is_stretched = self.map.layout().cell_pixels().is_none()
            && (image.is_none() || size != self.map.tile_size());
        element.set_or_remove(
            "tilerendersize",
            (is_stretched || info.fit != TileFit::Own).then_some("grid"),
        );
        element.set_or_remove(
            "fillmode",
            (info.fit == TileFit::Contain || info.keeps_proportions)
                .then_some("preserve-aspect-fit"),
        );
        if info.offset != Vec2::ZERO {
            element
                .children
                .push(Element::new("tileoffset").with("x", info.offset.x).with("y", info.offset.y));
        }
        if info.transformations != Transformations::default() {
            let (allowed, mut stated) = (info.transformations, Element::new("transformations"));
            stated.set("hflip", u8::from(allowed.flips_horizontally));
            stated.set("vflip", u8::from(allowed.flips_vertically));
            stated.set("rotate", u8::from(allowed.rotates));
            stated.set("preferuntransformed", u8::from(allowed.prefers_untransformed));
            element.children.push(stated);
        }
        let mut element = properties::with(element, &info.properties);
        element.children.extend(image.map(|image| self.image(image)));
        element.children.extend(set.tiles().map(|(index, tile)| self.tile(index, tile)));
        element.push_list("wangsets", info.wang_sets.iter().map(wang_set));
        element
    }

    fn tile(&mut self, index: u32, tile: &TileInfo) -> Element {
        let mut element =
            properties::with(Element::new("tile").with("id", index), &tile.properties);
        element.set_unless("probability", tile.probability, 1.0);
        if let Some(part) = &tile.picture {
            let rect = part.rect();
            if rect.size() != part.image().size() {
                element = element
                    .with("x", rect.x)
                    .with("y", rect.y)
                    .with("width", rect.width)
                    .with("height", rect.height);
            }
            element.children.push(self.image(part.image()));
        }
        element.push_list("objectgroup", tile.shapes.iter().map(|shape| self.object(shape)));
        let frames = tile.animation.iter();
        element.push_list(
            "animation",
            frames.map(|frame| {
                Element::new("frame").with("tileid", frame.index).with("duration", frame.millis)
            }),
        );
        element
    }

    pub(super) fn image(&self, image: &Image) -> Element {
        let mut element = Element::new("image");
        if let Some(bytes) = image.embedded() {
            let format =
                image::guess_format(bytes).ok().and_then(|format| format.extensions_str().first());
            element.set_or_remove("format", format);
            let data = Element::new("data").with("encoding", "base64");
            element.children.push(Element { text: packing::to_base64(bytes), ..data });
        } else {
            let file = self.document.image_path(image, Path::new(self.path));
            let file = paths::to_text(&file).unwrap_or_else(|| file.display().to_string());
            element.set("source", paths::relative(self.base, &file));
        }
        element
            .set_or_remove("trans", image.color_key().map(|key| color_text(key).replace('#', "")));
        element.with("width", image.size().width).with("height", image.size().height)
    }
}

fn wang_set(set: &WangSet) -> Element {
    let kind = word_for(WANG_KINDS, set.kind).unwrap_or_default();
    let element =
        Element::new("wangset").with("name", &set.name).with("type", kind).with("tile", -1);
    let mut element = properties::with(element, &set.properties);
    element.children.extend(set.colors.iter().map(|color| {
        let element = Element::new("wangcolor")
            .with("name", &color.name)
            .with("color", color_text(color.color));
        properties::with(
            element.with("tile", -1).with("probability", color.probability),
            &color.properties,
        )
    }));
    element.children.extend(set.tiles.iter().map(|tile| {
        let colors = tile.colors.map(|color| color.to_string()).join(",");
        Element::new("wangtile").with("tileid", tile.index).with("wangid", colors)
    }));
    element
}
