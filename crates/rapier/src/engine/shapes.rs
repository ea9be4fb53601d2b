//! Which colliders a chunk has, and their shapes.

use super::ColliderOptions;
use super::polyline::Line;
use super::rapier2d::parry::math::{Pose, Real, Vector};
use super::rapier2d::parry::shape::{ConvexPolygon, Shape, SharedShape};
use crate::solids::Solids;
use std::collections::BTreeMap;
use tilewright_contour::{Chains, Outlines};
use tilewright_grid::{
    CellPos, CellRect, ChunkPos, Material, Obstacles, Side, Solidity, Vec2, machine,
};

pub(crate) fn to_physics(vector: Vec2) -> Vector {
    Vector::new(vector.x as Real, vector.y as Real)
}

pub(crate) fn from_physics(vector: Vector) -> Vec2 {
    Vec2::new(vector.x.into(), vector.y.into())
}

/// What one of a chunk's colliders is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    /// All of the surface that is alike. The numbers are the bits of `f64`s, which have an order.
    /// Without a friction of its own it has the map's.
    Surface { solidity: Solidity, facing: Side, friction: Option<u64>, bounciness: u64 },
    /// Each trigger cell is a sensor of its own, so that rapier reports each.
    Trigger(CellPos),
}

impl Slot {
    fn of_surface(material: Material, options: &ColliderOptions) -> Slot {
        Slot::Surface {
            solidity: material.solidity,
            facing: material.facing,
            friction: material.friction.map(f64::to_bits),
            bounciness: material.bounciness.unwrap_or(options.bounciness.into()).to_bits(),
        }
    }
}

/// The shape that a collider should have.
pub(crate) trait Geometry {
    fn is_empty(&self) -> bool;
    fn is_same_as(&self, shape: &dyn Shape) -> bool;
    fn to_shape(&self) -> SharedShape;
}

/// The convex parts of a trigger.
impl Geometry for Vec<ConvexPolygon> {
    fn is_empty(&self) -> bool {
        self[..].is_empty()
    }

    fn is_same_as(&self, shape: &dyn Shape) -> bool {
        let old = shape.as_compound().map_or(&[][..], |compound| compound.shapes());
        let old = old.iter().map(|(_, part)| part.as_convex_polygon().map(ConvexPolygon::points));
        old.eq(self.iter().map(|part| Some(part.points())))
    }

    fn to_shape(&self) -> SharedShape {
        let parts = self.iter().map(|part| (Pose::IDENTITY, SharedShape::new(part.clone())));
        SharedShape::compound(parts.collect())
    }
}

/// A shape that was built ahead, for a chunk that had none.
impl Geometry for SharedShape {
    fn is_empty(&self) -> bool {
        false
    }

    fn is_same_as(&self, _: &dyn Shape) -> bool {
        false
    }

    fn to_shape(&self) -> SharedShape {
        self.clone()
    }
}

/// The shapes of one chunk, in the order of their slots.
pub(crate) type Built = Vec<(Slot, SharedShape)>;

/// Builds the shapes of many chunks side by side. `None` if that is not worth a thread.
pub(crate) fn build_ahead(
    solids: &Solids,
    chunks: &[ChunkPos],
    options: &ColliderOptions,
) -> Option<Vec<Built>> {
    /// More than a tick of streaming brings.
    const CHUNKS_A_THREAD: u64 = 128;
    let build = |chunks: &[ChunkPos]| {
        let mut tracer = Tracer::default();
        let shapes = |&chunk| {
            let mut built = Built::new();
            tracer.trace(solids, chunk, options, |slot, geometry| {
                built.extend((!geometry.is_empty()).then(|| (slot, geometry.to_shape())));
            });
            built
        };
        chunks.iter().map(shapes).collect::<Vec<_>>()
    };
    (machine::parts(chunks.len() as u64, CHUNKS_A_THREAD) > 1)
        .then(|| machine::map_runs(chunks, CHUNKS_A_THREAD, build).into_iter().flatten().collect())
}

/// Traces chunks, in reusable buffers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tracer {
    outlines: Outlines,
    line: Line,
    chains: Chains,
}

impl Tracer {
    /// Visits the shapes of a chunk in the order of their slots, counted from its first cell.
    pub(crate) fn trace(
        &mut self,
        solids: &Solids,
        chunk: ChunkPos,
        options: &ColliderOptions,
        mut visit: impl FnMut(Slot, &dyn Geometry),
    ) {
        let layout = solids.layout();
        if let Some(halo) = solids.halo(chunk) {
            self.outlines.trace_chains(&halo);
            self.line.set_outlines(&self.outlines, layout.cell_box());
            return visit(Slot::of_surface(Material::default(), options), &self.line);
        }
        self.chains.trace_chains(solids, chunk);
        let mut lines = BTreeMap::<_, Line>::new();
        for chain in self.chains.iter() {
            lines.entry(Slot::of_surface(chain.material, options)).or_default().add_chain(chain);
        }
        lines.iter().for_each(|(&slot, line)| visit(slot, line));

        let mut triggers = BTreeMap::<_, Vec<_>>::new();
        solids.pieces(CellRect::of_chunk(chunk), |piece| {
            if piece.material.solidity == Solidity::Trigger {
                let place = piece.place - layout.corner_pixels(chunk.origin());
                let corner = |&at: &Vec2| to_physics((place + at) * layout.units_per_pixel());
                let part =
                    ConvexPolygon::from_convex_polyline(piece.corners.iter().map(corner).collect());
                triggers.entry(piece.cell).or_default().extend(part);
            }
        });
        triggers.iter().for_each(|(&cell, parts)| visit(Slot::Trigger(cell), parts));
    }
}
