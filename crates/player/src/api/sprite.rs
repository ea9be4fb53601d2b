//! The handle that scripts have to a `SpriteRenderer`.

use super::arguments::channel;
use super::component_ref::ComponentRef;
use crate::project::sprites::SpriteSpec;
use crate::stage::{ComponentKind, SpriteState};
use std::cell::RefMut;
use std::num::NonZeroU32;
use tilewright::lua::Argument;
use tilewright::lua::mlua::{IntoLua, Result, UserData, UserDataFields, Value};

pub(super) struct SpriteRenderer(pub(super) ComponentRef);

impl SpriteRenderer {
    fn add_field<V: IntoLua + Copy + 'static>(
        fields: &mut impl UserDataFields<Self>,
        name: &'static str,
        field: fn(&mut SpriteSpec) -> &mut V,
        read: fn(Argument<'_>) -> Result<V>,
    ) {
        fields.add_field_method_get(name, move |_, this| Ok(*field(&mut this.state()?.spec)));
        fields.add_field_method_set(name, move |_, this, value| {
            let value = read(Argument::new("SpriteRenderer", name, &value))?;
            this.state().map(|mut state| *field(&mut state.spec) = value)
        });
    }

    fn state(&self) -> Result<RefMut<'_, SpriteState>> {
        Ok(RefMut::map(self.0.component()?, |component| match &mut component.kind {
            ComponentKind::Sprite(state) => &mut **state,
            _ => unreachable!("a key never passes to another type of component"),
        }))
    }

    fn tick(&self) -> u64 {
        self.0.stage.borrow().frame
    }

    /// An empty name means no image.
    fn set_sprite(&self, value: &Value) -> Result<()> {
        let argument = Argument::new("SpriteRenderer", "sprite", value);
        let (name, grid) = (argument.text()?, self.state()?.spec.grid());
        if !name.is_empty() {
            let image =
                self.0.stage()?.canvas.image(&name).map_err(|error| argument.fail(error))?;
            grid.check(image).map_err(|cause| argument.fail(cause))?;
        }
        self.state().map(|mut state| (*name).clone_into(&mut state.spec.sprite))
    }

    /// Choosing a frame stops the animation.
    fn set_frame(&self, value: &Value) -> Result<()> {
        let (argument, spec) =
            (Argument::new("SpriteRenderer", "frame", value), &mut self.state()?.spec);
        let frame = NonZeroU32::MIN.saturating_add(argument.integer(1..=u32::MAX)? - 1);
        spec.check_frame(frame).map_err(|cause| argument.fail(cause))?;
        spec.frame = frame;
        spec.animation.clear();
        Ok(())
    }

    fn set_animation(&self, value: &Value) -> Result<()> {
        let argument = Argument::new("SpriteRenderer", "animation", value);
        let (name, tick, mut state) = (argument.text()?, self.tick(), self.state()?);
        state.spec.check_animation(&name).map_err(|cause| argument.fail(cause))?;
        state.play(&name, tick);
        Ok(())
    }
}

impl UserData for SpriteRenderer {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        ComponentRef::add_fields(fields, |this| &this.0);
        fields.add_field_method_get("sprite", |_, this| Ok(this.state()?.spec.sprite.clone()));
        fields.add_field_method_set("sprite", |_, this, value| this.set_sprite(&value));
        fields.add_field_method_get("frame", |_, this| {
            let tick = this.tick();
            Ok(this.state()?.frame(tick).get())
        });
        fields.add_field_method_set("frame", |_, this, value| this.set_frame(&value));
        fields
            .add_field_method_get("animation", |_, this| Ok(this.state()?.spec.animation.clone()));
        fields.add_field_method_set("animation", |_, this, value| this.set_animation(&value));
        fields.add_field_method_get("is_finished", |_, this| {
            let tick = this.tick();
            Ok(this.state()?.is_finished(tick))
        });
        fields.add_field_method_get("columns", |_, this| Ok(this.state()?.spec.columns.get()));
        fields.add_field_method_get("rows", |_, this| Ok(this.state()?.spec.rows.get()));
        Self::add_field(
            fields,
            "sorting_order",
            |spec| &mut spec.sorting_order,
            |order| order.integer(i32::MIN..=i32::MAX),
        );
        let mut add_number =
            |name, field| Self::add_field(fields, name, field, |value| value.number());
        add_number("scale_x", |spec| &mut spec.scale_x);
        add_number("scale_y", |spec| &mut spec.scale_y);
        add_number("pivot_x", |spec| &mut spec.pivot_x);
        add_number("pivot_y", |spec| &mut spec.pivot_y);
        let mut add_channel = |name, field| Self::add_field(fields, name, field, channel);
        add_channel("r", |spec| &mut spec.r);
        add_channel("g", |spec| &mut spec.g);
        add_channel("b", |spec| &mut spec.b);
        add_channel("a", |spec| &mut spec.a);
    }
}
