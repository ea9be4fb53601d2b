//! Works out which colliders a chunk has, and traces their shapes.

use super::ColliderOptions;
use super::collider_key::ColliderKey;
use super::geometry::Geometry;
use super::polyline::PolylineBuilder;
use super::rapier2d::parry::shape::{ConvexPolygon, SharedShape};
use super::vectors::to_physics;
use std::collections::BTreeMap;
use tilewright_contour::{Chains, Outlines};
use tilewright_grid::{ChunkPos, Material, Obstacles, machine};
use tilewright_surface::MapSurface;

/// The shapes of one chunk, sorted by their keys.
pub(crate) type ChunkShapes = Vec<(ColliderKey, SharedShape)>;

/// Builds the shapes of many chunks in parallel. Returns `None` if only one thread would be used.
pub(crate) fn build_ahead(
    surface: &MapSurface,
    chunks: &[ChunkPos],
    options: &ColliderOptions,
) -> Option<Vec<ChunkShapes>> {
    /// This is more chunks than one tick of streaming loads, so that streaming starts no threads.
    const CHUNKS_PER_THREAD: u64 = 128;
    let build = |chunks: &[ChunkPos]| {
        let mut tracer = Tracer::default();
        let shapes = |&chunk| {
            let mut built = ChunkShapes::new();
            tracer.trace(surface, chunk, options, |key, geometry| {
                built.extend((!geometry.is_empty()).then(|| (key, geometry.to_shape())));
            });
            built
        };
        chunks.iter().map(shapes).collect::<Vec<_>>()
    };
    (machine::parts(chunks.len() as u64, CHUNKS_PER_THREAD) > 1).then(|| {
        machine::map_runs(chunks, CHUNKS_PER_THREAD, build).into_iter().flatten().collect()
    })
}

/// Traces chunks, in reusable buffers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tracer {
    outlines: Outlines,
    line: PolylineBuilder,
    chains: Chains,
}

impl Tracer {
    /// Visits the shapes of a chunk in the order of their keys. Their coordinates are relative to
    /// the chunk's first cell.
    pub(crate) fn trace(
        &mut self,
        surface: &MapSurface,
        chunk: ChunkPos,
        options: &ColliderOptions,
        mut visit: impl FnMut(ColliderKey, &dyn Geometry),
    ) {
        let layout = surface.obstacles().layout();
        if let Some(halo) = surface.plain_cells(chunk) {
            self.outlines.trace_chains(&halo);
            self.line.set_outlines(&self.outlines, layout.cell_box());
            return visit(options.surface_key(Material::default()), &self.line);
        }
        self.chains.trace_chains(surface.obstacles(), chunk);
        let mut lines = BTreeMap::<_, PolylineBuilder>::new();
        for chain in self.chains.iter() {
            lines.entry(options.surface_key(chain.material)).or_default().add_chain(chain);
        }
        lines.iter().for_each(|(&key, line)| visit(key, line));

        let mut triggers = BTreeMap::<_, Vec<_>>::new();
        surface.visit_trigger_shapes(chunk, |part| {
            let corners = part.corners.iter().copied().map(to_physics).collect();
            triggers
                .entry(part.cell)
                .or_default()
                .extend(ConvexPolygon::from_convex_polyline(corners));
        });
        triggers.iter().for_each(|(&cell, parts)| visit(ColliderKey::Trigger(cell), parts));
    }
}
