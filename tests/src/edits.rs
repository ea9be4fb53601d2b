//! Any sequence of edits, and what must hold after it.

use crate::{maps, reference_painter};
use std::collections::BTreeMap;
use tilewright::grid::StateHasher;
use tilewright::prelude::*;
use tilewright::rapier::MapColliders;
use tilewright::rapier::rapier2d::prelude::{PhysicsWorld, Vector};
use tilewright_oracles::autotile::Rule;
use tilewright_oracles::scenes::Scene;

/// Plays `script`, four bytes an action, on a small map over four chunks. Asserts that the cells
/// are those of a plain table, that every cache equals a fresh one, that liquid is never made from
/// nothing, and that a second run gives the same hash.
pub fn assert_consistent(script: &[u8]) {
    assert_eq!(play(script), play(script));
}

fn play(script: &[u8]) -> u64 {
    let rect = CellRect::between(CellPos::new(-6, -6), CellPos::new(6, 6));
    let empty = Scene::from_fn(rect, |_| 0);
    let terrains =
        maps::terrains(&[Rule::consecutive(1, 2, false), Rule::consecutive(33, 1, true)]);
    let mut map = LiveMap::new(maps::two_layers(&empty, &empty, Layout::default()), terrains)
        .expect("the atlas has the tiles");
    let layers: Vec<_> = map.layers().map(|(id, _)| id).collect();
    let (mut plain, mut caches) = (BTreeMap::new(), Caches::default());
    let mut snapshot = (map.clone(), plain.clone());

    for &[action, x, y, value] in script.as_chunks().0 {
        let (layer, cell) = (
            layers[usize::from(action >> 7)],
            CellPos::new(i32::from(x % 14) - 7, i32::from(y % 14) - 7),
        );
        let terrain = map.terrains().iter().nth(usize::from(value % 3)).map(|(id, _)| id);
        match action % 16 {
            0..5 => {
                let accepted = map.set(layer, cell, Tile::from(u16::from(value % 70))).is_ok();
                assert_eq!(accepted, value % 70 <= 64);
                if accepted && rect.contains(cell) {
                    plain.insert((layer, cell), Tile::from(u16::from(value % 70)));
                }
            }
            5..9 if rect.contains(cell) => {
                let tile_at = |at| {
                    rect.contains(at).then(|| plain.get(&(layer, at)).copied().unwrap_or_default())
                };
                let state_at = |at| tile_at(at).map(Into::into);
                let stroke = map.terrains().paint(map.layout(), cell, terrain, state_at);
                plain.extend(stroke.writes().map(|(at, state)| ((layer, at), state.tile)));
                map.set_terrain(layer, cell, terrain).expect("the grid is orthogonal");
            }
            5..9 => assert_eq!(map.set_terrain(layer, cell, terrain), Ok(false)),
            9 => map.set_liquid(cell, Liquid::new(LiquidKind::BUILT_IN[usize::from(x) % 3], value)),
            10 => {
                let total = |map: &LiveMap| {
                    map.liquid().total(LiquidKind::Water) + map.liquid().total(LiquidKind::Honey)
                };
                let (before, report) = (
                    total(&map),
                    map.step_liquid(&LiquidStep::default()).expect("the default is valid"),
                );
                assert!((before.saturating_sub(report.lost)..=before).contains(&total(&map)));
            }
            11 => snapshot = (map.clone(), plain.clone()),
            12 => (map, plain) = snapshot.clone(),
            13 => map
                .set_origin(Vec2::new(f64::from(x % 4), f64::from(y % 4)))
                .expect("the origin is near"),
            14 => drop(map.commit()),
            _ => {
                map.commit();
                for (&layer, cell) in
                    layers.iter().flat_map(|layer| rect.cells().map(move |cell| (layer, cell)))
                {
                    assert_eq!(
                        map.get(layer, cell),
                        Lookup::Tile(plain.get(&(layer, cell)).copied().unwrap_or_default())
                    );
                }
                assert!(caches.sync(&map) == Caches::default().sync(&map));
            }
        }
    }
    map.commit();
    StateHasher::of(&map)
}

#[derive(Default)]
struct Caches {
    world: PhysicsWorld,
    colliders: MapColliders,
    drawer: MapDrawer,
    backend: CpuBackend,
}

impl Caches {
    /// The ends of every segment in the physics world, once the picture has been checked.
    fn sync(&mut self, map: &Map) -> Vec<Vector> {
        static TEXTURES: std::sync::OnceLock<Textures> = std::sync::OnceLock::new();
        let textures = TEXTURES.get_or_init(|| maps::textures(map));
        let view = View::new(PixelSize::new(16, 16), Vec2::new(-6.01, -6.01), 1.0)
            .expect("the view is small");
        let mut list = DrawList::new();
        self.drawer.draw(map, textures, &view, &mut list).expect("the atlas is there");
        let drawn = self
            .backend
            .render(&list.frame(textures, view.size(), Rgba::WHITE))
            .expect("the view is small");
        assert!(*drawn == reference_painter::paint(map, textures, &view, Rgba::WHITE));

        self.colliders.sync(map, &mut self.world);
        self.world.step();
        let mut ends = Vec::new();
        for (_, handle) in self.colliders.colliders() {
            let collider = &self.world.colliders[handle];
            let segments =
                collider.shape().as_polyline().into_iter().flat_map(|line| line.segments());
            ends.extend(
                segments
                    .flat_map(|segment| [segment.a, segment.b])
                    .map(|end| end + collider.translation()),
            );
        }
        ends
    }
}
