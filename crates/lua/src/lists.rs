//! Converts cells, colours and arrays of cells to and from Lua lists.

use crate::Argument;
use mlua::{IntoLua, Lua, Result, Table, Value};
use tilewright_grid::{CellPos, CellRect, Rgba};
use tilewright_world::{MapError, Region};

/// Builds a Lua list one item at a time. Collecting the items first could fail, since mlua can hold
/// only a million values at once.
pub(crate) fn list_of(
    lua: &Lua,
    mut items: impl Iterator<Item = Result<impl IntoLua>>,
) -> Result<Table> {
    let list = lua.create_table()?;
    items.try_for_each(|item| list.raw_push(item?)).map(|()| list)
}

pub(crate) fn color_list(lua: &Lua, Rgba { r, g, b, a }: Rgba) -> Result<Table> {
    lua.create_sequence_from([r, g, b, a])
}

/// Reads cells from a flat list of coordinates: `{x1, y1, x2, y2, ...}`.
pub(crate) fn cells_arg(list: Argument<'_>) -> Result<Vec<CellPos>> {
    match list.list(|number| number.integer(i32::MIN..=i32::MAX))?.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|&[x, y]| CellPos::new(x, y)).collect()),
        _ => Err(list.fail("expected an x and a y for each cell, but the list has an odd length")),
    }
}

/// Writes cells as a flat list of coordinates: `{x1, y1, x2, y2, ...}`.
pub(crate) fn cell_list(lua: &Lua, cells: &[CellPos]) -> Result<Table> {
    lua.create_sequence_from(cells.iter().flat_map(|cell| [cell.x, cell.y]))
}

/// Reads a list that has one item for each cell of `rect`, row by row.
pub(crate) fn read_cell_array<T: Copy + Default>(
    list: Argument<'_>,
    rect: CellRect,
    read: impl Fn(Argument<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let (table, area) = (list.table()?, rect.area());
    let length = table.raw_len();
    if length as u64 != area {
        let (width, height) = (rect.width(), rect.height());
        let cause = format_args!("found {length} items, but {width}x{height} cells need {area}");
        return Err(list.fail(cause));
    } else if area > Region::MAX_CELLS {
        return Err(list.fail(MapError::TooManyCells(area)));
    }
    // The fast path reads a valid list in one pass, and converts only the first of a run of equal
    // items.
    let (mut items, mut count, mut run) = (vec![T::default(); length], 0, None);
    let pass = table.for_each(|key: Value, value: Value| {
        let index = key.as_usize().and_then(|key| key.checked_sub(1));
        let slot = index.and_then(|index| items.get_mut(index)).ok_or_else(|| list.fail(""))?;
        *slot = match &run {
            Some((last, item)) if *last == value => *item,
            _ => {
                let item = read(Argument::new("", "", &value))?;
                run.insert((value, item)).1
            }
        };
        count += 1;
        Ok(())
    });
    // After any failure, `Argument::list` reads the list again to make a proper error message.
    if pass.is_ok() && count == length { Ok(items) } else { list.list(read) }
}
