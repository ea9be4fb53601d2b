//! A game's own data has one of six types. C reads and writes them all as doubles.

use crate::status::{Outcome, bad_argument};
use tilewright::store::PlaneId;
use tilewright::world::{Data, DataValue};

#[derive(Clone, Copy)]
pub(crate) enum AnyData {
    Bool(Data<bool>),
    U8(Data<u8>),
    U16(Data<u16>),
    U32(Data<u32>),
    I32(Data<i32>),
    F32(Data<f32>),
}

/// Runs `$body` with `$data` as the typed data inside an [`AnyData`].
macro_rules! with_type {
    ($any:expr, $data:ident => $body:expr) => {
        match $any {
            AnyData::Bool($data) => $body,
            AnyData::U8($data) => $body,
            AnyData::U16($data) => $body,
            AnyData::U32($data) => $body,
            AnyData::I32($data) => $body,
            AnyData::F32($data) => $body,
        }
    };
}
pub(crate) use with_type;

impl AnyData {
    pub(crate) fn plane(self) -> PlaneId {
        with_type!(self, data => data.plane())
    }
}

pub(crate) trait Number: DataValue + Into<f64> {
    fn exactly(number: f64) -> Option<Self>;

    fn from_double(number: f64) -> Outcome<Self> {
        let name = std::any::type_name::<Self>();
        Self::exactly(number)
            .ok_or_else(|| bad_argument(format_args!("{number} does not fit the type {name}")))
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            fn exactly(number: f64) -> Option<Self> {
                Some(number as Self).filter(|&whole| f64::from(whole) == number)
            }
        }
    )*};
}
integers!(u8, u16, u32, i32);

impl Number for bool {
    fn exactly(number: f64) -> Option<bool> {
        (number == 0.0 || number == 1.0).then_some(number == 1.0)
    }
}

impl Number for f32 {
    fn exactly(number: f64) -> Option<f32> {
        // Adding 0 turns -0 into 0, which would else differ from it in saves and hashes.
        Some(number as f32 + 0.0).filter(|number| number.is_finite())
    }
}
