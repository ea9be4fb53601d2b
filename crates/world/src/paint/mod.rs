//! Terrain, and edits of many cells.
