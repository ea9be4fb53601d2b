//! Reads the options of `Navigator` and `FindPath`, and the costs that scripts give.

use super::navigator::AnyNavigator;
use crate::Argument;
use crate::handle::MapCall;
use crate::liquid_kinds::kind_named;
use crate::options::Options;
use mlua::{Result, Value};
use tilewright_path::{
    CellCost, Cost, Diagonals, MAX_SIZE, NavigatorOptions, PathOptions, SideOptions,
};
use tilewright_world::{CostRule, CostSource, MapNavigator, Passage};

pub(super) fn new_navigator(map: &MapCall<'_>, value: &Value) -> Result<AnyNavigator> {
    let options = Options::new(map, value, &["diagonals", "size", "costs", "side_view"])?;
    let size = options.get("size", |it| it.integer(1..=MAX_SIZE))?.unwrap_or(1);
    let costs = options.get("costs", |it| costs(map, it))?.unwrap_or_default();
    let side_view = options.get("side_view", |it| side_view(map, it, size))?.flatten();
    let navigator = match (side_view, options.get("diagonals", diagonals)?) {
        (Some(_), Some(_)) => return Err(options.fail("a side view has no `diagonals`")),
        (Some(side), None) => {
            MapNavigator::side_view(map, side, costs).map(|it| AnyNavigator::Side(it.into()))
        }
        (None, diagonals) => {
            let mut chosen = NavigatorOptions::default();
            (chosen.size, chosen.diagonals) = (size, diagonals.unwrap_or_default());
            MapNavigator::top_down(map, chosen, costs).map(|it| AnyNavigator::TopDown(it.into()))
        }
    };
    navigator.map_err(|error| map.fail(error))
}

fn diagonals(value: Argument<'_>) -> Result<Diagonals> {
    match value.value() {
        Value::Boolean(true) => Ok(Diagonals::RoundCorners),
        Value::Boolean(false) => Ok(Diagonals::None),
        _ if value.is_word("none") => Ok(Diagonals::None),
        _ if value.is_word("cutting") => Ok(Diagonals::CutCorners),
        _ => Err(value.refuse("true, \"none\" or \"cutting\"")),
    }
}

fn side_view(map: &MapCall<'_>, value: Argument<'_>, size: u32) -> Result<Option<SideOptions>> {
    let mut chosen = SideOptions::default();
    (chosen.width, chosen.height) = (size, size);
    if let Value::Boolean(is_on) = value.value() {
        return Ok(is_on.then_some(chosen));
    }
    let options = Options::from_argument(
        map.name,
        value,
        &["height", "step_height", "jump_height", "jump_reach", "max_fall"],
    )?;
    let count = |value: Argument<'_>| value.integer(0..=u32::MAX);
    options.set("height", &mut chosen.height, count)?;
    options.set("step_height", &mut chosen.step_height, |it| it.number())?;
    options.set("jump_height", &mut chosen.jump_height, count)?;
    options.set("jump_reach", &mut chosen.jump_reach, count)?;
    options.set("max_fall", &mut chosen.max_fall, count)?;
    Ok(Some(chosen))
}

fn costs(map: &MapCall<'_>, value: Argument<'_>) -> Result<Vec<CostRule>> {
    let options =
        Options::from_argument(map.name, value, &["terrain", "property", "data", "liquid"])?;
    let terrain = |name: &str, cost: Argument<'_>| {
        map.terrains().id(name).map(CostSource::Terrain).map_err(|error| cost.fail(error))
    };
    let liquid = |name: &str, cost: Argument<'_>| {
        kind_named(map.liquids(), name, cost).map(CostSource::Liquid)
    };
    let rules = [
        options.get("terrain", |table| by_name(table, terrain))?,
        options.get("property", |value| numbers_or_by_name(value, CostSource::Property))?,
        options.get("data", |value| numbers_or_by_name(value, CostSource::Data))?,
        options.get("liquid", |table| by_name(table, liquid))?,
    ];
    Ok(rules.into_iter().flatten().flatten().collect())
}

/// Reads a table of costs by name, or the name of one property or data whose number is each cell's
/// cost.
fn numbers_or_by_name(
    value: Argument<'_>,
    source: fn(String) -> CostSource,
) -> Result<Vec<CostRule>> {
    match value.text() {
        Ok(name) => {
            Ok(vec![CostRule { source: source(name.to_owned()), passage: Passage::CostsItsNumber }])
        }
        Err(_) => by_name(value, |name, _| Ok(source(name.to_owned()))),
    }
}

fn by_name(
    table: Argument<'_>,
    source: impl Fn(&str, Argument<'_>) -> Result<CostSource>,
) -> Result<Vec<CostRule>> {
    let mut rules = Vec::new();
    table.entries(|name, cost| {
        let number = cost.number().ok().and_then(|number| CellCost::new(number).ok());
        let passage = match number {
            Some(number) => Passage::Costs(number),
            None if *cost.value() == Value::Boolean(false) => Passage::Blocked,
            None => return Err(cost.refuse("a cost from 0.01 to 500, or false")),
        };
        rules.push(CostRule { source: source(name, cost)?, passage });
        Ok(())
    })?;
    Ok(rules)
}

pub(super) fn path_options(
    map: &MapCall<'_>,
    value: &Value,
    navigator: &AnyNavigator,
) -> Result<PathOptions> {
    let known: &[_] = match navigator {
        AnyNavigator::TopDown(_) => &["budget", "nearest", "any_angle"],
        AnyNavigator::Side(_) => &["budget", "nearest"],
    };
    let (options, mut chosen) = (Options::new(map, value, known)?, PathOptions::default());
    chosen.budget = options.get("budget", |it| it.integer(1..=u32::MAX))?;
    options.set("nearest", &mut chosen.nearest, |it| it.boolean())?;
    options.set("any_angle", &mut chosen.any_angle, |it| it.boolean())?;
    Ok(chosen)
}

pub(super) fn cost_arg(cost: Argument<'_>) -> Result<Cost> {
    Cost::new(cost.number()?).map_err(|error| cost.fail(error))
}
