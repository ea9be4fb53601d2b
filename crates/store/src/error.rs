use crate::CollisionFault;
use tilewright_grid::{ChunkPos, Vec2};

/// Why an edit was refused. The map and its queue are as they were.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// No tileset has the id.
    #[error("tile id {id} is in no tileset; {}", explain(*id, allowed))]
    #[non_exhaustive]
    UnknownTile {
        /// The id that was given.
        id: u32,
        /// The ids of each tileset.
        allowed: Vec<std::ops::Range<u32>>,
    },
    /// The chunk cannot be evicted.
    #[error("chunk {0} is not part of a streamed map")]
    NotStreamed(ChunkPos),
    /// A chunk came with cells that are not its own, or not the map's.
    #[error("chunk {0} has cells outside the map")]
    Outside(ChunkPos),
    /// A chunk came with the wrong number of planes.
    #[error("a chunk needs a plane for each of the {expected} layers, found {found}")]
    #[non_exhaustive]
    PlaneCount {
        /// The number of layers.
        expected: usize,
        /// The number of planes.
        found: usize,
    },
    /// The shape or the material cannot be used.
    #[error(transparent)]
    Collision(#[from] CollisionFault),
    /// The material faces another side than the top.
    #[error("a tile's material faces up; flip the tile to turn it")]
    Facing,
    /// An origin that would put a part of the map where physics and drawing cannot follow.
    #[error("at origin ({:?}, {:?}) the map does not fit the range of 32-bit floats", .0.x, .0.y)]
    Origin(Vec2),
    /// No object has this id.
    #[error("the map has no object with the id {0}")]
    UnknownObject(u32),
    /// The position is not finite.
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
