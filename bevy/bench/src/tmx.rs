//! The map: 1024x1024 cells of `ground` under hills with caves in `solid`.

use bevy::prelude::*;
use bevy_tilewright::tilewright::{
    self,
    prelude::{Picture, PixelSize, Rgba},
};
use std::path::Path;

pub(crate) const FILE: &str = "map.tmx";
pub(crate) const SIDE: u32 = 1024;
/// The first solid row of the plain on which cells are dug.
const SURFACE: u32 = 256;
pub(crate) const DUG: [UVec2; 3] = [uvec2(500, SURFACE), uvec2(504, SURFACE), uvec2(508, SURFACE)];

/// Both sides put the map's top left at the origin.
pub(crate) fn center(cell: UVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * vec2(16.0, -16.0)
}

fn is_solid(x: u32, y: u32) -> bool {
    let (across, down) = (x as f32, y as f32);
    let is_cave = (across / 7.0 + (down / 11.0).sin() * 2.0).sin()
        * (down / 5.0 + (across / 13.0).cos()).sin()
        > 0.3;
    y >= SURFACE && !(is_cave && y > SURFACE + 8)
}

pub(crate) fn write(folder: &Path) -> Result {
    tilewright::save_png(
        &Picture::filled(PixelSize::new(32, 16), Rgba::WHITE)?,
        folder.join("tiles.png"),
    )?;
    let layer = |id: u32, name: &str, tile: fn(u32, u32) -> u32| {
        let tiles: Vec<_> =
            (0..SIDE * SIDE).map(|at| tile(at % SIDE, at / SIDE).to_string()).collect();
        format!(
            r#"<layer id="{id}" name="{name}" width="{SIDE}" height="{SIDE}"><data encoding="csv">{}</data></layer>"#,
            tiles.join(",")
        )
    };
    let (ground, solid) =
        (layer(1, "ground", |_, _| 1), layer(2, "solid", |x, y| 2 * u32::from(is_solid(x, y))));
    // The peer collides only with tiles that have a shape.
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="2" columns="2">
<image source="tiles.png" width="32" height="16"/>
<tile id="1"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
</tileset>{ground}{solid}</map>"#
    );
    Ok(std::fs::write(folder.join(FILE), map)?)
}
