//! How saves, deltas and the hash represent the objects that a game has changed.

use std::collections::BTreeMap;
use tilewright_grid::{StateHasher, Vec2};
use tilewright_store::{Map, Object, ObjectEdit, Property};

/// Identifies an object in a way that survives an update of its map.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ObjectKey {
    /// The object's id, which Tiled never reuses.
    Id(u32),
    /// The iid of an LDtk entity or level. Their numeric ids are given out only as they are loaded,
    /// and so may change.
    Iid(String),
}

/// A changed object as a save holds it. An entity's position is relative to the corner of its
/// level.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SavedObject {
    pub(super) key: ObjectKey,
    pub(super) edit: ObjectEdit,
}

impl ObjectKey {
    fn of(object: &Object) -> ObjectKey {
        match object.properties.get("iid") {
            Some(Property::Text(iid)) => ObjectKey::Iid(iid.clone()),
            _ => ObjectKey::Id(object.id),
        }
    }
}

/// Returns a function that gives the pixel to which an object's saved position is relative.
fn corners(map: &Map) -> impl Fn(&Object) -> Vec2 + use<> {
    let corners: Vec<_> = map.level_objects().map(|level| level.position).collect();
    move |object| object.level.and_then(|level| corners.get(level).copied()).unwrap_or_default()
}

pub(super) fn saved_objects(map: &Map) -> impl Iterator<Item = SavedObject> {
    let corner_of = corners(map);
    map.object_edits().map(move |(object, mut edit)| {
        edit.position = edit.position.map(|position| position - corner_of(object));
        SavedObject { key: ObjectKey::of(object), edit }
    })
}

/// Pairs each of `saved` with the same object in the map, if the map still has it.
fn matches<'a>(
    map: &'a Map,
    saved: &'a [SavedObject],
) -> impl Iterator<Item = (&'a SavedObject, Option<&'a Object>)> {
    let layers = map.info().scenery.iter().filter(|_| !saved.is_empty());
    let objects = layers.flat_map(|layer| layer.objects()).rev();
    let by_key: BTreeMap<_, _> = objects.map(|object| (ObjectKey::of(object), object)).collect();
    saved.iter().map(move |saved| (saved, by_key.get(&saved.key).copied()))
}

/// Those of `saved` whose objects the map no longer has.
pub(super) fn lost_objects(map: &Map, saved: &[SavedObject]) -> Vec<SavedObject> {
    matches(map, saved)
        .filter(|(_, object)| object.is_none())
        .map(|(saved, _)| saved.clone())
        .collect()
}

/// Replaces all of a map's edits to objects with those of a save.
pub(super) fn resume_objects(map: &mut Map, saved: &[SavedObject]) {
    let corner_of = corners(map);
    let placed = matches(map, saved).filter_map(|(&SavedObject { mut edit, .. }, object)| {
        edit.position =
            edit.position.zip(object).map(|(position, object)| position + corner_of(object));
        Some((object?.id, edit))
    });
    let undone = map.object_edits().map(|(object, _)| (object.id, ObjectEdit::default()));
    let edits: Vec<_> = undone.chain(placed).collect();
    for (id, edit) in edits {
        // Only a position past the range of floats is refused, and that object stays where it is.
        _ = map.edit_object(id, |own| *own = edit);
    }
}

/// Returns the edits that turn the objects of one state into those of another, by id.
pub(super) fn changed_edits(from: Option<&Map>, to: &Map) -> BTreeMap<u32, ObjectEdit> {
    let by_id =
        |map: &Map| BTreeMap::from_iter(map.object_edits().map(|(object, edit)| (object.id, edit)));
    let (before, mut after) = (from.map(by_id).unwrap_or_default(), by_id(to));
    before.keys().for_each(|&id| _ = after.entry(id).or_default());
    after.retain(|id, edit| before.get(id) != Some(edit));
    after
}

/// The objects' share of the state hash, which is 0 if none has changed. It may never change.
pub(super) fn objects_digest(map: &Map) -> u64 {
    let term = |(object, edit): (&Object, ObjectEdit)| {
        let position = edit.position.unwrap_or_default();
        StateHasher::of(&(object.id, flags(edit), position.x.to_bits(), position.y.to_bits()))
    };
    map.object_edits().map(term).fold(0, u64::wrapping_add)
}

pub(super) const REMOVED: u8 = 1;
pub(super) const HIDDEN: u8 = 2;
pub(super) const SHOWN: u8 = 4;
pub(super) const MOVED: u8 = 8;

/// Packs all of an edit except its position into the flags that are stored.
pub(super) fn flags(edit: ObjectEdit) -> u8 {
    let flags = [
        (edit.is_removed, REMOVED),
        (edit.visible == Some(false), HIDDEN),
        (edit.visible == Some(true), SHOWN),
        (edit.position.is_some(), MOVED),
    ];
    flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, flag)| flag).sum()
}
