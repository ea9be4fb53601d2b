//! The levels of an LDtk project, as parts of one map.

use crate::{Map, Object, Property};
use tilewright_grid::{CellPos, CellRect};

/// One level of an LDtk project, and where it lies in the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// The level's iid, which stays the same when the level is moved or renamed. Early projects
    /// have no iids, so there it is the name.
    pub id: String,
    /// Its name.
    pub name: String,
    /// The cells whose centres it covers.
    pub cells: CellRect,
    /// The position of the level's top-left cell in its LDtk world. `None` if the world has a
    /// linear layout.
    pub in_world: Option<CellPos>,
}

/// A level that touches another. It need not be in the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Neighbor {
    /// Its [`Level::id`].
    pub id: String,
    /// Its name.
    pub name: String,
    /// Where this level lies, seen from the level whose neighbour it is.
    pub direction: Direction,
}

/// Where a [`Neighbor`] lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the points of the compass need no words")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    /// At a lower depth of the world.
    Below,
    /// At a greater depth.
    Above,
    /// At the same depth, and in part at the same place.
    Overlapping,
}

impl Level {
    /// The name of the object layer that has an object for each level.
    pub const LAYER: &str = "levels";
    /// The class of those objects.
    pub const CLASS: &str = "level";
    /// The names of the properties that hold a level's position in its world, in pixels.
    pub const IN_WORLD: [&str; 2] = ["world_x", "world_y"];

    /// Whether an object stands for a level.
    pub fn is_described_by(object: &Object) -> bool {
        object.properties.class() == Level::CLASS && object.properties.get("world").is_some()
    }
}

impl Map {
    /// The object that stands for each of [`Map::levels`], as the file has it.
    pub fn level_objects(&self) -> impl Iterator<Item = &Object> {
        let objects = self.scenery(Level::LAYER).into_iter().flat_map(|layer| layer.objects());
        objects.filter(|object| Level::is_described_by(object))
    }

    /// The levels of a map that was read or converted from an LDtk project or a Tiled world. Other
    /// maps have none.
    pub fn levels(&self) -> impl Iterator<Item = Level> {
        let cell = self.tile_size();
        let cell_at = move |x: f64, y: f64| {
            let line = |pixel: f64, side: u32| (pixel / f64::from(side) - 0.5).ceil() as i32;
            CellPos::new(line(x, cell.width), line(y, cell.height))
        };
        self.level_objects().map(move |object| {
            let (start, end) = (object.position, object.position + object.size);
            let cells = CellRect::between(cell_at(start.x, start.y), cell_at(end.x, end.y));
            let id = match object.properties.get("iid") {
                Some(Property::Text(iid)) => iid.clone(),
                _ => object.name.clone(),
            };
            let [x, y] = Level::IN_WORLD.map(|name| object.properties.get(name)?.as_number());
            let in_world = x.zip(y).map(|(x, y)| cell_at(x, y));
            Level {
                id,
                in_world,
                name: object.name.clone(),
                cells: cells.intersection(CellRect::WORLD),
            }
        })
    }
}
