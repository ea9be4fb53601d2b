//! Bodies on a map, in a real rapier world.

mod burial;
mod catching_up;
mod cells;
mod game;
mod grids;
mod moving;
mod tiles;
