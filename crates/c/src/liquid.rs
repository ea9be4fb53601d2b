//! Liquids, their reactions, and terrain that falls.

use crate::handles::bad_handle;
use crate::open_map::{MAPS, OpenMap, with_layer};
use crate::pointers::{Buffer, List, Out, input, optional_text, options_or, slice, text};
use crate::status::{Outcome, bad_argument, call};
use crate::{TwCell, TwColor, TwLayer, TwMap, TwRect, TwStatus, TwTerrain};
use std::ffi::c_char;
use tilewright::liquid::{StepOptions, Substance};
use tilewright::prelude::*;

/// The kind of liquid that every map calls "water".
pub const TW_WATER: u8 = 1;
/// The kind of liquid that every map calls "lava".
pub const TW_LAVA: u8 = 2;
/// The kind of liquid that every map calls "honey".
pub const TW_HONEY: u8 = 3;

/// The liquid in one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwLiquid {
    /// Its kind, or 0 if the cell is dry.
    pub kind: u8,
    /// How much there is. A full cell has 255.
    pub amount: u8,
}

/// How a kind of liquid behaves.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TwLiquidOptions {
    /// A denser kind sinks through a lighter one.
    pub density: f64,
    /// It moves once in so many steps.
    pub interval: u32,
    /// Whether all of it that is connected finds one level.
    pub has_pressure: bool,
    /// A film of this amount or less dries up.
    pub evaporation: u8,
}

/// A liquid that flows as water does.
#[unsafe(no_mangle)]
pub extern "C" fn tw_default_liquid_options() -> TwLiquidOptions {
    let LiquidProperties { density, interval, pressure, evaporation, .. } =
        LiquidProperties::default();
    TwLiquidOptions { density, interval, has_pressure: pressure, evaporation }
}

/// Adds a kind of liquid, or changes the one with this name, and gives its number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_define_liquid(
    map: TwMap,
    name: *const c_char,
    options: *const TwLiquidOptions,
    kind: *mut u8,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (name, options, kind) = unsafe {
            (
                text(name, "name")?,
                options_or(options, tw_default_liquid_options())?,
                Out::new(kind, "kind")?,
            )
        };
        let mut new = LiquidProperties::default();
        (new.density, new.interval) = (options.density, options.interval);
        (new.pressure, new.evaporation) = (options.has_pressure, options.evaporation);
        MAPS.with(map, |open| kind.set(open.world.define_liquid(name, new)?.number()))
    })
}

/// Finds the number of a kind of liquid by its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_find_liquid(
    map: TwMap,
    name: *const c_char,
    kind: *mut u8,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (name, kind) = unsafe { (text(name, "name")?, Out::new(kind, "kind")?) };
        MAPS.with(map, |open| kind.set(open.world.liquids().kind(name)?.number()))
    })
}

/// Gives the name of a kind of liquid, or "" for 0. The count includes the zero at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_get_liquid_name(
    map: TwMap,
    kind: u8,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let name = unsafe { List::new(name, capacity, count, "name") }?;
        MAPS.with(map, |open| {
            name.fill_text(
                open.names().liquid_kind(kind)?.map_or("", |kind| open.world.liquids().name(kind)),
            )
        })
    })
}

/// What happens at each step where a liquid touches another liquid or a terrain. Each of the three is a name.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TwReaction {
    /// The liquid.
    pub a: *const c_char,
    /// What it touches.
    pub b: *const c_char,
    /// The liquid or the terrain that appears, or NULL.
    pub makes: *const c_char,
    /// The amount that `a` loses.
    pub a_loses: u8,
    /// The amount that `b` loses. A terrain that loses any is removed.
    pub b_loses: u8,
}

/// Adds a reaction, or replaces the one between the same two. A name that both a liquid and a terrain have means the liquid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_define_reaction(
    map: TwMap,
    reaction: *const TwReaction,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let reaction = unsafe { input(reaction, "reaction") }?;
        // SAFETY: the same rules hold for the pointers in the reaction.
        let (a, b, makes) = unsafe {
            (
                text(reaction.a, "a")?,
                text(reaction.b, "b")?,
                optional_text(reaction.makes, "makes")?,
            )
        };
        MAPS.with(map, |OpenMap { world, .. }| {
            let mut new = Reaction::new(substance(world, a)?, substance(world, b)?);
            new.makes = makes.map(|name| substance(world, name)).transpose()?;
            (new.a_loses, new.b_loses) = (reaction.a_loses, reaction.b_loses);
            Ok(world.define_reaction(new)?)
        })
    })
}

fn substance(map: &LiveMap, name: &str) -> Outcome<Substance> {
    let terrain = || map.terrains().id(name).ok().map(|terrain| map.substance_of(terrain));
    let found = map.liquids().kind(name).ok().map(Substance::from).or_else(terrain);
    found.ok_or_else(|| bad_argument(format_args!("there is no liquid or terrain named {name:?}")))
}

/// Says whether a terrain falls on a layer at each step of the liquid, as sand does, and whether it then slides into piles.
#[unsafe(no_mangle)]
pub extern "C" fn tw_layer_set_falling(
    layer: TwLayer,
    terrain: TwTerrain,
    falls: bool,
    slides: bool,
) -> TwStatus {
    call(|| {
        with_layer(layer, |open, id| {
            let terrain = open.names().terrain(terrain)?.ok_or_else(|| bad_handle("terrain"))?;
            let fall = falls.then_some(if slides { Fall::Sliding } else { Fall::Straight });
            Ok(open.world.set_falling(id, terrain, fall)?)
        })
    })
}

/// Replaces a cell's liquid at once. A cell that the map does not have is not changed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_set_liquid(map: TwMap, cell: TwCell, liquid: TwLiquid) -> TwStatus {
    call(|| {
        MAPS.with(map, |open| {
            let liquid = open.names().liquid(liquid.kind, liquid.amount)?;
            open.world.set_liquid(cell.into(), liquid);
            Ok(())
        })
    })
}

/// Gives the liquid of a rectangle, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_get_liquids(
    map: TwMap,
    rect: TwRect,
    liquids: *mut TwLiquid,
    capacity: usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let liquids = unsafe { Buffer::new(liquids, capacity, "liquids") }?;
        let describe = |liquid: Liquid| TwLiquid {
            kind: liquid.kind().map_or(0, LiquidKind::number),
            amount: liquid.amount(),
        };
        MAPS.with(map, |open| {
            let mut read = Vec::new();
            open.world.liquid().read(rect.cells()?, &mut read)?;
            liquids.fill(read.into_iter().map(describe))
        })
    })
}

/// How to step the liquid.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TwStepOptions {
    /// The most cells to serve. The rest go first in later steps.
    pub budget: u32,
    /// Whether pools come to rest flat.
    pub levels_pools: bool,
    /// The terrain that appears where lava meets water, if it is not zeroed.
    pub harden: TwTerrain,
}

/// Options that serve up to 20,000 cells, and level pools.
#[unsafe(no_mangle)]
pub extern "C" fn tw_default_step_options() -> TwStepOptions {
    let StepOptions { budget, level, .. } = StepOptions::default();
    TwStepOptions { budget, levels_pools: level, harden: TwTerrain::default() }
}

/// Moves all liquid and falling terrain once. `active` gets the number of cells that may still move, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_step_liquid(
    map: TwMap,
    options: *const TwStepOptions,
    active: *mut u64,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (options, active) = unsafe {
            (options_or(options, tw_default_step_options())?, Out::optional(active, "active")?)
        };
        MAPS.with(map, |open| {
            let mut step = LiquidStep::default();
            (step.options.budget, step.options.level) = (options.budget, options.levels_pools);
            step.harden = open.names().terrain(options.harden)?;
            active.set(open.world.step_liquid(&step)?.active)
        })
    })
}

/// Draws the liquid of a rectangle, row by row, with `resolution` pixels along each cell. `colors` has a colour for each kind
/// from 1 on, and later kinds are not drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_compute_liquid(
    map: TwMap,
    rect: TwRect,
    resolution: u32,
    colors: *const TwColor,
    color_count: usize,
    pixels: *mut TwColor,
    capacity: usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (colors, pixels) = unsafe {
            (slice(colors, color_count, "colors")?, Buffer::new(pixels, capacity, "pixels")?)
        };
        MAPS.with(map, |OpenMap { world, .. }| {
            let (mut look, mut picture) = (LiquidColors::default(), Vec::new());
            look.resolution = resolution;
            for kind in world.liquids().kinds() {
                if let Some(&color) = colors.get(usize::from(kind.number()) - 1) {
                    look.set_color(kind, color.into());
                }
            }
            world.compute_liquid(rect.cells()?, &look, &mut picture)?;
            pixels.fill_colors(&picture)
        })
    })
}
