use crate::stage::{ActorId, Component, ComponentKind, SharedStage, Stage};
use std::cell::RefMut;
use tilewright::lua::Argument;
use tilewright::lua::mlua::{AnyUserData, Error, Result, UserDataFields};

/// Refers to a component by its actor and key. The component may have been removed since.
pub(super) struct ComponentRef {
    pub(super) stage: SharedStage,
    pub(super) id: ActorId,
    pub(super) actor: AnyUserData,
    pub(super) key: String,
}

impl ComponentRef {
    pub(super) fn component(&self) -> Result<RefMut<'_, Component>> {
        RefMut::filter_map(self.stage.borrow_mut(), |stage| {
            stage.actors.get_mut(&self.id)?.components.get_mut(self.key.as_str())
        })
        .map_err(|_| Error::runtime(format!("the component {:?} was removed", self.key)))
    }

    pub(super) fn stage(&self) -> Result<RefMut<'_, Stage>> {
        drop(self.component()?);
        Ok(self.stage.borrow_mut())
    }

    pub(super) fn add_fields<T: 'static>(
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
