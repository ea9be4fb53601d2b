//! The scenes of the GPU tests, and ways to draw them.

use tilewright::gpu::wgpu::{self, TextureFormat};
use tilewright::gpu::{Gpu, GpuBackend, Renderer, Target};
use tilewright::prelude::*;
use tilewright::render::{Blend, Frame, RenderError, Sampler, TextureId};
use tilewright_oracles::scenes::noise;
use tilewright_tests::gpu::Screen;
use tilewright_tests::maps;
use tilewright_tests::pictures::worst_distance;

pub(crate) const SCREEN: PixelSize = PixelSize::new(256, 128);
pub(crate) const GREY: Rgba = Rgba::opaque(100, 100, 100);

/// A map and sprites, seen through one view.
pub(crate) struct Stage {
    pub(crate) map: Map,
    pub(crate) textures: Textures,
    pub(crate) sprites: Vec<Sprite>,
    pub(crate) view: View,
    pub(crate) background: Rgba,
    pub(crate) drawer: MapDrawer,
    pub(crate) list: DrawList,
}

impl Stage {
    pub(crate) fn new(map: Map, size: PixelSize, scale: f64) -> Stage {
        let (textures, view) = (maps::textures(&map), View::new(size, Vec2::ZERO, scale).unwrap());
        let (drawer, list) = Default::default();
        Stage { map, textures, sprites: Vec::new(), view, background: GREY, drawer, list }
    }

    /// Four by two chunks of two layers are in view.
    pub(crate) fn cave() -> Stage {
        Stage::new(maps::cave(CellRect::sized(256, 128)), SCREEN, 2.0)
    }

    /// Nothing but sprites, at one pixel a unit.
    pub(crate) fn bare(size: PixelSize) -> Stage {
        Stage::new(Map::builder(Extent::Unbounded).build().unwrap(), size, 1.0)
    }

    /// Adds or rewrites a texture of noise, whose alpha is at least `min_alpha`.
    pub(crate) fn noise(
        &mut self,
        size: PixelSize,
        min_alpha: u8,
        sampler: Sampler,
        blend: Blend,
    ) -> TextureId {
        let fill = |pixels: &mut Vec<Rgba>| {
            pixels.clear();
            pixels.extend((0..size.area()).map(|index| {
                let [r, g, b, a, ..] = noise(index, CellPos::new(1, 2)).to_le_bytes();
                Rgba::new(r, g, b, a.max(min_alpha))
            }));
            Ok::<_, RenderError>(size)
        };
        self.textures.update(&format!("{sampler:?} {blend:?}"), sampler, blend, fill).unwrap()
    }

    /// Makes opaque noise of `size` the only sprite, stretched over the screen.
    pub(crate) fn cover(&mut self, size: PixelSize) {
        let texture = self.noise(size, 255, Sampler::Nearest, Blend::Alpha);
        self.sprites = vec![Sprite::new(texture, Vec2::ZERO, Vec2::new(256.0, 128.0))];
    }

    pub(crate) fn frame(&mut self) -> Frame<'_> {
        self.list.clear();
        self.drawer.draw(&self.map, &self.textures, &self.view, &mut self.list).unwrap();
        self.sprites.iter().for_each(|sprite| self.list.sprite(sprite, &self.textures, &self.view));
        self.list.frame(&self.textures, self.view.size(), self.background)
    }

    pub(crate) fn on(&mut self, backend: &mut impl Backend) -> Picture {
        backend.render(&self.frame()).unwrap().clone()
    }

    pub(crate) fn error_on(&mut self, backend: &mut GpuBackend) -> u8 {
        worst_distance(&self.on(backend), &self.on(&mut CpuBackend::new()))
    }

    /// The chunk uploads, texture uploads and draw calls of one frame.
    pub(crate) fn cost(&mut self, backend: &mut GpuBackend) -> [u64; 3] {
        let before = backend.counters();
        self.on(backend);
        let after = backend.counters();
        [
            after.chunk_uploads - before.chunk_uploads,
            after.texture_uploads - before.texture_uploads,
            after.draw_calls - before.draw_calls,
        ]
    }

    pub(crate) fn in_pass(
        &mut self,
        gpu: &Gpu,
        target: Target,
        draw: impl FnOnce(&Renderer, &mut wgpu::RenderPass<'_>),
    ) -> Picture {
        let (mut renderer, screen) = (renderer(gpu, target), Screen::new(gpu, target, SCREEN));
        renderer.prepare(&self.frame()).unwrap();
        screen.show(screen.record(target.clear_color(GREY), |pass| draw(&renderer, pass)))
    }
}

pub(crate) fn plain() -> Target {
    Target::new(TextureFormat::Rgba8Unorm)
}

pub(crate) fn renderer(gpu: &Gpu, target: Target) -> Renderer {
    Renderer::new(&gpu.device, &gpu.queue, target).unwrap()
}
