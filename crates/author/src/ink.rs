use crate::TileStamp;
use crate::wang::WangColor;
use tilewright_grid::CellPos;
use tilewright_store::{Extent, LayerId};
use tilewright_world::{Brush, Clip, ClipCell, LiveMap, MapError, Region, WriteOptions};

/// What a [`Pen`](crate::Pen) puts in the cells that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// One tile or terrain. A Wang colour also replaces the neighbours whose colours would cover
    /// it, so that it always shows.
    Brush(Brush),
    /// Several tiles, which repeat side by side from the cell where the painting began.
    Stamp(TileStamp),
    /// A value, as in an IntGrid. LDtk's rules then lay the tiles round it.
    Value(u32),
}

impl<T: Into<Brush>> From<T> for Ink {
    fn from(brush: T) -> Ink {
        Ink::Brush(brush.into())
    }
}

impl Ink {
    /// Queues this ink in `cells`, and returns every cell that it changed. A stamp's top left lies
    /// at `anchor`.
    pub(crate) fn apply(
        self,
        map: &mut LiveMap,
        layer: LayerId,
        cells: &Region,
        anchor: CellPos,
    ) -> Result<Region, MapError> {
        map.check_layer(layer)?;
        match self {
            Ink::Brush(brush @ Brush::Terrain(Some(terrain)))
                if let Some(color) = WangColor::of(map, terrain) =>
            {
                map.paint(layer, &color.widened(map, layer, cells), brush)
            }
            Ink::Brush(brush) => map.paint(layer, cells, brush),
            Ink::Value(value) => map.fill_values(layer, cells, value),
            Ink::Stamp(stamp) => {
                let clip = Clip::new(cells.clone(), |cell| ClipCell {
                    tile: stamp.tile_at(CellPos::new(
                        cell.x.wrapping_sub(anchor.x),
                        cell.y.wrapping_sub(anchor.y),
                    )),
                    value: map.value_pending(layer, cell),
                    paint: 0,
                })?;
                map.paste(layer, clip.origin(), &clip, WriteOptions::default())
            }
        }
    }

    /// Finds the cells that a flood of this ink reaches: those with the start's value if it paints
    /// values, and else those of [`LiveMap::flood_region`].
    pub(crate) fn flooded(
        self,
        map: &LiveMap,
        layer: LayerId,
        start: CellPos,
        limit: Option<u32>,
    ) -> Result<Region, MapError> {
        if !matches!(self, Ink::Value(_)) {
            return map.flood_region(layer, start, limit);
        }
        map.check_layer(layer)?;
        if limit.is_none() && !matches!(map.extent(), Extent::Bounded(_)) {
            return Err(MapError::NoLimit);
        }
        let limit = limit.map_or(Region::MAX_CELLS, u64::from).min(Region::MAX_CELLS);
        let wanted = map.value_pending(layer, start);
        let (mut flooded, mut count, mut waiting) = (Region::new(), 0, vec![start]);
        while let Some(cell) = waiting.pop() {
            if map.is_known(cell)
                && !flooded.contains(cell)
                && map.value_pending(layer, cell) == wanted
            {
                flooded.insert(cell);
                waiting.extend(map.layout().neighbors(cell));
                count += 1;
            }
            if count > limit {
                return Err(MapError::OverLimit(limit));
            }
        }
        Ok(flooded)
    }
}
