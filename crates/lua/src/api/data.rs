//! The methods for a game's own per-cell data.

use crate::LuaMap;
use crate::cell_data::{DataCells, MapResult, ScriptValue, define, fill, get, read, set, write};
use crate::handle::MapCall;
use crate::options::Options;
use crate::xy_arguments::XyMethods;
use mlua::UserDataMethods;
use tilewright_grid::{CellPos, CellRect, GridView};
use tilewright_world::{Data, DataType, LiveMap};

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_method("DefineData", |_, this, (name, options)| {
        let mut map = this.call("DefineData")?;
        let (name, options) =
            (map.arg("name", &name).text()?, Options::new(&map, &options, &["type", "default"])?);
        let data_type = options.require("type", |word| {
            let named = DataType::NAMED.into_iter().find(|named| word.is_word(&named.to_string()));
            named.ok_or_else(|| word.refuse(r#""bool", "u8", "u16", "u32", "i32" or "f32""#))
        })?;
        define(map.name, &mut map, &name, data_type, &options)
    });
    methods.add_xy_method("GetData", |lua, this, values| {
        get(lua, "GetData", &this.call("GetData")?, values)
    });
    methods.add_xy_method("SetData", |_, this, values| {
        set("SetData", &mut this.call("SetData")?, values)
    });
    methods.add_xy_method("FillData", |_, this, values| {
        fill("FillData", &mut this.call("FillData")?, values)
    });
    methods.add_xy_method("GetDataCells", |lua, this, values| {
        let map = this.call("GetDataCells")?;
        map.require_cells()?;
        read(lua, "GetDataCells", &map, values)
    });
    methods.add_xy_method("SetDataCells", |_, this, values| {
        write("SetDataCells", &mut this.call("SetDataCells")?, values)
    });
}

/// An empty or destroyed component reads nil and writes nothing.
impl DataCells for MapCall<'_> {
    fn map(&self) -> &LiveMap {
        self
    }

    fn get<T: ScriptValue>(&self, data: Data<T>, cell: CellPos) -> Option<T> {
        self.data(data, cell).filter(|_| self.has_cells)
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
        Ok(Some(self.has_cells && self.set_data(data, cell, value)?))
    }

    fn fill<T: ScriptValue>(
        &mut self,
        data: Data<T>,
        rect: CellRect,
        value: T,
    ) -> MapResult<Option<u64>> {
        Ok(Some(if self.has_cells { self.fill_data(data, rect, value)?.len() } else { 0 }))
    }

    fn write<T: ScriptValue>(
        &mut self,
        data: Data<T>,
        values: GridView<'_, T>,
    ) -> MapResult<Option<u64>> {
        Ok(Some(if self.has_cells { self.write_data(data, values)?.len() } else { 0 }))
    }
}
