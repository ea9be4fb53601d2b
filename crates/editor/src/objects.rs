//! Where a map's objects lie in the world.

use std::f64::consts::TAU;
use tilewright::grid::Bounds;
use tilewright::prelude::{Map, Vec2};
use tilewright::store::{Object, Scenery, Shape};

/// The number of corners that stand for a round shape.
const ROUND_CORNERS: u32 = 32;

/// An object's layer among the map's scenery, and its index in that layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ObjectPlace {
    layer: usize,
    index: usize,
}

/// One object of a map.
#[derive(Clone, Copy)]
pub(crate) struct MapObject<'a> {
    map: &'a Map,
    pub(crate) place: ObjectPlace,
    pub(crate) layer: &'a Scenery,
    pub(crate) object: &'a Object,
}

/// The line round an object, in world units. An object without a size has only one point.
pub(crate) struct Outline {
    pub(crate) points: Vec<Vec2>,
    pub(crate) is_closed: bool,
}

/// Lists the objects of the layers that are shown.
pub(crate) fn shown_objects(map: &Map) -> impl Iterator<Item = MapObject<'_>> {
    let layers = map.info().scenery.iter().enumerate().filter(|(_, layer)| layer.info.visible);
    let places = layers.flat_map(|(layer, it)| {
        (0..it.objects().len()).map(move |index| ObjectPlace { layer, index })
    });
    places.filter_map(|place| MapObject::at(map, place))
}

/// Lists the objects that cover `point` or pass within `reach` of it, the smallest first.
pub(crate) fn objects_at(map: &Map, point: Vec2, reach: f64) -> Vec<ObjectPlace> {
    let outlines = shown_objects(map).map(|it| (it.place, it.outline()));
    let hit = outlines.filter(|(_, outline)| outline.is_hit(point, reach));
    let mut sized: Vec<_> =
        hit.map(|(place, outline)| (place, outline.bounds().size().length())).collect();
    sized.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    sized.into_iter().map(|(place, _)| place).collect()
}

impl<'a> MapObject<'a> {
    pub(crate) fn at(map: &'a Map, place: ObjectPlace) -> Option<MapObject<'a>> {
        let layer = map.info().scenery.get(place.layer)?;
        Some(MapObject { map, place, layer, object: layer.objects().get(place.index)? })
    }

    /// The object's name, or else its class. It may be empty.
    pub(crate) fn title(self) -> &'a str {
        if self.object.name.is_empty() { self.object.properties.class() } else { &self.object.name }
    }

    pub(crate) fn outline(self) -> Outline {
        let MapObject { map, layer, object, .. } = self;
        // On an isometric or oblique map a shape lies on the ground, while a picture stands upright.
        let is_upright =
            matches!(object.shape, Shape::Tile(_) | Shape::Picture(_) | Shape::Text(_));
        let (layout, start) = (map.layout(), map.object_position(layer, object));
        let (sin, cos) = object.degrees.to_radians().sin_cos();
        let in_world = |point: Vec2| {
            let Vec2 { x, y } =
                if is_upright { point } else { layout.project(point) - layout.project(Vec2::ZERO) };
            start + map.pixels_to_units(Vec2::new(x * cos - y * sin, x * sin + y * cos))
        };
        let points = self.own_points().into_iter().map(in_world).collect();
        Outline { points, is_closed: !matches!(object.shape, Shape::Polyline(_)) }
    }

    /// The corners in pixels from the object's position, before it is rotated.
    fn own_points(self) -> Vec<Vec2> {
        let size = self.object.size;
        match &self.object.shape {
            Shape::Polygon(points) | Shape::Polyline(points) if !points.is_empty() => {
                points.clone()
            }
            Shape::Tile(tile) if let Some((set, index)) = self.map.tileset_of(*tile) => {
                let picture =
                    set.picture(index).map_or(self.map.tile_size(), |(_, rect)| rect.size());
                let size = if size == Vec2::ZERO { picture.into() } else { size };
                let pivot = self.map.tile_object_pivot(set);
                Bounds::from_min_size(Vec2::new(-pivot.x * size.x, -pivot.y * size.y), size)
                    .corners()
                    .into()
            }
            Shape::Point => vec![Vec2::ZERO],
            _ if size == Vec2::ZERO => vec![Vec2::ZERO],
            Shape::Ellipse => rounded_box(size, size / 2.0),
            Shape::Capsule => rounded_box(size, Vec2::new(0.5, 0.5) * size.x.min(size.y)),
            _ => Bounds::from_min_size(Vec2::ZERO, size).corners().into(),
        }
    }
}

fn rounded_box(size: Vec2, radius: Vec2) -> Vec<Vec2> {
    let straight = size / 2.0 - radius;
    let corner = |step: u32| {
        let (sin, cos) = ((f64::from(step) + 0.5) / f64::from(ROUND_CORNERS) * TAU).sin_cos();
        size / 2.0
            + Vec2::new(
                straight.x * cos.signum() + radius.x * cos,
                straight.y * sin.signum() + radius.y * sin,
            )
    };
    (0..ROUND_CORNERS).map(corner).collect()
}

impl Outline {
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.points.iter().copied()).unwrap_or_default()
    }

    fn is_hit(&self, point: Vec2, reach: f64) -> bool {
        let count = if self.is_closed { self.points.len() } else { self.points.len().max(2) - 1 };
        let edges = self.points.iter().zip(self.points.iter().cycle().skip(1)).take(count);
        let mut is_inside = false;
        for (&from, &to) in edges {
            let along = to - from;
            let share = (point - from).dot(along) / along.dot(along).max(f64::MIN_POSITIVE);
            if point.distance(from + along * share.clamp(0.0, 1.0)) <= reach {
                return true;
            }
            // A point is inside if a ray to its right crosses an odd number of edges.
            let is_level = (from.y > point.y) != (to.y > point.y);
            is_inside ^= is_level && from.x + along.x * (point.y - from.y) / along.y > point.x;
        }
        is_inside && self.is_closed
    }
}
