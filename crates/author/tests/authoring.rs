//! Strokes, history and previews.

use proptest::prelude::*;
use std::num::NonZeroU8;
use tilewright_author::{Author, Ink, Pen, Preview, ReshapeError, Synced, TileStamp, Turn};
use tilewright_autotile::{Terrain, Terrains};
use tilewright_grid::*;
use tilewright_store::*;
use tilewright_world::{Brush, LiveMap, Region, WriteOptions};

const STAGGER: Stagger = Stagger { axis: Axis::Y, shifted: Parity::Odd };
const GRIDS: [Orientation; 4] = [
    Orientation::Orthogonal,
    Orientation::Isometric { rows: 40 },
    Orientation::Staggered(STAGGER),
    Orientation::Hexagonal { stagger: STAGGER, side: 4 },
];

fn terrain(name: &str, first: u16) -> Terrain {
    Terrain::new(name, std::array::from_fn(|mask| vec![Tile::from(first + mask as u16)]))
}

/// Tiles 1 to 16 are `dirt` and 17 to 32 a Wang set. The second layer has values and free tiles.
fn author_on(grid: Orientation, rect: CellRect) -> Author {
    let mut wang = WangSet::default();
    wang.kind = WangKind::Corner;
    for name in ["sand", "moss"] {
        let mut color = WangColor::default();
        color.name = name.to_owned();
        wang.colors.push(color);
    }
    let colors = |n: u8| std::array::from_fn(|at| (at as u8 & 1) * (1 + (n >> (at / 2) & 1)));
    wang.tiles =
        (0..16).map(|n| WangTile { index: 16 + u32::from(n), colors: colors(n) }).collect();
    let mut info = TilesetInfo::default();
    info.wang_sets.push(wang);
    let atlas = Atlas::new("tiles.png", 8, 8, PixelSize::new(8, 8)).unwrap();

    let (mut values, mut free) = (Field::new(), Vec::new());
    for cell in CellRect::sized(40, 40).cells().step_by(7) {
        values.set(cell, 3);
        let stacked =
            |depth| FreeTile { dx: 2, alpha: 128, depth, ..FreeTile::new(cell, 60.into()) };
        free.extend([0, 1].map(stacked));
    }
    let map = Map::builder(Extent::Bounded(rect))
        .layout(Layout::new(grid, PixelSize::new(8, 8)).unwrap())
        .tileset(Tileset::from(atlas).with_info(info))
        .layer(Layer::new("solid").with_role(Role::Colliding))
        .layer(Layer::new("stacks").with_values(values).with_free_tiles(free));
    let terrains = Terrains::new([terrain("dirt", 1)]).unwrap();
    Author::new(LiveMap::new(map.build().unwrap(), terrains).unwrap())
}

fn author() -> Author {
    author_on(Orientation::Orthogonal, CellRect::sized(70, 40))
}

fn dirt(author: &Author) -> Pen {
    Pen::new(author.map().layer_id("solid").unwrap(), author.map().terrains().id("dirt").unwrap())
}

fn drag(author: &mut Author, pen: Pen, cells: &[(i32, i32)]) {
    cells.iter().for_each(|&(x, y)| author.stroke_to(pen, CellPos::new(x, y)).unwrap());
    author.end_stroke();
}

/// All that a step can change.
fn contents(map: &LiveMap) -> impl PartialEq + std::fmt::Debug + use<> {
    let chunks = |layer: &Layer| map.extent().rect().chunks().map(|at| layer.chunk(at)).collect();
    let layers = map.layers().map(|(_, layer)| (layer.name().to_owned(), chunks(layer)));
    let cells = |list: &LayerChunk| {
        let rows = (0..CHUNK_SIDE).map(|y| (list.tiles.row(y), list.values.row(y)));
        StateHasher::of(&(rows.collect::<Vec<_>>(), &list.free_tiles))
    };
    let layers = layers.map(|(name, all): (_, Vec<_>)| (name, all.iter().map(cells).collect()));
    let layers: Vec<(String, Vec<u64>)> = layers.collect();
    (map.extent(), map.layout(), layers, map.terrains().iter().len())
}

#[derive(Clone, Debug)]
struct Act {
    kind: u8,
    layer: usize,
    brush: u16,
    size: NonZeroU8,
    path: Vec<CellPos>,
}

fn acts() -> impl Strategy<Value = Vec<Act>> {
    let cell = (-5..75, -5..45).prop_map(|(x, y)| CellPos::new(x, y));
    let parts = (0..16u8, 0..4usize, 0..128u16, 1..6u8, prop::collection::vec(cell, 2..5));
    let act = parts.prop_map(|(kind, layer, brush, size, path)| Act {
        kind,
        layer,
        brush,
        size: NonZeroU8::new(size).unwrap(),
        path,
    });
    prop::collection::vec(act, 1..12)
}

/// Some acts are refused, as terrain on hexagons is. Those must leave no trace either.
fn perform(author: &mut Author, act: &Act, mut after_move: impl FnMut(&Author)) {
    let map = author.map();
    let (layer, _) = map.layers().nth(act.layer % map.layers().len()).unwrap();
    let brush = match act.brush {
        id @ 0..=66 => Brush::Tile(id.into()),
        n => Brush::Terrain(map.terrains().iter().nth(usize::from(n % 4)).map(|(id, _)| id)),
    };
    let (from, to) = (act.path[0], act.path[1]);
    let rect = CellRect::new(from, 9, 6).unwrap();
    match act.kind {
        0 => drop(author.edit(layer, |map| map.fill_rect(layer, rect, brush))),
        1 => drop(author.edit(layer, |map| map.flood_fill(layer, from, None, brush))),
        2 => {
            let clip = map.copy(layer, &Region::rect(rect).unwrap()).unwrap();
            author.edit(layer, |map| map.paste(layer, to, &clip, WriteOptions::default())).unwrap();
        }
        3 => drop(author.resize(CellRect::new(from, 50, 45).unwrap())),
        4 => author.add_layer(Layer::new("extra")).unwrap(),
        5 if map.layers().len() > 1 => author.remove_layer(layer).unwrap(),
        6 => drop(author.define_terrain(terrain("rock", 33))),
        7 => {
            let first = map.terrains().iter().next().unwrap().0;
            _ = author.redefine_terrain(first, terrain("dirt", 1 + act.brush % 2 * 48));
        }
        _ => {
            let stamp = TileStamp::between(map, 1.into(), (1 + act.brush % 64).into()).unwrap();
            let ink = match act.kind {
                8 => Ink::Stamp(stamp.turned(map.layout(), Turn::Clockwise)),
                9 => Ink::Value(u32::from(act.brush % 4)),
                _ => Ink::Brush(brush),
            };
            for &cell in &act.path {
                _ = author.stroke_to(Pen::new(layer, ink).with_size(act.size), cell);
                after_move(author);
            }
            author.end_stroke();
        }
    }
}

proptest! {
    #![proptest_config(tilewright_oracles::seeded(96))]

    #[test]
    fn any_strokes_undone_give_the_original_map_and_redone_the_edited_one(grid in 0..4usize, acts in acts()) {
        let mut author = author_on(GRIDS[grid], CellRect::sized(70, 40));
        let (mut eager, mut late) = (Preview::new(&author), Preview::new(&author));
        let mut follow = |author: &Author| {
            eager.sync(author);
            assert_eq!(contents(eager.map()), contents(author.map()));
        };
        let mut states = vec![contents(author.map())];
        for act in &acts {
            perform(&mut author, act, &mut follow);
            if author.undo_steps() == states.len() {
                states.push(contents(author.map()));
            }
            prop_assert_eq!(&contents(author.map()), &states[author.undo_steps()]);
        }
        late.sync(&author);
        prop_assert_eq!(contents(late.map()), contents(author.map()));

        for state in states.iter().rev().skip(1) {
            prop_assert!(author.undo());
            prop_assert_eq!(&contents(author.map()), state);
            follow(&author);
        }
        prop_assert!(!author.undo() && !author.is_modified());
        for state in &states[1..] {
            prop_assert!(author.redo());
            prop_assert_eq!(&contents(author.map()), state);
            follow(&author);
        }
        prop_assert!(!author.redo());
    }
}

#[test]
fn a_terrain_stroke_frames_as_set_terrain_does_and_is_one_step() {
    let mut author = author();
    let (pen, mut by_hand) = (dirt(&author), author.map().clone());
    let Ink::Brush(Brush::Terrain(terrain)) = pen.ink else { unreachable!() };
    drag(&mut author, pen, &[(3, 9), (60, 9), (60, 20)]);
    for (x, y) in (3..=60).map(|x| (x, 9)).chain((9..=20).map(|y| (60, y))) {
        by_hand.set_terrain(pen.layer, CellPos::new(x, y), terrain).unwrap();
    }
    by_hand.commit();
    assert_eq!(contents(author.map()), contents(&by_hand));
    assert_eq!(author.undo_steps(), 1);
}

#[test]
fn a_fast_drag_is_unbroken_on_every_grid() {
    for grid in GRIDS {
        let mut author = author_on(grid, CellRect::sized(70, 40));
        let pen = Pen::new(dirt(&author).layer, Tile::from(50));
        drag(&mut author, pen, &[(2, 37), (66, 3)]);
        let joined = author.map().flood_region(pen.layer, CellPos::new(2, 37), None).unwrap();
        assert!(joined.contains(CellPos::new(66, 3)), "{grid:?}");
    }
}

#[test]
fn previews_get_only_the_changed_cells_of_a_large_map() {
    let mut author = author_on(Orientation::Orthogonal, CellRect::sized(4096, 1024));
    let (pen, mut preview) = (dirt(&author), Preview::new(&author));
    drag(&mut author, pen, &[(100, 500), (109, 500), (100, 500)]);
    assert_eq!(preview.sync(&author), Synced::Cells(10));

    // The new cell, and the end of the row that now joins it.
    author.dab(pen, CellPos::new(110, 500)).unwrap();
    assert_eq!(preview.sync(&author), Synced::Cells(2));
    assert_eq!(preview.map().last_commit().chunks().len(), 1);

    drag(&mut author, pen, &[(100, 500), (110, 500)]);
    assert_eq!((author.undo_steps(), preview.sync(&author)), (2, Synced::Unchanged));
}

#[test]
fn a_preview_is_replaced_only_when_something_else_changed_it() {
    let mut author = author();
    let (pen, mut preview, origin) = (dirt(&author), Preview::new(&author), Vec2::new(3.0, -2.0));
    preview.set_origin(origin).unwrap();
    author.dab(pen, CellPos::new(5, 5)).unwrap();
    assert_eq!(preview.sync(&author), Synced::Cells(1));

    for commits in [false, true] {
        preview.map_mut().set(pen.layer, CellPos::new(9, 9), 50.into()).unwrap();
        if commits {
            preview.map_mut().commit();
        }
        assert_eq!(preview.sync(&author), Synced::Replaced);
        assert_eq!(contents(preview.map()), contents(author.map()));
        assert_eq!(preview.map().origin(), origin);
    }
}

#[test]
fn the_saved_state_is_known_again_after_undo_and_lost_with_its_branch() {
    let mut author = author();
    let pen = dirt(&author);
    author.stroke_to(pen, CellPos::new(1, 1)).unwrap();
    assert!(author.is_modified());
    author.mark_saved();
    assert!(author.undo() && author.is_modified());
    assert!(author.redo() && !author.is_modified());
    author.undo();
    author.dab(pen, CellPos::new(2, 2)).unwrap();
    assert!(author.is_modified() && author.redo_steps() == 0);
}

#[test]
fn a_resize_moves_and_crops_tiles_values_and_free_tiles() {
    let mut author = author();
    author.resize(CellRect::new(CellPos::new(-30, -1), 38, 2).unwrap()).unwrap();
    let map = author.map();
    let stacks = map.layer(map.layer_id("stacks").unwrap());
    assert_eq!(map.extent().rect(), CellRect::sized(38, 2));
    assert_eq!((stacks.tile_count(), stacks.values().get(CellPos::new(37, 1))), (4, 3));
    assert_eq!(author.resize(CellRect::default()), Err(ReshapeError::Empty));

    let odd = CellRect::new(CellPos::new(0, 1), 9, 9).unwrap();
    assert_eq!(
        author_on(GRIDS[2], CellRect::sized(70, 40)).resize(odd),
        Err(ReshapeError::OddShift)
    );
}

#[test]
fn a_resize_moves_tints() {
    let (mut map, red) = (author().map().clone(), tilewright_grid::Rgba::opaque(255, 0, 0));
    let layer = map.layer_id("stacks").unwrap();
    map.set_tint(layer, CellPos::new(2, 1), red);
    map.commit();
    let mut author = Author::new(map);
    author.resize(CellRect::new(CellPos::new(-3, 0), 20, 20).unwrap()).unwrap();
    assert_eq!(author.map().layer(layer).tint(CellPos::new(5, 1)), red);
}

#[test]
fn a_thin_stroke_of_a_wang_colour_fills_its_cells_whichever_colour_is_round_it() {
    // Tile 17 is all sand, and tile 32 all moss.
    for (grid, (under, over, whole)) in
        GRIDS[..3].iter().flat_map(|&grid| [(grid, (32, "sand", 17)), (grid, (17, "moss", 32))])
    {
        let mut author = author_on(grid, CellRect::sized(70, 40));
        let (layer, color) = (dirt(&author).layer, author.map().terrains().id(over).unwrap());
        author
            .edit(layer, |map| map.fill_rect(layer, CellRect::sized(70, 40), Tile::from(under)))
            .unwrap();
        drag(&mut author, Pen::new(layer, color), &[(30, 9), (34, 9)]);
        author.dab(Pen::new(layer, color), CellPos::new(50, 20)).unwrap();
        let id = |(x, y)| author.map().layer(layer).tiles().get(CellPos::new(x, y)).id();
        assert_eq!([(30, 9), (32, 9), (34, 9), (50, 20)].map(id), [whole; 4], "{over} on {grid:?}");
        assert_eq!([(32, 14), (52, 20)].map(id), [u32::from(under); 2], "{over} on {grid:?}");
    }
}

#[test]
fn a_terrain_is_not_given_the_tiles_of_another() {
    let mut author = author();
    author.define_terrain(terrain("rock", 33)).unwrap();
    let [dirt, sand] = ["dirt", "sand"].map(|name| author.map().terrains().id(name).unwrap());
    let refusal = author.redefine_terrain(dirt, terrain("dirt", 40)).unwrap_err().to_string();
    assert!(refusal.contains("belongs to terrain \"rock\""), "{refusal}");
    assert_eq!(
        author.redefine_terrain(sand, terrain("sand", 49)),
        Err(ReshapeError::WangColor("sand".into()))
    );
    assert_eq!(author.undo_steps(), 1);
}
