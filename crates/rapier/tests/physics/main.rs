//! Bodies on a map, in a real rapier world.

mod catching_up;
mod cells;
mod game;
mod grids;
mod tiles;
