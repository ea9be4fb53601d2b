//! Carrying a save over an update of the game. *Today's* map is the map as the running game has it,
//! which may differ from the one that the save was made with.
//!
//! A save keeps a [`Legend`] for each version of the map that it was made with. [`Legends`]
//! translates stored cells to today's map, or sets them aside, and a [`Merge`] lays them over
//! today's base.

mod legend;
mod levels;
mod matcher;
mod merge;
mod set_aside;
mod tiles;
mod translation;

pub(super) use legend::{LayerKey, Legend, TilesetKey, WangKey};
pub(super) use merge::{Merge, liquid_base_digest};
pub(super) use set_aside::SetAsideCollector;
pub use set_aside::{SetAside, SetAsideReason};
pub(super) use translation::{Legends, Translated};
