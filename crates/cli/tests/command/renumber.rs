//! `tilewright renumber`.

use crate::workshop::{Workshop, picture};
use tilewright::prelude::{CellRect, Picture, PixelSize, Rgba};

const MAP: &str = "maps/world.tilemap.json";
const ATLAS: &str = "images/tiles.png";

/// A project whose map has a terrain, and an atlas of 16x15 tiles.
fn project() -> Workshop {
    let shop = Workshop::empty();
    shop.run(&["new", ".", "--template", "blank"]).ok();
    shop
}

/// Crops or extends the atlas at its right and bottom edges.
fn resize_atlas(shop: &Workshop, width: u16, height: u16) {
    let old = picture(shop.path(ATLAS));
    let pixels = CellRect::sized(width, height)
        .cells()
        .map(|at| old.get(at.x as u32, at.y as u32).unwrap_or(Rgba::WHITE));
    let new = Picture::new(PixelSize::new(width.into(), height.into()), pixels.collect()).unwrap();
    tilewright::save_png(&new, shop.path(ATLAS)).unwrap();
}

fn render(shop: &Workshop) -> Picture {
    shop.run(&["render", MAP, "-o", "out.png"]).ok();
    picture(shop.path("out.png"))
}

#[test]
fn the_map_looks_the_same_after_its_atlas_gains_and_loses_columns_and_rows() {
    let shop = project();
    let before = render(&shop);
    for (columns, rows) in [(17, 15), (20, 18), (16, 15)] {
        resize_atlas(&shop, columns * 16, rows * 16);
        shop.run(&["check", MAP]).fails(&["tilewright renumber"]);
        let ran = shop.run(&["renumber", MAP]);
        assert!(
            ran.ok().is_empty() && ran.messages().contains(&format!("has {columns}x{rows} tiles"))
        );
        assert!(render(&shop) == before);
    }
    assert!(shop.run(&["renumber", MAP]).messages().contains("fits its atlas already"));
}

#[test]
fn a_lost_tile_or_a_bad_file_changes_no_map() {
    let shop = project();
    let before = shop.read(MAP);
    shop.write("maps/broken.tilemap.json", "{");
    resize_atlas(&shop, 17 * 16, 15 * 16);
    shop.run(&["renumber", MAP, "maps/broken.tilemap.json"])
        .fails(&["broken.tilemap.json", "line 1"]);
    shop.run(&["renumber", MAP, "town.tmx"]).fails(&["town.tmx", "only a native map"]);
    for (width, height, cause) in [
        (260, 240, "260x240 pixels, which tiles of 16x16 do not exactly fill"),
        (256, 224, "cell (19, 7) of layer \"ground\" has tile 230, which is gone"),
        (240, 240, "terrain \"grass\" has tile 16, which is gone"),
    ] {
        resize_atlas(&shop, width, height);
        shop.run(&["renumber", MAP]).fails(&["world.tilemap.json", cause]);
    }
    assert_eq!(shop.read(MAP), before);
}

#[test]
fn a_save_keeps_its_tiles_when_the_map_is_renumbered() {
    let shop = project();
    let script = "View = {}
        function View:OnStart()
            local map = self.actor:GetComponent('Tilemap')
            if map:GetSavedData() then print(map:GetCell('ground', 0, 0)) else map:SetCell('ground', 0, 0, 20); map:Save(true) end
        end";
    shop.write("component_types/View.lua", script);
    shop.play_saved(1).ok();
    resize_atlas(&shop, 17 * 16, 15 * 16);
    shop.run(&["renumber", MAP]).ok();
    assert_eq!(shop.play_saved(1).ok(), "21");
}
