//! A map's outlines, as chains for Box2D.

use crate::TwMaterial;
use crate::open_map::{FollowedSurface, MAPS, OpenMap};
use crate::pointers::{List, Out};
use crate::status::{bad_argument, call};
use crate::{TwCell, TwMap, TwStatus, TwSurface, TwVec2};
use tilewright::contour::Chain;
use tilewright::prelude::*;
use tilewright::surface::MapSurface;

/// A corner of a chain, in world units from its chunk's origin. It has the layout of Box2D's `b2Vec2`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwPoint {
    /// To the right.
    pub x: f32,
    /// Downward.
    pub y: f32,
}

/// A square of 32x32 cells. Give each chunk a static body of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwChunk {
    /// Its column among the chunks.
    pub x: i32,
    /// Its row among the chunks.
    pub y: i32,
    /// The position of its body.
    pub origin: TwVec2,
}

/// A line of one material, with its corners in the order that Box2D's one-sided chains need.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwChain {
    /// Where its corners start among the points.
    pub first_point: u32,
    /// The number of its corners. A loop does not repeat its first.
    pub point_count: u32,
    /// Whether it is closed.
    pub is_loop: bool,
    /// The ghost vertex before an open chain.
    pub before: TwPoint,
    /// The ghost vertex after an open chain.
    pub after: TwPoint,
    /// Its material. A trigger is a loop round one convex part of a trigger cell: make it a sensor.
    pub material: TwMaterial,
    /// For a trigger, its cell.
    pub cell: TwCell,
}

/// Makes a surface, which tells one physics world which chunks to build again. With `frontier_is_wall`, the chunks of an endless
/// map that are not loaded are solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_create_surface(
    map: TwMap,
    frontier_is_wall: bool,
    surface: *mut TwSurface,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let surface = unsafe { Out::new(surface, "surface") }?;
        let new =
            FollowedSurface { surface: MapSurface::new(frontier_is_wall), unreported: Vec::new() };
        MAPS.with(map, |open| surface.set(TwSurface { map, id: open.surfaces.insert(new) }))
    })
}

/// Catches up with the committed map, and lists the chunks whose chains or origins may have changed. The first list has all
/// that have any. Counting alone, or a short buffer, loses nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_surface_update(
    surface: TwSurface,
    chunks: *mut TwChunk,
    capacity: usize,
    count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let chunks = unsafe { List::new(chunks, capacity, count, "chunks") }?;
        MAPS.with(surface.map, |OpenMap { world, surfaces, .. }| {
            let FollowedSurface { surface, unreported } = surfaces.get_mut(surface.id)?;
            surface.update(world, unreported);
            let origin = |chunk: ChunkPos| world.origin() + world.layout().corner(chunk.origin());
            chunks.fill(unreported.iter().map(|&at| TwChunk {
                x: at.x,
                y: at.y,
                origin: origin(at).into(),
            }))?;
            if !chunks.only_counts() {
                unreported.clear();
            }
            Ok(())
        })
    })
}

/// Gives the chains of a chunk as of the last `tw_surface_update`. Both counts are set even if one buffer is short.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_surface_get_chains(
    surface: TwSurface,
    chunk: TwChunk,
    chains: *mut TwChain,
    chain_capacity: usize,
    chain_count: *mut usize,
    points: *mut TwPoint,
    point_capacity: usize,
    point_count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (chains, points) = unsafe {
            (
                List::new(chains, chain_capacity, chain_count, "chains")?,
                List::new(points, point_capacity, point_count, "points")?,
            )
        };
        let chunk = ChunkPos::new(chunk.x, chunk.y);
        if chunk.x.unsigned_abs().max(chunk.y.unsigned_abs()) > (1 << 25) + 1 {
            return Err(bad_argument(format_args!("chunk {chunk} is outside the world")));
        }
        MAPS.with(surface.map, |open| {
            let (surface, mut found) = (&open.surfaces.get(surface.id)?.surface, Found::default());
            surface.chains(chunk).iter().for_each(|chain| found.add_chain(chain));
            surface.visit_triggers(chunk, |part| {
                let material = TwMaterial { is_trigger: true, ..TwMaterial::default() };
                found.add(
                    part.corners,
                    TwChain {
                        is_loop: true,
                        material,
                        cell: part.cell.into(),
                        ..TwChain::default()
                    },
                );
            });
            chains.fill(found.chains.into_iter()).and(points.fill(found.points.into_iter()))
        })
    })
}

/// Frees a surface.
#[unsafe(no_mangle)]
pub extern "C" fn tw_surface_destroy(surface: TwSurface) -> TwStatus {
    call(|| MAPS.with(surface.map, |open| open.surfaces.remove(surface.id)))
}

#[derive(Default)]
struct Found {
    chains: Vec<TwChain>,
    points: Vec<TwPoint>,
}

impl Found {
    fn add(&mut self, corners: &[Vec2], chain: TwChain) {
        let (first_point, point_count) = (self.points.len() as u32, corners.len() as u32);
        self.points.extend(corners.iter().copied().map(point));
        self.chains.push(TwChain { first_point, point_count, ..chain });
    }

    fn add_chain(&mut self, chain: Chain<'_>) {
        let (&[first, second, ..], &[.., last_but_one, last]) = (chain.corners, chain.corners)
        else {
            return;
        };
        // Box2D needs both ghosts, so where the surface ends they go straight on.
        let before = point(chain.before.unwrap_or(first * 2.0 - second));
        let after = point(chain.after.unwrap_or(last * 2.0 - last_but_one));
        let (is_loop, material) = (chain.is_closed, chain.material.into());
        self.add(chain.corners, TwChain { is_loop, before, after, material, ..TwChain::default() });
    }
}

fn point(at: Vec2) -> TwPoint {
    TwPoint { x: at.x as f32, y: at.y as f32 }
}
