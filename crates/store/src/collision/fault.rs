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
    /// A shape or a layer's offset reaches too far from its cell, or is not a number.
    #[error("it does not stay within {MAX_REACH} cells of its own")]
    TooFar,
    /// The friction or the bounciness is not a number, or is out of range.
    #[error("{0} must be a number from 0 to {max}", max = super::properties::MAX_COEFFICIENT)]
    Coefficient(&'static str),
    /// An object is too large or too far away, or has a coordinate that is not a number.
    #[error(
        "it does not stay within {MAX_OBJECT_REACH} cells of its position, or that is far outside the world"
    )]
    TooLarge,
    /// With this object, the colliding objects together would cover more chunks than a map allows.
    #[error("the objects that collide cover too much of the world together")]
    TooMuch,
}

/// A collision shape, property or offset that cannot be used. The map works without it: a tile with
/// no usable shape fills its cell.
#[derive(Clone, Debug, PartialEq)]
pub struct CollisionFault {
    location: String,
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
        write!(f, "{}: {}", self.location, self.flaw)
    }
}

impl std::error::Error for CollisionFault {}

/// The part of a map that has a flaw, as a message names it.
#[derive(Clone, Copy)]
pub(super) enum Location<'a> {
    Layer(&'a str),
    Offset(&'a str),
    Value(&'a str, u32),
    Object(&'a str, u32),
    Tileset(&'a Tileset),
    Tile(&'a Tileset, u32),
    Shapes(&'a Tileset, u32),
    Shape(&'a Tileset, u32, usize),
}

impl Location<'_> {
    pub(super) fn fault(self, flaw: Flaw) -> CollisionFault {
        CollisionFault { location: self.to_string(), flaw }
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Location::Layer(name) => write!(f, "layer {name:?}"),
            Location::Offset(name) => write!(f, "{}, offset", Location::Layer(name)),
            Location::Value(name, value) => write!(f, "{}, value {value}", Location::Layer(name)),
            Location::Object(name, id) => write!(f, "{}, object {id}", Location::Layer(name)),
            Location::Tileset(set) => write!(f, "tileset {:?}", set.label()),
            Location::Tile(set, index) => {
                write!(
                    f,
                    "tile {index} of {} (id {})",
                    Location::Tileset(set),
                    set.first_id + index
                )
            }
            Location::Shapes(set, index) => {
                write!(f, "{}, collision shapes", Location::Tile(set, index))
            }
            Location::Shape(set, index, shape) => {
                write!(f, "{}, collision shape {}", Location::Tile(set, index), shape + 1)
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
