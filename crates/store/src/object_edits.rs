//! Lets a game hide, move and remove a map's objects.

use crate::{Content, EditError, Map, Object, Scenery, Stamp};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};
use tilewright_grid::Vec2;

/// How an object differs from what the map's file says. The default is no difference.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ObjectEdit {
    /// Whether the object is removed. It is then not listed or drawn, and does not collide.
    pub is_removed: bool,
    /// The new [`Object::visible`], if it differs from the file's.
    pub visible: Option<bool>,
    /// The new [`Object::position`], if it differs from the file's.
    pub position: Option<Vec2>,
}

/// An object's layer in [`MapInfo::scenery`](crate::MapInfo::scenery), and its index in that layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot {
    pub(crate) layer: u32,
    pub(crate) index: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ObjectEdits {
    /// The edits. An object that does not differ from the file has no entry.
    by_slot: Arc<BTreeMap<Slot, ObjectEdit>>,
    /// The slot of each object, by id. If several objects share an id, the first one counts.
    slots: Arc<OnceLock<FxHashMap<u32, Slot>>>,
    stamp: Option<Stamp>,
}

impl ObjectEdit {
    fn applied_to(self, object: &Object) -> Option<Object> {
        (!self.is_removed).then(|| Object {
            visible: self.visible.unwrap_or(object.visible),
            position: self.position.unwrap_or(object.position),
            ..object.clone()
        })
    }
}

impl Map {
    /// Every object that has not been removed, with the layer that it is on.
    /// [`Map::object_position`] gives its position in world units.
    pub fn objects(&self) -> impl Iterator<Item = (&Scenery, Cow<'_, Object>)> {
        let of_layer = |layer| self.objects_in(layer).map(move |object| (layer, object));
        self.info.scenery.iter().flat_map(of_layer)
    }

    /// The objects of one of the map's layers as they are now. [`Scenery::objects`] has them as the
    /// file does.
    pub fn objects_in<'a>(&'a self, layer: &'a Scenery) -> impl Iterator<Item = Cow<'a, Object>> {
        (0..layer.objects().len()).filter_map(move |index| self.object_in(layer, index))
    }

    /// The object at an index of [`Scenery::objects`] as it is now, unless it has been removed.
    #[inline]
    pub fn object_in<'a>(&'a self, layer: &'a Scenery, index: usize) -> Option<Cow<'a, Object>> {
        let object = layer.objects().get(index)?;
        let slot = |layer| Slot { layer: layer as u32, index: index as u32 };
        match self
            .info
            .scenery
            .element_offset(layer)
            .and_then(|it| self.objects.by_slot.get(&slot(it)))
        {
            Some(edit) => edit.applied_to(object).map(Cow::Owned),
            None => Some(Cow::Borrowed(object)),
        }
    }

    /// The object with an id as it is now, and its layer, unless it has been removed.
    pub fn object(&self, id: u32) -> Option<(&Scenery, Cow<'_, Object>)> {
        let slot = self.slot_of(id)?;
        let layer = &self.info.scenery[slot.layer as usize];
        Some((layer, self.object_in(layer, slot.index as usize)?))
    }

    /// Hides, moves or removes an object at once, or undoes that.
    pub fn edit_object(
        &mut self,
        id: u32,
        change: impl FnOnce(&mut ObjectEdit),
    ) -> Result<(), EditError> {
        let slot = self.slot_of(id).ok_or(EditError::UnknownObject(id))?;
        let (mut edit, own) = (self.edit_at(slot), self.authored(slot));
        change(&mut edit);
        if let Some(position) = edit.position.filter(|position| !position.fits_f32()) {
            return Err(EditError::ObjectPosition(position));
        }
        // Adding 0 turns -0 into 0, so that the two hash alike.
        edit.position = edit.position.map(|it| it + Vec2::ZERO).filter(|&it| it != own.position);
        edit.visible = edit.visible.filter(|&visible| visible != own.visible);
        self.put_edit(slot, edit);
        Ok(())
    }

    /// Each object that has been edited, as the file has it, together with its edit.
    pub fn object_edits(&self) -> impl ExactSizeIterator<Item = (&Object, ObjectEdit)> {
        self.objects.by_slot.iter().map(|(&slot, &edit)| (self.authored(slot), edit))
    }

    /// A stamp that changes whenever an object does. It is `None` before the first edit.
    #[inline]
    pub fn objects_stamp(&self) -> Option<Stamp> {
        self.objects.stamp
    }

    /// A copy of this map in which the edits are written into the objects themselves, as a file
    /// would hold them.
    pub fn with_object_edits_applied(&self) -> Map {
        let mut settled = self.clone();
        if self.objects.by_slot.is_empty() {
            return settled;
        }
        for place in
            BTreeSet::from_iter(self.objects.by_slot.keys().map(|slot| slot.layer as usize))
        {
            if let Content::Objects(objects, _) =
                &mut Arc::make_mut(&mut settled.info).scenery[place].content
            {
                *objects =
                    self.objects_in(&self.info.scenery[place]).map(Cow::into_owned).collect();
            }
        }
        settled.objects = ObjectEdits::default();
        settled.redefine();
        settled
    }

    /// Replaces this map's object edits with those of a clone.
    pub(crate) fn restore_objects(&mut self, clone: &Map) {
        if !Arc::ptr_eq(&self.objects.by_slot, &clone.objects.by_slot) {
            let slots = self.objects.by_slot.keys().chain(clone.objects.by_slot.keys());
            for slot in BTreeSet::from_iter(slots.copied()) {
                self.put_edit(slot, clone.edit_at(slot));
            }
            self.objects.by_slot = clone.objects.by_slot.clone();
        }
    }

    /// Whether the object edits of `other` can be applied to this map.
    pub(crate) fn has_objects_like(&self, other: &Map) -> bool {
        let count = |layer: &Scenery| layer.objects().len();
        other.objects.by_slot.is_empty()
            || self.info.scenery.iter().map(count).eq(other.info.scenery.iter().map(count))
    }

    fn put_edit(&mut self, slot: Slot, edit: ObjectEdit) {
        let before = self.edit_at(slot);
        if before == edit {
            return;
        }
        let edits = Arc::make_mut(&mut self.objects.by_slot);
        if edit == ObjectEdit::default() {
            edits.remove(&slot);
        } else {
            edits.insert(slot, edit);
        }
        self.stamp = Stamp::next();
        self.objects.stamp = Some(self.stamp);
        if (before.is_removed, before.position) != (edit.is_removed, edit.position) {
            self.reindex_object(slot);
        }
    }

    fn edit_at(&self, slot: Slot) -> ObjectEdit {
        self.objects.by_slot.get(&slot).copied().unwrap_or_default()
    }

    fn authored(&self, slot: Slot) -> &Object {
        &self.info.scenery[slot.layer as usize].objects()[slot.index as usize]
    }

    fn slot_of(&self, id: u32) -> Option<Slot> {
        let index = || {
            let mut slots = FxHashMap::default();
            for (scenery, layer) in self.info.scenery.iter().zip(0..) {
                for (object, index) in scenery.objects().iter().zip(0..) {
                    slots.entry(object.id).or_insert(Slot { layer, index });
                }
            }
            slots
        };
        self.objects.slots.get_or_init(index).get(&id).copied()
    }
}
