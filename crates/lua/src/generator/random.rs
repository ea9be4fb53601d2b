//! Seeds `math.random` for each chunk, so that a generator's random numbers depend only on the
//! chunk and the world's seed.

use mlua::{Function, Lua, Result, Table};
use tilewright_world::NewChunk;

const SAVE_STATE_KEY: &str = "tilewright.random_state_saver";
/// Every version of Lua accepts seeds up to this.
const MAX_SEED: i32 = i32::MAX;

/// Keeps generators from disturbing the sequence of numbers that the game gets from `math.random`.
///
/// `keeper` is called before each run of a generator. It must record the state of `math.random` and
/// return a function that restores that state. Without a keeper, the game's sequence continues from
/// a seed that was drawn just before the generator ran.
pub fn set_random_state_saver(lua: &Lua, keeper: Function) -> Result<()> {
    lua.set_named_registry_value(SAVE_STATE_KEY, keeper)
}

/// A Lua state's `math.random` and `math.randomseed`.
pub(super) struct MathRandom {
    random: Function,
    reseed: Function,
    /// The function from [`set_random_state_saver`].
    save_state: Option<Function>,
}

impl MathRandom {
    /// Returns `None` if the state lacks either function.
    pub(super) fn of(lua: &Lua) -> Option<MathRandom> {
        let math: Table = lua.globals().get("math").ok()?;
        let (random, reseed) = (math.get("random").ok()?, math.get("randomseed").ok()?);
        Some(MathRandom {
            random,
            reseed,
            save_state: lua.named_registry_value(SAVE_STATE_KEY).ok(),
        })
    }

    /// Seeds `math.random` for a chunk, and returns the function that gives the game its own
    /// sequence back.
    pub(super) fn seed_for(&self, chunk: &NewChunk) -> Result<Function> {
        let restore = match &self.save_state {
            Some(save_state) => save_state.call(())?,
            None => self.reseed.bind(self.random.call::<i32>(MAX_SEED)?)?,
        };
        let seed =
            |salt| (chunk.random(chunk.position().origin(), salt) * f64::from(MAX_SEED)) as i32;
        self.reseed.call::<()>((seed(u32::MAX), seed(u32::MAX - 1)))?;
        Ok(restore)
    }
}
