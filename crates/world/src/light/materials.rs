//! The tiles and liquids that glow or have their own decay.

use crate::{LiveMap, MapError};
use std::collections::BTreeMap;
use tilewright_grid::{ChunkPos, Mask, Tile};
use tilewright_light::{LightError, Optics};
use tilewright_liquid::LiquidKind;
use tilewright_store::{Map, Property, Role};

const GLOW: &str = "light_glow";
const DECAY: &str = "light_decay";

/// A property about light that has no effect, since its value is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "tile {id}: `{property}` must be a colour, a number, or three numbers such as \"1, 0.5, 0\", {}",
    if *property == GLOW { "of at least 0" } else { "from 0 to 1" }
)]
pub struct OpticsFault {
    id: u32,
    property: &'static str,
}

/// Parses a property as red, green and blue. A colour's channels run from 0 to 1, and a single
/// number stands for all three.
fn channels(property: &Property) -> Option<[f32; 3]> {
    let numbers: Vec<f32> = match property {
        Property::Color(color) => {
            [color.r, color.g, color.b].map(|byte| f32::from(byte) / 255.0).into()
        }
        Property::List(items) => {
            items.iter().map(|item| Some(item.as_number()? as f32)).collect::<Option<_>>()?
        }
        Property::Text(text) => {
            text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?
        }
        _ => vec![property.as_number()? as f32],
    };
    if let [all] = numbers[..] { Some([all; 3]) } else { numbers.try_into().ok() }
}

/// Parses a tile's light properties into two materials: one that only glows, and one that only
/// tints.
fn materials_of(map: &Map, id: u32) -> [Result<Option<Optics>, OpticsFault>; 2] {
    let read = |property, material: fn([f32; 3]) -> Optics| {
        let stated = map
            .tile_property(Tile::from_bits(id), property)
            .filter(|value| **value != Property::Unset);
        let valid = |value| channels(value).map(material).filter(|optics| optics.check().is_ok());
        let optics =
            stated.map(|value| valid(value).ok_or(OpticsFault { id, property })).transpose()?;
        Ok(optics.filter(|optics| *optics != Optics::default()))
    };
    [read(GLOW, Optics::glowing), read(DECAY, Optics::tinting)]
}

/// The ids of the tiles that may have a property about light.
fn tiles_to_check(map: &Map) -> impl Iterator<Item = u32> {
    map.tilesets().iter().flat_map(|set| {
        let is_for_all = [GLOW, DECAY].iter().any(|name| set.info().properties.get(name).is_some());
        let indices: Vec<_> = if is_for_all {
            set.indices().collect()
        } else {
            set.tiles().map(|(index, _)| index).collect()
        };
        indices.into_iter().map(|index| set.ids().start + index)
    })
}

/// The light materials of a map's tiles.
#[derive(Debug, Default)]
pub(super) struct TileOptics {
    pub(super) materials: Vec<Optics>,
    /// For each tile's id, the indices in `materials` of its glow and of its decay.
    indices: BTreeMap<u32, [Option<usize>; 2]>,
}

impl TileOptics {
    pub(super) fn read(map: &Map) -> TileOptics {
        let mut all = TileOptics::default();
        for id in tiles_to_check(map) {
            let indices = materials_of(map, id).map(|optics| {
                let optics = optics.ok()??;
                let known = all.materials.iter().position(|known| *known == optics);
                all.materials.extend(known.is_none().then_some(optics));
                known.or(Some(all.materials.len() - 1))
            });
            all.indices.extend((indices != [None; 2]).then_some((id, indices)));
        }
        all
    }

    /// Marks the committed cells of each material in a chunk. `found` has one mask for each
    /// material.
    pub(super) fn find(&self, map: &Map, chunk: ChunkPos, found: &mut [Mask]) {
        let (Some(&first), Some(&last)) =
            (self.indices.keys().next(), self.indices.keys().next_back())
        else {
            return;
        };
        for (_, layer) in map.layers() {
            let Some(tiles) = layer.tiles().plane(chunk) else { continue };
            let cells = tiles.select(|tile| tile.id().wrapping_sub(first) <= last - first);
            // A wall hides the decay of tiles on layers that do not collide. Otherwise leaves
            // behind a rock would let light through the rock.
            let is_decor = !cells.is_empty() && layer.role() != Role::Colliding;
            let covered = if is_decor { map.walls(chunk) } else { Mask::EMPTY };
            for cell in cells.cells() {
                let Some(&[glow, decay]) = self.indices.get(&tiles.get(cell).id()) else {
                    continue;
                };
                for index in glow.into_iter().chain(decay.filter(|_| !covered.get(cell))) {
                    found[index].set(cell, true);
                }
            }
        }
    }
}

impl LiveMap {
    /// Sets how a tile glows and dims light, on any layer. This sets the tile's properties
    /// `light_glow` and `light_decay`, which a tileset's file may set too.
    pub fn set_tile_light(&mut self, tile: Tile, optics: Optics) -> Result<(), MapError> {
        optics.check()?;
        let list = |numbers: [f32; 3]| {
            Property::List(numbers.map(|number| Property::Float(number.into())).into())
        };
        Ok(self.describe_tile(tile, |info| {
            info.properties.set(GLOW, list(optics.glow));
            info.properties.set(DECAY, optics.decay.map_or(Property::Unset, list));
        })?)
    }

    /// How a kind of liquid glows and dims light.
    pub fn liquid_light(&self, kind: LiquidKind) -> Optics {
        self.liquid_optics.get(&kind).copied().unwrap_or_default()
    }

    /// Sets how a kind of liquid glows and dims light, in every cell that holds any of it.
    pub fn set_liquid_light(&mut self, kind: LiquidKind, optics: Optics) -> Result<(), LightError> {
        optics.check()?;
        self.liquid_optics.insert(kind, optics);
        self.liquid_optics.retain(|_, optics| *optics != Optics::default());
        Ok(())
    }

    pub(crate) fn optics_faults(&self) -> Vec<OpticsFault> {
        let faults = tiles_to_check(&self.map).flat_map(|id| materials_of(&self.map, id));
        faults.filter_map(Result::err).collect()
    }
}
