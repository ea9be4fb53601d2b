//! Layers in the order in which they are drawn, each inside its groups.

use super::looks::{self, Nested};
use super::raise;
use crate::tiled::{Element, Original};
use std::collections::{BTreeMap, BTreeSet};
use tilewright_store::LayerInfo;

/// A layer as its file had it.
#[derive(Clone, Copy)]
struct Kept<'a> {
    element: &'a Element,
    info: &'a LayerInfo,
    group: Option<&'a LayerInfo>,
}

/// A layer of any kind with its element.
pub(super) struct Item<'a> {
    pub(super) info: &'a LayerInfo,
    pub(super) element: Element,
    kept: Option<Kept<'a>>,
    /// The places of its groups among all groups, from the outermost.
    groups: Vec<usize>,
}

impl<'a> Item<'a> {
    pub(super) fn new(info: &'a LayerInfo, element: Element) -> Self {
        Item { info, element, kept: None, groups: Vec::new() }
    }

    pub(super) fn was_read(&self) -> bool {
        self.kept.is_some()
    }
}

/// The layers that a map's file had.
#[derive(Default)]
pub(super) struct Outline<'a> {
    /// Those that no layer of the map has claimed yet, by id.
    unclaimed: BTreeMap<u32, Kept<'a>>,
    taken_ids: BTreeSet<u32>,
}

impl<'a> Outline<'a> {
    pub(super) fn of(original: Option<&'a Original>) -> Self {
        let mut outline = Outline::default();
        if let Some(original) = original {
            outline.gather(&original.tree, None, &original.layers);
            outline.taken_ids.extend(original.layers.keys());
        }
        outline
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
            self.unclaimed.insert(info.source_id, Kept { element, info, group });
            if element.name == "group" {
                self.gather(element, Some(info), infos);
            }
        }
    }

    /// The `data` element of the first tile layer.
    pub(super) fn first_data(&self) -> Option<&'a Element> {
        self.unclaimed.values().find_map(|kept| kept.element.child("data"))
    }

    /// The element that a layer was read from if that is one of `kinds`, or else a new one.
    pub(super) fn claim(&mut self, info: &'a LayerInfo, kinds: &[&str]) -> Item<'a> {
        match self.unclaimed.get(&info.source_id).copied() {
            Some(kept) if kinds.contains(&kept.element.name.as_str()) => {
                self.unclaimed.remove(&info.source_id);
                Item { kept: Some(kept), ..Item::new(info, kept.element.without_layers()) }
            }
            _ => Item::new(info, Element::new(kinds[0]).with("id", "").with("name", "")),
        }
    }

    /// Adds the layers to the map's element.
    pub(super) fn finish(self, mut items: Vec<Item<'a>>, tree: &mut Element) {
        // Tiled never gives an id again, even if its layer is gone.
        let first = tree.integer("nextlayerid", 1..=1 << 30).ok().flatten().unwrap_or(1);
        let mut ids = (first..).filter(|id| !self.taken_ids.contains(id));
        // New ids follow the map's own order of layers, which a native map gets back from them.
        for (item, id) in items.iter_mut().filter(|item| !item.was_read()).zip(&mut ids) {
            item.element.set("id", id);
        }
        let mut groups: Vec<_> =
            items.extract_if(.., |item| item.element.name == "group").collect();
        let mut items = arrange(items, &mut groups);
        items.sort_by_key(|item| (item.info.sorting_order, item.element.name != "group"));
        tree.children.extend(nest(&mut items, 0, &mut groups, &mut ids));
        raise(
            tree,
            "nextlayerid",
            ids.next().unwrap_or(0).max(self.taken_ids.last().map_or(0, |id| id + 1)),
        );
    }
}

/// Finds the groups of every layer and writes its looks. It adds an item for each empty group.
fn arrange<'a>(mut items: Vec<Item<'a>>, groups: &mut [Item<'a>]) -> Vec<Item<'a>> {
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
    // A group comes before those in it, so its own groups are known by then.
    for (place, item) in groups.iter_mut().chain(&mut items).enumerate() {
        let old_group = item.kept.and_then(|kept| kept.group);
        let same = old_group
            .and_then(|old| by_id.get(&old.source_id))
            .filter(|&&group: &&usize| path(chains[group].1) == item.info.group);
        let named = || by_path.get(&item.info.group).filter(|_| !item.info.group.is_empty());
        let group = same
            .or_else(named)
            .map(|&group| &chains[group])
            .filter(|(_, group)| looks::fit_in(item.info, group));
        let old = Nested {
            layer: item.kept.map_or(&plain, |kept| kept.info),
            group: old_group.unwrap_or(&plain),
        };
        Nested { layer: item.info, group: group.map_or(&plain, |(_, info)| info) }
            .update(&mut item.element, old);
        item.groups = group.map(|(chain, _)| chain.clone()).unwrap_or_default();
        if place < group_count {
            by_path.entry(path(item.info)).or_insert(place);
            by_id.extend(item.kept.map(|kept| (kept.info.source_id, place)));
            chains.push(([&item.groups[..], &[place]].concat(), item.info));
        }
    }
    let filled: BTreeSet<_> =
        groups.iter().chain(&items).flat_map(|item| item.groups.clone()).collect();
    for (_, group) in groups.iter().enumerate().filter(|(place, _)| !filled.contains(place)) {
        items.push(Item { element: group.element.clone(), groups: group.groups.clone(), ..*group });
    }
    items
}

/// A group whose layers have others between them becomes several groups.
fn nest(
    items: &mut [Item<'_>],
    depth: usize,
    groups: &mut [Item<'_>],
    ids: &mut impl Iterator<Item = u32>,
) -> Vec<Element> {
    let mut elements = Vec::new();
    for run in items.chunk_by_mut(|a, b| a.groups.get(depth) == b.groups.get(depth)) {
        let Some(&place) = run[0].groups.get(depth) else {
            elements.extend(run.iter_mut().map(|item| std::mem::take(&mut item.element)));
            continue;
        };
        let mut group = groups[place].element.clone();
        if groups[place].element.remove("id").is_none() {
            group.set("id", ids.next().unwrap_or_default());
        }
        group.children.extend(nest(run, depth + 1, groups, ids));
        elements.push(group);
    }
    elements
}
