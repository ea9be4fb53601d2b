//! Tilewright as a C library. `include/tilewright.h` is made from these sources, and opens with the
//! rules for pointers on which every `unsafe` block here relies.

mod cells;
mod changes;
mod collision;
mod data;
mod drawing;
mod endless;
mod handles;
mod history;
mod light;
mod liquid;
mod loading;
mod map;
mod number;
mod objects;
mod open_map;
mod paths;
mod pointers;
mod sight;
mod status;
mod surface;
mod values;
mod walker;

pub use {
    cells::*, changes::*, collision::*, data::*, drawing::*, endless::*, handles::*, history::*,
    light::*, liquid::*, loading::*, map::*, objects::*, paths::*, sight::*, status::*, surface::*,
    values::*,
};
