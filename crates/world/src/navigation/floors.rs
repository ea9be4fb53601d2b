//! Reading a map's cells for a side-view navigator, whose walker stands on floors.

use super::costs::Costs;
use super::{NavigatorKind, shapes};
use crate::{LiveMap, MapError, Region};
use rustc_hash::FxHashMap;
use tilewright_grid::{Bounds, CellPos, Material, Side, Solidity, Vec2};
use tilewright_path::{Beyond, Floor, NavError, SideCell, SideNavigator, SideOptions};

/// The fractions of a cell's width at which the height of its shapes is measured.
const SAMPLES: [f64; 4] = [0.125, 0.375, 0.625, 0.875];
/// The tangent of 50 degrees, which is the steepest ground for a mover with the default options.
const STEEPEST: f64 = 1.19;
/// How far a floor may be from straight, in cells.
const TOLERANCE: f64 = 1.0 / 16.0;

impl NavigatorKind for SideNavigator {
    type Options = SideOptions;

    fn start(
        map: &LiveMap,
        mut options: SideOptions,
        beyond: Beyond,
        old: Option<&Self>,
    ) -> Result<Self, MapError> {
        map.layout().require_orthogonal().map_err(MapError::SideView)?;
        options.beyond = beyond;
        let mut new = SideNavigator::new(options)?;
        old.iter()
            .flat_map(|old| old.links())
            .try_for_each(|([a, b], cost)| new.add_link(a, b, cost))?;
        Ok(new)
    }

    fn read(&mut self, map: &LiveMap, costs: &Costs<'_>, cells: &Region) -> Result<(), NavError> {
        let size = map.layout().box_pixels();
        let steepest = STEEPEST * size.x / size.y;
        for (chunk, cells) in cells.masks() {
            let (known, plain, mut costs) =
                (map.known_cells(chunk), map.obstacles().plain_cells(chunk), costs.in_chunk(chunk));
            let mut profiles = FxHashMap::<CellPos, Profile>::default();
            shapes::visit_pieces(
                map,
                Region::in_chunk(chunk, cells).bounds(),
                |cell, corners, material| {
                    if shapes::overlap(corners, &Bounds::from_min_size(Vec2::ZERO, size).corners())
                    {
                        profiles.entry(cell).or_default().add(corners, size, material);
                    }
                },
            );
            self.set_cells(cells.cells().map(|cell| {
                let found = match (costs.at(cell), profiles.get(&chunk.cell(cell))) {
                    _ if !known.get(cell) => SideCell::Absent,
                    (None, _) => SideCell::Obstacle,
                    (Some(cost), _) if plain.get(cell) => SideCell::Floor(Floor::BLOCK, cost),
                    (Some(cost), None) => SideCell::Air(cost),
                    (Some(cost), Some(profile)) => profile
                        .floor(steepest)
                        .map_or(SideCell::Obstacle, |it| SideCell::Floor(it, cost)),
                };
                (chunk.cell(cell), found)
            }));
        }
        Ok(())
    }

    fn revision(&self) -> u64 {
        SideNavigator::revision(self)
    }
}

/// The top of the shapes in one cell, as heights from 0 to 1.
#[derive(Default)]
struct Profile {
    /// The height at each of the [`SAMPLES`], or `None` where there is no shape.
    heights: [Option<f64>; 4],
    /// The height of the highest corner that lies within the cell's width, capped at 1.
    peak: f64,
    has_solid: bool,
}

impl Profile {
    fn add(&mut self, corners: &[Vec2], size: Vec2, material: Material) {
        self.has_solid |= material.solidity == Solidity::Solid || material.facing != Side::Up;
        let in_cell = |at: Vec2| Vec2::new(at.x / size.x, 1.0 - at.y / size.y);
        for [from, to] in shapes::edges(corners).map(|edge| edge.map(in_cell)) {
            if (0.0..=1.0).contains(&from.x) {
                self.peak = self.peak.max(from.y.min(1.0));
            }
            // Corners run clockwise, so the edges that go to the right are those on top.
            for (top, x) in
                self.heights.iter_mut().zip(SAMPLES).filter(|&(_, x)| from.x <= x && x < to.x)
            {
                let height =
                    (from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x)).clamp(0.0, 1.0);
                *top = Some(top.map_or(height, |top| top.max(height)));
            }
        }
    }

    /// Returns the profile as a floor, if it is one straight line with a slope of at most
    /// `steepest`.
    fn floor(&self, steepest: f64) -> Option<Floor> {
        let (first, last) = (self.heights[0]?, self.heights[3]?);
        let slope = (last - first) / (SAMPLES[3] - SAMPLES[0]);
        let line = |x: f64| first + slope * (x - SAMPLES[0]);
        let is_on_line = |(height, x): (&Option<f64>, f64)| {
            height.is_some_and(|it| (it - line(x)).abs() <= TOLERANCE)
        };
        let [left, right] = [0.0, 1.0].map(|x| line(x).clamp(0.0, 1.0));
        let is_straight = self.heights.iter().zip(SAMPLES).all(is_on_line)
            && self.peak <= left.max(right) + TOLERANCE;
        let floor = Floor::new(left, right).filter(|_| is_straight && slope.abs() <= steepest)?;
        Some(if self.has_solid { floor } else { floor.one_way() })
    }
}
