//! Matches a scene's maps with the maps that it had when it was last played.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The facts that tell one map of a scene from the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MapIdentity {
    pub(super) uid: Option<u64>,
    pub(super) actor: String,
    pub(super) resource: String,
    pub(super) level: Option<String>,
    /// `position` and `fields` are hashes of the actor's position and of its scripts' fields. They
    /// tell apart maps that are alike in everything else.
    pub(super) position: u32,
    pub(super) fields: u32,
}

/// Maps by their index in the scene or in the slot's index.
type Maps<'a> = BTreeMap<usize, &'a MapIdentity>;
/// For the index of a current map, the index of the old map that it matches.
type Pairs = BTreeMap<usize, usize>;

/// What an old map and a current one must have in common to match.
#[derive(Clone, Copy, PartialEq)]
enum MatchRule {
    Uid,
    ActorAndResource,
    Actor,
    Resource,
    /// The resource without its folder and its format, as after a conversion.
    ResourceStem,
}

impl MatchRule {
    const SUREST_FIRST: [MatchRule; 5] = [
        MatchRule::Uid,
        MatchRule::ActorAndResource,
        MatchRule::Actor,
        MatchRule::Resource,
        MatchRule::ResourceStem,
    ];

    fn key(self, MapIdentity { uid, actor, resource, level, .. }: &MapIdentity) -> Option<String> {
        let stem = resource.rsplit('/').next().and_then(|file| file.split('.').next());
        match self {
            MatchRule::Uid => uid.map(|uid| uid.to_string()),
            MatchRule::ActorAndResource => Some(format!("{actor:?} {resource:?} {level:?}")),
            MatchRule::Actor => Some(actor.clone()).filter(|actor| !actor.is_empty()),
            MatchRule::Resource => Some(format!("{resource:?} {level:?}")),
            MatchRule::ResourceStem => Some(format!("{stem:?} {level:?}")),
        }
    }
}

/// For each current map, returns the index of the old map that it matches. A rule counts only where
/// it matches exactly one old map with one current map, except that [`pair_twins`] tells apart maps
/// with the same actor and resource.
pub(super) fn pair<'a>(
    current: impl Iterator<Item = &'a MapIdentity>,
    old: Maps<'a>,
    retired: Maps<'a>,
) -> Vec<Option<usize>> {
    let mut current: Maps<'_> = current.enumerate().collect();
    let mut found = vec![None; current.len()];
    // Retired entries are matched by one strict rule only, since a new map may well get the uid,
    // the name or the resource of a map that is long gone.
    for (mut old, rules) in
        [(old, &MatchRule::SUREST_FIRST[..]), (retired, &[MatchRule::ActorAndResource])]
    {
        for &rule in rules {
            for [then, now] in groups(&old, &current, |identity| rule.key(identity)) {
                let pairs = match (then.len(), now.len()) {
                    (1, 1) => in_order(&then, &now).collect(),
                    _ if rule == MatchRule::ActorAndResource => pair_twins(&then, &now),
                    _ => continue,
                };
                for (new, then) in pairs {
                    found[new] = Some(then);
                    _ = (current.remove(&new), old.remove(&then));
                }
            }
        }
    }
    found
}

/// Groups the maps by key. Each group holds the old maps and then the current ones.
fn groups<'a, K: Ord>(
    old: &Maps<'a>,
    current: &Maps<'a>,
    key: impl Fn(&MapIdentity) -> Option<K>,
) -> Vec<[Maps<'a>; 2]> {
    let mut groups = BTreeMap::<K, [Maps<'a>; 2]>::new();
    for (side, maps) in [old, current].into_iter().enumerate() {
        for (&number, &identity) in maps {
            key(identity)
                .into_iter()
                .for_each(|key| _ = groups.entry(key).or_default()[side].insert(number, identity));
        }
    }
    groups.into_values().collect()
}

fn in_order(then: &Maps<'_>, now: &Maps<'_>) -> impl Iterator<Item = (usize, usize)> {
    now.keys().copied().zip(then.keys().copied())
}

/// Pairs maps that share their actor's name and their resource.
fn pair_twins(then: &Maps<'_>, now: &Maps<'_>) -> Pairs {
    let by = |key: fn(&MapIdentity) -> [u32; 2]| -> Pairs {
        let groups = groups(then, now, |identity| Some(key(identity)));
        groups
            .iter()
            .filter(|[then, now]| then.len() == now.len())
            .flat_map(|[then, now]| in_order(then, now))
            .collect()
    };
    let unchanged = by(|identity| [identity.position, identity.fields]);
    if then.len() != now.len() || unchanged.len() == now.len() {
        return unchanged;
    }
    // A map that has moved to another map's position would be mistaken for it. So a pairing by
    // position alone or by fields alone counts only if it pairs every map.
    let is_sound = |pairs: &Pairs| {
        pairs.len() == now.len() && unchanged.iter().all(|(new, then)| pairs[new] == *then)
    };
    [by(|identity| [identity.position, 0]), by(|identity| [0, identity.fields])]
        .into_iter()
        .find(is_sound)
        .unwrap_or_default()
}
