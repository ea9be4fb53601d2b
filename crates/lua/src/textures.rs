use crate::Argument;
use crate::options::Options;
use mlua::{Lua, Result};
use std::ops::DerefMut;
use std::sync::{Arc, Mutex, PoisonError};
use tilewright_grid::{PixelSize, Rgba};
use tilewright_render::{Blend, Sampler, Textures};

/// Once the textures take more bytes than this, scripts may rewrite images but not add or enlarge
/// any.
const MAX_BYTES: u64 = 1 << 31;

/// The textures that belong to a Lua state. Methods such as `map:ComputeLight` write their
/// `dynamic:` images here.
#[derive(Clone, Debug, Default)]
pub struct LuaTextures(Arc<Mutex<Textures>>);

impl LuaTextures {
    /// Returns a handle to the textures of `lua`. They start empty, and the host adds its atlases
    /// and draws from them.
    pub fn of(lua: &Lua) -> LuaTextures {
        let known = lua.app_data_ref::<LuaTextures>().map(|textures| textures.clone());
        known.unwrap_or_else(|| {
            let textures = LuaTextures::default();
            lua.set_app_data(textures.clone());
            textures
        })
    }

    /// Locks the textures for the host. A script that writes an image while the lock is held gets
    /// an error.
    pub fn lock(&self) -> impl DerefMut<Target = Textures> + '_ {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Rewrites the dynamic image that the option `image` names.
pub(crate) fn write_image<E: std::error::Error>(
    lua: &Lua,
    options: &Options<'_>,
    sampler: Sampler,
    blend: Blend,
    fill: impl FnOnce(&mut Vec<Rgba>) -> std::result::Result<PixelSize, E>,
) -> Result<()> {
    let name = options.require("image", |image: Argument<'_>| {
        let name = image
            .text()
            .ok()
            .filter(|name| name.strip_prefix("dynamic:").is_some_and(|rest| !rest.is_empty()));
        name.ok_or_else(|| image.refuse("a name that starts with \"dynamic:\""))
    })?;
    let shared = LuaTextures::of(lua);
    let mut textures =
        shared.0.try_lock().map_err(|_| options.fail("the textures are locked by the host"))?;
    let is_full = textures.memory_bytes() > MAX_BYTES;
    let area = textures.id(&name).map_or(0, |id| textures[id].picture().size().area());
    let fill = |pixels: &mut _| match fill(pixels) {
        Ok(size) if is_full && size.area() > area => {
            Err("the images take more than 2 GiB; use the same names and sizes again".to_owned())
        }
        filled => filled.map_err(|error| error.to_string()),
    };
    textures.update(&name, sampler, blend, fill).map(drop).map_err(|error| options.fail(error))
}
