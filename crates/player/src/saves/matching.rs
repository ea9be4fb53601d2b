//! Finding a scene's maps among those that it had when it was last played.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What tells a scene's map from the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Marks {
    pub(super) uid: Option<u64>,
    pub(super) actor: String,
    pub(super) resource: String,
    pub(super) level: Option<String>,
    /// Hashes of the actor's position and of its scripts' fields, for maps that are alike in all else.
    pub(super) position: u32,
    pub(super) fields: u32,
}

/// Some maps, by their numbers.
type Maps<'a> = BTreeMap<usize, &'a Marks>;
/// The numbers of old maps, by those of today's.
type Pairs = BTreeMap<usize, usize>;

/// What an old map and one of today must have in common.
#[derive(Clone, Copy, PartialEq)]
enum Test {
    Uid,
    ActorAndResource,
    Actor,
    Resource,
    /// The resource without its folder and its format, as after a conversion.
    ResourceStem,
}

impl Test {
    const SUREST_FIRST: [Test; 5] =
        [Test::Uid, Test::ActorAndResource, Test::Actor, Test::Resource, Test::ResourceStem];

    fn key(self, Marks { uid, actor, resource, level, .. }: &Marks) -> Option<String> {
        let stem = resource.rsplit('/').next().and_then(|file| file.split('.').next());
        match self {
            Test::Uid => uid.map(|uid| uid.to_string()),
            Test::ActorAndResource => Some(format!("{actor:?} {resource:?} {level:?}")),
            Test::Actor => Some(actor.clone()).filter(|actor| !actor.is_empty()),
            Test::Resource => Some(format!("{resource:?} {level:?}")),
            Test::ResourceStem => Some(format!("{stem:?} {level:?}")),
        }
    }
}

/// For each of today's maps, the number of the old one that it is. A test counts only where one old
/// map fits one new one.
pub(super) fn pair<'a>(
    today: impl Iterator<Item = &'a Marks>,
    old: Maps<'a>,
    retired: Maps<'a>,
) -> Vec<Option<usize>> {
    let mut today: Maps<'_> = today.enumerate().collect();
    let mut found = vec![None; today.len()];
    // A new map may well get the uid, the name or the resource of one that is long gone.
    for (mut old, tests) in [(old, &Test::SUREST_FIRST[..]), (retired, &[Test::ActorAndResource])] {
        for &test in tests {
            for [then, now] in groups(&old, &today, |marks| test.key(marks)) {
                let pairs = match (then.len(), now.len()) {
                    (1, 1) => in_order(&then, &now).collect(),
                    _ if test == Test::ActorAndResource => pair_twins(&then, &now),
                    _ => continue,
                };
                for (new, then) in pairs {
                    found[new] = Some(then);
                    _ = (today.remove(&new), old.remove(&then));
                }
            }
        }
    }
    found
}

/// The old maps and today's that share each key.
fn groups<'a, K: Ord>(
    old: &Maps<'a>,
    today: &Maps<'a>,
    key: impl Fn(&Marks) -> Option<K>,
) -> Vec<[Maps<'a>; 2]> {
    let mut groups = BTreeMap::<K, [Maps<'a>; 2]>::new();
    for (side, maps) in [old, today].into_iter().enumerate() {
        for (&number, &marks) in maps {
            key(marks)
                .into_iter()
                .for_each(|key| _ = groups.entry(key).or_default()[side].insert(number, marks));
        }
    }
    groups.into_values().collect()
}

fn in_order(then: &Maps<'_>, now: &Maps<'_>) -> impl Iterator<Item = (usize, usize)> {
    now.keys().copied().zip(then.keys().copied())
}

/// Pairs maps that share their actor's name and their resource.
fn pair_twins(then: &Maps<'_>, now: &Maps<'_>) -> Pairs {
    let by = |key: fn(&Marks) -> [u32; 2]| -> Pairs {
        let groups = groups(then, now, |marks| Some(key(marks)));
        groups
            .iter()
            .filter(|[then, now]| then.len() == now.len())
            .flat_map(|[then, now]| in_order(then, now))
            .collect()
    };
    let unchanged = by(|marks| [marks.position, marks.fields]);
    if then.len() != now.len() || unchanged.len() == now.len() {
        return unchanged;
    }
    // One that has moved onto another's place would pass for that, so all must be accounted for.
    let is_sound = |pairs: &Pairs| {
        pairs.len() == now.len() && unchanged.iter().all(|(new, then)| pairs[new] == *then)
    };
    [by(|marks| [marks.position, 0]), by(|marks| [0, marks.fields])]
        .into_iter()
        .find(is_sound)
        .unwrap_or_default()
}
