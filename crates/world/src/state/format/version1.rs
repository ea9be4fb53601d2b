//! Reading version 1, which stores whole chunks, names no tileset, and holds paint among the values.

use super::{DecodeError, Reader};
use crate::LiveMap;
use crate::planes::{ChunkContents, Patch, PlaneCells, PlaneName};
use crate::state::record::{Part, PartRole, Record};
use crate::state::update::Legend;
use std::collections::BTreeMap;
use tilewright_autotile::Paint;
use tilewright_grid::{CellRect, ChunkPos, Mask, Plane};
use tilewright_store::{FreeTile, PlaneId};

// The tags of a patch's parts. Each layer has three from `LAYERS` on: tiles, values, free tiles.
const END: usize = 0;
const ACTIVE: usize = 1;
const LIQUID: usize = 2;
const FOG: usize = 3;
const LAYERS: usize = 4;

/// What reading needs to know of the map that wrote the bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct MapShape {
    cells: CellRect,
    layers: usize,
    has_wang_sets: bool,
}

impl From<&Legend> for MapShape {
    fn from(legend: &Legend) -> MapShape {
        MapShape {
            cells: legend.cells,
            layers: legend.layers.len(),
            has_wang_sets: !legend.wang_sets.is_empty(),
        }
    }
}

impl From<&LiveMap> for MapShape {
    fn from(map: &LiveMap) -> MapShape {
        let has_wang_sets = map.terrains().has_wang_sets();
        MapShape { cells: map.extent().rect(), layers: map.layers().len(), has_wang_sets }
    }
}

/// A patch of version 1, which turns one chunk's contents into another's.
#[derive(Debug, Default)]
pub(in crate::state) struct OldPatch {
    pub(super) active: Mask,
    /// The changed cells of each plane, by the plane's tag.
    planes: BTreeMap<usize, Patch>,
    /// All of a layer's free tiles, by the tag of its tiles.
    free: BTreeMap<usize, Vec<FreeTile>>,
}

/// A chunk's planes by tag. Those that are missing are empty.
#[derive(Default)]
struct OldChunk(BTreeMap<usize, PlaneCells>);

fn plane_of(tag: usize) -> PlaneName {
    match tag {
        LIQUID => PlaneName::LIQUID,
        FOG => PlaneName::Fog,
        _ if (tag - LAYERS).is_multiple_of(3) => PlaneName::Tiles((tag - LAYERS) / 3),
        _ => PlaneName::Values((tag - LAYERS) / 3),
    }
}

impl OldPatch {
    pub(super) fn read(
        body: &mut Reader<'_>,
        chunk: ChunkPos,
        shape: MapShape,
    ) -> Result<OldPatch, DecodeError> {
        let (mut patch, mut tag, end) = (OldPatch::default(), END, LAYERS + 3 * shape.layers);
        loop {
            tag = body.checked("a later part of a chunk", |body| {
                Ok(Some(body.number()?).filter(|&next| next == END || tag < next && next < end))
            })?;
            match tag {
                END => return Ok(patch),
                ACTIVE => patch.active = body.mask()?,
                LAYERS.. if (tag - LAYERS) % 3 == 2 => {
                    _ = patch.free.insert(tag - 2, body.free_tiles(chunk)?)
                }
                _ => {
                    let (plane, cells) = (plane_of(tag), body.mask()?);
                    let codes =
                        cells.cells().map(|_| body.code(&plane)).collect::<Result<_, _>>()?;
                    patch.planes.insert(tag, Patch::new(cells, codes, Vec::new()));
                }
            }
        }
    }

    /// Converts this into the patches of version 2 that have the same effect on a chunk of `map`.
    pub(super) fn upgraded(
        self,
        map: &LiveMap,
        chunk: ChunkPos,
        before: &ChunkContents,
    ) -> Vec<(PlaneName, Patch)> {
        OldChunk::of(before).patched(self).patches(chunk, map.into())
    }
}

impl OldChunk {
    fn of(contents: &ChunkContents) -> OldChunk {
        let mut old = OldChunk::default();
        for (plane, cells) in contents.planes() {
            let tag = match plane {
                PlaneId::Liquid => LIQUID,
                PlaneId::Fog => FOG,
                PlaneId::Tiles(layer) => LAYERS + 3 * layer.index(),
                PlaneId::Values(layer) | PlaneId::Paint(layer) => LAYERS + 3 * layer.index() + 1,
                PlaneId::Tints(_) | PlaneId::Data(_) => continue,
            };
            let codes = cells.codes(cells.occupied()).into_iter();
            old.plane_mut(tag).write(cells.occupied(), codes, cells.free_tiles());
        }
        old
    }

    fn plane_mut(&mut self, tag: usize) -> &mut PlaneCells {
        self.0.entry(tag).or_insert_with(|| match plane_of(tag) {
            PlaneName::Liquid(_) => PlaneCells::Liquid(Plane::default()),
            PlaneName::Fog => PlaneCells::Flags(Plane::default()),
            PlaneName::Tiles(_) => PlaneCells::Tiles(Plane::default(), None),
            _ => PlaneCells::U32(Plane::default()),
        })
    }

    fn patched(mut self, mut patch: OldPatch) -> OldChunk {
        for (tag, Patch { cells, codes, .. }) in patch.planes {
            let plane = self.plane_mut(tag);
            // Free tiles stay, unless the patch lists them anew.
            patch.free.entry(tag).or_insert_with(|| plane.free_tiles().to_vec());
            plane.write(&cells, codes.into_iter().cycle(), &[]);
        }
        for (tag, free) in patch.free {
            if let PlaneCells::Tiles(_, list) = self.plane_mut(tag) {
                *list = (!free.is_empty()).then(|| free.into());
            }
        }
        self
    }

    /// The chunk's digest, from the planes whose tags pass `counts`.
    fn digest(&self, chunk: ChunkPos, counts: impl Fn(usize) -> bool) -> u64 {
        let term = |(&tag, cells): (_, &PlaneCells)| {
            let number = if tag < LAYERS {
                tag - LIQUID
            } else {
                2 + 2 * ((tag - LAYERS) / 3) + (tag - LAYERS) % 3
            };
            if counts(tag) { cells.term(number as u64, chunk) } else { 0 }
        };
        self.0.iter().map(term).fold(0, u64::wrapping_add)
    }

    /// Patches that write every cell of every plane that version 1 has.
    fn patches(&self, chunk: ChunkPos, shape: MapShape) -> Vec<(PlaneName, Patch)> {
        let cells = shape.cells.mask_in(chunk);
        let whole = |tag| match self.0.get(&tag) {
            Some(plane) => {
                let free = plane.free_tiles().iter().filter(|free| cells.get(free.cell.local()));
                Patch { cells, codes: plane.codes(&cells), free: free.copied().collect() }
            }
            None => Patch::uniform(cells, 0),
        };
        let mut patches = vec![(PlaneName::LIQUID, whole(LIQUID)), (PlaneName::Fog, whole(FOG))];
        for layer in 0..shape.layers {
            let [mut tiles, mut values] = [0, 1].map(|place| whole(LAYERS + 3 * layer + place));
            let is_paint =
                |value: u64| shape.has_wang_sets && Paint::from_bits(value as u32).is_some();
            if values.codes.iter().any(|&value| is_paint(value)) {
                tiles.codes.resize(values.codes.len(), 0);
                let painted = tiles
                    .codes
                    .iter_mut()
                    .zip(&mut values.codes)
                    .filter(|(_, value)| is_paint(**value));
                painted.for_each(|(tile, value)| *tile |= std::mem::take(value) << 32);
            }
            patches.extend([(PlaneName::Tiles(layer), tiles), (PlaneName::Values(layer), values)]);
        }
        patches
    }
}

/// Reads a chunk's record as edits of all its cells, since version 1 does not say which cells the
/// player changed.
pub(super) fn read_record(
    body: &mut Reader<'_>,
    chunk: ChunkPos,
    shape: MapShape,
) -> Result<Record, DecodeError> {
    body.checked("a chunk that differs from its pristine state", |body| {
        let (base, patch) = (body.word()?, OldPatch::read(body, chunk, shape)?);
        let (active, old) = (patch.active, OldChunk::default().patched(patch));
        let digest_change = old.digest(chunk, |_| true).wrapping_sub(base);
        let mut patches = old.patches(chunk, shape);
        // The digest does show if the player changed no layer. Then the layers are dropped from the
        // record, so that an update of them can show.
        if old.digest(chunk, |tag| tag != FOG) == base {
            patches.retain(|(plane, _)| *plane == PlaneName::Fog);
        } else if old.digest(chunk, |tag| tag >= LAYERS) == base {
            patches.retain(|(plane, _)| plane.layer().is_none());
        }
        let part = |(plane, patch)| Part { legend: 0, role: PartRole::Edit, plane, chunk, patch };
        Ok((digest_change != 0).then(|| Record {
            base,
            digest_change,
            active,
            parts: patches.into_iter().map(part).collect(),
        }))
    })
}
