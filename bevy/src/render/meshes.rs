//! Cuts draws into shapes that stay the same as a camera moves, and makes their meshes.

use crate::space::to_bevy;
use bevy::asset::RenderAssetUsages;
use bevy::math::DVec2;
use bevy::mesh::{
    Indices, MeshVertexAttribute, PrimitiveTopology, VertexAttributeValues, VertexFormat,
};
use bevy::prelude::*;
use std::ops::Range;
use tilewright::grid::PixelRect;
use tilewright::prelude::{PixelSize, Rgba};
use tilewright::render::{Draw, Geometry, Quad, Run, TileGrid, Version};

pub(super) const SOURCE: MeshVertexAttribute =
    MeshVertexAttribute::new("Tile_Source", 0x7477_0001, VertexFormat::Uint16x4);
pub(super) const TINT: MeshVertexAttribute =
    MeshVertexAttribute::new("Tile_Tint", 0x7477_0002, VertexFormat::Unorm8x4);

/// Names the contents of a mesh.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum MeshKey {
    /// The tiles of one chunk that just fill their cells.
    Chunk(Version),
    /// Tiles that may cover each other, whose rows run across the chunks in view.
    Rows(Vec<RunKey>),
    /// Objects and images.
    Quads(Vec<QuadKey>),
    /// A square that shows the whole of a picture of this size.
    Overlay(PixelSize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct RunKey {
    batch: Version,
    tiles: Range<u32>,
    frame: u32,
    tint: Rgba,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct QuadKey {
    /// Its origin and its two edges, in fine steps, so that the camera's rounding does not show.
    geometry: [[i32; 2]; 3],
    source: PixelRect,
    tint: Rgba,
}

/// A mesh at its place in the pixels of a view.
pub(super) struct Shape<'a> {
    pub(super) key: MeshKey,
    pub(super) start: DVec2,
    pub(super) scale: DVec2,
    /// Makes the mesh, which is needed only if none has this key yet.
    pub(super) make: &'a dyn Fn() -> Mesh,
}

pub(super) fn visit_shapes(draw: &Draw<'_>, mut visit: impl FnMut(Shape<'_>)) {
    let mesh_with = |geometry: Geometry<'_>| {
        let mut part: Draw<'_> = *draw;
        part.geometry = geometry;
        mesh_of(part.quads())
    };
    match draw.geometry {
        Geometry::Tiles(grid, batches) => {
            let step = DVec2::new(grid.x.step, grid.y.step);
            for batch in batches {
                let mut own = rebased(grid, DVec2::ZERO, DVec2::ONE);
                own.anchor = batch.chunk();
                let first_cell =
                    DVec2::from(grid.first_cell(batch.chunk()).map(|cells| cells as f64));
                let make = || mesh_with(Geometry::Tiles(&own, std::slice::from_ref(batch)));
                let key = MeshKey::Chunk(batch.version());
                visit(Shape {
                    key,
                    start: start_of(grid) + first_cell * step,
                    scale: step,
                    make: &make,
                });
            }
        }
        Geometry::Placed(grid, runs @ [first, ..]) => {
            let (corner, scale) = (to_bevy(first.corner), to_bevy(grid.zoom()));
            let own = rebased(grid, -corner, to_bevy(grid.tile_size.into()));
            let key = MeshKey::Rows(runs.iter().map(RunKey::of).collect());
            visit(Shape {
                key,
                start: start_of(grid) + corner * scale,
                scale,
                make: &|| mesh_with(Geometry::Placed(&own, runs)),
            });
        }
        _ => {
            let Some(start) = draw.quads().next().map(|first| Vec2::from(first.origin)) else {
                return;
            };
            let quads = || {
                draw.quads()
                    .map(|quad| Quad { origin: (Vec2::from(quad.origin) - start).into(), ..quad })
            };
            let key = MeshKey::Quads(quads().map(QuadKey::of).collect());
            visit(Shape {
                key,
                start: start.as_dvec2(),
                scale: DVec2::ONE,
                make: &|| mesh_of(quads()),
            });
        }
    }
}

fn start_of(grid: &TileGrid) -> DVec2 {
    DVec2::new(grid.x.start, grid.y.start)
}

fn rebased(grid: &TileGrid, start: DVec2, step: DVec2) -> TileGrid {
    let mut grid = *grid;
    (grid.x.start, grid.y.start, grid.x.step, grid.y.step) = (start.x, start.y, step.x, step.y);
    grid
}

impl RunKey {
    fn of(run: &Run) -> RunKey {
        RunKey {
            batch: run.batch.version(),
            tiles: run.tiles.clone(),
            frame: run.frame,
            tint: run.tint,
        }
    }
}

impl QuadKey {
    fn of(Quad { origin, right, down, source, tint }: Quad) -> QuadKey {
        let fine = |pixels: f32| (pixels * TileGrid::FINE as f32).round() as i32;
        QuadKey { geometry: [origin, right, down].map(|vector| vector.map(fine)), source, tint }
    }
}

/// The mesh has Y up, where the quads have it down.
pub(super) fn mesh_of(quads: impl Iterator<Item = Quad>) -> Mesh {
    let (mut positions, mut texels, mut sources, mut tints, mut indices) =
        (vec![], vec![], vec![], vec![], vec![]);
    for quad in quads {
        let (PixelRect { x, y, width, height }, Rgba { r, g, b, a }) = (quad.source, quad.tint);
        indices.extend([0, 1, 2, 0, 2, 3].map(|corner| positions.len() as u32 + corner));
        positions.extend(quad.corners().map(|[x, y]| [x, -y, 0.0]));
        texels.extend(
            [[0, 0], [width, 0], [width, height], [0, height]].map(|at| at.map(|it| it as f32)),
        );
        sources.extend([[x, y, width, height].map(|it| it as u16); 4]);
        tints.extend([[r, g, b, a]; 4]);
    }
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, texels)
        .with_inserted_attribute(SOURCE, VertexAttributeValues::Uint16x4(sources))
        .with_inserted_attribute(TINT, VertexAttributeValues::Unorm8x4(tints))
        .with_inserted_indices(Indices::U32(indices))
}
