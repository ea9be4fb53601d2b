//! Sky and lamp light.

use crate::open_map::MAPS;
use crate::pointers::{Buffer, options_or, slice};
use crate::status::{bad_argument, call};
use crate::{TwCell, TwColor, TwMap, TwRect, TwStatus};
use tilewright::light::{LightOptions, Margin};
use tilewright::prelude::*;

/// A lamp.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwLamp {
    /// Where it is.
    pub cell: TwCell,
    /// Its red light. A value above 1 shines further.
    pub red: f32,
    /// Its green light.
    pub green: f32,
    /// Its blue light.
    pub blue: f32,
}

/// How to compute light.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TwLightOptions {
    /// The white light above the map, and in each cell with no solid and no ground tile.
    pub sky: f32,
    /// The share of light that leaves a cell of air.
    pub air_decay: f32,
    /// The share of light that leaves a solid cell.
    pub solid_decay: f32,
    /// The least brightness, from 0 to 1.
    pub ambient: f32,
    /// The cells computed round the rectangle, so that lamps off screen shine in. With -1, as many as matter.
    pub margin: i32,
    /// The lamps.
    pub lamps: *const TwLamp,
    /// The number of lamps.
    pub lamp_count: usize,
}

/// Daylight without lamps.
#[unsafe(no_mangle)]
pub extern "C" fn tw_default_light_options() -> TwLightOptions {
    let LightOptions { sky, air_decay, solid_decay, ambient, .. } = LightOptions::default();
    TwLightOptions {
        sky,
        air_decay,
        solid_decay,
        ambient,
        margin: -1,
        lamps: std::ptr::null(),
        lamp_count: 0,
    }
}

/// Gives the light of a rectangle as one pixel for each cell, row by row. Stretch it over those cells, and multiply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_compute_light(
    map: TwMap,
    rect: TwRect,
    options: *const TwLightOptions,
    pixels: *mut TwColor,
    capacity: usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (options, pixels) = unsafe {
            (
                options_or(options, tw_default_light_options())?,
                Buffer::new(pixels, capacity, "pixels")?,
            )
        };
        // SAFETY: the same rules hold for the pointer in the options.
        let lamps = unsafe { slice(options.lamps, options.lamp_count, "lamps") }?;
        let (mut lighting, mut light) = (Lighting::default(), Vec::new());
        lighting.sources.extend(
            lamps.iter().map(|it| LightSource::new(it.cell.into(), [it.red, it.green, it.blue])),
        );
        let own = &mut lighting.options;
        (own.sky, own.ambient) = (options.sky, options.ambient);
        (own.air_decay, own.solid_decay) = (options.air_decay, options.solid_decay);
        own.margin = match options.margin {
            -1 => Margin::Auto,
            cells @ 0.. => Margin::Cells(cells as u32),
            other => {
                return Err(bad_argument(format_args!(
                    "margin: found {other}, expected -1 or more"
                )));
            }
        };
        MAPS.with(map, |open| {
            open.world.compute_light(rect.cells()?, &lighting, &mut light)?;
            pixels.fill_colors(&light)
        })
    })
}

/// Makes a tile a lamp of this colour wherever it lies.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_set_tile_glow(
    map: TwMap,
    tile: u32,
    red: f32,
    green: f32,
    blue: f32,
) -> TwStatus {
    call(|| {
        MAPS.with(map, |open| {
            Ok(open
                .world
                .set_tile_light(Tile::from_bits(tile), Optics::glowing([red, green, blue]))?)
        })
    })
}
