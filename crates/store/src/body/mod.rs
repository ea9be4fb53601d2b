//! What a tile is like to collide with.
