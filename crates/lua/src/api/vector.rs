//! The constructor, fields and operators of [`Vector2`].

use crate::{Argument, Vector2};
use mlua::{FromLua, Lua, MetaMethod, Result, UserData, UserDataFields, UserDataMethods, Value};
use tilewright_grid::Vec2;

impl Vector2 {
    /// Adds the global constructor `Vector2(x, y)` to a state.
    pub fn register(lua: &Lua) -> Result<()> {
        let part = |name, value| {
            Argument::new("Vector2", name, &value).optional().map_or(Ok(0.0), Argument::number)
        };
        let new = move |_: &Lua, (x, y)| Ok(Vector2(Vec2::new(part("x", x)?, part("y", y)?)));
        lua.globals().set("Vector2", lua.create_function(new)?)
    }
}

impl FromLua for Vector2 {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        Argument::new("Vector2", "operand", &value).vector().map(Vector2)
    }
}

impl UserData for Vector2 {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_field_method_get("x", |_, this| Ok(this.0.x));
        fields.add_field_method_get("y", |_, this| Ok(this.0.y));
        fields.add_field_method_set("x", |_, this, x| {
            Argument::new("Vector2", "x", &x).number().map(|x| this.0.x = x)
        });
        fields.add_field_method_set("y", |_, this, y| {
            Argument::new("Vector2", "y", &y).number().map(|y| this.0.y = y)
        });
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        let number = |value: &Value| Argument::new("Vector2", "factor", value).number();
        methods.add_method("Length", |_, this, ()| Ok(this.0.length()));
        methods.add_meta_function(MetaMethod::Add, |_, (a, b): (Self, Self)| Ok(Self(a.0 + b.0)));
        methods.add_meta_function(MetaMethod::Sub, |_, (a, b): (Self, Self)| Ok(Self(a.0 - b.0)));
        methods.add_meta_function(MetaMethod::Div, move |_, (a, b): (Self, Value)| {
            Ok(Self(a.0 / number(&b)?))
        });
        methods.add_meta_function(MetaMethod::Mul, move |lua, (a, b): (Value, Value)| {
            let (vector, factor) = if a.is_userdata() { (a, b) } else { (b, a) };
            Ok(Self(Self::from_lua(vector, lua)?.0 * number(&factor)?))
        });
        methods.add_meta_method(MetaMethod::Unm, |_, this, ()| Ok(Self(-this.0)));
        methods.add_meta_function(MetaMethod::Eq, |lua, (a, b): (Value, Value)| {
            Ok(Self::from_lua(a, lua).ok() == Self::from_lua(b, lua).ok())
        });
        methods.add_meta_method(MetaMethod::ToString, |_, this, ()| {
            Ok(format!("({}, {})", this.0.x, this.0.y))
        });
    }
}
