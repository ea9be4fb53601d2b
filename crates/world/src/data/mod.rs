//! A game's own data: planes of any small, plain type.

mod planes;
mod value;

pub(crate) use planes::{DataDefinition, DataPlanes};
pub use value::{DataType, DataValue};

use crate::{LiveMap, MapError, Region};
use std::marker::PhantomData;
use tilewright_grid::{CellPos, CellRect, GridView, Mask};
use tilewright_store::{ChangeKind, DataId, PlaneId};

/// A handle to a plane of data whose cells each hold a `T`. It works with every map that defines
/// the data in the same way.
#[derive(Debug)]
pub struct Data<T> {
    id: DataId,
    /// The bits of the default value. A cell stores its bits XOR these, so that a cell with the
    /// default takes no memory.
    default: u64,
    value: PhantomData<fn() -> T>,
}

impl<T> Clone for Data<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Data<T> {}

impl<T: DataValue> Data<T> {
    /// The plane, as the change feed names it.
    pub fn plane(self) -> PlaneId {
        PlaneId::Data(self.id)
    }

    #[inline]
    fn encode(self, value: T) -> u64 {
        value::to_bits(value) ^ self.default
    }

    /// Bits that are no `T`, such as an enum's variant that an update removed, read as the default.
    #[inline]
    fn decode(self, code: u64) -> T {
        let value =
            value::from_bits(code ^ self.default).or_else(|| value::from_bits(self.default));
        value.expect("the default was given as a `T`")
    }
}

impl LiveMap {
    /// Gives every cell a `T` of the game's own, which is saved, streamed, rolled back, sent and
    /// hashed with the map. Defining the same data again returns the same handle.
    ///
    /// If a save or a delta has already brought data with this name and type, the cells have that
    /// data from now on.
    ///
    /// ```
    /// # use tilewright_grid::{CellPos, CellRect};
    /// # use tilewright_store::{Extent, Map};
    /// # let mut map = tilewright_world::LiveMap::from(Map::builder(Extent::Bounded(CellRect::sized(9, 9))).build()?);
    /// let (health, cell) = (map.define_data("health", 100u8)?, CellPos::new(3, 5));
    /// map.set_data(health, cell, 70)?;
    /// assert_eq!(map.data(health, cell), Some(70));
    /// assert_eq!(map.data(health, CellPos::new(4, 5)), Some(100));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn define_data<T: DataValue>(
        &mut self,
        name: &str,
        default: T,
    ) -> Result<Data<T>, MapError> {
        let definition = DataDefinition::new(name, DataType::of::<T>(), value::to_bits(default))?;
        let (id, is_new) = (definition.id, self.data.find(name).is_err());
        self.data.define(definition)?;
        let field = self.data.field(id);
        for chunk in field.chunks().into_iter().filter(|_| is_new) {
            self.map.report(ChangeKind::Cells(PlaneId::Data(id)), chunk, || {
                *field.cells(chunk).occupied()
            });
        }
        self.find_data(name)
    }

    /// Finds the handle of the data that was defined with this name.
    #[inline]
    pub fn find_data<T: DataValue>(&self, name: &str) -> Result<Data<T>, MapError> {
        let &DataDefinition { id, data_type, default, .. } = self.data.find(name)?;
        if data_type != DataType::of::<T>() || value::from_bits::<T>(default).is_none() {
            return Err(MapError::OtherDataType(name.to_owned(), data_type));
        }
        Ok(Data { id, default, value: PhantomData })
    }

    /// The type of the data with this name.
    #[inline]
    pub fn data_type(&self, name: &str) -> Result<DataType, MapError> {
        Ok(self.data.find(name)?.data_type)
    }

    /// The name of a plane of data. It is `None` until the game has defined that data.
    pub fn data_name(&self, id: DataId) -> Option<&str> {
        self.data.definition(id).filter(|_| self.data.is_defined(id)).map(|data| &*data.name)
    }

    /// A cell's data. `None` if the cell is outside the map or not loaded, or if the map does not
    /// define the data.
    #[inline]
    pub fn data<T: DataValue>(&self, data: Data<T>, cell: CellPos) -> Option<T> {
        self.data.get(data, cell).filter(|_| self.map.is_known(cell))
    }

    /// Replaces a cell's data at once, and returns whether that changed it. It does nothing where
    /// the map has no cell.
    #[inline]
    pub fn set_data<T: DataValue>(
        &mut self,
        data: Data<T>,
        cell: CellPos,
        value: T,
    ) -> Result<bool, MapError> {
        let changed = self.map.is_known(cell) && self.data.set(data, cell, value)?;
        if changed {
            self.map.report(ChangeKind::Cells(data.plane()), cell.chunk(), || {
                Mask::of_cell(cell.local())
            });
        }
        Ok(changed)
    }

    /// Replaces the contents of `out` with the data of a rectangle, row by row. Cells that are
    /// outside the map or not loaded have the default.
    pub fn read_data<T: DataValue>(
        &self,
        data: Data<T>,
        rect: CellRect,
        out: &mut Vec<T>,
    ) -> Result<(), MapError> {
        self.data.read(data, rect, out)
    }

    /// Gives every cell of a rectangle the same data at once, and returns the cells that changed.
    pub fn fill_data<T: DataValue>(
        &mut self,
        data: Data<T>,
        rect: CellRect,
        value: T,
    ) -> Result<Region, MapError> {
        self.write_cells(data, rect, |_| value)
    }

    /// Writes a rectangle of data at once, and returns the cells that changed.
    pub fn write_data<T: DataValue>(
        &mut self,
        data: Data<T>,
        values: GridView<'_, T>,
    ) -> Result<Region, MapError> {
        self.write_cells(data, values.rect(), |cell| {
            values.get(cell).expect("it is in the rectangle")
        })
    }

    fn write_cells<T: DataValue>(
        &mut self,
        data: Data<T>,
        rect: CellRect,
        value_at: impl Fn(CellPos) -> T,
    ) -> Result<Region, MapError> {
        let mut changed = Region::new();
        for (chunk, cells) in self.region_of(rect)?.masks() {
            let cells =
                self.data.write(data, chunk, &(*cells & self.map.known_cells(chunk)), &value_at)?;
            self.map.report(ChangeKind::Cells(data.plane()), chunk, || cells);
            changed.insert_mask(chunk, &cells);
        }
        Ok(changed)
    }
}
