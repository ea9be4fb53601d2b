use tilewright_grid::{CellPos, Side, Solidity};

/// Identifies one collider among those of a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ColliderKey {
    /// All of the chunk's surface that has one material. The numbers are stored as the bits of
    /// `f64`s, so that keys can be ordered. A friction of `None` means the map's default.
    Surface { solidity: Solidity, facing: Side, friction: Option<u64>, bounciness: u64 },
    /// One trigger cell. Each is a sensor of its own, so that rapier reports it separately.
    Trigger(CellPos),
}
