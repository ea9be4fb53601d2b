use mlua::Lua;
use std::ops::DerefMut;
use std::sync::{Arc, Mutex, PoisonError};
use tilewright_render::Textures;

/// The textures of a Lua state, which its maps write their dynamic images to.
#[derive(Clone, Debug, Default)]
pub struct LuaTextures(pub(crate) Arc<Mutex<Textures>>);

impl LuaTextures {
    /// A handle to the state's textures. They start empty; add the atlases and draw from them.
    pub fn of(lua: &Lua) -> LuaTextures {
        let known = lua.app_data_ref::<LuaTextures>().map(|textures| textures.clone());
        known.unwrap_or_else(|| {
            let textures = LuaTextures::default();
            lua.set_app_data(textures.clone());
            textures
        })
    }

    /// The textures, for the host. A script that writes an image while this is held gets an error.
    pub fn lock(&self) -> impl DerefMut<Target = Textures> + '_ {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
