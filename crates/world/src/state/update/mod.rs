//! Carrying a save over an update of the game.
//!
//! A save keeps a [`Legend`] for each version of the map that it was made with. [`Legends`] puts
//! stored cells into today's terms, or sets them aside, and a [`Merge`] lays them over today's base.

mod legend;
mod levels;
mod merge;
mod pairs;
mod set_aside;
mod tiles;
mod translation;

pub(super) use legend::{LayerKey, Legend, TilesetKey, WangKey};
pub(super) use merge::{Merge, liquid_bed};
pub(super) use set_aside::Tally;
pub use set_aside::{SetAside, SetAsideReason};
pub(super) use translation::{Legends, Translated};
