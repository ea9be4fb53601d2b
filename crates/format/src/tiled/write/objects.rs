//! Builds the elements of objects.

use super::properties;
use super::writer::Writer;
use crate::tiled::Element;
use tilewright_grid::{Orientation, Vec2};
use tilewright_store::{FreeTile, Layer, Object, Shape};

impl Writer<'_> {
    pub(super) fn object(&mut self, object: &Object) -> Element {
        let mut element = Element::new("object").with("id", object.id);
        element.set_or_remove("name", Some(&object.name).filter(|name| !name.is_empty()));
        element.set("x", object.position.x);
        element.set("y", object.position.y);
        element.set_vector(["width", "height"], object.size, 0.0);
        element.set_unless("rotation", object.degrees, 0.0);
        element.set_unless("opacity", object.opacity, 1.0);
        element.set_unless("visible", u8::from(object.visible), 1);
        let mut element = properties::with(element, &object.properties);
        let line = |name, points: &[Vec2]| {
            let points: Vec<_> =
                points.iter().map(|point| format!("{},{}", point.x, point.y)).collect();
            Element::new(name).with("points", points.join(" "))
        };
        match &object.shape {
            Shape::Rectangle => {}
            Shape::Tile(tile) => element.set("gid", tile.bits()),
            Shape::Ellipse => element.children.push(Element::new("ellipse")),
            Shape::Capsule => element.children.push(Element::new("capsule")),
            Shape::Point => element.children.push(Element::new("point")),
            Shape::Polygon(points) => element.children.push(line("polygon", points)),
            Shape::Polyline(points) => element.children.push(line("polyline", points)),
            Shape::Text(text) => {
                element.children.push(Element { text: text.clone(), ..Element::new("text") })
            }
            _ => self.losses.add("the pictures and colours of objects"),
        }
        element
    }

    /// Converts a layer's free tiles to tile objects that look the same.
    pub(super) fn free_tiles(&mut self, layer: &Layer) -> Vec<Element> {
        let chunks = layer.tiles().planes().map(|(chunk, _)| chunk);
        let mut tiles: Vec<_> = chunks.flat_map(|chunk| layer.free_tiles(chunk)).collect();
        let what = format!(
            "the stacked, shifted or translucent tiles of layer {:?} as cells",
            layer.name()
        );
        self.losses.add_if(!tiles.is_empty(), &what);
        if self.map.layout().orientation() != Orientation::Orthogonal {
            return Vec::new();
        }
        tiles.sort_by_key(|free| (free.turn, free.depth));
        tiles.into_iter().map(|free| self.free_tile(free)).collect()
    }

    fn free_tile(&mut self, free: &FreeTile) -> Element {
        let (cell, mut object) = (Vec2::from(self.map.tile_size()), Object::default());
        let corner =
            Vec2::new(f64::from(free.cell.x) * cell.x, f64::from(free.cell.y + 1) * cell.y);
        let picture = self.map.tileset_of(free.tile).and_then(|(set, index)| set.picture(index));
        object.id = self.next_object_id;
        object.position = corner + Vec2::new(free.dx.into(), free.dy.into());
        object.size = picture.map_or(cell, |(_, rect)| rect.size().into());
        object.opacity = f64::from(free.alpha) / 255.0;
        object.visible = free.alpha > 0;
        object.shape = Shape::Tile(free.tile);
        self.next_object_id = self.next_object_id.saturating_add(1);
        self.object(&object)
    }
}
