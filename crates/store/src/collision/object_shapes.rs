//! Turns an object into convex polygons in map pixels, and clips those to cells.

use super::fault::Location;
use super::outline::{MAX_OBJECT_REACH, corners_of, on_lattice, rotated};
use super::properties::CollisionProperties;
use super::{CollisionFault, Flaw, polygon};
use crate::{Map, Object, Property, Scenery, Shape, SolidObjects, TileFit};
use tilewright_grid::{Bounds, Flips, Layout, Material, Tile, Vec2};

/// A convex part of an object.
#[derive(Debug)]
pub(super) struct ObjectPart {
    /// The corners, clockwise, in map pixels from the origin of the map.
    pub(super) corners: Vec<Vec2>,
    pub(super) bounds: Bounds,
    pub(super) material: Material,
}

/// An object's convex parts. There are none unless its layer's [`SolidObjects`] rule includes it.
pub(super) fn parts_of(
    map: &Map,
    layer: &Scenery,
    object: &Object,
    faults: &mut Vec<CollisionFault>,
) -> Vec<ObjectPart> {
    let tile = if let Shape::Tile(tile) = object.shape { tile } else { Tile::EMPTY };
    let property = |name| object.properties.get(name).or_else(|| map.tile_property(tile, name));
    match &layer.info.solid_objects {
        SolidObjects::All => {}
        SolidObjects::With(name) if property(name).is_some_and(Property::is_true) => {}
        _ => return Vec::new(),
    }
    let location = Location::Object(&layer.info.name, object.id);
    let of_tile = map
        .collision_table()
        .tile(tile)
        .map_or(CollisionProperties::default(), |collision| collision.properties);
    let shared =
        CollisionProperties::read(&object.properties, |flaw| faults.push(location.fault(flaw)))
            .or(of_tile)
            .or(CollisionProperties::read(&layer.info.properties, drop));
    let start = map.layout.project(object.position) + layer.info.offset;
    let mut parts = Vec::new();
    for (outline, properties) in outlines(map, object) {
        match outline.and_then(|outline| convex_parts(map, start, outline)) {
            Ok(polygons) => parts.extend(polygons.into_iter().map(|corners| ObjectPart {
                bounds: Bounds::around(corners.iter().copied()).unwrap_or_default(),
                material: properties.or(shared).material(),
                corners,
            })),
            Err(flaw) => faults.push(location.fault(flaw)),
        }
    }
    parts
}

type Outline = Result<Vec<Vec2>, Flaw>;

/// An object's outlines, in map pixels from where it is drawn. Each comes with the collision
/// properties of the tile shape that it stems from, if any.
fn outlines(map: &Map, object: &Object) -> Vec<(Outline, CollisionProperties)> {
    let rotate =
        |corners: Vec<Vec2>| corners.into_iter().map(|at| rotated(at, object.degrees)).collect();
    let own = match &object.shape {
        Shape::Tile(tile) => {
            let shapes = tile_outlines(map, object, *tile).into_iter();
            return shapes.map(|(outline, properties)| (outline.map(rotate), properties)).collect();
        }
        Shape::Picture(_) | Shape::Fill(_) => Ok(Some(rectangle(object.size))),
        // Authors mark places with rectangles that have no size.
        Shape::Rectangle | Shape::Ellipse if object.size == Vec2::ZERO => Ok(None),
        _ => corners_of(object),
    };
    // On an isometric or oblique map a shape lies on the ground, and Tiled rotates it after
    // projecting it.
    let on_ground = |at| map.layout.project(at) - map.layout.project(Vec2::ZERO);
    let own =
        own.transpose().map(|corners| Ok(rotate(corners?.into_iter().map(on_ground).collect())));
    own.into_iter().map(|outline| (outline, CollisionProperties::default())).collect()
}

fn rectangle(size: Vec2) -> Vec<Vec2> {
    Bounds::from_min_size(Vec2::ZERO, size).corners().to_vec()
}

/// The outlines of a tile object: its tile's shapes, or the whole picture if the tile has none.
/// They are scaled and mirrored as the picture is.
fn tile_outlines(map: &Map, object: &Object, tile: Tile) -> Vec<(Outline, CollisionProperties)> {
    let Some((set, index)) = map.tileset_of(tile) else { return Vec::new() };
    let picture = Vec2::from(set.picture(index).map_or(map.tile_size(), |(_, rect)| rect.size()));
    let room = if object.size == Vec2::ZERO { picture } else { object.size };
    let is_contained = set.info().keeps_proportions || set.info().fit == TileFit::Contain;
    let size =
        if is_contained { picture * (room.x / picture.x).min(room.y / picture.y) } else { room };
    let (pivot, offset) = (map.tile_object_pivot(set), set.info().offset);
    let place = |at: Vec2| {
        let along =
            |at: f64, whole: f64, flip| if tile.flips().contains(flip) { whole - at } else { at };
        let x = (along(at.x, picture.x, Flips::HORIZONTAL) + offset.x) / picture.x;
        let y = (along(at.y, picture.y, Flips::VERTICAL) + offset.y) / picture.y;
        Vec2::new(
            (0.5 - pivot.x) * room.x + (x - 0.5) * size.x,
            (0.5 - pivot.y) * room.y + (y - 0.5) * size.y,
        )
    };
    let shapes = set.tile(index).map_or(&[][..], |info| &info.shapes).iter();
    let own = shapes.filter_map(|shape| {
        let corners = corners_of(shape).transpose()?;
        let placed = |corners: Vec<Vec2>| {
            corners
                .into_iter()
                .map(|at| place(shape.position + rotated(at, shape.degrees)))
                .collect()
        };
        Some((corners.map(placed), CollisionProperties::read(&shape.properties, drop)))
    });
    let mut outlines: Vec<_> = own.collect();
    if outlines.is_empty() {
        outlines.push((
            Ok(rectangle(picture).into_iter().map(place).collect()),
            CollisionProperties::default(),
        ));
    }
    outlines
}

/// Cuts an outline into convex parts. The outline is measured from the map pixel `start`.
fn convex_parts(map: &Map, start: Vec2, outline: Vec<Vec2>) -> Result<Vec<Vec<Vec2>>, Flaw> {
    let (layout, cell) = (map.layout, map.layout.box_pixels());
    // If tiles are stretched over the cells, collision counts a whole cell as one pixel.
    let (drawn, is_stretched) = (Vec2::from(map.tile_size()), layout.cell_pixels().is_none());
    let scaled = |at: Vec2| {
        on_lattice(
            layout,
            if is_stretched { Vec2::new(at.x / drawn.x, at.y / drawn.y) } else { at },
        )
    };
    let is_within =
        |at: Vec2, cells: f64| at.x.abs() <= cells * cell.x && at.y.abs() <= cells * cell.y;
    // The arithmetic is exact only near the origin, so the polygon is moved there to be cut.
    let base = scaled(start);
    let corners: Vec<_> = outline.into_iter().map(|at| scaled(start + at) - base).collect();
    if !is_within(base, f64::from(1 << 28))
        || !corners.iter().all(|&at| is_within(at, MAX_OBJECT_REACH))
    {
        return Err(Flaw::TooLarge);
    }
    let parts = polygon::convex_parts(corners)?.into_iter();
    Ok(parts.map(|part| part.into_iter().map(|at| at + base).collect()).collect())
}

impl ObjectPart {
    /// Whether a point lies in this part. A point on an edge belongs to whatever is right of or
    /// below that edge.
    pub(super) fn contains(&self, point: Vec2) -> bool {
        self.edges().all(|[from, to]| {
            let turn = polygon::turn(from, to, point);
            turn > 0.0 || turn == 0.0 && (to.y < from.y || to.y == from.y && to.x > from.x)
        })
    }

    /// Whether a box lies wholly in this part.
    pub(super) fn encloses(&self, area: Bounds) -> bool {
        area.corners()
            .into_iter()
            .all(|at| self.edges().all(|[from, to]| polygon::turn(from, to, at) >= 0.0))
    }

    /// Clips this part to a box, and returns convex polygons that are measured from the box's top
    /// left. Two boxes that share a side cut an edge at exactly the same point.
    pub(super) fn clipped_to(&self, layout: Layout, area: Bounds) -> Vec<Vec<Vec2>> {
        let mut corners: Vec<_> = self.corners.iter().map(|&at| at - area.min).collect();
        let size = area.size();
        // Each side of the box is given as its normal, and the distance along that normal at which
        // the box ends.
        for (normal, end) in
            [([-1.0, 0.0], 0.0), ([1.0, 0.0], size.x), ([0.0, -1.0], 0.0), ([0.0, 1.0], size.y)]
        {
            let beyond = |at: Vec2| at.x * normal[0] + at.y * normal[1] - end;
            let ends = corners.iter().zip(corners.iter().cycle().skip(1));
            let cut = ends.flat_map(|(&from, &to)| {
                let (first, last) = (beyond(from), beyond(to));
                let crossing =
                    (first * last < 0.0).then(|| from + (to - from) * (first / (first - last)));
                [(first <= 0.0).then_some(from), crossing]
            });
            corners = cut.flatten().collect();
        }
        // The nudge is far larger than the rounding error of the cuts, and makes a tie snap the
        // same way in both boxes.
        let nudge = size * 1e-9;
        let snapped = corners.into_iter().map(|at| on_lattice(layout, at + nudge));
        polygon::convex_parts(snapped.collect()).unwrap_or_default()
    }

    fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.corners.iter().zip(self.corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }
}
