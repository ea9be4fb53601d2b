//! Merges the maps of a world into one map.

use super::layers::{LayerContent, LayerStack, WorldLayer};
use super::members::Member;
use super::neighbors::pixels_of;
use crate::Document;
use crate::LoadErrorKind::{Limit, OutOfRange};
use crate::import::{ImportError, Importer, MAX_LAYERS, MAX_SIDE};
use std::mem::discriminant;
use tilewright_grid::{
    Axis, Bounds, CellPos, CellRect, Field, Layout, Mask, Orientation, Tile, Vec2,
};
use tilewright_store::{
    Content, Extent, Layer, LayerInfo, Level, Map, MapInfo, Neighbor, Object, ObjectOrder,
    Properties, Property, Role, Scenery, Shape, Tileset,
};

pub(super) struct MergedMap<'a> {
    name: &'a str,
    layout: Layout,
    info: MapInfo,
    /// The distinct tilesets, each with its first id in the merged map.
    tilesets: Vec<(u32, &'a Tileset)>,
    stack: LayerStack,
    levels: Vec<Object>,
    cells: CellRect,
    is_bounded: bool,
    /// The highest id that an object has so far.
    last_object: u32,
}

/// How one map's cells, tiles and objects become the world's.
struct MapTransform<'a> {
    member: &'a Member,
    map: &'a Map,
    cells: CellPos,
    /// The part of the map's offset that is left after moving by whole `cells`, in pixels.
    remainder: Vec2,
    /// The first id that each of the map's tilesets has in the merged map.
    first_ids: Vec<u32>,
    object_id_offset: u32,
}

fn has_tiles(map: &Map) -> bool {
    map.layers().any(|(_, layer)| !layer.tiles().is_empty())
}

impl<'a> MergedMap<'a> {
    /// Starts a merged map on the grid of the first map that has tiles. `documents` must not be
    /// empty.
    pub(super) fn new(name: &'a str, documents: &[Document]) -> MergedMap<'a> {
        let maps = || documents.iter().map(|document| &document.map);
        let first = maps().find(|map| has_tiles(map)).unwrap_or(&documents[0].map);
        let mut info = MapInfo::default();
        info.render_order = first.info().render_order;
        let (tilesets, stack, levels, cells) = Default::default();
        let is_bounded = maps().all(|map| matches!(map.extent(), Extent::Bounded(_)));
        MergedMap {
            name,
            layout: first.layout(),
            info,
            tilesets,
            stack,
            levels,
            cells,
            is_bounded,
            last_object: 0,
        }
    }

    pub(super) fn add(
        &mut self,
        member: &Member,
        document: &'a Document,
        importer: &mut Importer<'_>,
    ) -> Result<(), ImportError> {
        let map = &document.map;
        let transform = self.plan(member, map)?;
        let cell_layers = map.layers().map(|(_, layer)| (layer.info(), Ok(layer)));
        let mut layers: Vec<_> = map
            .info()
            .scenery
            .iter()
            .map(|it| (&it.info, Err(&it.content)))
            .chain(cell_layers)
            .collect();
        layers.sort_by_key(|(info, _)| info.sorting_order);
        self.stack.start_map();
        for (info, layer) in layers {
            match layer {
                Ok(layer) => self.add_tiles(&transform, layer, importer)?,
                Err(content) => self.add_scenery(&transform, info, content)?,
            }
        }
        if self.stack.layers.len() > MAX_LAYERS {
            return Err(ImportError::new(
                Limit,
                format!("the world passes the limit of {MAX_LAYERS} layers"),
            ));
        }
        self.add_level(&transform);
        let terrains = (document.terrains.iter().len() > 0)
            .then(|| "a world has no use for its terrains".to_owned());
        let left_out = map.info().left_out.iter().chain(&terrains);
        self.info.left_out.extend(left_out.map(|message| format!("{}: {message}", member.file)));
        Ok(())
    }

    fn plan<'m>(
        &mut self,
        member: &'m Member,
        map: &'a Map,
    ) -> Result<MapTransform<'m>, ImportError>
    where
        'a: 'm,
    {
        let (own, layout) = (map.layout(), self.layout);
        let is_flat = |layout: Layout| layout.orientation() == Orientation::Orthogonal;
        let is_same_grid = own.cell_pixels() == layout.cell_pixels()
            && (own.orientation() == layout.orientation()
                || matches!(own.orientation(), Orientation::Isometric { .. })
                    && discriminant(&own.orientation()) == discriminant(&layout.orientation()));
        if !is_same_grid && (has_tiles(map) || !is_flat(own) || !is_flat(layout)) {
            let grid = |layout: Layout| {
                format!(
                    "{} with cells of {}",
                    layout.orientation().name(),
                    layout.cell_pixels().unwrap_or_default()
                )
            };
            let cause = format!(
                "it is {}, but the world's first map with tiles is {}; load one level",
                grid(own),
                grid(layout)
            );
            return Err(ImportError::new(OutOfRange, cause));
        }
        let first = CellPos::default();
        let shift = corner_of(member) + own.corner_pixels(first) - layout.corner_pixels(first);
        let mut cells = layout
            .cell_at(layout.center(first) + shift * layout.units_per_pixel())
            .unwrap_or_default();
        // Moving by an odd number of rows or columns would swap which of them are staggered.
        match layout.orientation().stagger().map(|stagger| stagger.axis) {
            Some(Axis::X) => cells.x &= !1,
            Some(Axis::Y) => cells.y &= !1,
            None => {}
        }
        let remainder = shift - (layout.corner_pixels(cells) - layout.corner_pixels(first));
        let first_ids =
            map.tilesets().iter().map(|set| self.first_id_of(set)).collect::<Result<_, _>>()?;
        Ok(MapTransform {
            member,
            map,
            cells,
            remainder,
            first_ids,
            object_id_offset: self.last_object,
        })
    }

    fn first_id_of(&mut self, set: &'a Tileset) -> Result<u32, ImportError> {
        if let Some(&(first_id, _)) = self.tilesets.iter().find(|(_, known)| known.is_like(set)) {
            return Ok(first_id);
        }
        let first_id =
            self.tilesets.last().map_or(1, |(first, set)| first + set.ids().len() as u32);
        if first_id + set.ids().len() as u32 > Tile::MAX_ID {
            return Err(ImportError::new(
                Limit,
                format!("the tilesets have more than {} tiles", Tile::MAX_ID),
            ));
        }
        self.tilesets.push((first_id, set));
        Ok(first_id)
    }

    fn add_tiles(
        &mut self,
        transform: &MapTransform<'_>,
        layer: &Layer,
        importer: &mut Importer<'_>,
    ) -> Result<(), ImportError> {
        let empty = WorldLayer {
            info: transform.info(layer.info(), transform.remainder),
            content: LayerContent::Tiles(Field::new()),
        };
        let LayerContent::Tiles(tiles) = self.stack.find_or_insert(empty) else { return Ok(()) };
        for (chunk, plane) in layer.tiles().planes() {
            let to = transform.rect(CellRect::of_chunk(chunk))?;
            importer.spend_bytes(
                to.chunks().filter(|&it| tiles.plane(it).is_none()).count()
                    * size_of::<[Tile; 1024]>(),
            )?;
            for target in to.chunks() {
                let from =
                    |cell| target.cell(cell).offset(-transform.cells.x, -transform.cells.y).local();
                let filled =
                    to.mask_in(target) & Mask::from_fn(|cell| plane.occupied().get(from(cell)));
                tiles.edit_plane(target, |own| {
                    own.set_cells(&filled, |cell| transform.tile(plane.get(from(cell))))
                });
            }
        }
        Ok(())
    }

    fn add_scenery(
        &mut self,
        transform: &MapTransform<'_>,
        info: &LayerInfo,
        content: &Content,
    ) -> Result<(), ImportError> {
        let Content::Objects(objects, order) = content else {
            let shift =
                if *content == Content::Empty { Vec2::ZERO } else { corner_of(transform.member) };
            self.stack.find_or_insert(WorldLayer {
                info: transform.info(info, shift),
                content: LayerContent::Scenery(content.clone()),
            });
            return Ok(());
        };
        let empty = WorldLayer {
            info: transform.info(info, Vec2::ZERO),
            content: LayerContent::Scenery(Content::Objects(Vec::new(), *order)),
        };
        let LayerContent::Scenery(Content::Objects(all, _)) = self.stack.find_or_insert(empty)
        else {
            return Ok(());
        };
        for object in objects {
            let mut moved = object.clone();
            let id =
                object.id.checked_add(transform.object_id_offset).filter(|&id| id < u32::MAX / 2);
            moved.id = id.ok_or_else(|| {
                ImportError::new(
                    Limit,
                    "the ids of the world's objects do not fit 31 bits together",
                )
            })?;
            moved.position = self.layout.unproject(
                transform.map.layout().project(object.position) + corner_of(transform.member),
            );
            moved.properties = transform.properties(&object.properties);
            // Saved games identify the object by this, since its id depends on the maps before its
            // own.
            moved
                .properties
                .set("iid", Property::Text(format!("{}#{}", transform.member.file, object.id)));
            moved.level = Some(self.levels.len());
            if let Shape::Tile(tile) = &mut moved.shape {
                *tile = transform.tile(*tile);
            }
            self.last_object = self.last_object.max(moved.id);
            all.push(moved);
        }
        Ok(())
    }

    fn add_level(&mut self, transform: &MapTransform<'_>) {
        let (map, mut level) = (transform.map, Object::default());
        let area = pixels_of(map).moved(corner_of(transform.member));
        (level.position, level.size) = (area.min, area.size());
        let inside = |pixels: Vec2, step: f64| {
            (pixels + Vec2::new(step, step)) * self.layout.units_per_pixel()
        };
        let covered = self
            .layout
            .cells_in(Bounds { min: inside(area.min, 0.5), max: inside(area.max, -0.5) });
        let cells = if map.layout().cell_pixels() == self.layout.cell_pixels() {
            transform.rect(map.content_rect()).ok()
        } else {
            None
        };
        self.cells = self.cells.union(cells.unwrap_or(covered));

        level.name = transform.member.name().to_owned();
        level.properties = transform.properties(&map.info().properties);
        level.properties.set_class(Level::CLASS);
        level.properties.set("world", Property::Text(self.name.to_owned()));
        level.properties.set("iid", Property::Text(transform.member.file.clone()));
        for (name, pixel) in Level::IN_WORLD.into_iter().zip(transform.member.in_world) {
            level.properties.set(name, Property::Int(pixel.into()));
        }
        if self.layout.orientation() == Orientation::Orthogonal {
            level.shape = map.info().background.map(Shape::Fill).unwrap_or_default();
        }
        self.levels.push(level);
    }

    pub(super) fn finish(mut self, neighbors: Vec<Vec<Neighbor>>) -> Result<Map, ImportError> {
        let (width, height) = (self.cells.width(), self.cells.height());
        if self.is_bounded && width.max(height) > MAX_SIDE {
            let cause = format!(
                "the maps span {width}x{height} cells, past the limit of {MAX_SIDE} a side; load one level"
            );
            return Err(ImportError::new(Limit, cause));
        }
        let extent = if self.is_bounded { Extent::Bounded(self.cells) } else { Extent::Unbounded };
        let builder = Map::builder(extent).layout(self.layout);
        let mut builder = self
            .tilesets
            .iter()
            .fold(builder, |all, &(first_id, set)| all.tileset_at(first_id, set.clone()));
        self.info.neighbors = neighbors;
        self.levels.iter_mut().zip(self.last_object + 1..).for_each(|(level, id)| level.id = id);
        let levels = LayerContent::Scenery(Content::Objects(self.levels, ObjectOrder::Listed));
        self.stack
            .layers
            .insert(0, WorldLayer { info: LayerInfo::new(Level::LAYER), content: levels });
        let lowest = 1 - self.stack.layers.len() as i32;
        for (WorldLayer { mut info, content }, order) in self.stack.layers.into_iter().zip(lowest..)
        {
            info.sorting_order = order;
            match content {
                LayerContent::Tiles(tiles) => {
                    let role = Role::from_name(&info.name);
                    builder = builder.layer(Layer::from(info).with_role(role).with_tiles(tiles));
                }
                LayerContent::Scenery(content) => self.info.scenery.push(Scenery { info, content }),
            }
        }
        builder.info(self.info).build().map_err(|error| ImportError::new(OutOfRange, error))
    }
}

fn corner_of(member: &Member) -> Vec2 {
    Vec2::new(member.corner[0].into(), member.corner[1].into())
}

impl MapTransform<'_> {
    fn rect(&self, rect: CellRect) -> Result<CellRect, ImportError> {
        let (x, y) =
            (rect.origin().x.checked_add(self.cells.x), rect.origin().y.checked_add(self.cells.y));
        let moved = x
            .zip(y)
            .and_then(|(x, y)| CellRect::new(CellPos::new(x, y), rect.width(), rect.height()).ok());
        let moved = moved.filter(|&moved| CellRect::WORLD.encloses(moved));
        moved.ok_or_else(|| {
            ImportError::new(OutOfRange, "its cells must stay within 2^30 of the origin")
        })
    }

    #[inline]
    fn tile(&self, tile: Tile) -> Tile {
        let found = self.map.tileset_of(tile).and_then(|(set, index)| {
            Some(self.first_ids[self.map.tilesets().element_offset(set)?] + index)
        });
        Tile::from_bits(found.unwrap_or(0)).with_flips(tile.flips())
    }

    /// Returns a layer's settings for the merged map, with `shift` pixels added to its offset.
    fn info(&self, own: &LayerInfo, shift: Vec2) -> LayerInfo {
        let mut info = own.clone();
        (info.offset, info.properties) = (own.offset + shift, self.properties(&own.properties));
        if own.parallax != Vec2::new(1.0, 1.0) {
            info.parallax_origin = Some(corner_of(self.member) + self.map.info().parallax_origin);
        }
        info
    }

    fn properties(&self, own: &Properties) -> Properties {
        let mut moved: Properties =
            own.iter().map(|(name, value)| (name, self.property(value))).collect();
        moved.set_class(own.class());
        moved
    }

    fn property(&self, own: &Property) -> Property {
        match own {
            Property::Object(id @ 1..) => {
                Property::Object(id.saturating_add(self.object_id_offset))
            }
            Property::Class(members) => Property::Class(self.properties(members)),
            Property::List(items) => {
                Property::List(items.iter().map(|item| self.property(item)).collect())
            }
            _ => own.clone(),
        }
    }
}
