//! What cells cost, by their terrain, their tiles' properties, data and liquid.

use crate::data::DataDefinition;
use crate::planes::PlaneCells;
use crate::{DataType, LiveMap, MapError};
use tilewright_autotile::{CellState, TerrainId};
use tilewright_grid::{ChunkPos, LocalPos, Plane, Tile};
use tilewright_liquid::{Liquid, LiquidKind};
use tilewright_path::CellCost;
use tilewright_store::{Extent, PlaneId};

/// What a [`CostRule`] looks at. Each source gives every cell a number, and the rule applies to the
/// cells whose number is not 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CostSource {
    /// The number is 1 for a tile of this terrain.
    Terrain(TerrainId),
    /// The number is the tile's property with this name. A property that is true but is not a
    /// number counts as 1.
    Property(String),
    /// The number is the cell's data with this name. True counts as 1.
    Data(String),
    /// The number is 1 for a cell that holds any of this liquid.
    Liquid(LiquidKind),
}

/// What a [`CostRule`] does to the cells that it applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    /// The cells have this cost.
    Costs(CellCost),
    /// Each cell costs the number that the [`CostSource`] gives it. A number that is not a valid
    /// [`CellCost`] blocks the cell.
    CostsItsNumber,
    /// The cells cannot be entered.
    Blocked,
}

/// One reason for a cell to cost something other than 1.
///
/// Of a cell's tiles, only the topmost that any rule applies to counts, so a bridge can lie over
/// water. Of all the rules that then apply, the costliest wins. No rule can open a solid cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CostRule {
    /// What the rule looks at.
    pub source: CostSource,
    /// What the rule does to the cells that it applies to.
    pub passage: Passage,
}

/// What a rule says about one cell. A costlier verdict compares greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    DoesNotApply,
    Costs(CellCost),
    Blocked,
}

impl Passage {
    #[inline]
    fn verdict(self, number: f64) -> Verdict {
        match self {
            _ if number == 0.0 => Verdict::DoesNotApply,
            Passage::Costs(cost) => Verdict::Costs(cost),
            Passage::CostsItsNumber => {
                CellCost::new(number).map_or(Verdict::Blocked, Verdict::Costs)
            }
            Passage::Blocked => Verdict::Blocked,
        }
    }
}

/// Cost rules, together with a map and the planes of data that they name in it.
pub struct Costs<'a> {
    map: &'a LiveMap,
    rules: &'a [CostRule],
    data: Vec<(&'a DataDefinition, Passage)>,
    reads_tiles: bool,
    reads_liquid: bool,
}

/// What [`Costs`] reads in one chunk.
pub(super) struct ChunkCosts<'a> {
    costs: &'a Costs<'a>,
    /// The tiles and the paint of each layer that has any, from the top.
    layers: Vec<LayerCosts>,
    data: Vec<PlaneCells>,
    liquid: Option<&'a Plane<Liquid>>,
}

struct LayerCosts {
    tiles: Plane<Tile>,
    paint: Plane<u32>,
    /// The last cell that was looked at and its verdict, since neighbouring cells are often the
    /// same.
    last: (CellState, Verdict),
}

impl<'a> Costs<'a> {
    pub(super) fn new(map: &'a LiveMap, rules: &'a [CostRule]) -> Result<Costs<'a>, MapError> {
        let mut costs =
            Costs { map, rules, data: Vec::new(), reads_tiles: false, reads_liquid: false };
        for CostRule { source, passage } in rules {
            match source {
                CostSource::Terrain(_) | CostSource::Property(_) => costs.reads_tiles = true,
                CostSource::Liquid(_) => costs.reads_liquid = true,
                CostSource::Data(name) => {
                    let data = map.data.find(name)?;
                    if !DataType::NAMED.contains(&data.data_type) {
                        return Err(MapError::CostType(name.clone()));
                    } else if data.default != 0 && map.extent() == Extent::Unbounded {
                        return Err(MapError::CostDefault(name.clone()));
                    }
                    costs.data.push((data, *passage));
                }
            }
        }
        Ok(costs)
    }

    pub(super) fn reads(&self, plane: PlaneId) -> bool {
        match plane {
            PlaneId::Tiles(_) | PlaneId::Paint(_) => self.reads_tiles,
            PlaneId::Liquid => self.reads_liquid,
            PlaneId::Data(id) => self.data.iter().any(|(data, _)| data.id == id),
            _ => false,
        }
    }

    pub(super) fn in_chunk(&'a self, chunk: ChunkPos) -> ChunkCosts<'a> {
        let filled = self
            .map
            .layers()
            .filter(|(_, layer)| self.reads_tiles && layer.tiles().plane(chunk).is_some());
        let mut layers: Vec<_> = filled.map(|(_, layer)| layer).collect();
        layers.sort_by_key(|layer| layer.info().sorting_order);
        let layers = layers.iter().rev().map(|layer| LayerCosts {
            tiles: layer.tiles().plane_or_empty(chunk),
            paint: layer.paint().plane_or_empty(chunk),
            last: (CellState::default(), Verdict::DoesNotApply),
        });
        ChunkCosts {
            costs: self,
            layers: layers.collect(),
            data: self
                .data
                .iter()
                .map(|(data, _)| self.map.data.field(data.id).cells(chunk))
                .collect(),
            liquid: self.reads_liquid.then(|| self.map.liquid.cells().plane(chunk)).flatten(),
        }
    }

    /// The costliest verdict of the rules, given the number of each one's source.
    fn verdict(&self, number_of: impl Fn(&CostSource) -> f64) -> Verdict {
        self.rules
            .iter()
            .map(|rule| rule.passage.verdict(number_of(&rule.source)))
            .fold(Verdict::DoesNotApply, Verdict::max)
    }

    fn of_tile(&self, state: CellState) -> Verdict {
        self.verdict(|source| match source {
            CostSource::Terrain(terrain) => {
                (self.map.terrains.terrain_in(state) == Some(*terrain)).into()
            }
            CostSource::Property(name) => self
                .map
                .tile_property(state.tile, name)
                .map_or(0.0, |it| it.as_number().unwrap_or(it.is_true().into())),
            _ => 0.0,
        })
    }
}

impl ChunkCosts<'_> {
    /// The cost of a cell, unless a rule blocks it.
    #[inline]
    pub(super) fn at(&mut self, cell: LocalPos) -> Option<CellCost> {
        if self.costs.rules.is_empty() {
            return Some(CellCost::ONE);
        }
        let mut of_layers = self.layers.iter_mut().map(|layer| {
            let state = CellState { tile: layer.tiles.get(cell), paint: layer.paint.get(cell) };
            if state != layer.last.0 {
                layer.last = (state, self.costs.of_tile(state));
            }
            layer.last.1
        });
        let of_tiles = of_layers.find(|&verdict| verdict != Verdict::DoesNotApply);
        let of_data = self.data.iter().zip(&self.costs.data).map(|(codes, (data, passage))| {
            passage.verdict(number_of(data.data_type, codes.get(cell) ^ data.default))
        });
        let kind = self.liquid.and_then(|liquid| liquid.get(cell).kind());
        let of_liquid = kind
            .map(|kind| self.costs.verdict(|source| (*source == CostSource::Liquid(kind)).into()));
        match of_data.chain(of_tiles).chain(of_liquid).max() {
            Some(Verdict::Blocked) => None,
            Some(Verdict::Costs(cost)) => Some(cost),
            _ => Some(CellCost::ONE),
        }
    }
}

#[inline]
fn number_of(data_type: DataType, bits: u64) -> f64 {
    match data_type {
        DataType::I32 => (bits as i32).into(),
        DataType::F32 => f32::from_bits(bits as u32).into(),
        _ => bits as f64,
    }
}
