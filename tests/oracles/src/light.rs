//! Plain light, and scenes to light.

use crate::scenes::{STANDARD, Scene, is_rock, noise};
use tilewright_grid::{CellPos, CellRect, Rgba};

/// A source of light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// The cell that shines.
    pub cell: CellPos,
    /// Red, green and blue.
    pub color: [f32; 3],
}

/// Cells that glow, or have their own decay.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Where it is.
    pub cells: Vec<CellPos>,
    /// Red, green and blue.
    pub glow: [f32; 3],
    /// The share of each that leaves it.
    pub decay: Option<[f32; 3]>,
}

/// The numbers of the rule. The default is the manual's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The brightness of the sky.
    pub sky: f32,
    /// The share of light that leaves air.
    pub air_decay: f32,
    /// The share of light that leaves rock.
    pub solid_decay: f32,
    /// The least brightness.
    pub ambient: f32,
    /// The cells computed around the view.
    pub margin: u32,
    /// The rounds to sweep, or `None` to sweep until nothing changes.
    pub rounds: Option<u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sky: 1.0,
            air_decay: 0.91,
            solid_decay: 0.56,
            ambient: 0.0,
            margin: 0,
            rounds: Some(2),
        }
    }
}

/// A map, its lamps, and the part of it to light.
#[derive(Clone, Debug)]
pub struct LightScene {
    /// The blocks.
    pub solid: Scene,
    /// The walls that keep the sky out. It covers the same cells as `solid`.
    pub ground: Scene,
    /// The sources.
    pub lamps: Vec<Lamp>,
    /// What lies among the blocks.
    pub materials: Vec<Material>,
    /// The cells to light.
    pub view: CellRect,
}

impl LightScene {
    /// A cave with `lamps` lamps in `view`, open to the sky in its top 24 rows and in a few gaps.
    pub fn cave(map: CellRect, view: CellRect, lamps: u32, seed: u64) -> LightScene {
        let is_open = |cell: CellPos| {
            cell.y < map.origin().y + 24 || is_rock(seed ^ 1, cell) && is_rock(seed ^ 2, cell)
        };
        let lamp = |index| {
            let random = |field, limit: u32| {
                (noise(seed, CellPos::new(index as i32, field)) % u64::from(limit)) as i32
            };
            Lamp {
                cell: view.origin().offset(random(0, view.width()), random(1, view.height())),
                color: [2, 3, 4].map(|field| random(field, 150) as f32 / 100.0),
            }
        };
        LightScene {
            solid: Scene::cave(map, seed),
            ground: Scene::from_fn(map, |cell| (!is_open(cell)).into()),
            lamps: (0..lamps).map(lamp).collect(),
            materials: Vec::new(),
            view,
        }
    }

    /// The `light_view` benchmark: 256x144 cells of the standard map, off the chunk grid, with 64
    /// lamps.
    pub fn light_view() -> LightScene {
        let view = CellRect::between(CellPos::new(1003, 5), CellPos::new(1003 + 256, 5 + 144));
        Self::cave(STANDARD, view, 64, 1)
    }

    /// The `light_large` benchmark: 1024x1024 cells of the standard map, with 1024 lamps.
    pub fn light_large() -> LightScene {
        let view = CellRect::between(CellPos::new(1003, 0), CellPos::new(1003 + 1024, 1024));
        Self::cave(STANDARD, view, 1024, 1)
    }
}

/// The rule as it is written, with buffers that are kept between calls.
#[derive(Clone, Debug, Default)]
pub struct PlainLight {
    light: Vec<[f32; 3]>,
    decay: Vec<f32>,
    /// Empty in a scene without materials.
    own_decay: Vec<Option<[f32; 3]>>,
}

impl PlainLight {
    /// Replaces the contents of `pixels` with the light of the scene's view.
    pub fn compute(&mut self, scene: &LightScene, settings: &Settings, pixels: &mut Vec<Rgba>) {
        let (view, margin) = (scene.view, settings.margin as i32);
        let end = CellPos::new(view.columns().end + margin, view.rows().end + margin);
        let region = CellRect::between(view.origin().offset(-margin, -margin), end);
        let width = region.width() as usize;

        self.seed(scene, settings, region);
        match settings.rounds {
            Some(rounds) => (0..rounds).for_each(|_| self.round(width)),
            None => loop {
                let before = self.light.clone();
                self.round(width);
                if self.light == before {
                    break;
                }
            },
        }

        let byte = |light: f32| (max(light, settings.ambient).clamp(0.0, 1.0) * 255.0 + 0.5) as u8;
        let margin = margin as usize;
        pixels.clear();
        for row in self.light.chunks(width).skip(margin).take(view.height() as usize) {
            let row = row[margin..width - margin].iter();
            pixels.extend(row.map(|&[r, g, b]| Rgba::opaque(byte(r), byte(g), byte(b))));
        }
    }

    fn seed(&mut self, scene: &LightScene, settings: &Settings, region: CellRect) {
        let map = scene.solid.rect;
        self.light.clear();
        self.decay.clear();
        for y in region.rows() {
            for x in region.columns() {
                let (solid, sky) = match map.index_of(CellPos::new(x, y)) {
                    Some(index) => {
                        let solid = !scene.solid.tiles[index].is_empty();
                        (solid, !solid & scene.ground.tiles[index].is_empty())
                    }
                    None => (false, y < map.origin().y),
                };
                self.light.push([if sky { settings.sky } else { 0.0 }; 3]);
                self.decay.push(if solid { settings.solid_decay } else { settings.air_decay });
            }
        }
        for lamp in &scene.lamps {
            if let Some(index) = region.index_of(lamp.cell) {
                pull(&mut self.light[index], lamp.color, [1.0; 3]);
            }
        }
        self.own_decay.clear();
        for Material { cells, glow, decay } in &scene.materials {
            self.own_decay.resize(self.light.len(), None);
            for index in cells.iter().filter_map(|&cell| region.index_of(cell)) {
                pull(&mut self.light[index], *glow, [1.0; 3]);
                let least =
                    |a: [f32; 3], b: [f32; 3]| [0, 1, 2].map(|channel| a[channel].min(b[channel]));
                self.own_decay[index] =
                    self.own_decay[index].into_iter().chain(*decay).reduce(least);
            }
        }
    }

    fn round(&mut self, width: usize) {
        let PlainLight { light, decay, own_decay } = self;
        match own_decay.is_empty() {
            true => Self::sweep(light, width, |at| [decay[at]; 3]),
            false => Self::sweep(light, width, |at| own_decay[at].unwrap_or([decay[at]; 3])),
        }
    }

    fn sweep(light: &mut [[f32; 3]], width: usize, decay: impl Fn(usize) -> [f32; 3]) {
        let height = light.len() / width;
        for y in 0..height {
            for x in 0..width {
                let at = y * width + x;
                let mut here = light[at];
                if y > 0 {
                    pull(&mut here, light[at - width], decay(at - width));
                }
                if x > 0 {
                    pull(&mut here, light[at - 1], decay(at - 1));
                }
                light[at] = here;
            }
        }
        for y in (0..height).rev() {
            for x in (0..width).rev() {
                let at = y * width + x;
                let mut here = light[at];
                if y + 1 < height {
                    pull(&mut here, light[at + width], decay(at + width));
                }
                if x + 1 < width {
                    pull(&mut here, light[at + 1], decay(at + 1));
                }
                light[at] = here;
            }
        }
    }
}

fn pull(to: &mut [f32; 3], from: [f32; 3], decay: [f32; 3]) {
    for ((to, from), decay) in to.iter_mut().zip(from).zip(decay) {
        *to = max(*to, from * decay);
    }
}

/// One instruction, where `f32::max` spends several on the NaN that cannot occur.
fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
