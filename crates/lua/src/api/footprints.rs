//! Footprints: the rectangles of ground that buildings cover, and the order to draw them in. On an
//! isometric or staggered map their coordinates run along the two axes of the diamonds.

use crate::options::Options;
use crate::xy_arguments::{VectorOr, XyMethods};
use crate::{Argument, LuaMap, Vector2};
use mlua::{Result, UserDataMethods, Value};
use std::cmp::Ordering;
use tilewright_grid::{Bounds, CellPos, CellRect, Vec2};
use tilewright_render::{DepthItem, depth_sort};
use tilewright_store::{Footprint, FootprintError};

const MAX_SIDE: u32 = 1024;
const MAX_FOOTPRINTS: usize = 100_000;

pub(super) fn register(methods: &mut impl UserDataMethods<LuaMap>) {
    methods.add_xy_method("CellToAxes", |_, this, (VectorOr(x), y)| {
        let map = this.call("CellToAxes")?;
        Ok(Vector2::from(map.layout().to_axes(map.cell_arg(&x, &y)?)))
    });
    methods.add_xy_method("AxesToCell", |_, this, (VectorOr(x), y)| {
        let map = this.call("AxesToCell")?;
        Ok(Vector2::from(map.layout().from_axes(map.cell_arg(&x, &y)?)))
    });
    methods.add_method("GetFootprintCells", |lua, this, table| {
        let map = this.call("GetFootprintCells")?;
        let cells = footprint(map.arg("footprint", &table))?.cells(map.layout());
        lua.create_sequence_from(cells.map_err(|error| map.fail(error))?.map(Vector2::from))
    });
    methods.add_method("FootprintFits", |_, this, (table, options)| {
        let map = this.call("FootprintFits")?;
        let own = footprint(map.arg("footprint", &table))?;
        let options = Options::new(&map, &options, &["blocker", "others"])?;
        let blocker = options.get("blocker", |name| name.text())?;
        let others = options.get("others", |others| others.list(footprint))?.unwrap_or_default();
        Ok(match own.check(&map, blocker.as_deref(), others) {
            Ok(()) if map.has_cells => (true, None),
            Err(FootprintError::Grid(error)) => return Err(map.fail(error)),
            Err(FootprintError::Blocked(_)) => (false, Some("blocked")),
            Err(FootprintError::Overlaps(_)) => (false, Some("overlaps")),
            _ => (false, Some("outside")),
        })
    });
    methods.add_method("SortFootprints", |lua, this, list| {
        let map = this.call("SortFootprints")?;
        let list = map.arg("footprints", &list);
        if list.table()?.raw_len() > MAX_FOOTPRINTS {
            return Err(list.fail(format_args!("found more than {MAX_FOOTPRINTS} footprints")));
        }
        let mut items = list.list(depth_item)?;
        depth_sort(&mut items);
        lua.create_sequence_from(items.into_iter().map(|item| item.id.0))
    });
}

fn footprint(table: Argument<'_>) -> Result<Footprint> {
    let coordinate = |name| table.field(name, |value| value.integer(i32::MIN..=i32::MAX));
    let side = |name| table.field(name, |value| value.integer(1..=MAX_SIDE));
    let cells =
        CellRect::new(CellPos::new(coordinate("x")?, coordinate("y")?), side("w")?, side("h")?);
    cells.map(Footprint).map_err(|error| table.fail(error))
}

/// Reads a footprint for depth sorting. It may have fractions, since a character can stand between
/// cells.
fn depth_item(table: Argument<'_>) -> Result<DepthItem<SortId>> {
    let coordinate = |name| table.field(name, |value| value.number());
    let side = |name| {
        table.field(name, |value| {
            value
                .number()
                .ok()
                .filter(|&side| side > 0.0)
                .ok_or_else(|| value.refuse("a number above zero"))
        })
    };
    let id = table.field("id", |id| match id.value() {
        Value::Integer(_) | Value::String(_) => Ok(SortId(id.value().clone())),
        _ => id
            .number()
            .map(|_| SortId(id.value().clone()))
            .map_err(|_| id.refuse("a number or a string")),
    })?;
    let (corner, size) =
        (Vec2::new(coordinate("x")?, coordinate("y")?), Vec2::new(side("w")?, side("h")?));
    Ok(DepthItem { id, ground: Bounds::from_min_size(corner, size) })
}

/// The `id` that a script gave a footprint: a number or a string. Numbers sort before strings.
struct SortId(Value);

impl Ord for SortId {
    fn cmp(&self, other: &SortId) -> Ordering {
        // Two large integers can round to the same float, so the exact integer breaks the tie.
        let number = |id: &Value| {
            let whole = id.as_i64();
            (whole.map(|whole| whole as f64).or(id.as_f64()).unwrap_or(f64::INFINITY), whole)
        };
        match (&self.0, &other.0) {
            (Value::String(a), Value::String(b)) => a.cmp(b),
            (a, b) => number(a).partial_cmp(&number(b)).unwrap_or(Ordering::Equal),
        }
    }
}

impl PartialOrd for SortId {
    fn partial_cmp(&self, other: &SortId) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for SortId {
    fn eq(&self, other: &SortId) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for SortId {}
