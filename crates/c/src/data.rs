//! A game's own data in every cell.

use crate::number::{AnyData, Number, with_type};
use crate::open_map::{MAPS, OpenMap, known};
use crate::pointers::{Buffer, Out, slice, text};
use crate::status::{Outcome, bad_argument, call};
use crate::{TwCell, TwData, TwMap, TwRect, TwStatus};
use std::ffi::c_char;
use tilewright::grid::GridView;

/// Data that is 0 or 1.
pub const TW_DATA_BOOL: u32 = 0;
/// Data from 0 to 255.
pub const TW_DATA_U8: u32 = 1;
/// Data from 0 to 65,535.
pub const TW_DATA_U16: u32 = 2;
/// Data that is an unsigned integer of 32 bits.
pub const TW_DATA_U32: u32 = 3;
/// Data that is a signed integer of 32 bits.
pub const TW_DATA_I32: u32 = 4;
/// Data that is a float of 32 bits.
pub const TW_DATA_F32: u32 = 5;

/// Gives every cell a number of your own, with one of the `TW_DATA_` types. It changes at once, without a commit, and is saved,
/// rolled back and sent with the map. Defining the same again gives the same handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_define_data(
    map: TwMap,
    name: *const c_char,
    data_type: u32,
    default_value: f64,
    data: *mut TwData,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (name, data) = unsafe { (text(name, "name")?, Out::new(data, "data")?) };
        MAPS.with(map, |OpenMap { world, data: known, .. }| {
            let new = match data_type {
                TW_DATA_BOOL => {
                    AnyData::Bool(world.define_data(name, Number::from_double(default_value)?)?)
                }
                TW_DATA_U8 => {
                    AnyData::U8(world.define_data(name, Number::from_double(default_value)?)?)
                }
                TW_DATA_U16 => {
                    AnyData::U16(world.define_data(name, Number::from_double(default_value)?)?)
                }
                TW_DATA_U32 => {
                    AnyData::U32(world.define_data(name, Number::from_double(default_value)?)?)
                }
                TW_DATA_I32 => {
                    AnyData::I32(world.define_data(name, Number::from_double(default_value)?)?)
                }
                TW_DATA_F32 => {
                    AnyData::F32(world.define_data(name, Number::from_double(default_value)?)?)
                }
                _ => return Err(bad_argument(format_args!("{data_type} is no type of data"))),
            };
            let place =
                known.iter().position(|old| old.plane() == new.plane()).unwrap_or(known.len());
            known.extend((place == known.len()).then_some(new));
            data.set(TwData { map, id: place as u32 + 1 })
        })
    })
}

/// Gives the data of a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_data_get(data: TwData, cell: TwCell, value: *mut f64) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let value = unsafe { Out::new(value, "value") }?;
        MAPS.with(data.map, |open| { let cell = known(&open.world, cell.into())?;
with_type!(open.names().data(data)?, data => value.set(open.world.data(data, cell).map_or(0.0, f64::from))) })
    })
}

/// Sets the data of a cell. A value that does not fit the type is an error. `changed` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_data_set(
    data: TwData,
    cell: TwCell,
    value: f64,
    changed: *mut bool,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let changed = unsafe { Out::optional(changed, "changed") }?;
        MAPS.with(data.map, |open| {
            with_type!(open.names().data(data)?, data => {
                changed.set(open.world.set_data(data, cell.into(), Number::from_double(value)?)?)
            })
        })
    })
}

/// Gives the data of a rectangle, row by row. Cells that the map does not have give the default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_data_get_cells(
    data: TwData,
    rect: TwRect,
    values: *mut f64,
    capacity: usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let values = unsafe { Buffer::new(values, capacity, "values") }?;
        let rect = rect.cells()?;
        values.require(rect.area())?;
        MAPS.with(data.map, |open| {
            with_type!(open.names().data(data)?, data => {
                let mut read = Vec::new();
                open.world.read_data(data, rect, &mut read)?;
                values.fill(read.into_iter().map(f64::from))
            })
        })
    })
}

/// Sets the data of a rectangle, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_data_set_cells(
    data: TwData,
    rect: TwRect,
    values: *const f64,
    count: usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let values = unsafe { slice(values, count, "values") }?;
        MAPS.with(data.map, |open| {
            with_type!(open.names().data(data)?, data => {
                let values = values.iter().map(|&value| Number::from_double(value));
                let values = values.collect::<Outcome<Vec<_>>>()?;
                open.world.write_data(data, GridView::new(rect.cells()?, &values)?)?
            });
            Ok(())
        })
    })
}
