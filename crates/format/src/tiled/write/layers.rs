use super::outline::{Item, Outline};
use super::{Writer, cells, properties};
use crate::Encoding;
use crate::native::notes;
use crate::tiled::Element;
use crate::tiled::words::{OBJECT_ORDERS, word_for};
use std::collections::BTreeMap;
use tilewright_store::{Content, Layer, Object, Property, Role, Scenery, SolidObjects, Solids};

impl<'a> Writer<'a> {
    pub(super) fn layers(&mut self, tree: &mut Element) {
        let mut outline = Outline::of(self.original);
        let usual = outline.first_data().map(cells::encoding_of);
        let mut items = Vec::new();
        for (_, layer) in self.map.layers() {
            let item = outline.claim(layer.info(), &["layer"]);
            items.extend(self.tile_layer(item, layer, usual));
        }
        items.extend(
            self.map.info().scenery.iter().map(|scenery| self.scenery(&mut outline, scenery)),
        );
        outline.finish(items, tree);
    }

    /// The layer, and an object layer over it for any free tiles.
    fn tile_layer(
        &mut self,
        mut item: Item<'a>,
        layer: &'a Layer,
        usual: Option<Encoding>,
    ) -> Vec<Item<'a>> {
        let name = layer.name();
        self.losses.add_if(!layer.values().is_empty(), &format!("the values of layer {name:?}"));
        // A file's roles come from the names of its layers, or from its host.
        let is_usual = layer.role() == Role::from_name(name) && *layer.solids() == Solids::Tiles;
        self.losses.add_if(!is_usual, &format!("the role of layer {name:?}"));
        if self.original.is_none() && self.document.has_native_images() {
            let note = [(notes::SORTING_ORDER, Property::Int(layer.sorting_order().into()))];
            item.element = properties::with(item.element, &note.into_iter().collect());
        }
        let objects = self.free_tiles(layer);
        let own = item.element.child("data").map(cells::encoding_of);
        let encoding = self.options.encoding.or(own).or(usual).unwrap_or(Encoding::Csv);
        cells::put(&mut item.element, self.map, layer, encoding, !objects.is_empty());
        let over = (!objects.is_empty()).then(|| {
            let element = Element {
                children: objects,
                ..Element::new("objectgroup").with("draworder", "index")
            };
            Item::new(item.info, element)
        });
        [item].into_iter().chain(over).collect()
    }

    fn scenery(&mut self, outline: &mut Outline<'a>, scenery: &'a Scenery) -> Item<'a> {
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
        let mut item = outline.claim(&scenery.info, kinds);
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

/// The element that was read as `old`, if it can describe an object that was at most moved or hidden.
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
