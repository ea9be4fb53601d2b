use super::outline::{MAX_CORNERS, MAX_OBJECT_REACH, MAX_REACH, MAX_SHAPES};
use crate::{Map, Tileset};
use std::fmt;

/// What is wrong with a shape, a property or an offset.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// Two edges of a polygon meet, other than at the corner between them.
    #[error("the polygon crosses or touches itself")]
    Crossing,
    /// A shape encloses nothing.
    #[error("it has no area")]
    NoArea,
    /// A polyline does not end where it starts.
    #[error("an open line has no inside; draw a polygon")]
    Open,
    /// A polygon has too many corners.
    #[error("found {0} corners, but a polygon has at most {MAX_CORNERS}")]
    Corners(usize),
    /// A tile has too many shapes.
    #[error("found {0} shapes, but a tile has at most {MAX_SHAPES}")]
    Shapes(usize),
    /// A shape or an offset goes too far, or is no number.
    #[error("it does not stay within {MAX_REACH} cells of its own")]
    TooFar,
    /// The friction or the bounciness is no number in range.
    #[error("{0} must be a number from 0 to {max}", max = super::collision_properties::MAX_COEFFICIENT)]
    Coefficient(&'static str),
    /// An object is too large, or no number.
    #[error(
        "it does not stay within {MAX_OBJECT_REACH} cells of its position, or that is far outside the world"
    )]
    TooLarge,
    /// The objects before it cover as much as all may.
    #[error("the objects that collide cover too much of the world together")]
    TooMuch,
}

/// Something that a map says about collision and that cannot be used. The map works without it:
/// a tile with no usable shape fills its cell.
#[derive(Clone, Debug, PartialEq)]
pub struct CollisionFault {
    place: String,
    flaw: Flaw,
}

impl CollisionFault {
    /// What is wrong.
    pub fn flaw(&self) -> &Flaw {
        &self.flaw
    }
}

impl fmt::Display for CollisionFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.flaw)
    }
}

impl std::error::Error for CollisionFault {}

/// Where a flaw is.
#[derive(Clone, Copy)]
pub(super) enum Place<'a> {
    Layer(&'a str),
    Offset(&'a str),
    Value(&'a str, u32),
    Object(&'a str, u32),
    Tileset(&'a Tileset),
    Tile(&'a Tileset, u32),
    Shapes(&'a Tileset, u32),
    Shape(&'a Tileset, u32, usize),
}

impl Place<'_> {
    pub(super) fn fault(self, flaw: Flaw) -> CollisionFault {
        CollisionFault { place: self.to_string(), flaw }
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Place::Layer(name) => write!(f, "layer {name:?}"),
            Place::Offset(name) => write!(f, "{}, offset", Place::Layer(name)),
            Place::Value(name, value) => write!(f, "{}, value {value}", Place::Layer(name)),
            Place::Object(name, id) => write!(f, "{}, object {id}", Place::Layer(name)),
            Place::Tileset(set) => write!(f, "tileset {:?}", set.label()),
            Place::Tile(set, index) => {
                write!(f, "tile {index} of {} (id {})", Place::Tileset(set), set.first_id + index)
            }
            Place::Shapes(set, index) => write!(f, "{}, collision shapes", Place::Tile(set, index)),
            Place::Shape(set, index, shape) => {
                write!(f, "{}, collision shape {}", Place::Tile(set, index), shape + 1)
            }
        }
    }
}

impl Map {
    /// The shapes, collision properties and offsets that are left out, each with a message that
    /// names its tile, object or layer. None of them stops the map from working.
    pub fn collision_faults(&self) -> &[CollisionFault] {
        &self.object_index().faults
    }
}
