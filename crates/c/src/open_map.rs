//! All that the library keeps for one map, and how handles lead to its parts.

use crate::handles::{Maps, Owned, bad_handle};
use crate::number::AnyData;
use crate::status::{Outcome, bad_argument};
use crate::walker::{Field, Walker};
use crate::{TwData, TwLayer, TwMap, TwTerrain};
use tilewright::autotile::TerrainId;
use tilewright::prelude::*;
use tilewright::render::TextureId;
use tilewright::store::Cursor;
use tilewright::surface::MapSurface;
use tilewright::world::{Snapshot, World};

pub(crate) static MAPS: Maps<OpenMap> = Maps::new();

pub(crate) struct OpenMap {
    pub(crate) handle: TwMap,
    pub(crate) world: World,
    /// The id of a [`TwData`] is its place here, from 1.
    pub(crate) data: Vec<AnyData>,
    pub(crate) canvas: Canvas,
    pub(crate) watchers: Owned<Cursor>,
    pub(crate) surfaces: Owned<FollowedSurface>,
    pub(crate) walkers: Owned<Walker>,
    pub(crate) fields: Owned<Field>,
    pub(crate) snapshots: Owned<Snapshot>,
}

/// What drawing keeps from frame to frame.
#[derive(Default)]
pub(crate) struct Canvas {
    pub(crate) textures: Textures,
    /// The id of a `TwTexture` is its place here, from 1.
    pub(crate) named: Vec<TextureId>,
    pub(crate) drawer: MapDrawer,
    pub(crate) list: DrawList,
    pub(crate) software: CpuBackend,
}

pub(crate) struct FollowedSurface {
    pub(crate) surface: MapSurface,
    /// The chunks that have changed, and that the caller has not been given yet.
    pub(crate) unreported: Vec<ChunkPos>,
}

impl OpenMap {
    pub(crate) fn new(handle: TwMap, world: World, textures: Textures) -> OpenMap {
        OpenMap {
            handle,
            world,
            data: Vec::new(),
            canvas: Canvas { textures, ..Canvas::default() },
            watchers: Owned::new("watcher"),
            surfaces: Owned::new("surface"),
            walkers: Owned::new("navigator"),
            fields: Owned::new("flow field"),
            snapshots: Owned::new("snapshot"),
        }
    }

    pub(crate) fn names(&self) -> Names<'_> {
        Names { handle: self.handle, map: &self.world, data: &self.data }
    }
}

/// Turns the handles of a map's layers, terrains and data into the library's ids, and back.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub(crate) handle: TwMap,
    pub(crate) map: &'a LiveMap,
    pub(crate) data: &'a [AnyData],
}

impl Names<'_> {
    /// The place that a handle's id stands for, if the handle is this map's.
    fn place(self, owner: TwMap, id: u32) -> Option<usize> {
        (id as usize).checked_sub(1).filter(|_| owner == self.handle)
    }

    pub(crate) fn layer(self, layer: TwLayer) -> Outcome<LayerId> {
        let found = self.place(layer.map, layer.id).and_then(|at| self.map.layers().nth(at));
        found.map(|(id, _)| id).ok_or_else(|| bad_handle("layer"))
    }

    pub(crate) fn terrain(self, terrain: TwTerrain) -> Outcome<Option<TerrainId>> {
        if terrain == TwTerrain::default() {
            return Ok(None);
        }
        let place = self.place(terrain.map, terrain.id);
        let found = place.and_then(|at| self.map.terrains().iter().nth(at));
        found.map(|(id, _)| Some(id)).ok_or_else(|| bad_handle("terrain"))
    }

    pub(crate) fn data(self, data: TwData) -> Outcome<AnyData> {
        let found = self.place(data.map, data.id).and_then(|at| self.data.get(at));
        found.copied().ok_or_else(|| bad_handle("data"))
    }

    /// The kind with a number, or `None` for 0.
    pub(crate) fn liquid_kind(self, number: u8) -> Outcome<Option<LiquidKind>> {
        match self.map.liquids().kinds().find(|kind| kind.number() == number) {
            None if number > 0 => Err(bad_argument(format_args!("there is no liquid {number}"))),
            kind => Ok(kind),
        }
    }

    pub(crate) fn liquid(self, kind: u8, amount: u8) -> Outcome<Liquid> {
        Ok(self.liquid_kind(kind)?.map_or(Liquid::NONE, |kind| Liquid::new(kind, amount)))
    }

    pub(crate) fn layer_handle(self, layer: LayerId) -> TwLayer {
        TwLayer { map: self.handle, id: layer.index() as u32 + 1 }
    }

    pub(crate) fn terrain_handle(self, terrain: Option<TerrainId>) -> TwTerrain {
        let handle = |id: TerrainId| TwTerrain { map: self.handle, id: id.index() as u32 + 1 };
        terrain.map(handle).unwrap_or_default()
    }
}

pub(crate) fn with_layer(
    layer: TwLayer,
    body: impl FnOnce(&mut OpenMap, LayerId) -> Outcome,
) -> Outcome {
    MAPS.with(layer.map, |open| {
        let id = open.names().layer(layer)?;
        body(open, id)
    })
}

/// Fails for a cell that the map does not have.
pub(crate) fn known(map: &Map, cell: CellPos) -> Outcome<CellPos> {
    let why = if map.extent().rect().contains(cell) { "not loaded" } else { "outside the map" };
    match map.is_known(cell) {
        true => Ok(cell),
        false => Err(crate::TwStatus::TwNoCell.because(format_args!("cell {cell} is {why}"))),
    }
}
