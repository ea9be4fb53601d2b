//! The handles that scripts have to `Transform`, `SpriteRenderer` and `Rigidbody` components.

use super::arguments::{Arguments, channel};
use crate::project::components::{BodySpec, ComponentSpec, SpriteSpec};
use crate::project::json::Real;
use crate::stage::{
    ActorId, Component, ComponentKind, Pose, SharedStage, Stage, from_physics, to_physics,
};
use rapier2d_f64::prelude::{RigidBody, RigidBodyHandle};
use std::cell::RefMut;
use tilewright::lua::mlua::{
    AnyUserData, Error, IntoLua, Lua, MultiValue, Result, UserData, UserDataFields,
    UserDataMethods, Value,
};
use tilewright::lua::{Argument, Vector2};

/// Makes the Lua handle for a built-in component other than a Tilemap.
pub(crate) fn component_handle(
    lua: &Lua,
    stage: &SharedStage,
    id: ActorId,
    actor: AnyUserData,
    key: &str,
    kind: &ComponentKind,
    spec: &ComponentSpec,
) -> Result<Value> {
    let reference = ComponentRef { stage: stage.clone(), id, actor, key: key.to_owned() };
    match (kind, spec) {
        (ComponentKind::Body(body), ComponentSpec::Body(spec)) => {
            Rigidbody(reference, *body, *spec).into_lua(lua)
        }
        (ComponentKind::Sprite(_), _) => SpriteRenderer(reference).into_lua(lua),
        _ => Transform(reference).into_lua(lua),
    }
}

/// Refers to a component by its actor and key. The component may have been removed since.
struct ComponentRef {
    stage: SharedStage,
    id: ActorId,
    actor: AnyUserData,
    key: String,
}

impl ComponentRef {
    fn component(&self) -> Result<RefMut<'_, Component>> {
        RefMut::filter_map(self.stage.borrow_mut(), |stage| {
            stage.actors.get_mut(&self.id)?.components.get_mut(self.key.as_str())
        })
        .map_err(|_| Error::runtime(format!("the component {:?} was removed", self.key)))
    }

    fn stage(&self) -> Result<RefMut<'_, Stage>> {
        drop(self.component()?);
        Ok(self.stage.borrow_mut())
    }

    fn add_fields<T: 'static>(
        fields: &mut impl UserDataFields<T>,
        reference: fn(&T) -> &ComponentRef,
    ) {
        fields.add_field_method_get("actor", move |_, this| Ok(reference(this).actor.clone()));
        fields.add_field_method_get("key", move |_, this| Ok(reference(this).key.clone()));
        fields.add_field_method_get("enabled", move |_, this| {
            Ok(reference(this).component()?.enabled)
        });
        fields.add_field_method_set("enabled", move |_, this, value| {
            let (reference, enabled) =
                (reference(this), Argument::new("component", "enabled", &value).boolean()?);
            let mut component = reference.component()?;
            component.enabled = enabled;
            if let ComponentKind::Body(body) = component.kind {
                drop(component);
                reference.stage()?.physics.set_enabled(body, enabled);
            }
            Ok(())
        });
    }
}

struct Transform(ComponentRef);

impl UserData for Transform {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        ComponentRef::add_fields(fields, |this| &this.0);
        let mut add = |name: &'static str, field: fn(&mut Pose) -> &mut f64| {
            fields.add_field_method_get(name, move |_, Self(reference)| {
                Ok(*field(&mut { reference.stage()?.actors[&reference.id].pose }))
            });
            fields.add_field_method_set(name, move |_, Self(reference), value| {
                let (mut stage, value) =
                    (reference.stage()?, Argument::new("Transform", name, &value));
                let mut pose = stage.actors[&reference.id].pose;
                *field(&mut pose) = value.number()?;
                stage.move_actor(reference.id, pose).map_err(|cause| value.fail(cause))
            });
        };
        add("x", |pose| &mut pose.position.x);
        add("y", |pose| &mut pose.position.y);
        add("rotation", |pose| &mut pose.degrees);
    }
}

struct SpriteRenderer(ComponentRef);

impl SpriteRenderer {
    fn add_field<V: IntoLua + Clone + 'static>(
        fields: &mut impl UserDataFields<Self>,
        name: &'static str,
        field: fn(&mut SpriteSpec) -> &mut V,
        read: fn(Argument<'_>, &Stage) -> Result<V>,
    ) {
        fields.add_field_method_get(name, move |_, this| Ok(field(&mut *this.spec()?).clone()));
        fields.add_field_method_set(name, move |_, this, value| {
            let value = read(Argument::new("SpriteRenderer", name, &value), &*this.0.stage()?)?;
            this.spec().map(|mut spec| *field(&mut spec) = value)
        });
    }

    fn spec(&self) -> Result<RefMut<'_, SpriteSpec>> {
        Ok(RefMut::map(self.0.component()?, |component| match &mut component.kind {
            ComponentKind::Sprite(spec) => spec,
            _ => unreachable!("a key never passes to another component of the same actor"),
        }))
    }
}

impl UserData for SpriteRenderer {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        ComponentRef::add_fields(fields, |this| &this.0);
        Self::add_field(fields, "sprite", |spec| &mut spec.sprite, image_name);
        Self::add_field(
            fields,
            "sorting_order",
            |spec| &mut spec.sorting_order,
            |order, _| order.integer(i32::MIN..=i32::MAX),
        );
        let mut add_number =
            |name, field| Self::add_field(fields, name, field, |value, _| value.number());
        add_number("scale_x", |spec| &mut spec.scale_x);
        add_number("scale_y", |spec| &mut spec.scale_y);
        add_number("pivot_x", |spec| &mut spec.pivot_x);
        add_number("pivot_y", |spec| &mut spec.pivot_y);
        let mut add_channel =
            |name, field| Self::add_field(fields, name, field, |value, _| channel(value));
        add_channel("r", |spec| &mut spec.r);
        add_channel("g", |spec| &mut spec.g);
        add_channel("b", |spec| &mut spec.b);
        add_channel("a", |spec| &mut spec.a);
    }
}

/// Reads the name of an image, and checks that the image loads. An empty name means no image.
fn image_name(argument: Argument<'_>, stage: &Stage) -> Result<String> {
    let name = argument.text()?.to_owned();
    if !name.is_empty() {
        stage.canvas.texture(&name).map_err(|error| argument.fail(error))?;
    }
    Ok(name)
}

struct Rigidbody(ComponentRef, RigidBodyHandle, BodySpec);

impl Rigidbody {
    /// Adds a read-only field, whose value comes from the scene or the template.
    fn add_setting<V: IntoLua + 'static>(
        fields: &mut impl UserDataFields<Self>,
        name: &'static str,
        read: fn(&BodySpec) -> V,
    ) {
        fields.add_field_method_get(name, move |_, this| Ok(read(&this.2)));
        fields.add_field_function_set(name, move |_, _, _: Value| {
            Err(Error::runtime(format!(
                "Rigidbody: {name} is read-only; set it in the scene or the template"
            )))
        });
    }

    fn body(&self) -> Result<RefMut<'_, RigidBody>> {
        Ok(RefMut::map(self.0.stage()?, |stage| &mut stage.physics.world.bodies[self.1]))
    }
}

impl UserData for Rigidbody {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        ComponentRef::add_fields(fields, |this| &this.0);
        Self::add_setting(fields, "body_type", |spec| {
            format!("{:?}", spec.body_type).to_lowercase()
        });
        Self::add_setting(fields, "collider_type", |spec| {
            format!("{:?}", spec.collider_type).to_lowercase()
        });
        Self::add_setting(fields, "width", |spec| spec.width.0);
        Self::add_setting(fields, "height", |spec| spec.height.0);
        Self::add_setting(fields, "radius", BodySpec::radius);
        Self::add_setting(fields, "density", |spec| spec.density.0);
        Self::add_setting(fields, "friction", |spec| spec.friction.0);
        Self::add_setting(fields, "bounciness", |spec| spec.bounciness.0);
        Self::add_setting(fields, "fixed_rotation", |spec| spec.fixed_rotation);
        Self::add_setting(fields, "is_trigger", |spec| spec.is_trigger);
        Self::add_setting(fields, "floats", |spec| spec.floats);
        fields.add_field_method_get("gravity_scale", |_, this| Ok(this.body()?.gravity_scale()));
        fields.add_field_method_set("gravity_scale", |_, this, value| {
            let value = Argument::new("Rigidbody", "gravity_scale", &value);
            let scale = Real::try_from(value.number()?).map_err(|cause| value.fail(cause))?;
            let mut body = this.body()?;
            if body.gravity_scale() != scale.0 {
                // Rapier's setter can wake the body, but leaves its sleep timer running, so the
                // body would fall asleep again at once.
                body.set_gravity_scale(scale.0, false);
                body.wake_up(true);
            }
            Ok(())
        });
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("GetPosition", |_, this, ()| {
            Ok(Vector2(this.0.stage()?.physics.position_of(this.1)))
        });
        methods.add_method("GetVelocity", |_, this, ()| {
            Ok(Vector2(from_physics(this.body()?.linvel())))
        });
        methods.add_method("SetPosition", |_, this, values: MultiValue| {
            let position = Arguments::new("SetPosition", &values).vector("position")?;
            this.0.stage()?.physics.set_position(this.1, position);
            this.0.stage().map(|mut stage| stage.follow_body(this.0.id))
        });
        methods.add_method("SetVelocity", |_, this, values: MultiValue| {
            let velocity = Arguments::new("SetVelocity", &values).vector("velocity")?;
            this.body().map(|mut body| body.set_linvel(to_physics(velocity), true))
        });
        methods.add_method("DropThrough", |_, this, ()| {
            this.0.stage().map(|mut stage| stage.physics.drop_through(this.1))
        });
        methods.add_method("AddForce", |_, this, values: MultiValue| {
            let force = Arguments::new("AddForce", &values).vector("force")?;
            this.body().map(|mut body| body.add_force(to_physics(force), true))
        });
    }
}
