//! What is drawn over a watched game: its problems, and on F3 its colliders, chunks, regions and timings.

use crate::canvas::Space;
use crate::stage::{Actor, ActorId, Stage};
use crate::text::TextStyle;
use std::collections::BTreeMap;
use std::time::Duration;
use tilewright::contour::Chains;
use tilewright::grid::{Obstacles, Solidity, StateHasher};
use tilewright::path::Navigator;
use tilewright::prelude::*;
use tilewright::render::TextureId;
use tilewright::world::MapNavigator;

/// From further away the outlines would be slow, and too dense to read.
const MAX_CELLS: u64 = 1 << 16;
/// Above all that a game draws in the world.
const ORDER: i64 = 1 << 32;
const CHUNK: Rgba = Rgba::new(255, 255, 255, 150);
const SOLID: Rgba = Rgba::opaque(60, 255, 90);
const ONE_WAY: Rgba = Rgba::opaque(255, 220, 40);
const BODY: Rgba = Rgba::opaque(255, 80, 220);

/// How long the parts of the last frame took.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timings {
    pub(crate) tick: Duration,
    /// The part of the tick that commits the maps and steps the physics.
    pub(crate) step: Duration,
    pub(crate) drawing: Duration,
}

#[derive(Default)]
pub(crate) struct Inspector {
    pub(crate) is_open: bool,
    navigators: BTreeMap<ActorId, MapNavigator<Navigator>>,
}

impl Inspector {
    /// Queues the overlay on the canvas. It shows what fits there, so its failures are passed over.
    pub(crate) fn draw(&mut self, stage: &mut Stage, timings: Timings, problems: &[&str]) {
        self.navigators.retain(|id, _| self.is_open && stage.actors.contains_key(id));
        let resolution = Vec2::from(stage.canvas.config.resolution());
        if self.is_open {
            self.world_sprites(stage)
                .into_iter()
                .for_each(|sprite| _ = stage.canvas.push(Space::World, sprite));
            let [scripts, step, drawing] =
                [timings.tick.saturating_sub(timings.step), timings.step, timings.drawing]
                    .map(|it| it.as_secs_f64() * 1e3);
            let line = format!(
                "scripts {scripts:.2} ms   maps and physics {step:.2} ms   drawing {drawing:.2} ms"
            );
            banner(stage, &[line], resolution.y - 14.0, Rgba::new(0, 0, 0, 200));
        }
        let columns = ((resolution.x - 4.0) / 6.0).max(1.0) as usize;
        let lines = problems
            .iter()
            .flat_map(|problem| problem.lines())
            .map(|line| line.chars().collect::<Vec<_>>());
        let lines =
            lines.flat_map(|line| line.chunks(columns).map(String::from_iter).collect::<Vec<_>>());
        banner(
            stage,
            &lines.take((resolution.y / 20.0) as usize).collect::<Vec<_>>(),
            0.0,
            Rgba::new(140, 0, 0, 230),
        );
    }

    fn world_sprites(&mut self, stage: &Stage) -> Vec<Sprite> {
        let view = Bounds::from_center_size(stage.canvas.camera, stage.canvas.view_size());
        let pixel = view.size().x / f64::from(stage.canvas.config.resolution().width);
        let mut pen = Pen { sprites: Vec::new(), pixel };
        for (&id, map) in
            stage.actors.iter().filter_map(|(id, actor)| Some((id, Actor::map(actor)?.lock())))
        {
            let cells = map.cells_in(view).intersection(map.extent().rect());
            if map.is_enabled() && cells.area() <= MAX_CELLS {
                self.regions(&mut pen, id, &map, cells);
                cells.chunks().for_each(|chunk| pen.chunk(&map, chunk));
            }
        }
        stage.physics.body_outlines(view).for_each(|corners| pen.outline(&corners, true, BODY));
        pen.sprites
    }

    /// Tints the cells that a walker can go between with one colour.
    fn regions(&mut self, pen: &mut Pen, id: ActorId, map: &LiveMap, cells: CellRect) {
        if !self.navigators.contains_key(&id) {
            self.navigators.extend(
                MapNavigator::top_down(map, Default::default(), Vec::new()).map(|new| (id, new)),
            );
        }
        let Some(navigator) = self.navigators.get_mut(&id).and_then(|it| it.follow(map).ok())
        else {
            return;
        };
        // A smaller box stays inside a diamond or a hexagon.
        let size = map.layout().cell_box()
            * if map.layout().require_orthogonal().is_ok() { 1.0 } else { 0.5 };
        for (cell, region) in cells.cells().filter_map(|cell| Some((cell, navigator.region(cell)?)))
        {
            let [r, g, b, ..] =
                StateHasher::of(&(region.first.x, region.first.y, "region")).to_le_bytes();
            let mut sprite =
                Sprite::new(TextureId::WHITE, map.cell_center(cell) - size / 2.0, size);
            (sprite.tint, sprite.order) = (Rgba::new(r, g, b, 70), ORDER);
            pen.sprites.push(sprite);
        }
    }
}

struct Pen {
    sprites: Vec<Sprite>,
    /// The width of a pixel in world units.
    pixel: f64,
}

impl Pen {
    fn chunk(&mut self, map: &Map, chunk: ChunkPos) {
        let last = CellRect::of_chunk(chunk).origin().offset(32, 32);
        let corners = [
            chunk.origin(),
            CellPos::new(last.x, chunk.origin().y),
            last,
            CellPos::new(chunk.origin().x, last.y),
        ];
        self.outline(&corners.map(|cell| map.origin() + map.layout().corner(cell)), true, CHUNK);

        let (mut chains, obstacles) = (Chains::new(), map.obstacles());
        chains.trace_chains(&obstacles, chunk);
        let origin = obstacles.origin() + map.layout().corner(chunk.origin());
        for chain in chains.iter() {
            let corners: Vec<_> = chain.corners.iter().map(|&corner| origin + corner).collect();
            self.outline(
                &corners,
                chain.is_closed,
                if chain.material.solidity == Solidity::OneWay { ONE_WAY } else { SOLID },
            );
        }
    }

    fn outline(&mut self, corners: &[Vec2], is_closed: bool, color: Rgba) {
        let ends = corners.iter().skip(1).chain(corners.first().filter(|_| is_closed));
        for (&from, &to) in corners.iter().zip(ends) {
            let mut line =
                Sprite::new(TextureId::WHITE, from, Vec2::new(from.distance(to), self.pixel));
            (line.pivot, line.degrees) =
                (Vec2::new(0.0, 0.5), (to.y - from.y).atan2(to.x - from.x).to_degrees());
            (line.tint, line.order) = (color, ORDER + 1);
            self.sprites.push(line);
        }
    }
}

/// Lines of text on a band across the screen.
fn banner(stage: &mut Stage, lines: &[String], top: f64, color: Rgba) {
    if lines.is_empty() {
        return;
    }
    let size =
        Vec2::new(stage.canvas.config.resolution().width.into(), lines.len() as f64 * 10.0 + 4.0);
    let mut band = Sprite::new(TextureId::WHITE, Vec2::new(0.0, top), size);
    band.tint = color;
    _ = stage.canvas.push(Space::Interface, band);
    _ = stage.canvas.text(
        &lines.join("\n"),
        Vec2::new(2.0, top + 2.0),
        TextStyle { font: None, size: 10.0, color: Rgba::WHITE },
    );
}
