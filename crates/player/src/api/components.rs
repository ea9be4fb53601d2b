//! The handles that scripts have to `Transform` and `Rigidbody` components.

use super::arguments::Arguments;
use super::component_ref::ComponentRef;
use super::sprite::SpriteRenderer;
use crate::project::components::{BodySpec, ComponentSpec};
use crate::project::json::Real;
use crate::stage::{ActorId, ComponentKind, Pose, SharedStage, from_physics, to_physics};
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

/// Makes a Rigidbody's read-only fields show other settings.
pub(crate) fn change_body_settings(handle: &Value, spec: BodySpec) -> Result<()> {
    handle
        .as_userdata()
        .map_or(Ok(()), |it| it.borrow_mut::<Rigidbody>().map(|mut body| body.2 = spec))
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
