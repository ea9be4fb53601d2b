//! Converts one of LDtk's auto-layer rules, for the tiles of one tileset.

use super::rule_schema::{CheckerMode, RuleDefinition, TileMode};
use super::schema::LayerDefinition;
use super::tilesets::TilesetGrid;
use std::num::NonZeroU32;
use tilewright_autotile::rules::{Art, Checker, Noise, Period, Rule, Shift, Term, Test};
use tilewright_grid::Flips;

/// The furthest that a rule may lay a tile from its cell, in cells. An edit reruns the rules within
/// that distance.
const MAX_SPREAD: u32 = 128;
/// The entry of a pattern that stands for any value.
const ANY_VALUE: u64 = 1_000_001;
/// A pattern refers to a group of values by the entry `(uid + 1) * GROUP_STEP`.
const GROUP_STEP: u64 = 1000;

/// The version of LDtk that saved a project. Rules run as they did in that version.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LdtkVersion([u32; 3]);

impl LdtkVersion {
    /// Parses a project's `jsonVersion`. A project without one counts as the newest version.
    pub(super) fn of(json_version: &str) -> LdtkVersion {
        let mut numbers = json_version.split(['.', '-']).map(|number| number.parse().ok());
        LdtkVersion([u32::MAX, 0, 0].map(|unstated| numbers.next().flatten().unwrap_or(unstated)))
    }
}

impl RuleDefinition {
    /// The alternatives that the rule picks from, each as a list of LDtk's tile ids.
    pub(super) fn choices(&self) -> Vec<Vec<u32>> {
        let mut choices = match (&self.tile_rects_ids, self.tile_mode) {
            (Some(choices), _) => choices.clone(),
            (None, TileMode::Stamp) => vec![self.tile_ids.clone()],
            (None, TileMode::Single) => self.tile_ids.iter().map(|&id| vec![id]).collect(),
        };
        if choices.iter().all(Vec::is_empty) {
            choices.clear();
        }
        choices
    }

    /// Converts the definition to a [`Rule`]. The error says why the rule cannot run.
    pub(super) fn to_rule(
        &self,
        layer: &LayerDefinition,
        tileset: &TilesetGrid,
        version: LdtkVersion,
    ) -> Result<Rule, String> {
        let choices = self.choices().into_iter().map(|ids| self.stamp(&ids, layer, tileset));
        let mut rule = Rule::new(self.uid, choices.collect::<Result<_, _>>()?);
        let flip = |is_on, flip| if is_on { flip } else { Flips::NONE };
        rule.pattern = self.terms()?;
        rule.out_of_bounds = self.out_of_bounds_value;
        rule.flips = flip(self.flip_x, Flips::HORIZONTAL) | flip(self.flip_y, Flips::VERTICAL);
        rule.stops_at_first_flip = self.break_on_match || version < LdtkVersion([1, 3, 0]);
        rule.rolls_for_each_flip = version >= LdtkVersion([1, 3, 4]);
        rule.break_on_match = self.break_on_match;
        (rule.chance, rule.opacity) = (self.chance.unwrap_or(1.0), self.alpha.unwrap_or(1.0));
        rule.noise = self.perlin_active.then_some(Noise {
            seed: self.perlin_seed as i64 as i32,
            scale: self.perlin_scale,
            octaves: self.perlin_octaves as u32,
        });
        rule.periods =
            [period(self.x_modulo, self.x_offset)?, period(self.y_modulo, self.y_offset)?];
        rule.checker = match self.checker {
            CheckerMode::None => Checker::None,
            CheckerMode::Horizontal => Checker::Horizontal,
            CheckerMode::Vertical => Checker::Vertical,
        };
        rule.shifts = [
            shift([self.tile_x_offset, self.tile_random_x_min, self.tile_random_x_max])?,
            shift([self.tile_y_offset, self.tile_random_y_min, self.tile_random_y_max])?,
        ];
        rule.check().map_err(|error| error.to_string())?;
        if (rule.spread() + tileset.tile_side) / layer.grid_size > MAX_SPREAD {
            return Err(format!("its tiles reach more than {MAX_SPREAD} cells from where it fits"));
        }
        Ok(rule)
    }

    fn terms(&self) -> Result<Vec<Term>, String> {
        let (size, count) = (self.size as usize, self.pattern.len());
        if size.is_multiple_of(2)
            || size > 2 * Rule::MAX_RADIUS as usize + 1
            || count != size * size
        {
            return Err(format!("its pattern has the size {size} and {count} entries"));
        }
        let term = |(index, &entry): (usize, &i64)| {
            let test = match entry.unsigned_abs() {
                0 => return None,
                ANY_VALUE => Test::AnyValue,
                group @ GROUP_STEP.. => {
                    Test::Group((group / GROUP_STEP - 1).try_into().unwrap_or(u32::MAX))
                }
                value => Test::Value(value as u32),
            };
            let [dx, dy] = [index % size, index / size].map(|at| at as i8 - (size / 2) as i8);
            Some(Term { dx, dy, test, answer: entry > 0 })
        };
        Ok(self.pattern.iter().enumerate().filter_map(term).collect())
    }

    fn stamp(
        &self,
        ids: &[u32],
        layer: &LayerDefinition,
        tileset: &TilesetGrid,
    ) -> Result<Vec<Art>, String> {
        let places = || ids.iter().map(|&id| tileset.column_and_row(id));
        let [least, most] = [u32::min, u32::max].map(|pick| {
            places().reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])]).unwrap_or_default()
        });
        let offset = |place: [u32; 2], axis: usize| {
            let [at, least, most] = [place, least, most].map(|place| f64::from(place[axis]));
            let cells = at - least - [self.pivot_x, self.pivot_y][axis] * (most - least)
                + [layer.tile_pivot_x, layer.tile_pivot_y][axis];
            let is_stamp = self.tile_mode == TileMode::Stamp;
            if is_stamp { pixels(cells * f64::from(layer.grid_size)) } else { Ok(0) }
        };
        let art = |(&id, place)| {
            let tile =
                tileset.tile_of(id).ok_or_else(|| format!("its tileset has no tile {id}"))?;
            let offset = [offset(place, 0)?, offset(place, 1)?];
            Ok(Art { tile, offset, is_opaque: tileset.is_opaque(id) })
        };
        ids.iter().zip(places()).map(art).collect()
    }
}

fn pixels(stated: f64) -> Result<i16, String> {
    i16::try_from(stated as i64).map_err(|_| format!("it moves a tile by {stated} pixels"))
}

fn shift(stated: [f64; 3]) -> Result<Shift, String> {
    let [fixed, least, most] = stated.map(pixels);
    Ok(Shift { fixed: fixed?, least: least?, most: most? })
}

fn period(modulo: Option<f64>, offset: f64) -> Result<Period, String> {
    let every = NonZeroU32::new(modulo.unwrap_or(1.0) as u32).ok_or("its modulo is below 1")?;
    Ok(Period { every, from: offset as i32 })
}
