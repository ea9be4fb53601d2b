use super::{DecodeError, Reader, Writer};
use std::fmt;
use tilewright_grid::{CellPos, CellRect};
use tilewright_store::Map;

/// What two maps must have in common for the chunks of one to mean the same in the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::state) struct Shape {
    cells: CellRect,
    layers: Vec<String>,
}

impl Shape {
    pub(in crate::state) fn of(map: &Map) -> Shape {
        let layers = map.layers().map(|(_, layer)| layer.name().to_owned()).collect();
        Shape { cells: map.extent().rect(), layers }
    }

    /// Stands for the shape, and the seed of an endless world, where bytes are dear.
    pub(in crate::state) fn mark(&self, seed: Option<u64>) -> u32 {
        let mut bytes = Writer::default();
        self.write(&mut bytes);
        seed.into_iter().for_each(|seed| bytes.word(seed));
        crc32fast::hash(&bytes.0)
    }

    pub(super) fn write(&self, body: &mut Writer) {
        let (columns, rows) = (self.cells.columns(), self.cells.rows());
        [columns.start, rows.start, columns.end, rows.end]
            .into_iter()
            .for_each(|edge| body.signed(edge));
        body.list(&self.layers, |body, name| body.bytes(name.as_bytes()));
    }

    pub(super) fn read(body: &mut Reader<'_>) -> Result<Shape, DecodeError> {
        let mut corner = || Ok::<_, DecodeError>(CellPos::new(body.signed()?, body.signed()?));
        let cells = CellRect::between(corner()?, corner()?);
        let layers = body.list(|body| Ok(String::from_utf8_lossy(body.bytes()?).into_owned()))?;
        Ok(Shape { cells, layers })
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cells {
            CellRect::WORLD => write!(f, "a map without bounds")?,
            cells => write!(f, "a {}x{} map at {}", cells.width(), cells.height(), cells.origin())?,
        }
        write!(f, " with the layers {:?}", self.layers)
    }
}
