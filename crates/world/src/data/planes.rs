//! The planes of a game's own data in one map.

use super::{Data, DataType, DataValue};
use crate::limits::{MAX_DATA_NAME, MAX_DATA_PLANES};
use crate::planes::{AnyField, ChunkContents, Code};
use crate::{MapError, Region};
use std::sync::{Arc, LazyLock};
use tilewright_grid::{CellPos, CellRect, ChunkPos, Field, Mask, StateHasher};
use tilewright_store::{DataId, PlaneId};

/// The most planes that a map holds, counting those that saves and deltas have brought but the game
/// has not defined.
const MAX_WITH_UNDEFINED: usize = 4 * MAX_DATA_PLANES;

/// The name, type and default of a plane of data. The id is a hash of those three.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DataDefinition {
    pub(crate) id: DataId,
    pub(crate) name: Arc<str>,
    pub(crate) data_type: DataType,
    /// The default's bits.
    pub(crate) default: u64,
}

impl DataDefinition {
    pub(crate) fn new(
        name: &str,
        data_type: DataType,
        default: u64,
    ) -> Result<DataDefinition, MapError> {
        if !(1..=MAX_DATA_NAME).contains(&name.len()) {
            return Err(MapError::DataName(name.len()));
        }
        let id = DataId(StateHasher::of(&(name.as_bytes(), data_type.number(), default)));
        Ok(DataDefinition { id, name: name.into(), data_type, default })
    }

    /// Whether both definitions have the same name and type. The defaults may differ, since an
    /// update may change a default.
    pub(crate) fn is_same_data(&self, other: &DataDefinition) -> bool {
        self.name == other.name && self.data_type == other.data_type
    }
}

/// Each cell's bits XOR those of the default, stored in the narrowest integer that holds them.
#[derive(Clone, Debug)]
enum Codes {
    U8(Field<u8>),
    U16(Field<u16>),
    U32(Field<u32>),
    U64(Field<u64>),
}

macro_rules! with_field {
    ($codes:expr, $field:ident => $body:expr) => {
        match $codes {
            Codes::U8($field) => $body,
            Codes::U16($field) => $body,
            Codes::U32($field) => $body,
            Codes::U64($field) => $body,
        }
    };
}

#[derive(Clone, Debug)]
struct DataPlane {
    definition: DataDefinition,
    /// False for data that a save or a delta has brought, and that the game has not defined yet.
    is_defined: bool,
    codes: Codes,
}

impl DataPlane {
    fn new(definition: DataDefinition) -> DataPlane {
        let codes = match definition.data_type.bits() {
            ..=8 => Codes::U8(Field::new()),
            9..=16 => Codes::U16(Field::new()),
            17..=32 => Codes::U32(Field::new()),
            33.. => Codes::U64(Field::new()),
        };
        DataPlane { definition, is_defined: false, codes }
    }

    /// Changes the plane's definition. Cells that had the old default get the new one, and the
    /// others keep their values.
    fn redefine(&mut self, definition: DataDefinition) {
        let shift = self.definition.default ^ definition.default;
        if shift != 0 {
            with_field!(&mut self.codes, field => for chunk in field.chunks() {
                let old = field.plane_or_empty(chunk);
                field.edit_plane(chunk, |plane| {
                    plane.set_cells(old.occupied(), |cell| Code::from_code(old.get(cell).code() ^ shift));
                });
            });
        }
        self.definition = definition;
    }
}

/// A map's planes of data. No two have the same name and type.
#[derive(Clone, Debug, Default)]
pub(crate) struct DataPlanes(Vec<DataPlane>);

impl DataPlanes {
    pub(crate) fn ids(&self) -> impl Iterator<Item = DataId> {
        self.definitions().map(|definition| definition.id)
    }

    /// The definitions of all planes, including those that the game has not defined yet.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = &DataDefinition> {
        self.0.iter().map(|plane| &plane.definition)
    }

    pub(crate) fn definition(&self, id: DataId) -> Option<&DataDefinition> {
        self.plane(id).map(|plane| &plane.definition)
    }

    pub(crate) fn is_defined(&self, id: DataId) -> bool {
        self.plane(id).is_some_and(|plane| plane.is_defined)
    }

    pub(crate) fn field(&self, id: DataId) -> &dyn AnyField {
        static NONE: LazyLock<Field<u64>> = LazyLock::new(Field::new);
        self.plane(id).map_or(&*NONE, |plane| with_field!(&plane.codes, field => field))
    }

    #[inline]
    pub(crate) fn find(&self, name: &str) -> Result<&DataDefinition, MapError> {
        let defined =
            || self.0.iter().filter(|plane| plane.is_defined).map(|plane| &plane.definition);
        defined().find(|definition| &*definition.name == name).ok_or_else(|| {
            MapError::UnknownData {
                name: name.to_owned(),
                known: defined().map(|definition| definition.name.to_string()).collect(),
            }
        })
    }

    pub(super) fn define(&mut self, definition: DataDefinition) -> Result<(), MapError> {
        match self.find(&definition.name) {
            Ok(known) if *known == definition => Ok(()),
            Ok(known) => Err(MapError::DataRedefined(known.name.to_string(), known.data_type)),
            Err(_) if self.0.iter().filter(|plane| plane.is_defined).count() == MAX_DATA_PLANES => {
                Err(MapError::TooMuchData)
            }
            Err(_) => {
                let plane = self.plane_for(&definition);
                plane.redefine(definition);
                plane.is_defined = true;
                Ok(())
            }
        }
    }

    /// Adds a plane for data that a save or a delta has, unless there is one already, and returns
    /// this map's definition of it. Returns `None` if the map has too many planes.
    pub(crate) fn reserve(&mut self, definition: &DataDefinition) -> Option<&DataDefinition> {
        let is_known = self.definitions().any(|known| known.is_same_data(definition));
        (is_known || self.0.len() < MAX_WITH_UNDEFINED)
            .then(|| &self.plane_for(definition).definition)
    }

    /// Whether the game has defined this data, with any default.
    pub(crate) fn defines(&self, definition: &DataDefinition) -> bool {
        self.0.iter().any(|plane| plane.is_defined && plane.definition.is_same_data(definition))
    }

    /// Takes all of another map's definitions, and keeps its own cells.
    pub(crate) fn define_like(&mut self, other: &DataPlanes) {
        self.0.iter_mut().for_each(|plane| plane.is_defined = false);
        for theirs in &other.0 {
            let plane = self.plane_for(&theirs.definition);
            plane.redefine(theirs.definition.clone());
            plane.is_defined = theirs.is_defined;
        }
    }

    /// Returns a copy that has only the planes which the game has defined, with the default in
    /// every cell.
    pub(crate) fn emptied(&self) -> DataPlanes {
        let empty = |plane: &DataPlane| DataPlane {
            is_defined: true,
            ..DataPlane::new(plane.definition.clone())
        };
        DataPlanes(self.0.iter().filter(|plane| plane.is_defined).map(empty).collect())
    }

    pub(crate) fn put_chunk(&mut self, chunk: ChunkPos, contents: &ChunkContents) {
        for DataPlane { definition, codes, .. } in &mut self.0 {
            with_field!(codes, field => field.set_plane(chunk, contents.plane(PlaneId::Data(definition.id))));
        }
    }

    #[inline]
    pub(crate) fn get<T: DataValue>(&self, data: Data<T>, cell: CellPos) -> Option<T> {
        Some(data.decode(with_field!(&self.plane(data.id)?.codes, field => field.get(cell).code())))
    }

    /// Returns whether the cell changed.
    #[inline]
    pub(crate) fn set<T: DataValue>(
        &mut self,
        data: Data<T>,
        cell: CellPos,
        value: T,
    ) -> Result<bool, MapError> {
        let code = data.encode(value);
        Ok(with_field!(self.codes_mut(data.id)?, field => {
            let changed = field.get(cell).code() != code;
            field.set(cell, Code::from_code(code));
            changed
        }))
    }

    pub(crate) fn read<T: DataValue>(
        &self,
        data: Data<T>,
        rect: CellRect,
        out: &mut Vec<T>,
    ) -> Result<(), MapError> {
        if rect.area() > Region::MAX_CELLS {
            return Err(MapError::TooManyCells(rect.area()));
        }
        with_field!(&self.plane(data.id).ok_or(MapError::ForeignData)?.codes, field => {
            let mut codes = Vec::new();
            field.read(rect, &mut codes);
            out.clear();
            out.extend(codes.into_iter().map(|code| data.decode(code.code())));
        });
        Ok(())
    }

    /// Copies the data of the cell `source` in `from` to `cell`, for each plane that both define in
    /// the same way.
    pub(crate) fn copy_cell(&mut self, from: &DataPlanes, source: CellPos, cell: CellPos) {
        for DataPlane { definition, codes, .. } in &mut self.0 {
            if let Some(theirs) = from.plane(definition.id) {
                let code = with_field!(&theirs.codes, field => field.get(source).code());
                with_field!(codes, field => field.set(cell, Code::from_code(code)));
            }
        }
    }

    /// Writes some cells of a chunk, and returns those that changed.
    pub(crate) fn write<T: DataValue>(
        &mut self,
        data: Data<T>,
        chunk: ChunkPos,
        cells: &Mask,
        value_at: impl Fn(CellPos) -> T,
    ) -> Result<Mask, MapError> {
        Ok(with_field!(self.codes_mut(data.id)?, field => {
            let old = field.plane_or_empty(chunk);
            let mut new = old.clone();
            new.set_cells(cells, |cell| Code::from_code(data.encode(value_at(chunk.cell(cell)))));
            new.compact();
            let changed = old.differing_cells(&new);
            if !changed.is_empty() {
                field.set_plane(chunk, new);
            }
            changed
        }))
    }

    #[inline]
    fn plane(&self, id: DataId) -> Option<&DataPlane> {
        self.0.iter().find(|plane| plane.definition.id == id)
    }

    #[inline]
    fn codes_mut(&mut self, id: DataId) -> Result<&mut Codes, MapError> {
        let plane = self.0.iter_mut().find(|plane| plane.definition.id == id);
        plane.map(|plane| &mut plane.codes).ok_or(MapError::ForeignData)
    }

    fn plane_for(&mut self, definition: &DataDefinition) -> &mut DataPlane {
        let known = self.0.iter().position(|plane| plane.definition.is_same_data(definition));
        let index = known.unwrap_or_else(|| {
            self.0.push(DataPlane::new(definition.clone()));
            self.0.len() - 1
        });
        &mut self.0[index]
    }
}
