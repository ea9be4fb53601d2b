use crate::CollisionFault;
use tilewright_grid::{ChunkPos, Vec2};

/// Why an edit was refused. The map and its queue are as they were.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// No tileset has a tile with this id.
    #[error("tile id {id} is in no tileset; {}", explain(*id, allowed))]
    #[non_exhaustive]
    UnknownTile {
        /// The id that was given.
        id: u32,
        /// The ids of each tileset.
        allowed: Vec<std::ops::Range<u32>>,
    },
    /// The chunk cannot be evicted, because the map is not streamed or the chunk lies outside the
    /// world.
    #[error("chunk {0} is not part of a streamed map")]
    NotStreamed(ChunkPos),
    /// The chunk to load lies outside the map, or has contents in cells that are outside the map or
    /// in another chunk.
    #[error("chunk {0} has cells outside the map")]
    Outside(ChunkPos),
    /// The chunk to load does not have exactly one entry for each layer.
    #[error("a chunk needs a plane for each of the {expected} layers, found {found}")]
    #[non_exhaustive]
    PlaneCount {
        /// The number of layers.
        expected: usize,
        /// The number of entries that were given.
        found: usize,
    },
    /// A collision shape or a material cannot be used.
    #[error(transparent)]
    Collision(#[from] CollisionFault),
    /// The material of a tile or a value does not face up.
    #[error("a tile's material faces up; flip the tile to turn it")]
    Facing,
    /// This origin would put a part of the map outside the range of `f32`, which physics and
    /// drawing use.
    #[error("at origin ({:?}, {:?}) the map does not fit the range of 32-bit floats", .0.x, .0.y)]
    Origin(Vec2),
    /// No object has this id.
    #[error("the map has no object with the id {0}")]
    UnknownObject(u32),
    /// An object's new position is not finite, or does not fit in `f32`.
    #[error("found the position ({:?}, {:?}), but it must fit 32-bit floats", .0.x, .0.y)]
    ObjectPosition(Vec2),
    /// The layer's id comes from another map.
    #[error("the layer's id comes from another map; ask this one with `layer_id`")]
    ForeignLayer,
}

fn explain(id: u32, ranges: &[std::ops::Range<u32>]) -> String {
    if let Some(ids) = ranges.iter().find(|ids| ids.contains(&id)) {
        return format!(
            "the collection with the ids {} to {} has a gap there",
            ids.start,
            ids.end - 1
        );
    }
    let ranges = ranges.iter().filter(|ids| !ids.is_empty());
    ranges.fold("allowed are 0".to_owned(), |all, ids| {
        format!("{all} and {} to {}", ids.start, ids.end - 1)
    })
}
