//! Conversions between our pairs of numbers and arrays, tuples, and the types of `mint` and `glam`.

use crate::{CellPos, ChunkPos, PixelSize, Vec2};

/// Converts both ways between one of our types and others that convert to and from an array.
macro_rules! through_array {
    ($ours:ty, $number:ty: $($theirs:ty),*) => {$(
        impl From<$theirs> for $ours {
            #[inline]
            fn from(pair: $theirs) -> Self {
                <[$number; 2]>::from(pair).into()
            }
        }

        impl From<$ours> for $theirs {
            #[inline]
            fn from(pair: $ours) -> Self {
                <[$number; 2]>::from(pair).into()
            }
        }
    )*};
}

macro_rules! pair {
    ($ours:ident { $first:ident, $second:ident }, $number:ty, $glam:ident) => {
        impl From<[$number; 2]> for $ours {
            #[inline]
            fn from([$first, $second]: [$number; 2]) -> Self {
                $ours { $first, $second }
            }
        }

        impl From<$ours> for [$number; 2] {
            #[inline]
            fn from(pair: $ours) -> Self {
                [pair.$first, pair.$second]
            }
        }

        through_array!($ours, $number: ($number, $number));
        #[cfg(feature = "mint")]
        through_array!($ours, $number: mint::Vector2<$number>, mint::Point2<$number>);
        #[cfg(feature = "glam")]
        through_array!($ours, $number: glam::$glam);
    };
}

pair!(Vec2 { x, y }, f64, DVec2);
pair!(CellPos { x, y }, i32, IVec2);
pair!(ChunkPos { x, y }, i32, IVec2);
pair!(PixelSize { width, height }, u32, UVec2);

#[cfg(feature = "glam")]
impl From<glam::Vec2> for Vec2 {
    #[inline]
    fn from(vector: glam::Vec2) -> Vec2 {
        vector.as_dvec2().into()
    }
}

/// Rounds each component to the nearest `f32`.
#[cfg(feature = "glam")]
impl From<Vec2> for glam::Vec2 {
    #[inline]
    fn from(vector: Vec2) -> glam::Vec2 {
        glam::DVec2::from(vector).as_vec2()
    }
}

/// A rectangle as it is deserialised. If its end comes before its start, it converts to an empty
/// rectangle.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
pub(crate) struct Corners {
    min: CellPos,
    end: CellPos,
}

#[cfg(feature = "serde")]
impl From<Corners> for crate::CellRect {
    fn from(Corners { min, end }: Corners) -> Self {
        Self::between(min, end)
    }
}
