//! A game's own data, on a map or on a generator's chunk.

use crate::handle::CallOn;
use crate::options::Options;
use crate::paint::array;
use crate::pairs::{PairMethods, VectorOr};
use crate::{Argument, LuaMap};
use mlua::{IntoLua, Lua, Result, Table, UserDataMethods, Value};
use tilewright_grid::{CellPos, CellRect, GridView};
use tilewright_world::{Data, DataType, DataValue, LiveMap, MapError, NewChunk};

/// A type that scripts can give their data.
pub(crate) trait Scripted: DataValue + Default + IntoLua {
    fn read(value: Argument<'_>) -> Result<Self>;
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Scripted for $type {
            #[inline]
            fn read(value: Argument<'_>) -> Result<Self> {
                value.integer(Self::MIN..=Self::MAX)
            }
        }
    )*};
}
integers!(u8, u16, u32, i32);

impl Scripted for bool {
    fn read(value: Argument<'_>) -> Result<bool> {
        value.boolean()
    }
}

impl Scripted for f32 {
    fn read(value: Argument<'_>) -> Result<f32> {
        // Adding 0 turns -0 into 0, which would else differ from it in saves and hashes.
        let number = Some(value.number()? as f32 + 0.0).filter(|number| number.is_finite());
        number.ok_or_else(|| value.refuse("a number that fits a 32-bit float"))
    }
}

/// Runs `$body` with `$type` as the Rust type of some data.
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

type Outcome<T> = std::result::Result<T, MapError>;

/// What has cells of data. Writes give the number of cells that changed, if they know it.
pub(crate) trait Cells {
    fn map(&self) -> &LiveMap;
    fn get<T: Scripted>(&self, data: Data<T>, cell: CellPos) -> Option<T>;
    fn read<T: Scripted>(&self, data: Data<T>, rect: CellRect, out: &mut Vec<T>) -> Outcome<()>;
    fn set<T: Scripted>(&mut self, data: Data<T>, cell: CellPos, value: T)
    -> Outcome<Option<bool>>;
    fn fill<T: Scripted>(
        &mut self,
        data: Data<T>,
        rect: CellRect,
        value: T,
    ) -> Outcome<Option<u64>>;
    fn write<T: Scripted>(
        &mut self,
        data: Data<T>,
        values: GridView<'_, T>,
    ) -> Outcome<Option<u64>>;
}

/// An empty or destroyed component reads nil and writes nothing.
impl Cells for crate::handle::Call<'_> {
    fn map(&self) -> &LiveMap {
        self
    }

    fn get<T: Scripted>(&self, data: Data<T>, cell: CellPos) -> Option<T> {
        self.data(data, cell).filter(|_| self.has_cells)
    }

    fn read<T: Scripted>(&self, data: Data<T>, rect: CellRect, out: &mut Vec<T>) -> Outcome<()> {
        self.read_data(data, rect, out)
    }

    fn set<T: Scripted>(
        &mut self,
        data: Data<T>,
        cell: CellPos,
        value: T,
    ) -> Outcome<Option<bool>> {
        Ok(Some(self.has_cells && self.set_data(data, cell, value)?))
    }

    fn fill<T: Scripted>(
        &mut self,
        data: Data<T>,
        rect: CellRect,
        value: T,
    ) -> Outcome<Option<u64>> {
        Ok(Some(if self.has_cells { self.fill_data(data, rect, value)?.len() } else { 0 }))
    }

    fn write<T: Scripted>(
        &mut self,
        data: Data<T>,
        values: GridView<'_, T>,
    ) -> Outcome<Option<u64>> {
        Ok(Some(if self.has_cells { self.write_data(data, values)?.len() } else { 0 }))
    }
}

impl Cells for NewChunk {
    fn map(&self) -> &LiveMap {
        NewChunk::map(self)
    }

    fn get<T: Scripted>(&self, data: Data<T>, cell: CellPos) -> Option<T> {
        self.data(data, cell)
    }

    fn read<T: Scripted>(&self, data: Data<T>, rect: CellRect, out: &mut Vec<T>) -> Outcome<()> {
        self.read_data(data, rect, out)
    }

    fn set<T: Scripted>(
        &mut self,
        data: Data<T>,
        cell: CellPos,
        value: T,
    ) -> Outcome<Option<bool>> {
        self.set_data(data, cell, value).map(|()| None)
    }

    fn fill<T: Scripted>(
        &mut self,
        data: Data<T>,
        rect: CellRect,
        value: T,
    ) -> Outcome<Option<u64>> {
        self.fill_data(data, rect, value).map(|()| None)
    }

    fn write<T: Scripted>(
        &mut self,
        data: Data<T>,
        values: GridView<'_, T>,
    ) -> Outcome<Option<u64>> {
        self.write_data(data, values).map(|()| None)
    }
}

pub(crate) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("DefineData", |_, this, (name, options)| {
        let mut map = this.call("DefineData")?;
        let (name, options) =
            (map.arg("name", &name).text()?, Options::new(&map, &options, &["type", "default"])?);
        let data_type = options.require("type", |word| {
            let named = DataType::NAMED.into_iter().find(|named| word.is_word(&named.to_string()));
            named.ok_or_else(|| word.refuse(r#""bool", "u8", "u16", "u32", "i32" or "f32""#))
        })?;
        with_type!(data_type, map.name, T => {
            let default = options.get("default", T::read)?.unwrap_or_default();
            map.define_data(&name, default).map(drop).map_err(|error| map.fail(error))
        })
    });
    methods.add_call("GetData", |lua, this, values| {
        get(lua, "GetData", &this.call("GetData")?, values)
    });
    methods
        .add_call("SetData", |_, this, values| set("SetData", &mut this.call("SetData")?, values));
    methods.add_call("FillData", |_, this, values| {
        fill("FillData", &mut this.call("FillData")?, values)
    });
    methods.add_call("GetDataCells", |lua, this, values| {
        read(lua, "GetDataCells", &this.call("GetDataCells")?, values)
    });
    methods.add_call("SetDataCells", |_, this, values| {
        write("SetDataCells", &mut this.call("SetDataCells")?, values)
    });
}

fn fail(call: &str, cause: impl std::fmt::Display) -> mlua::Error {
    mlua::Error::runtime(format!("{call}: {cause}"))
}

/// Runs `$body` with `$data` as the typed data that the argument `$name` names.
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
/// The name of the data, the rectangle, and what to write there.
type Area = (Name, VectorOr, Value, VectorOr, Value, Value);

pub(crate) fn get(
    lua: &Lua,
    call: &'static str,
    cells: &impl Cells,
    (name, VectorOr(x), y): (Name, VectorOr, Value),
) -> Result<Value> {
    let cell = CallOn::reading(call, cells.map()).cell_arg(&x, &y)?;
    with_data!(call, cells, name, data: T => cells.get(data, cell).into_lua(lua))
}

pub(crate) fn set(
    call: &'static str,
    cells: &mut impl Cells,
    (name, VectorOr(x), y, value): (Name, VectorOr, Value, Value),
) -> Result<Option<bool>> {
    let (cell, value) = (
        CallOn::reading(call, cells.map()).cell_arg(&x, &y)?,
        Argument::new(call, "value", &value),
    );
    with_data!(call, cells, name, data: T => cells.set(data, cell, T::read(value)?).map_err(|error| fail(call, error)))
}

pub(crate) fn read(
    lua: &Lua,
    call: &'static str,
    cells: &impl Cells,
    (name, VectorOr(x), y, VectorOr(width), height, _): Area,
) -> Result<Table> {
    let rect = CallOn::reading(call, cells.map()).rect_arg([&x, &y, &width, &height], 0)?;
    with_data!(call, cells, name, data: T => {
        let mut values = Vec::new();
        cells.read(data, rect, &mut values).map_err(|error| fail(call, error))?;
        lua.create_sequence_from(values)
    })
}

pub(crate) fn fill(
    call: &'static str,
    cells: &mut impl Cells,
    (name, VectorOr(x), y, VectorOr(width), height, value): Area,
) -> Result<Option<u64>> {
    let rect = CallOn::reading(call, cells.map()).rect_arg([&x, &y, &width, &height], 0)?;
    let value = Argument::new(call, "value", &value);
    with_data!(call, cells, name, data: T => cells.fill(data, rect, T::read(value)?).map_err(|error| fail(call, error)))
}

pub(crate) fn write(
    call: &'static str,
    cells: &mut impl Cells,
    (name, VectorOr(x), y, VectorOr(width), height, values): Area,
) -> Result<Option<u64>> {
    let rect = CallOn::reading(call, cells.map()).rect_arg([&x, &y, &width, &height], 0)?;
    with_data!(call, cells, name, data: T => {
        let values = array(Argument::new(call, "values", &values), rect, T::read)?;
        let values = GridView::new(rect, &values).map_err(|error| fail(call, error))?;
        cells.write(data, values).map_err(|error| fail(call, error))
    })
}
