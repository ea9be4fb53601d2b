//! Lua 5.4 in which the same script does the same in every run and on every platform.
//!
//! A program that uses this crate gets it in place of mlua's vendored Lua. `pairs` and `next` follow
//! from what was done to the table, `table.sort` leaves ties the same way each time, `tostring` shows
//! no address, and `math` and `^` are those of the `libm` crate.
//!
//! ```
//! use tilewright_repeatable_lua as _;
//!
//! let walk = "local set, order = {}, '' for n = 1, 9 do set[{}] = n end
//!             for _, n in pairs(set) do order = order .. n end return order";
//! let [first, second] = [mlua::Lua::new(), mlua::Lua::new()];
//! assert_eq!(first.load(walk).eval::<String>()?, second.load(walk).eval::<String>()?);
//! # Ok::<(), mlua::Error>(())
//! ```

use mlua::{Error, Function, Lua, Result, ffi};

macro_rules! offer_to_lua {
    ($($name:ident($($argument:ident),*)),*) => {$(
        #[unsafe(export_name = concat!("tilewright_lua_", stringify!($name)))]
        extern "C" fn $name($($argument: f64),*) -> f64 {
            libm::$name($($argument),*)
        }
    )*};
}

offer_to_lua!(
    acos(x),
    asin(x),
    atan2(y, x),
    cos(x),
    cosh(x),
    exp(x),
    log(x),
    log10(x),
    log2(x),
    pow(x, y),
    sin(x),
    sinh(x),
    tan(x),
    tanh(x)
);

/// The state of `math.random`.
type RandomState = [u8; 32];

/// A function that notes the state of `random`, which is Lua's own `math.random`, and returns a
/// function that puts it back.
pub fn random_state_saver(lua: &Lua, random: Function) -> Result<Function> {
    lua.create_function(move |lua, ()| {
        let (kept, random) = (with_state(lua, &random, |state| *state)?, random.clone());
        lua.create_function(move |lua, ()| with_state(lua, &random, |state| *state = kept))
    })
}

fn with_state<R>(
    lua: &Lua,
    random: &Function,
    work: impl FnOnce(&mut RandomState) -> R,
) -> Result<R> {
    let mut result = None;
    // SAFETY: `random` is at index 1, and keeps its upvalue alive. That is used only if it is a
    // userdata of the state's size with no metatable, as no value of mlua's is.
    unsafe {
        lua.exec_raw::<()>(random, |stack| {
            let is_state = !ffi::lua_getupvalue(stack, 1, 1).is_null()
                && ffi::lua_type(stack, -1) == ffi::LUA_TUSERDATA
                && ffi::lua_rawlen(stack, -1) == size_of::<RandomState>()
                && ffi::lua_getmetatable(stack, -1) == 0;
            result = is_state.then(|| work(&mut *ffi::lua_touserdata(stack, -1).cast()));
        })?;
    }
    result.ok_or_else(|| Error::runtime("the function is not Lua's own math.random"))
}
