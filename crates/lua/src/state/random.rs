//! `math.random` inside a generator, where it follows from the chunk.

use mlua::{Function, Lua, Result, Table};
use tilewright_world::NewChunk;

const KEEPER: &str = "tilewright.random_keeper";
/// Every Lua takes a seed up to this.
const MAX_SEED: i32 = i32::MAX;

/// Lets a game's random numbers go on after a generator as if that had not run. `keeper` notes the
/// state of `math.random`, and returns a function that puts it back. Without one, they go on from a
/// seed that was drawn before.
pub fn set_random_keeper(lua: &Lua, keeper: Function) -> Result<()> {
    lua.set_named_registry_value(KEEPER, keeper)
}

/// A Lua state's functions for random numbers.
pub(super) struct Dice {
    random: Function,
    reseed: Function,
    keeper: Option<Function>,
}

impl Dice {
    /// `None` if the state has none.
    pub(super) fn of(lua: &Lua) -> Option<Dice> {
        let math: Table = lua.globals().get("math").ok()?;
        let (random, reseed) = (math.get("random").ok()?, math.get("randomseed").ok()?);
        Some(Dice { random, reseed, keeper: lua.named_registry_value(KEEPER).ok() })
    }

    /// Seeds them for a chunk, and returns the function to call afterwards.
    pub(super) fn lend_to(&self, chunk: &NewChunk) -> Result<Function> {
        let give_back = match &self.keeper {
            Some(keeper) => keeper.call(())?,
            None => self.reseed.bind(self.random.call::<i32>(MAX_SEED)?)?,
        };
        let seed =
            |salt| (chunk.random(chunk.position().origin(), salt) * f64::from(MAX_SEED)) as i32;
        self.reseed.call::<()>((seed(u32::MAX), seed(u32::MAX - 1)))?;
        Ok(give_back)
    }
}
