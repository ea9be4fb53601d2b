//! Builds the elements of tile, object and image layers.

use super::layer_tree::{LayerElement, LayerTree};
use super::writer::Writer;
use super::{cells, properties};
use crate::Encoding;
use crate::native::tiled_properties;
use crate::tiled::Element;
use crate::tiled::words::{OBJECT_ORDERS, word_for};
use std::collections::BTreeMap;
use tilewright_store::{Content, Layer, Object, Property, Role, Scenery, SolidObjects, Solids};

impl<'a> Writer<'a> {
    pub(super) fn layers(&mut self, tree: &mut Element) {
        let mut layer_tree = LayerTree::of(self.original);
        let file_encoding = layer_tree.first_data().map(cells::encoding_of);
        let mut items = Vec::new();
        for (_, layer) in self.map.layers() {
            let item = layer_tree.claim(layer.info(), &["layer"]);
            items.extend(self.tile_layer(item, layer, file_encoding));
        }
        items.extend(
            self.map.info().scenery.iter().map(|scenery| self.scenery(&mut layer_tree, scenery)),
        );
        layer_tree.finish(items, tree);
    }

    /// Builds a tile layer, and above it an object layer for its free tiles, if it has any.
    fn tile_layer(
        &mut self,
        mut item: LayerElement<'a>,
        layer: &'a Layer,
        file_encoding: Option<Encoding>,
    ) -> Vec<LayerElement<'a>> {
        let name = layer.name();
        self.losses.add_if(!layer.values().is_empty(), &format!("the values of layer {name:?}"));
        // A Tiled file stores no roles. They come from layer names or from the program that loads
        // it.
        let is_usual = layer.role() == Role::from_name(name) && *layer.solids() == Solids::Tiles;
        self.losses.add_if(!is_usual, &format!("the role of layer {name:?}"));
        if self.original.is_none() && self.document.has_native_images() {
            let note =
                [(tiled_properties::SORTING_ORDER, Property::Int(layer.sorting_order().into()))];
            item.element = properties::with(item.element, &note.into_iter().collect());
        }
        let objects = self.free_tiles(layer);
        let own = item.element.child("data").map(cells::encoding_of);
        let encoding = self.options.encoding.or(own).or(file_encoding).unwrap_or(Encoding::Csv);
        cells::put(&mut item.element, self.map, layer, encoding, !objects.is_empty());
        let over = (!objects.is_empty()).then(|| {
            let element = Element {
                children: objects,
                ..Element::new("objectgroup").with("draworder", "index")
            };
            LayerElement::new(item.info, element)
        });
        [item].into_iter().chain(over).collect()
    }

    fn scenery(
        &mut self,
        layer_tree: &mut LayerTree<'a>,
        scenery: &'a Scenery,
    ) -> LayerElement<'a> {
        let kinds: &[_] = match scenery.content {
            Content::Objects(..) => &["objectgroup"],
            Content::Image(..) => &["imagelayer"],
            _ => &["group", "imagelayer"],
        };
        let (name, is_of_objects) =
            (&scenery.info.name, matches!(scenery.content, Content::Objects(..)));
        let is_usual =
            !is_of_objects || scenery.info.solid_objects == SolidObjects::from_name(name);
        self.losses.add_if(!is_usual, &format!("the role of layer {name:?}"));
        let mut item = layer_tree.claim(&scenery.info, kinds);
        let read =
            self.original.filter(|_| item.was_read()).map(|original| &original.map.info().scenery);
        let read =
            read.into_iter().flatten().find(|old| old.info.source_id == scenery.info.source_id);
        let element = &mut item.element;
        match (&scenery.content, read.map(|old| &old.content)) {
            (new, Some(old)) if new == old => {}
            (Content::Objects(objects, order), old) => {
                let elements = element.children.extract_if(.., |child| child.name == "object");
                let old = if let Some(Content::Objects(old, _)) = old { &old[..] } else { &[] };
                let mut old: BTreeMap<_, _> =
                    elements.zip(old).map(|(element, old)| (old.id, (old, element))).collect();
                for object in objects {
                    let kept = old
                        .remove(&object.id)
                        .and_then(|(old, element)| updated(element, old, object));
                    element.children.push(kept.unwrap_or_else(|| self.object(object)));
                }
                element.set_or_remove("draworder", word_for(OBJECT_ORDERS, *order));
            }
            (content, _) => {
                element.children.retain(|child| child.name != "image");
                if let Content::Image(image, repeat) = content {
                    element.children.push(self.image(image));
                    element.set_unless("repeatx", u8::from(repeat.x), 0);
                    element.set_unless("repeaty", u8::from(repeat.y), 0);
                }
            }
        }
        item
    }
}

/// Updates the element that `old` was read from to describe `new`. Returns `None` if more has
/// changed than the object's position and visibility.
fn updated(mut element: Element, old: &Object, new: &Object) -> Option<Element> {
    let mut moved = old.clone();
    (moved.position, moved.visible) = (new.position, new.visible);
    if new.position != old.position {
        element = element.with("x", new.position.x).with("y", new.position.y);
    }
    if new.visible != old.visible {
        element.set("visible", u8::from(new.visible));
    }
    (moved == *new).then_some(element)
}
