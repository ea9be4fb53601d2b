//! The settings of each type of component, as scenes and templates give them.

use super::json::{self, NonNegative, Object, Positive, Real};
use super::roles::NamedLayers;
use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Clone, Debug)]
pub(crate) enum ComponentSpec {
    Transform(TransformSpec),
    Tilemap(TilemapSpec),
    Sprite(SpriteSpec),
    Body(BodySpec),
    /// The fields that the script's instance starts with.
    Script(Map<String, Value>),
}

#[derive(Clone, Debug)]
pub(crate) struct ComponentPlan {
    pub(crate) type_name: String,
    pub(crate) enabled: bool,
    pub(crate) spec: ComponentSpec,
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
        let (common, own) =
            fields.0.into_iter().partition(|(name, _)| name == "type" || name == "enabled");
        let Common { r#type: type_name, enabled } = typed(common)?;
        let spec = match type_name.as_str() {
            "Transform" => ComponentSpec::Transform(typed(own)?),
            "Tilemap" => ComponentSpec::Tilemap(typed(own)?),
            "SpriteRenderer" => ComponentSpec::Sprite(typed(own)?),
            "Rigidbody" => ComponentSpec::Body(typed(own)?),
            _ => ComponentSpec::Script(own),
        };
        Ok(ComponentPlan { type_name, enabled: enabled.unwrap_or(true), spec })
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
    pub(crate) fn resource(&self) -> Resource {
        Resource { path: self.map_resource.clone(), level: self.level.clone() }
    }
}

/// What a map is loaded from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Resource {
    pub(crate) path: String,
    pub(crate) level: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SpriteSpec {
    /// The name of the image, or an empty string for none.
    pub(crate) sprite: String,
    pub(crate) scale_x: f64,
    pub(crate) scale_y: f64,
    pub(crate) pivot_x: f64,
    pub(crate) pivot_y: f64,
    pub(crate) r: u8,
    pub(crate) g: u8,
    pub(crate) b: u8,
    pub(crate) a: u8,
    pub(crate) sorting_order: i32,
}

impl Default for SpriteSpec {
    fn default() -> Self {
        Self {
            sprite: String::new(),
            scale_x: 1.0,
            scale_y: 1.0,
            pivot_x: 0.5,
            pivot_y: 0.5,
            r: 255,
            g: 255,
            b: 255,
            a: 255,
            sorting_order: 0,
        }
    }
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
