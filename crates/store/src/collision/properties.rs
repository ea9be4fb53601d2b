//! Parses collision materials from the properties of shapes, tiles, tilesets, objects and layers.

use super::Flaw;
use crate::{Properties, Property};
use tilewright_grid::{Material, Solidity};

pub(super) const MAX_COEFFICIENT: f64 = 1000.0;

const ONE_WAY: &str = "one_way";
const TRIGGER: &str = "trigger";
const FRICTION: &str = "friction";
const BOUNCINESS: &str = "bounciness";

/// The collision properties that one shape, tile, tileset or layer sets. A property that is `None`
/// is inherited from the next of those; see [`CollisionProperties::or`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct CollisionProperties {
    one_way: Option<bool>,
    trigger: Option<bool>,
    friction: Option<f64>,
    bounciness: Option<f64>,
}

impl CollisionProperties {
    /// Parses the collision properties. A number that is out of range goes to `report`, and counts
    /// as not set.
    pub(super) fn read(
        properties: &Properties,
        mut report: impl FnMut(Flaw),
    ) -> CollisionProperties {
        let get = |name| properties.get(name).filter(|&value| *value != Property::Unset);
        let mut coefficient = |name| {
            let number = get(name)?.as_number().filter(|n| (0.0..=MAX_COEFFICIENT).contains(n));
            if number.is_none() {
                report(Flaw::Coefficient(name));
            }
            number
        };
        CollisionProperties {
            one_way: get(ONE_WAY).map(Property::is_true),
            trigger: get(TRIGGER).map(Property::is_true),
            friction: coefficient(FRICTION),
            bounciness: coefficient(BOUNCINESS),
        }
    }

    /// These properties, with those that are not set taken from `fallback`.
    #[inline]
    pub(super) fn or(self, fallback: CollisionProperties) -> CollisionProperties {
        CollisionProperties {
            one_way: self.one_way.or(fallback.one_way),
            trigger: self.trigger.or(fallback.trigger),
            friction: self.friction.or(fallback.friction),
            bounciness: self.bounciness.or(fallback.bounciness),
        }
    }

    #[inline]
    pub(super) fn material(self) -> Material {
        let mut material = Material::default();
        (material.friction, material.bounciness) = (self.friction, self.bounciness);
        material.solidity = match (self.trigger, self.one_way) {
            (Some(true), _) => Solidity::Trigger,
            (_, Some(true)) => Solidity::OneWay,
            _ => Solidity::Solid,
        };
        material
    }

    /// Whether these properties give any other material than the default.
    #[inline]
    pub(super) fn changes_material(self) -> bool {
        self.material() != Material::default()
    }
}

/// A copy of `properties` whose collision properties are replaced by those of `material`.
pub(super) fn with_material(properties: &Properties, material: Material) -> Properties {
    let flag = |solidity| Some(Property::Bool(material.solidity == solidity));
    let ours = [
        (ONE_WAY, flag(Solidity::OneWay)),
        (TRIGGER, flag(Solidity::Trigger)),
        (FRICTION, material.friction.map(Property::Float)),
        (BOUNCINESS, material.bounciness.map(Property::Float)),
    ];
    let others = properties.iter().filter(|(name, _)| ours.iter().all(|(own, _)| own != name));
    let mut changed: Properties = others.map(|(name, value)| (name, value.clone())).collect();
    changed.set_class(properties.class());
    for (name, value) in ours {
        value.into_iter().for_each(|value| changed.set(name, value));
    }
    changed
}
