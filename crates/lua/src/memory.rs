use mlua::{Error, Lua, Result, WeakLua};
use std::fmt;

/// A bound on all that scripts make a process hold: cells, snapshots and images as well as Lua's own
/// values. A map that is given one checks it at the start of each call.
#[derive(Clone)]
pub struct MemoryLimit {
    in_use: fn() -> usize,
    ceiling: usize,
    lua: WeakLua,
}

impl MemoryLimit {
    /// Allows `bytes` more than the process holds now. `in_use` says how much that is, as an
    /// allocator that counts can.
    pub fn new(lua: &Lua, in_use: fn() -> usize, bytes: usize) -> MemoryLimit {
        MemoryLimit { in_use, ceiling: in_use().saturating_add(bytes), lua: lua.weak() }
    }

    /// The bytes that are left.
    pub fn room(&self) -> usize {
        self.ceiling.saturating_sub((self.in_use)())
    }

    /// Fails with a memory error unless so many bytes are left, after collecting Lua's garbage if
    /// that is what it takes.
    #[inline]
    pub fn require(&self, bytes: usize) -> Result<()> {
        if self.room() > bytes { Ok(()) } else { self.collect_and_require(bytes) }
    }

    #[cold]
    fn collect_and_require(&self, bytes: usize) -> Result<()> {
        self.collect()?;
        (self.room() > bytes)
            .then_some(())
            .ok_or_else(|| Error::MemoryError("scripts have passed their limit".into()))
    }

    /// Lua cannot see what its dead values hold, so it is in no hurry by itself.
    pub(crate) fn collect(&self) -> Result<()> {
        self.lua.try_upgrade().map_or(Ok(()), |lua| lua.gc_collect())
    }
}

impl fmt::Debug for MemoryLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryLimit").field("room", &self.room()).finish_non_exhaustive()
    }
}
