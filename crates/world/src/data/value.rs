//! The types that data may have.

use bytemuck::{CheckedBitPattern, NoUninit};
use std::any::TypeId;
use std::fmt;

/// A plain type of 1 to 8 bytes: a number, a `bool`, or a struct or enum of your own that derives
/// bytemuck's `Pod`, or its `NoUninit` and `CheckedBitPattern`. A larger one does not compile.
pub trait DataValue: NoUninit + CheckedBitPattern {}

impl<T: NoUninit + CheckedBitPattern> DataValue for T {}

/// What the cells of a plane of data hold. Saved data comes back only under the same type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DataType {
    /// `bool`.
    Bool,
    /// `u8`.
    U8,
    /// `u16`.
    U16,
    /// `u32`.
    U32,
    /// `i32`.
    I32,
    /// `f32`.
    F32,
    /// Any other type with this many bytes.
    Bytes(u8),
}

impl DataType {
    /// The types that have a name, which is how Lua knows them. Stored bytes depend on their order.
    pub const NAMED: [DataType; 6] =
        [Self::Bool, Self::U8, Self::U16, Self::U32, Self::I32, Self::F32];

    #[inline]
    pub(crate) fn of<T: DataValue>() -> DataType {
        const { assert!(matches!(size_of::<T>(), 1..=8), "data must have 1 to 8 bytes") };
        let ids = [
            TypeId::of::<bool>(),
            TypeId::of::<u8>(),
            TypeId::of::<u16>(),
            TypeId::of::<u32>(),
            TypeId::of::<i32>(),
            TypeId::of::<f32>(),
        ];
        let named = ids.iter().position(|&id| id == TypeId::of::<T>());
        named.map_or(DataType::Bytes(size_of::<T>() as u8), |index| Self::NAMED[index])
    }

    /// The type's number in stored bytes: its index among the named types, or else its size in
    /// bytes plus 8.
    pub(crate) fn number(self) -> u8 {
        let named = Self::NAMED.iter().position(|&named| named == self);
        named.map_or((8 + self.bits() / 8) as u8, |index| index as u8)
    }

    pub(crate) fn from_number(number: u8) -> Option<DataType> {
        let sized = (9..=16).contains(&number).then(|| DataType::Bytes(number - 8));
        Self::NAMED.get(usize::from(number)).copied().or(sized)
    }

    pub(crate) fn bits(self) -> u32 {
        match self {
            Self::Bool => 1,
            Self::U8 => 8,
            Self::U16 => 16,
            Self::U32 | Self::I32 | Self::F32 => 32,
            Self::Bytes(count) => 8 * u32::from(count),
        }
    }

    pub(crate) fn holds(self, bits: u64) -> bool {
        bits.unbounded_shr(self.bits()) == 0
    }
}

impl fmt::Display for DataType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => f.write_str("bool"),
            Self::U8 => f.write_str("u8"),
            Self::U16 => f.write_str("u16"),
            Self::U32 => f.write_str("u32"),
            Self::I32 => f.write_str("i32"),
            Self::F32 => f.write_str("f32"),
            Self::Bytes(count) => write!(f, "a type of {count} bytes"),
        }
    }
}

#[inline]
pub(super) fn to_bits<T: DataValue>(value: T) -> u64 {
    let mut bytes = [0; 8];
    bytes[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
    u64::from_le_bytes(bytes)
}

#[inline]
pub(super) fn from_bits<T: DataValue>(bits: u64) -> Option<T> {
    bytemuck::checked::try_pod_read_unaligned(&bits.to_le_bytes()[..size_of::<T>()]).ok()
}
