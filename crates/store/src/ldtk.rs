//! Where each level of an LDtk project lies in a layer, and which map cells the level's tiles go
//! to.

use crate::{Extent, FreeTile, LayerId, Map, Trim};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use tilewright_grid::{CellPos, CellRect, Flips, PixelSize, Rgba, Tile};

/// The settings that only a layer of an LDtk project has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LdtkLayer {
    /// Whether the layer is an IntGrid, whose values were set by the author. On other layers,
    /// values stand for the tiles of a coarser grid.
    pub is_int_grid: bool,
    /// Whether parallax also scales the layer.
    pub scales_with_parallax: bool,
    /// The point of a cell that a tile of another size is aligned with, from 0 to 1 on each axis.
    pub tile_pivot: [f32; 2],
    /// The colour of each value.
    pub colors: BTreeMap<u32, Rgba>,
    /// The layer's part in each of [`Map::levels`](crate::Map::levels).
    pub parts: Vec<LevelPart>,
}

/// The part of a layer that lies in one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelPart {
    /// The columns and the rows of map pixels that the level covers.
    pub pixels: [Range<i64>; 2],
    /// The layer's own cells in this level.
    pub grid: LayerGrid,
    /// The side of its tileset's tiles, in pixels.
    pub tile_side: u32,
    /// Whether the layer is hidden in this level, although other levels show it.
    pub is_hidden: bool,
    /// Whether the values are drawn in their colours, because the layer has no tiles.
    pub shows_values: bool,
}

/// The grid of an LDtk layer. Its cells may be larger than the map's, and need not line up with
/// them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerGrid {
    /// The map pixel at which its cell (0, 0) starts.
    pub origin: [i64; 2],
    /// The side of its cells in pixels. It is not 0.
    pub side: u32,
    /// The side of the map's cells in pixels. It is not 0.
    pub map_side: u32,
}

/// Where one of a level's tiles goes in the map; see [`LdtkLayer::land`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleTilePlacement {
    /// The tile, opaque and at the depth 0.
    pub free: FreeTile,
    /// The cells that it is drawn on.
    pub covered: CellRect,
    /// The cells that it fills.
    pub filled: CellRect,
}

/// Converts a rectangle one axis at a time. `convert` takes the axis with the start and the
/// exclusive end along it, and returns the new start and end.
fn converted(rect: CellRect, convert: impl Fn(usize, [i64; 2]) -> [i64; 2]) -> CellRect {
    if rect.is_empty() {
        return CellRect::default();
    }
    let lines = [rect.columns(), rect.rows()].map(|lines| [lines.start, lines.end].map(i64::from));
    rect_of([0, 1].map(|axis| convert(axis, lines[axis])))
}

/// The rectangle with this start and exclusive end on each axis, clamped to [`CellRect::WORLD`].
fn rect_of([columns, rows]: [[i64; 2]; 2]) -> CellRect {
    let world = CellRect::WORLD.columns();
    let line = |line: i64| line.clamp(world.start.into(), world.end.into()) as i32;
    let [first, end] = [0, 1].map(|at| CellPos::new(line(columns[at]), line(rows[at])));
    CellRect::between(first, end)
}

/// The cells that a range of pixels touches along one axis, as a start and an exclusive end. A cell
/// is `side` pixels long.
fn lines_touched([start, end]: [i64; 2], side: i64) -> [i64; 2] {
    [start.div_euclid(side), (end - 1).div_euclid(side) + 1]
}

impl LayerGrid {
    fn sides(self) -> [i64; 2] {
        [self.side, self.map_side].map(i64::from)
    }

    /// The map cells whose centres lie in a rectangle of the layer's cells.
    pub fn map_cells(self, own: CellRect) -> CellRect {
        let [side, cell] = self.sides();
        converted(own, |axis, lines| {
            lines.map(|line| (self.origin[axis] + line * side + (cell - 1) / 2).div_euclid(cell))
        })
    }

    /// The layer's cell that lies under the centre of a map cell.
    #[inline]
    pub fn own_cell(self, cell: CellPos) -> CellPos {
        self.own_cells(CellRect::of_cell(cell)).origin()
    }

    /// The layer's cells that lie under the centres of a rectangle of map cells.
    #[inline]
    pub fn own_cells(self, cells: CellRect) -> CellRect {
        let [side, cell] = self.sides();
        converted(cells, |axis, [first, end]| {
            let under = |line: i64| (line * cell + cell / 2 - self.origin[axis]).div_euclid(side);
            [under(first), under(end - 1) + 1]
        })
    }

    /// The map cells that a rectangle of the layer's cells overlaps.
    pub fn map_cells_touched(self, own: CellRect) -> CellRect {
        let [side, cell] = self.sides();
        converted(own, |axis, lines| {
            lines_touched(lines.map(|it| self.origin[axis] + it * side), cell)
        })
    }

    /// The layer's cells that a rectangle of map cells overlaps.
    pub fn own_cells_touched(self, cells: CellRect) -> CellRect {
        let [side, cell] = self.sides();
        converted(cells, |axis, lines| {
            lines_touched(lines.map(|it| it * cell - self.origin[axis]), side)
        })
    }
}

impl LevelPart {
    /// The map's cells that the level overlaps.
    pub fn cells(&self) -> CellRect {
        let lines = |pixels: &Range<i64>| {
            lines_touched([pixels.start, pixels.end], self.grid.map_side.into())
        };
        rect_of(self.pixels.each_ref().map(lines))
    }

    /// This part stretched over the whole world, with its cell (0, 0) at the map's origin.
    fn without_edges(&self) -> LevelPart {
        let (world, cell) = (CellRect::WORLD.columns(), i64::from(self.grid.map_side));
        let pixels = i64::from(world.start) * cell..i64::from(world.end) * cell;
        let grid = LayerGrid { origin: [0, 0], ..self.grid };
        LevelPart { pixels: [pixels.clone(), pixels], grid, ..self.clone() }
    }
}

impl Map {
    /// The part of an LDtk layer that lies in a level. A map without bounds counts as one endless
    /// level, with the settings of the project's first level.
    #[inline]
    pub fn level_part(&self, layer: LayerId, level: usize) -> Option<Cow<'_, LevelPart>> {
        let part = self.layer(layer).info().ldtk.as_ref()?.parts.get(level)?;
        match self.extent {
            Extent::Bounded(_) => Some(Cow::Borrowed(part)),
            _ => (level == 0).then(|| Cow::Owned(part.without_edges())),
        }
    }

    /// [`Map::level_part`] for each level.
    pub fn level_parts(&self, layer: LayerId) -> impl Iterator<Item = Cow<'_, LevelPart>> {
        (0..).map_while(move |level| self.level_part(layer, level))
    }

    /// Whether a layer is an IntGrid whose cells are larger than the map's.
    #[inline]
    pub fn has_coarse_values(&self, layer: LayerId) -> bool {
        self.layer(layer).info().ldtk.as_ref().is_some_and(|it| it.is_int_grid && it.is_coarse())
    }

    /// The cells that share their value with `cell`: on a coarser IntGrid, those of its coarse cell.
    #[inline]
    pub fn value_cells(&self, layer: LayerId, cell: CellPos) -> CellRect {
        let in_level = || {
            let part = self.level_parts(layer).find(|part| part.cells().contains(cell))?;
            let whole = part.grid.map_cells(CellRect::of_cell(part.grid.own_cell(cell)));
            Some(whole.intersection(part.cells()))
        };
        self.has_coarse_values(layer).then(in_level).flatten().unwrap_or(CellRect::of_cell(cell))
    }
}

impl LdtkLayer {
    fn is_coarse(&self) -> bool {
        self.parts.first().is_some_and(|part| part.grid.side > part.grid.map_side)
    }

    /// Whether the layer's values stand for its tiles. They do if it is not an IntGrid, and each of
    /// its tiles fills several map cells.
    pub fn has_tiles_as_values(&self) -> bool {
        !self.is_int_grid && self.is_coarse()
    }

    /// Works out where a tile goes in the map, when LDtk puts it at `pixel` of a level's part.
    /// `None` if the tile lies wholly outside the level. `size` is the size of the tile's picture,
    /// which is less than a whole tile at the edge of an image.
    #[inline]
    pub fn land(
        &self,
        part: &LevelPart,
        tile: Tile,
        size: PixelSize,
        pixel: [i64; 2],
    ) -> Option<RuleTilePlacement> {
        let along = |axis: usize| {
            let is_flipped = tile.flips().contains([Flips::HORIZONTAL, Flips::VERTICAL][axis]);
            let length = i64::from([size.width, size.height][axis]);
            // A flip mirrors the tile within its cell, which moves it if the tile and the cell
            // differ in size.
            let pivot =
                if is_flipped { 1.0 - self.tile_pivot[axis] } else { self.tile_pivot[axis] };
            let slack = (pivot * (part.grid.side as f32 - part.tile_side as f32)).round() as i32;
            // If the edge of the image cuts a tile short, flipping moves the missing strip to the
            // tile's other side.
            let lacking = if is_flipped { i64::from(part.tile_side) - length } else { 0 };
            let start = part.grid.origin[axis] + pixel[axis] + i64::from(slack) + lacking;
            Span::new(
                start..start + length,
                &part.pixels[axis],
                is_flipped,
                part.grid.map_side.into(),
            )
        };
        let (x, y) = (along(0)?, along(1)?);
        // A large tile is stored in the bottom-left cell of those that it fills.
        let cell = CellPos::new(x.first_filled, y.last_filled);
        let side = i64::from(part.grid.map_side);
        let free = FreeTile {
            dx: i16::try_from(x.pixels.start - i64::from(cell.x) * side).ok()?,
            dy: i16::try_from(y.pixels.end - i64::from(cell.y + 1) * side).ok()?,
            trim: Trim { start: [x.trim[0], y.trim[0]], end: [x.trim[1], y.trim[1]] },
            ..FreeTile::new(cell, tile)
        };
        let [first, last] = [0, 1].map(|at| CellPos::new(x.covered[at], y.covered[at]));
        let last_filled = CellPos::new(x.last_filled, y.last_filled);
        Some(RuleTilePlacement {
            free,
            covered: CellRect::between(first, last.offset(1, 1)),
            filled: CellRect::between(
                CellPos::new(cell.x, y.first_filled),
                last_filled.offset(1, 1),
            ),
        })
    }
}

/// The extent of a tile along one axis. A *line* is a column or a row of map cells, and every line
/// here lies in the tile's level.
struct Span {
    pixels: Range<i64>,
    /// The pixels that the level's edge cuts off the start of the picture, and off its end.
    trim: [u16; 2],
    /// The first and the last line that it is drawn on.
    covered: [i32; 2],
    first_filled: i32,
    last_filled: i32,
}

impl Span {
    #[inline]
    fn new(pixels: Range<i64>, level: &Range<i64>, is_flipped: bool, cell: i64) -> Option<Span> {
        let shown = pixels.start.max(level.start)..pixels.end.min(level.end);
        if shown.is_empty() {
            return None;
        }
        let [before, after] =
            [shown.start - pixels.start, pixels.end - shown.end].map(|cut| cut as u16);
        let line = |pixel: i64| pixel.clamp(level.start, level.end - 1).div_euclid(cell) as i32;
        // A tile that lies halfway between two cells goes to the first, as a value does.
        let half = ((pixels.end - pixels.start).min(cell) - 1) / 2;
        Some(Span {
            trim: if is_flipped { [after, before] } else { [before, after] },
            covered: [line(shown.start), line(shown.end - 1)],
            first_filled: line(pixels.start + half),
            last_filled: line(pixels.start.max(pixels.end - cell) + half),
            pixels,
        })
    }
}
