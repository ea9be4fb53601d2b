//! `Transform`, `SpriteRenderer` and `Rigidbody` as scripts hold them.

use super::{Arguments, channel};
use crate::project::components::{BodySpec, ComponentSpec, SpriteSpec};
use crate::project::json::Real;
use crate::stage::{ActorId, Component, Part, Pose, SharedStage, Stage, from_physics, to_physics};
use rapier2d_f64::prelude::{RigidBody, RigidBodyHandle};
use std::cell::RefMut;
use tilewright::lua::mlua::{
    AnyUserData, Error, IntoLua, Lua, MultiValue, Result, UserData, UserDataFields,
    UserDataMethods, Value,
};
use tilewright::lua::{Argument, Vector2};

/// The handle for a built-in component other than a map.
pub(crate) fn component_ref(
    lua: &Lua,
    stage: &SharedStage,
    id: ActorId,
    actor: AnyUserData,
    key: &str,
    part: &Part,
    spec: &ComponentSpec,
) -> Result<Value> {
    let place = Place { stage: stage.clone(), id, actor, key: key.to_owned() };
    match (part, spec) {
        (Part::Body(body), ComponentSpec::Body(spec)) => {
            Rigidbody(place, *body, *spec).into_lua(lua)
        }
        (Part::Sprite(_), _) => SpriteRenderer(place).into_lua(lua),
        _ => Transform(place).into_lua(lua),
    }
}

/// Where to find a component, if it is still there.
struct Place {
    stage: SharedStage,
    id: ActorId,
    actor: AnyUserData,
    key: String,
}

impl Place {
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

    fn add_fields<T: 'static>(fields: &mut impl UserDataFields<T>, place: fn(&T) -> &Place) {
        fields.add_field_method_get("actor", move |_, this| Ok(place(this).actor.clone()));
        fields.add_field_method_get("key", move |_, this| Ok(place(this).key.clone()));
        fields.add_field_method_get("enabled", move |_, this| Ok(place(this).component()?.enabled));
        fields.add_field_method_set("enabled", move |_, this, value| {
            let (place, enabled) =
                (place(this), Argument::new("component", "enabled", &value).boolean()?);
            let mut component = place.component()?;
            component.enabled = enabled;
            if let Part::Body(body) = component.part {
                drop(component);
                place.stage()?.physics.set_enabled(body, enabled);
            }
            Ok(())
        });
    }
}

struct Transform(Place);

impl UserData for Transform {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        Place::add_fields(fields, |this| &this.0);
        let mut add = |name: &'static str, part: fn(&mut Pose) -> &mut f64| {
            fields.add_field_method_get(name, move |_, Self(place)| {
                Ok(*part(&mut { place.stage()?.actors[&place.id].pose }))
            });
            fields.add_field_method_set(name, move |_, Self(place), value| {
                let (mut stage, value) = (place.stage()?, Argument::new("Transform", name, &value));
                let mut pose = stage.actors[&place.id].pose;
                *part(&mut pose) = value.number()?;
                stage.move_actor(place.id, pose).map_err(|cause| value.fail(cause))
            });
        };
        add("x", |pose| &mut pose.position.x);
        add("y", |pose| &mut pose.position.y);
        add("rotation", |pose| &mut pose.degrees);
    }
}

struct SpriteRenderer(Place);

impl SpriteRenderer {
    fn add_field<V: IntoLua + Clone + 'static>(
        fields: &mut impl UserDataFields<Self>,
        name: &'static str,
        part: fn(&mut SpriteSpec) -> &mut V,
        read: fn(Argument<'_>, &Stage) -> Result<V>,
    ) {
        fields.add_field_method_get(name, move |_, this| Ok(part(&mut *this.spec()?).clone()));
        fields.add_field_method_set(name, move |_, this, value| {
            let value = read(Argument::new("SpriteRenderer", name, &value), &*this.0.stage()?)?;
            this.spec().map(|mut spec| *part(&mut spec) = value)
        });
    }

    fn spec(&self) -> Result<RefMut<'_, SpriteSpec>> {
        Ok(RefMut::map(self.0.component()?, |component| match &mut component.part {
            Part::Sprite(spec) => spec,
            _ => unreachable!("a key never passes to another component of the same actor"),
        }))
    }
}

impl UserData for SpriteRenderer {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        Place::add_fields(fields, |this| &this.0);
        Self::add_field(fields, "sprite", |spec| &mut spec.sprite, image_name);
        Self::add_field(
            fields,
            "sorting_order",
            |spec| &mut spec.sorting_order,
            |order, _| order.integer(i32::MIN..=i32::MAX),
        );
        let mut add_number =
            |name, part| Self::add_field(fields, name, part, |value, _| value.number());
        add_number("scale_x", |spec| &mut spec.scale_x);
        add_number("scale_y", |spec| &mut spec.scale_y);
        add_number("pivot_x", |spec| &mut spec.pivot_x);
        add_number("pivot_y", |spec| &mut spec.pivot_y);
        let mut add_channel =
            |name, part| Self::add_field(fields, name, part, |value, _| channel(value));
        add_channel("r", |spec| &mut spec.r);
        add_channel("g", |spec| &mut spec.g);
        add_channel("b", |spec| &mut spec.b);
        add_channel("a", |spec| &mut spec.a);
    }
}

/// The name of an image that loads, or an empty one.
fn image_name(argument: Argument<'_>, stage: &Stage) -> Result<String> {
    let name = argument.text()?.to_owned();
    if !name.is_empty() {
        stage.canvas.texture(&name).map_err(|error| argument.fail(error))?;
    }
    Ok(name)
}

struct Rigidbody(Place, RigidBodyHandle, BodySpec);

impl Rigidbody {
    /// A field that the scene sets, and scripts only read.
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
        Place::add_fields(fields, |this| &this.0);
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
                // The setter's own waking leaves the body as tired as it was.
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
            this.0.stage()?.physics.place(this.1, position);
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
