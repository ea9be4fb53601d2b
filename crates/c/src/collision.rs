//! Materials, the mover and rays.

use crate::open_map::{MAPS, with_layer};
use crate::pointers::{Buffer, List, Out, input, options_or, slice};
use crate::status::{bad_argument, call};
use crate::{TwBox, TwCell, TwLayer, TwMap, TwStatus, TwVec2};
use tilewright::contour::Contact;
use tilewright::grid::{Material, Solidity};
use tilewright::prelude::*;
use tilewright::store::Object;

/// How a surface behaves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwMaterial {
    /// It holds only what comes from the side that it faces.
    pub is_one_way: bool,
    /// It stops nothing, and is only reported.
    pub is_trigger: bool,
    /// Whether `friction` is set. If not, use your own default.
    pub has_friction: bool,
    /// Whether `bounciness` is set.
    pub has_bounciness: bool,
    /// From 0 up.
    pub friction: f64,
    /// From 0 up, where 1 gives all speed back.
    pub bounciness: f64,
}

impl From<Material> for TwMaterial {
    fn from(material: Material) -> TwMaterial {
        TwMaterial {
            is_one_way: material.solidity == Solidity::OneWay,
            is_trigger: material.solidity == Solidity::Trigger,
            has_friction: material.friction.is_some(),
            has_bounciness: material.bounciness.is_some(),
            friction: material.friction.unwrap_or_default(),
            bounciness: material.bounciness.unwrap_or_default(),
        }
    }
}

/// Replaces a tile's material at once. A zeroed material is plain solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_set_tile_material(
    map: TwMap,
    tile: u32,
    material: *const TwMaterial,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let material = unsafe { input(material, "material") }?;
        let mut new = Material::default();
        new.solidity = match (material.is_one_way, material.is_trigger) {
            (false, false) => Solidity::Solid,
            (true, false) => Solidity::OneWay,
            (false, true) => Solidity::Trigger,
            (true, true) => return Err(bad_argument("a trigger cannot be one-way")),
        };
        new.friction = material.has_friction.then_some(material.friction);
        new.bounciness = material.has_bounciness.then_some(material.bounciness);
        MAPS.with(map, |open| Ok(open.world.set_tile_material(Tile::from_bits(tile), new)?))
    })
}

/// Gives a tile a polygon as its shape, in pixels from the top left of its picture. With no corners it fills its cell again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_set_tile_polygon(
    map: TwMap,
    tile: u32,
    corners: *const TwVec2,
    count: usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let corners = unsafe { slice(corners, count, "corners") }?;
        let polygon =
            (count > 0).then(|| Object::polygon(corners.iter().map(|&corner| corner.into())));
        MAPS.with(map, |open| {
            Ok(open.world.set_tile_shapes(Tile::from_bits(tile), Vec::from_iter(polygon))?)
        })
    })
}

/// How a box moves.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TwMoveOptions {
    /// The highest step that it walks up or down.
    pub step_height: f64,
    /// The steepest ground, in degrees. Anything steeper is a wall.
    pub max_slope: f64,
    /// Whether it falls through one-way tiles.
    pub drops_through: bool,
    /// For a map seen from above. Every grid but the orthogonal one needs it.
    pub is_top_down: bool,
    /// Whether chunks that are not loaded are solid.
    pub frontier_is_wall: bool,
    /// Whether a map that has moved first carries and pushes the box.
    pub rides: bool,
}

/// Options for a walker that takes no steps, and slopes of up to 50 degrees.
#[unsafe(no_mangle)]
pub extern "C" fn tw_default_move_options() -> TwMoveOptions {
    let Mover { step_height, max_slope, drop_through, top_down, frontier_is_wall, rides, .. } =
        Mover::default();
    TwMoveOptions {
        step_height,
        max_slope,
        drops_through: drop_through,
        is_top_down: top_down,
        frontier_is_wall,
        rides,
    }
}

/// What a box or a ray has met. If it met nothing, all of it is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwContact {
    /// Whether it met anything.
    pub is_hit: bool,
    /// The cell.
    pub cell: TwCell,
    /// Points out of the surface.
    pub normal: TwVec2,
    /// The material of the surface.
    pub material: TwMaterial,
}

impl From<Contact> for TwContact {
    fn from(Contact { cell, normal, material, .. }: Contact) -> TwContact {
        TwContact {
            is_hit: true,
            cell: cell.into(),
            normal: normal.into(),
            material: material.into(),
        }
    }
}

/// Where a box has ended, and what it touched.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwMoved {
    /// The middle of the box.
    pub center: TwVec2,
    /// What it stands on.
    pub ground: TwContact,
    /// What it ran into at its side.
    pub wall: TwContact,
    /// What it hit above.
    pub ceiling: TwContact,
    /// Whether it started in solid, and could not be pushed out.
    pub is_stuck: bool,
    /// The number of trigger cells on its way.
    pub trigger_count: usize,
}

/// Moves a box through the committed cells. It passes through nothing at any speed, and the map keeps no state for it.
/// `triggers` gets the trigger cells on its way, and may be NULL. If it is short, `moved` is still set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_move_box(
    map: TwMap,
    bounds: TwBox,
    by: TwVec2,
    options: *const TwMoveOptions,
    moved: *mut TwMoved,
    triggers: *mut TwCell,
    capacity: usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (options, moved, triggers) = unsafe {
            (
                options_or(options, tw_default_move_options())?,
                Out::new(moved, "moved")?,
                Buffer::optional(triggers, capacity, "triggers")?,
            )
        };
        let mut mover = Mover::default();
        (mover.step_height, mover.max_slope) = (options.step_height, options.max_slope);
        (mover.drop_through, mover.top_down) = (options.drops_through, options.is_top_down);
        (mover.frontier_is_wall, mover.rides) = (options.frontier_is_wall, options.rides);
        MAPS.with(map, |open| {
            let end = open.world.move_box(&mover, bounds.into(), by.into())?;
            let [ground, wall, ceiling] = [end.ground, end.wall, end.ceiling]
                .map(|it| it.map(TwContact::from).unwrap_or_default());
            moved.set(TwMoved {
                center: end.bounds.center().into(),
                ground,
                wall,
                ceiling,
                is_stuck: end.is_stuck,
                trigger_count: end.triggers.len(),
            })?;
            triggers.map_or(Ok(()), |triggers| {
                triggers.fill(end.triggers.into_iter().map(TwCell::from))
            })
        })
    })
}

/// Where a ray has ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwRayHit {
    /// What it met, if anything.
    pub contact: TwContact,
    /// Where it met that.
    pub point: TwVec2,
    /// How far that is from its start.
    pub distance: f64,
}

/// Finds the first surface along a ray. It passes triggers, platforms from below, and solid that it starts in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_cast_ray(
    map: TwMap,
    start: TwVec2,
    direction: TwVec2,
    length: f64,
    hit: *mut TwRayHit,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let hit = unsafe { Out::new(hit, "hit") }?;
        let ray = Ray::new(start.into(), direction.into(), length)?;
        MAPS.with(map, |open| {
            hit.set(open.world.cast_ray(&ray).map_or_else(TwRayHit::default, |at| {
                let (cell, normal, material) =
                    (at.cell.into(), at.normal.into(), at.material.into());
                TwRayHit {
                    contact: TwContact { is_hit: true, cell, normal, material },
                    point: at.point.into(),
                    distance: at.distance,
                }
            }))
        })
    })
}

/// Lists the colliding cells that reach into a box, triggers included, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_overlap_box(
    map: TwMap,
    bounds: TwBox,
    cells: *mut TwCell,
    capacity: usize,
    count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let cells = unsafe { List::new(cells, capacity, count, "cells") }?;
        MAPS.with(map, |open| {
            cells.fill(open.world.overlaps(bounds.into())?.iter().map(|it| it.cell.into()))
        })
    })
}

/// Says whether a tile in a cell would put solid into a box. Ask before you place a block.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_layer_would_bury(
    layer: TwLayer,
    cell: TwCell,
    tile: u32,
    bounds: TwBox,
    would_bury: *mut bool,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let would_bury = unsafe { Out::new(would_bury, "would_bury") }?;
        with_layer(layer, |open, id| {
            would_bury.set(open.world.would_bury(
                id,
                cell.into(),
                Tile::from_bits(tile),
                bounds.into(),
            )?)
        })
    })
}
