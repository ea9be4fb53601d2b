//! Arranges layers in their drawing order, each inside its groups.

use super::appearance::{self, LayerInGroup};
use crate::tiled::{Element, OriginalFile};
use std::collections::{BTreeMap, BTreeSet};
use tilewright_store::LayerInfo;

/// A layer as it was in the original file.
#[derive(Clone, Copy)]
struct OriginalLayer<'a> {
    element: &'a Element,
    info: &'a LayerInfo,
    group: Option<&'a LayerInfo>,
}

/// A layer of any kind with its element.
pub(super) struct LayerElement<'a> {
    pub(super) info: &'a LayerInfo,
    pub(super) element: Element,
    original_layer: Option<OriginalLayer<'a>>,
    /// The indices of the groups that the layer is in, from the outermost.
    groups: Vec<usize>,
}

impl<'a> LayerElement<'a> {
    pub(super) fn new(info: &'a LayerInfo, element: Element) -> Self {
        LayerElement { info, element, original_layer: None, groups: Vec::new() }
    }

    pub(super) fn was_read(&self) -> bool {
        self.original_layer.is_some()
    }
}

/// Matches a map's layers with those of its original file, and rebuilds the tree of layers.
#[derive(Default)]
pub(super) struct LayerTree<'a> {
    /// The original layers that no layer of the map has claimed yet, by id.
    unclaimed: BTreeMap<u32, OriginalLayer<'a>>,
    taken_ids: BTreeSet<u32>,
}

impl<'a> LayerTree<'a> {
    pub(super) fn of(original: Option<&'a OriginalFile>) -> Self {
        let mut layer_tree = LayerTree::default();
        if let Some(original) = original {
            layer_tree.gather(&original.tree, None, &original.layers);
            layer_tree.taken_ids.extend(original.layers.keys());
        }
        layer_tree
    }

    fn gather(
        &mut self,
        parent: &'a Element,
        group: Option<&'a LayerInfo>,
        infos: &'a BTreeMap<u32, LayerInfo>,
    ) {
        for element in parent.children.iter().filter(|child| child.is_layer()) {
            let id = element.integer("id", 0..=u32::MAX).ok().flatten();
            let Some(info) = id.and_then(|id| infos.get(&id)) else { continue };
            self.unclaimed.insert(info.source_id, OriginalLayer { element, info, group });
            if element.name == "group" {
                self.gather(element, Some(info), infos);
            }
        }
    }

    /// The `data` element of the first tile layer.
    pub(super) fn first_data(&self) -> Option<&'a Element> {
        self.unclaimed.values().find_map(|original_layer| original_layer.element.child("data"))
    }

    /// Returns the element that a layer was read from, if its name is among `kinds`. Otherwise
    /// returns a new element named `kinds[0]`.
    pub(super) fn claim(&mut self, info: &'a LayerInfo, kinds: &[&str]) -> LayerElement<'a> {
        match self.unclaimed.get(&info.source_id).copied() {
            Some(original_layer) if kinds.contains(&original_layer.element.name.as_str()) => {
                self.unclaimed.remove(&info.source_id);
                LayerElement {
                    original_layer: Some(original_layer),
                    ..LayerElement::new(info, original_layer.element.without_layers())
                }
            }
            _ => LayerElement::new(info, Element::new(kinds[0]).with("id", "").with("name", "")),
        }
    }

    /// Adds the layers to the map's element.
    pub(super) fn finish(self, mut items: Vec<LayerElement<'a>>, tree: &mut Element) {
        // Tiled never reuses an id, even if its layer is gone.
        let first = tree.integer("nextlayerid", 1..=1 << 30).ok().flatten().unwrap_or(1);
        let mut ids = (first..).filter(|id| !self.taken_ids.contains(id));
        // New ids follow the map's own order of layers, so that converting back to a native map can
        // restore that order.
        for (item, id) in items.iter_mut().filter(|item| !item.was_read()).zip(&mut ids) {
            item.element.set("id", id);
        }
        let mut groups: Vec<_> =
            items.extract_if(.., |item| item.element.name == "group").collect();
        let mut items = arrange(items, &mut groups);
        items.sort_by_key(|item| (item.info.sorting_order, item.element.name != "group"));
        tree.children.extend(nest(&mut items, 0, &mut groups, &mut ids));
        tree.raise_counter(
            "nextlayerid",
            ids.next().unwrap_or(0).max(self.taken_ids.last().map_or(0, |id| id + 1)),
        );
    }
}

/// Finds the groups of every layer, and writes its settings. Each empty group is added to the
/// returned layers.
fn arrange<'a>(
    mut items: Vec<LayerElement<'a>>,
    groups: &mut [LayerElement<'a>],
) -> Vec<LayerElement<'a>> {
    let path = |info: &LayerInfo| {
        if info.group.is_empty() {
            info.name.clone()
        } else {
            format!("{}/{}", info.group, info.name)
        }
    };
    let (mut by_path, mut by_id) = (BTreeMap::new(), BTreeMap::new());
    let (plain, mut chains) = (LayerInfo::new(""), Vec::<(Vec<usize>, &LayerInfo)>::new());
    let group_count = groups.len();
    // A group comes before the layers in it, so its own groups are known when they are reached.
    for (index, item) in groups.iter_mut().chain(&mut items).enumerate() {
        let old_group = item.original_layer.and_then(|original_layer| original_layer.group);
        let same = old_group
            .and_then(|old| by_id.get(&old.source_id))
            .filter(|&&group: &&usize| path(chains[group].1) == item.info.group);
        let named = || by_path.get(&item.info.group).filter(|_| !item.info.group.is_empty());
        let group = same
            .or_else(named)
            .map(|&group| &chains[group])
            .filter(|(_, group)| appearance::can_nest_in(item.info, group));
        let old = LayerInGroup {
            layer: item.original_layer.map_or(&plain, |original_layer| original_layer.info),
            group: old_group.unwrap_or(&plain),
        };
        LayerInGroup { layer: item.info, group: group.map_or(&plain, |(_, info)| info) }
            .update(&mut item.element, old);
        item.groups = group.map(|(chain, _)| chain.clone()).unwrap_or_default();
        if index < group_count {
            by_path.entry(path(item.info)).or_insert(index);
            by_id.extend(
                item.original_layer.map(|original_layer| (original_layer.info.source_id, index)),
            );
            chains.push(([&item.groups[..], &[index]].concat(), item.info));
        }
    }
    let filled: BTreeSet<_> =
        groups.iter().chain(&items).flat_map(|item| item.groups.clone()).collect();
    for (_, group) in groups.iter().enumerate().filter(|(index, _)| !filled.contains(index)) {
        items.push(LayerElement {
            element: group.element.clone(),
            groups: group.groups.clone(),
            ..*group
        });
    }
    items
}

/// Nests the sorted layers in their groups. A group is split in several if other layers are drawn
/// between its own.
fn nest(
    items: &mut [LayerElement<'_>],
    depth: usize,
    groups: &mut [LayerElement<'_>],
    ids: &mut impl Iterator<Item = u32>,
) -> Vec<Element> {
    let mut elements = Vec::new();
    for run in items.chunk_by_mut(|a, b| a.groups.get(depth) == b.groups.get(depth)) {
        let Some(&index) = run[0].groups.get(depth) else {
            elements.extend(run.iter_mut().map(|item| std::mem::take(&mut item.element)));
            continue;
        };
        let mut group = groups[index].element.clone();
        if groups[index].element.remove("id").is_none() {
            group.set("id", ids.next().unwrap_or_default());
        }
        group.children.extend(nest(run, depth + 1, groups, ids));
        elements.push(group);
    }
    elements
}
