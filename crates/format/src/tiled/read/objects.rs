use super::{Reader, properties, tilesets::Tilesets};
use crate::LoadErrorKind::OutOfRange;
use crate::json::Parsed;
use crate::tiled::attributes::parse_number;
use crate::tiled::element::Element;
use tilewright_grid::{Tile, Vec2};
use tilewright_store::{Map, Object, Shape};

impl Reader<'_, '_> {
    /// An object of a layer in the map's file `path`.
    pub(super) fn object(
        &mut self,
        path: &str,
        element: &Element,
        tilesets: &Tilesets,
    ) -> Parsed<Object> {
        let template = self.template_of(path, element)?;
        let mut object =
            template.as_ref().map(|template| template.object.clone()).unwrap_or_default();
        apply(element, &mut object)?;
        let file = template.as_ref().and_then(|template| template.tileset.as_ref());
        if let (Shape::Tile(tile), Some(file), None) = (&mut object.shape, file, own_tile(element)?)
        {
            let first_id = tilesets.first_ids[&file.absolute];
            let id = first_id + tile.id() - 1;
            let in_map = Tile::new(id).filter(|&tile| {
                tilesets.map.tileset_of(tile).is_none_or(|(set, _)| set.ids().start == first_id)
            });
            let missing =
                || format!("its template has tile {}, which {} lacks", tile.id() - 1, file.path);
            *tile = in_map
                .ok_or_else(|| element.fault(OutOfRange, missing()))?
                .with_flips(tile.flips());
        }
        if let Shape::Tile(tile) = object.shape {
            inherit_from_tile(&mut object, tile, &tilesets.map);
        }
        self.classes.complete(&mut object.properties);
        self.importer.spend_object(&object).map_err(|refusal| element.blame(refusal))?;
        Ok(object)
    }

    /// An object of a tile in the tileset's file `path`.
    pub(super) fn collision_shape(&mut self, path: &str, element: &Element) -> Parsed<Object> {
        let template = self.template_of(path, element)?;
        let mut object = template.map(|template| template.object.clone()).unwrap_or_default();
        apply(element, &mut object)?;
        if let Shape::Tile(_) = object.shape {
            // A tileset has no gids, so what is left is the rectangle that stands on the position.
            object.shape = Shape::Rectangle;
            object.position.y -= object.size.y;
        }
        self.classes.complete(&mut object.properties);
        self.importer.spend_object(&object).map_err(|refusal| element.blame(refusal))?;
        Ok(object)
    }
}

/// Changes an object, which may come from a template, to what an element says.
pub(super) fn apply(element: &Element, object: &mut Object) -> Parsed<()> {
    object.id = element.integer("id", 0..=u32::MAX)?.unwrap_or(0);
    object.position = element.vector(["x", "y"], 0.0)?;
    if let Some(name) = element.get("name") {
        object.name = name.to_owned();
    }
    let size = element.vector(["width", "height"], 0.0)?;
    if element.get("template").is_none() || (size.x > 0.0 && size.y > 0.0) {
        object.size = size;
    }
    object.degrees = element.number("rotation")?.unwrap_or(object.degrees);
    object.visible = element.flag("visible")?.unwrap_or(object.visible);
    object.opacity = element.opacity()?.unwrap_or(object.opacity);
    object.properties = properties::over(std::mem::take(&mut object.properties), element)?;
    for child in &element.children {
        object.shape = match child.name.as_str() {
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "point" => Shape::Point,
            "polygon" => Shape::Polygon(points(child)?),
            "polyline" => Shape::Polyline(points(child)?),
            "text" => Shape::Text(child.text.clone()),
            _ => continue,
        };
    }
    if let Some(tile) = own_tile(element)? {
        object.shape = Shape::Tile(tile);
    }
    Ok(())
}

pub(super) fn own_tile(element: &Element) -> Parsed<Option<Tile>> {
    Ok(element.integer("gid", 0..=u32::MAX)?.map(Tile::from_bits).filter(|tile| !tile.is_empty()))
}

fn points(element: &Element) -> Parsed<Vec<Vec2>> {
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(Vec2::new(parse_number(x)?, parse_number(y)?))
    };
    let all = |text: &str| text.split_ascii_whitespace().map(point).collect();
    Ok(element.parse("points", "points such as \"0,0 16,8.5\"", all)?.unwrap_or_default())
}

fn inherit_from_tile(object: &mut Object, tile: Tile, map: &Map) {
    let Some((set, index)) = map.tileset_of(tile) else { return };
    let own = set.picture(index).map_or(Vec2::ZERO, |(_, rect)| rect.size().into());
    let side = |stated: f64, own: f64| if stated == 0.0 { own } else { stated };
    object.size = Vec2::new(side(object.size.x, own.x), side(object.size.y, own.y));
    let Some(inherited) = set.tile(index).map(|tile| &tile.properties) else { return };
    if object.properties.class().is_empty() {
        object.properties.set_class(inherited.class());
    }
    for (name, value) in inherited.iter() {
        if object.properties.get(name).is_none() {
            object.properties.set(name, value.clone());
        }
    }
}
