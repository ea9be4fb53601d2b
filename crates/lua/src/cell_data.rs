//! Reads and writes a game's own per-cell data for scripts. The same code serves a map and the
//! chunk that a generator fills.

use crate::Argument;
use crate::call::Call;
use crate::lists::read_cell_array;
use crate::options::Options;
use crate::xy_arguments::VectorOr;
use mlua::{IntoLua, Lua, Result, Table, Value};
use tilewright_grid::{CellPos, CellRect, GridView};
use tilewright_world::{Data, DataType, DataValue, LiveMap, MapError, NewChunk};

/// A type of per-cell data that scripts can define, read and write.
pub(crate) trait ScriptValue: DataValue + Default + IntoLua {
    fn read(value: Argument<'_>) -> Result<Self>;
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl ScriptValue for $type {
            #[inline]
            fn read(value: Argument<'_>) -> Result<Self> {
                value.integer(Self::MIN..=Self::MAX)
            }
        }
    )*};
}
integers!(u8, u16, u32, i32);

impl ScriptValue for bool {
    fn read(value: Argument<'_>) -> Result<bool> {
        value.boolean()
    }
}

impl ScriptValue for f32 {
    fn read(value: Argument<'_>) -> Result<f32> {
        // Adding 0 turns -0 into 0. Otherwise the two would differ in saves and hashes.
        let number = Some(value.number()? as f32 + 0.0).filter(|number| number.is_finite());
        number.ok_or_else(|| value.refuse("a number that fits a 32-bit float"))
    }
}

/// Runs `$body` with `$type` as the Rust type that stands for a [`DataType`].
macro_rules! with_type {
    ($data_type:expr, $call:expr, $type:ident => $body:expr) => {
        with_type!(@each $data_type, $call, $type => $body; Bool bool, U8 u8, U16 u16, U32 u32, I32 i32, F32 f32)
    };
    (@each $data_type:expr, $call:expr, $type:ident => $body:expr; $($variant:ident $rust:ty),*) => {
        match $data_type {
            $(DataType::$variant => {
                type $type = $rust;
                $body
            })*
            other => Err(fail($call, format_args!("the host has defined this data as {other}, which scripts cannot use"))),
        }
    };
}

pub(crate) type MapResult<T> = std::result::Result<T, MapError>;

/// A map or a generator's chunk, either of which holds per-cell data. A write to a map returns
/// whether, or how many, cells changed. A write to a chunk returns `None`.
pub(crate) trait DataCells {
    fn map(&self) -> &LiveMap;
    fn get<T: ScriptValue>(&self, data: Data<T>, cell: CellPos) -> Option<T>;
    fn read<T: ScriptValue>(
        &self,
        data: Data<T>,
        rect: CellRect,
        out: &mut Vec<T>,
    ) -> MapResult<()>;
    fn set<T: ScriptValue>(
        &mut self,
        data: Data<T>,
        cell: CellPos,
        value: T,
    ) -> MapResult<Option<bool>>;
    fn fill<T: ScriptValue>(
        &mut self,
        data: Data<T>,
        rect: CellRect,
        value: T,
    ) -> MapResult<Option<u64>>;
    fn write<T: ScriptValue>(
        &mut self,
        data: Data<T>,
        values: GridView<'_, T>,
    ) -> MapResult<Option<u64>>;
}

impl DataCells for NewChunk {
    fn map(&self) -> &LiveMap {
        NewChunk::map(self)
    }

    fn get<T: ScriptValue>(&self, data: Data<T>, cell: CellPos) -> Option<T> {
        self.data(data, cell)
    }

    fn read<T: ScriptValue>(
        &self,
        data: Data<T>,
        rect: CellRect,
        out: &mut Vec<T>,
    ) -> MapResult<()> {
        self.read_data(data, rect, out)
    }

    fn set<T: ScriptValue>(
        &mut self,
        data: Data<T>,
        cell: CellPos,
        value: T,
    ) -> MapResult<Option<bool>> {
        self.set_data(data, cell, value).map(|()| None)
    }

    fn fill<T: ScriptValue>(
        &mut self,
        data: Data<T>,
        rect: CellRect,
        value: T,
    ) -> MapResult<Option<u64>> {
        self.fill_data(data, rect, value).map(|()| None)
    }

    fn write<T: ScriptValue>(
        &mut self,
        data: Data<T>,
        values: GridView<'_, T>,
    ) -> MapResult<Option<u64>> {
        self.write_data(data, values).map(|()| None)
    }
}

fn fail(call: &str, cause: impl std::fmt::Display) -> mlua::Error {
    mlua::Error::runtime(format!("{call}: {cause}"))
}

/// Looks up the data that the Lua argument `$name` names, and runs `$body` with `$data` as its
/// typed handle.
macro_rules! with_data {
    ($call:expr, $cells:expr, $name:expr, $data:ident: $type:ident => $body:expr) => {{
        let name = Argument::new($call, "name", &$name).text()?;
        with_type!($cells.map().data_type(&name).map_err(|error| fail($call, error))?, $call, $type => {
            let $data = $cells.map().find_data::<$type>(&name).map_err(|error| fail($call, error))?;
            $body
        })
    }};
}

type Name = Value;
/// The arguments of a call on a rectangle: the data's name, x, y, width, height, and what to write.
type RectArguments = (Name, VectorOr, Value, VectorOr, Value, Value);

pub(crate) fn define(
    call: &'static str,
    map: &mut LiveMap,
    name: &str,
    data_type: DataType,
    options: &Options<'_>,
) -> Result<()> {
    with_type!(data_type, call, T => {
        let default = options.get("default", T::read)?.unwrap_or_default();
        map.define_data(name, default).map(drop).map_err(|error| fail(call, error))
    })
}

pub(crate) fn get(
    lua: &Lua,
    call: &'static str,
    cells: &impl DataCells,
    (name, VectorOr(x), y): (Name, VectorOr, Value),
) -> Result<Value> {
    let cell = Call::read_only(call, cells.map()).cell_arg(&x, &y)?;
    with_data!(call, cells, name, data: T => cells.get(data, cell).into_lua(lua))
}

pub(crate) fn set(
    call: &'static str,
    cells: &mut impl DataCells,
    (name, VectorOr(x), y, value): (Name, VectorOr, Value, Value),
) -> Result<Option<bool>> {
    let (cell, value) = (
        Call::read_only(call, cells.map()).cell_arg(&x, &y)?,
        Argument::new(call, "value", &value),
    );
    with_data!(call, cells, name, data: T => cells.set(data, cell, T::read(value)?).map_err(|error| fail(call, error)))
}

pub(crate) fn read(
    lua: &Lua,
    call: &'static str,
    cells: &impl DataCells,
    (name, VectorOr(x), y, VectorOr(width), height, _): RectArguments,
) -> Result<Table> {
    let rect = Call::read_only(call, cells.map()).rect_arg([&x, &y, &width, &height], 0)?;
    with_data!(call, cells, name, data: T => {
        let mut values = Vec::new();
        cells.read(data, rect, &mut values).map_err(|error| fail(call, error))?;
        lua.create_sequence_from(values)
    })
}

pub(crate) fn fill(
    call: &'static str,
    cells: &mut impl DataCells,
    (name, VectorOr(x), y, VectorOr(width), height, value): RectArguments,
) -> Result<Option<u64>> {
    let rect = Call::read_only(call, cells.map()).rect_arg([&x, &y, &width, &height], 0)?;
    let value = Argument::new(call, "value", &value);
    with_data!(call, cells, name, data: T => cells.fill(data, rect, T::read(value)?).map_err(|error| fail(call, error)))
}

pub(crate) fn write(
    call: &'static str,
    cells: &mut impl DataCells,
    (name, VectorOr(x), y, VectorOr(width), height, values): RectArguments,
) -> Result<Option<u64>> {
    let rect = Call::read_only(call, cells.map()).rect_arg([&x, &y, &width, &height], 0)?;
    with_data!(call, cells, name, data: T => {
        let values = read_cell_array(Argument::new(call, "values", &values), rect, T::read)?;
        let values = GridView::new(rect, &values).map_err(|error| fail(call, error))?;
        cells.write(data, values).map_err(|error| fail(call, error))
    })
}
