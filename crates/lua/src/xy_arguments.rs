//! Lets a script pass one `Vector2` where a call takes two numbers.

use crate::Vector2;
use mlua::{FromLua, FromLuaMulti, IntoLuaMulti, Lua, MaybeSend, Result, UserDataMethods, Value};
use std::collections::VecDeque;

/// The first of two number parameters that a script may pass as one [`Vector2`], such as `x` in
/// `(layer, VectorOr(x), y)`.
pub(crate) struct VectorOr(pub(crate) Value);

impl FromLua for VectorOr {
    #[inline(always)]
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        Ok(VectorOr(value))
    }
}

/// One parameter of a call.
trait Parameter {
    const STARTS_PAIR: bool;

    fn value(&mut self) -> &mut Value;
}

impl Parameter for Value {
    const STARTS_PAIR: bool = false;

    #[inline(always)]
    fn value(&mut self) -> &mut Value {
        self
    }
}

impl Parameter for VectorOr {
    const STARTS_PAIR: bool = true;

    #[inline(always)]
    fn value(&mut self) -> &mut Value {
        &mut self.0
    }
}

/// The tuple of all parameters of a call.
pub(crate) trait Parameters: FromLuaMulti {
    /// Replaces each vector argument with its two numbers, and shifts the later arguments to make
    /// room.
    fn spread_vectors(&mut self);
}

#[cold]
fn spread(parameters: &mut [(&mut Value, bool)]) {
    let mut given: VecDeque<_> =
        parameters.iter_mut().map(|(value, _)| std::mem::take(*value)).collect();
    for (value, starts_pair) in parameters {
        **value = given.pop_front().unwrap_or_default();
        let data = value.as_userdata().filter(|_| *starts_pair);
        if let Some(vector) = data.and_then(|data| Some(data.borrow::<Vector2>().ok()?.0)) {
            **value = Value::Number(vector.x);
            given.push_front(Value::Number(vector.y));
        }
    }
}

/// Implements [`Parameters`] for the tuple of these types, and for every shorter one.
macro_rules! parameters {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Parameter + FromLua, $($rest: Parameter + FromLua),*> Parameters
            for ($first, $($rest,)*)
        {
            #[inline(always)]
            #[allow(non_snake_case, reason = "each argument goes by the name of its type")]
            fn spread_vectors(&mut self) {
                let ($first, $($rest,)*) = self;
                let has_vector = $first::STARTS_PAIR && $first.value().is_userdata()
                    $(|| $rest::STARTS_PAIR && $rest.value().is_userdata())*;
                if has_vector {
                    spread(&mut [
                        ($first.value(), $first::STARTS_PAIR),
                        $(($rest.value(), $rest::STARTS_PAIR)),*
                    ]);
                }
            }
        }
        parameters!($($rest)*);
    };
}

parameters!(A B C D E F G H I);

/// Versions of mlua's `add_method` and `add_method_mut` for methods that have a [`VectorOr`] among
/// their parameters.
pub(crate) trait XyMethods<T>: UserDataMethods<T> {
    fn add_xy_method<A: Parameters, R: IntoLuaMulti>(
        &mut self,
        name: &'static str,
        body: impl Fn(&Lua, &T, A) -> Result<R> + MaybeSend + 'static,
    ) {
        self.add_method(name, move |lua, this, mut arguments: A| {
            arguments.spread_vectors();
            body(lua, this, arguments)
        });
    }

    fn add_xy_method_mut<A: Parameters, R: IntoLuaMulti>(
        &mut self,
        name: &'static str,
        body: impl Fn(&Lua, &mut T, A) -> Result<R> + MaybeSend + 'static,
    ) {
        self.add_method_mut(name, move |lua, this, mut arguments: A| {
            arguments.spread_vectors();
            body(lua, this, arguments)
        });
    }
}

impl<T, M: UserDataMethods<T>> XyMethods<T> for M {}
