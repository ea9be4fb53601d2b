//! LDtk's rules cell by cell and rule by rule: the oracle of `RuleSet::run`.

use std::sync::Arc;
use tilewright::autotile::rules::{Checker, Rule, RuleLevel, RuleSet, RuleTile, Shift, Term, Test};
use tilewright::format::Document;
use tilewright::grid::GridView;
use tilewright::prelude::*;

/// One layer of one level, with all that its rules read.
#[derive(Clone, Debug)]
pub struct RuleScene {
    /// The rules.
    pub set: Arc<RuleSet>,
    /// The level.
    pub level: RuleLevel,
    /// The value of each of its cells, row by row.
    pub values: Vec<u32>,
}

/// A scene of an LDtk project.
pub struct ProjectScene {
    /// The layer that gets its tiles.
    pub layer: LayerId,
    /// The place of its level among the map's.
    pub level: usize,
    /// The scene.
    pub scene: RuleScene,
}

/// Every level of every auto-layer of a project.
pub fn scenes_of(document: &Document) -> Vec<ProjectScene> {
    let (map, mut scenes) = (&document.map, Vec::new());
    let with_uid = |uid| {
        let found = map.layers().find(|(_, layer)| layer.info().source_id == uid);
        found.expect("the project has the layer").0
    };
    for auto in document.terrains.auto_layers() {
        let source = with_uid(auto.source);
        for (level, rules) in auto.levels.iter().enumerate() {
            let (Some(rules), Some(part)) = (rules, map.level_part(source, level)) else {
                continue;
            };
            let value = |own| {
                map.layer(source).values().get(part.grid.map_cells(CellRect::of_cell(own)).origin())
            };
            let values = rules.level.cells.cells().map(value).collect();
            let scene = RuleScene { set: rules.rules.clone(), level: rules.level.clone(), values };
            scenes.push(ProjectScene { layer: with_uid(auto.layer), level, scene });
        }
    }
    scenes
}

fn roll(seed: i32, cell: CellPos, count: u32) -> u32 {
    let [seed, x, y] = [seed, cell.x, cell.y].map(i64::from);
    let mixed = (seed + 374_761_393 * x + 668_265_263 * y) as i32;
    let product = (f64::from(mixed ^ mixed >> 13) * 1_274_126_177.0) as i64 as i32;
    (product ^ product >> 16) as u32 % count
}

impl RuleScene {
    fn view(&self) -> GridView<'_, u32> {
        GridView::new(self.level.cells, &self.values).expect("each cell has a value")
    }

    /// What the tuned path lays for some cells.
    pub fn tuned(&self, origins: CellRect) -> Vec<RuleTile> {
        self.set.run(&self.level, origins, self.view(), [])
    }

    /// What the plain one lays for the whole level.
    pub fn plain(&self) -> Vec<RuleTile> {
        let (rules, values) = (self.set.rules(), self.view());
        let mut by_rule = vec![Vec::new(); rules.len()];
        for cell in self.level.cells.cells() {
            for (place, rule) in rules.iter().enumerate() {
                if self.level.enabled[place]
                    && self.passes_gates(rule, cell)
                    && self.apply(values, place, cell, &mut by_rule[place])
                {
                    break;
                }
            }
        }
        by_rule.into_iter().rev().flatten().collect()
    }

    fn passes_gates(&self, rule: &Rule, cell: CellPos) -> bool {
        let [columns, rows] = rule.periods.map(|period| period.every.get() as i32);
        let x = match rule.checker {
            Checker::Horizontal => cell.x + cell.y / rows % 2,
            _ => cell.x - rule.periods[0].from,
        };
        let y = match rule.checker {
            Checker::Vertical => cell.y + cell.x / columns % 2,
            _ => cell.y - rule.periods[1].from,
        };
        let luck = || f64::from(roll(self.level.seed.wrapping_add(rule.uid), cell, 100));
        x % columns == 0 && y % rows == 0 && (rule.chance >= 1.0 || luck() < rule.chance * 100.0)
    }

    /// Lays the tiles of one rule for a cell, and returns whether that closes the cell.
    fn apply(
        &self,
        values: GridView<'_, u32>,
        place: usize,
        origin: CellPos,
        laid: &mut Vec<RuleTile>,
    ) -> bool {
        let (rule, mut closes) = (&self.set.rules()[place], false);
        let (across, down) = (Flips::HORIZONTAL, Flips::VERTICAL);
        for (flips, number) in [Flips::NONE, across, down, across | down].into_iter().zip(0..) {
            let signs = [across, down].map(|flip| if flips.contains(flip) { -1 } else { 1 });
            let fits = |term: &Term| {
                let cell =
                    origin.offset(i32::from(term.dx) * signs[0], i32::from(term.dy) * signs[1]);
                let value = values.get(cell).or(rule.out_of_bounds);
                value.is_some_and(|value| self.set.passes(value, term.test) == term.answer)
            };
            if !(rule.flips.contains(flips)
                && rule.pattern.iter().all(fits)
                && rule.noise.is_none_or(|noise| noise.allows(self.level.seed, origin))
                && self.has_demands_near(values, rule, origin))
            {
                continue;
            }
            let seed = self.level.seed.wrapping_add(rule.uid);
            let own_seed = seed.wrapping_add(if rule.rolls_for_each_flip { number } else { 0 });
            let shift = |seed, Shift { fixed, least, most }| {
                let extra = roll(seed, origin, u32::from(most.abs_diff(least)) + 1);
                i32::from(fixed) + i32::from(least) + extra as i32
            };
            let shifts =
                [shift(own_seed, rule.shifts[0]), shift(seed.wrapping_add(1), rule.shifts[1])];
            let can_hide = rule.opacity >= 1.0 && rule.shifts == [Shift::default(); 2];
            closes |= rule.break_on_match;
            for art in &rule.choices[roll(own_seed, origin, rule.choices.len() as u32) as usize] {
                let offset =
                    [0, 1].map(|axis| (i32::from(art.offset[axis]) + shifts[axis]) * signs[axis]);
                laid.push(RuleTile {
                    rule: place as u16,
                    origin,
                    tile: art.tile.with_flips(flips),
                    offset,
                });
                closes |= can_hide && art.is_opaque;
            }
            if rule.stops_at_first_flip {
                break;
            }
        }
        closes
    }

    /// Whether each demanded value is in a block of 10x10 cells that the pattern touches. For a pattern
    /// that fits, that can be false only at the level's edge.
    fn has_demands_near(&self, values: GridView<'_, u32>, rule: &Rule, cell: CellPos) -> bool {
        let reach = |term: &Term| term.dx.unsigned_abs().max(term.dy.unsigned_abs());
        let seen =
            CellRect::of_cell(cell).grown(rule.pattern.iter().map(reach).max().unwrap_or(0).into());
        let block =
            |cell: CellPos| CellPos::new(cell.x.div_euclid(10) * 10, cell.y.div_euclid(10) * 10);
        let last = CellPos::new(seen.columns().end - 1, seen.rows().end - 1);
        let blocks = CellRect::between(block(seen.origin()), block(last).offset(10, 10));
        let is_near = |term: &Term| {
            blocks
                .cells()
                .filter_map(|cell| values.get(cell))
                .any(|value| self.set.passes(value, term.test))
        };
        let mut demands =
            rule.pattern.iter().filter(|term| term.answer && term.test != Test::AnyValue);
        self.level.cells.encloses(seen) || demands.all(is_near)
    }
}
