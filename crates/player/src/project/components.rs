//! The settings of each type of component, as scenes and templates give them.

use super::json::{self, NonNegative, Object, Positive, Real};
use super::roles::NamedLayers;
use super::sprites::SpriteSpec;
use serde::Deserialize;
use serde_json::{Map, Value};
use tilewright::prelude::{LiveMap, Role};

#[derive(Clone, Debug)]
pub(crate) enum ComponentSpec {
    Transform(TransformSpec),
    Tilemap(TilemapSpec),
    Sprite(Box<SpriteSpec>),
    Body(BodySpec),
    /// A script, whose instance starts with the fields of its plan.
    Script,
}

#[derive(Clone, Debug)]
pub(crate) struct ComponentPlan {
    pub(crate) type_name: String,
    pub(crate) enabled: bool,
    pub(crate) spec: ComponentSpec,
    /// Its own fields as the file has them, which show what an author has changed.
    pub(crate) fields: Map<String, Value>,
}

/// What is wrong with a component, and in which of its fields.
pub(super) struct FieldError {
    pub(super) field: String,
    pub(super) cause: String,
}

impl ComponentPlan {
    pub(super) fn new(fields: Object<Value>) -> Result<ComponentPlan, FieldError> {
        #[derive(Deserialize)]
        struct Common {
            r#type: String,
            enabled: Option<bool>,
        }
        fn typed<T: serde::de::DeserializeOwned>(
            fields: Map<String, Value>,
        ) -> Result<T, FieldError> {
            serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| FieldError {
                field: error.path().to_string(),
                cause: json::plain_words(&error.into_inner().to_string()),
            })
        }
        let (common, own): (_, Map<_, _>) =
            fields.0.into_iter().partition(|(name, _)| name == "type" || name == "enabled");
        let Common { r#type: type_name, enabled } = typed(common)?;
        let fields = own.clone();
        let spec = match type_name.as_str() {
            "Transform" => ComponentSpec::Transform(typed(own)?),
            "Tilemap" => ComponentSpec::Tilemap(typed(own)?),
            "SpriteRenderer" => {
                let spec: SpriteSpec = typed(own)?;
                spec.check().map_err(|(field, cause)| FieldError { field, cause })?;
                ComponentSpec::Sprite(spec.into())
            }
            "Rigidbody" => ComponentSpec::Body(typed(own)?),
            _ => ComponentSpec::Script,
        };
        Ok(ComponentPlan { type_name, enabled: enabled.unwrap_or(true), spec, fields })
    }

    pub(crate) fn is_script(&self) -> bool {
        matches!(self.spec, ComponentSpec::Script)
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TransformSpec {
    pub(crate) x: Real,
    pub(crate) y: Real,
    pub(crate) rotation: Real,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TilemapSpec {
    /// The map's file. It is empty for a component with no resource.
    pub(crate) map_resource: String,
    /// One level of an LDtk project.
    pub(crate) level: Option<String>,
    pub(crate) save: Option<SaveName>,
    pub(crate) solid: Option<NamedLayers>,
    pub(crate) backdrop: Option<NamedLayers>,
    /// `None` keeps the default friction of the map's colliders.
    pub(crate) friction: Option<NonNegative>,
    pub(crate) bounciness: NonNegative,
}

/// A Tilemap's `save` field, which gives the map the same save in every scene.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct SaveName(pub(crate) String);

impl TryFrom<String> for SaveName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        if name.is_empty() {
            Err("found an empty name; give one, or leave the field out")
        } else {
            Ok(SaveName(name))
        }
    }
}

impl TilemapSpec {
    /// Makes the layers that the component names collide, or keep the sky out. An error comes with the name of its field.
    pub(crate) fn assign_roles(&self, map: &mut LiveMap) -> Result<(), (&'static str, String)> {
        let roles =
            [("backdrop", &self.backdrop, Role::Backdrop), ("solid", &self.solid, Role::Colliding)];
        roles.into_iter().try_for_each(|(field, layers, role)| {
            layers
                .iter()
                .try_for_each(|layers| layers.assign(role, map))
                .map_err(|cause| (field, cause))
        })
    }

    pub(crate) fn resource(&self) -> Resource {
        Resource { path: self.map_resource.clone(), level: self.level.clone() }
    }
}

/// What a map is loaded from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Resource {
    pub(crate) path: String,
    pub(crate) level: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum BodyType {
    Dynamic,
    Kinematic,
    Static,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ColliderType {
    Box,
    Circle,
    Capsule,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct BodySpec {
    pub(crate) body_type: BodyType,
    pub(crate) collider_type: ColliderType,
    pub(crate) width: Positive,
    pub(crate) height: Positive,
    /// Half the width by default.
    pub(crate) radius: Option<Positive>,
    pub(crate) gravity_scale: Real,
    pub(crate) density: Positive,
    pub(crate) friction: NonNegative,
    pub(crate) bounciness: NonNegative,
    pub(crate) fixed_rotation: bool,
    pub(crate) is_trigger: bool,
    /// Whether liquid lifts and slows the body.
    pub(crate) floats: bool,
}

impl BodySpec {
    pub(crate) fn radius(&self) -> f64 {
        self.radius.map_or(self.width.0 / 2.0, |radius| radius.0)
    }
}

impl Default for BodySpec {
    fn default() -> Self {
        Self {
            body_type: BodyType::Dynamic,
            collider_type: ColliderType::Box,
            width: Positive(1.0),
            height: Positive(1.0),
            radius: None,
            gravity_scale: Real(1.0),
            density: Positive(1.0),
            friction: NonNegative(0.3),
            bounciness: NonNegative(0.0),
            fixed_rotation: false,
            is_trigger: false,
            floats: true,
        }
    }
}
