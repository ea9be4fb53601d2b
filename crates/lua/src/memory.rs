use mlua::{Error, Lua, Result, WeakLua};
use std::fmt;

/// A limit on all the memory that scripts make the process hold: cells, snapshots and images as
/// well as Lua's own values. A map that has a limit checks it at the start of each call from a
/// script.
#[derive(Clone)]
pub struct MemoryLimit {
    in_use: fn() -> usize,
    ceiling: usize,
    lua: WeakLua,
}

impl MemoryLimit {
    /// Allows `bytes` more than the process holds now. `in_use` must return the number of bytes
    /// that the process holds, as a counting allocator can.
    pub fn new(lua: &Lua, in_use: fn() -> usize, bytes: usize) -> MemoryLimit {
        MemoryLimit { in_use, ceiling: in_use().saturating_add(bytes), lua: lua.weak() }
    }

    /// Returns the number of bytes that are left before the limit.
    pub fn room(&self) -> usize {
        self.ceiling.saturating_sub((self.in_use)())
    }

    /// Fails with a memory error unless more than `bytes` are left. It collects Lua's garbage
    /// before it gives up.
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

    /// Runs a full garbage collection. Lua does not see the Rust memory that its dead values hold,
    /// so by itself it would collect them too late.
    pub(crate) fn collect(&self) -> Result<()> {
        self.lua.try_upgrade().map_or(Ok(()), |lua| lua.gc_collect())
    }
}

impl fmt::Debug for MemoryLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryLimit").field("room", &self.room()).finish_non_exhaustive()
    }
}
