//! Maps with shaped tiles, and the same as bare polygons.

use proptest::prelude::*;
use tilewright_grid::*;
use tilewright_oracles::contour::{SHAPES, flipped, layouts, sides, winding};
use tilewright_oracles::scenes::noise;
use tilewright_store::*;

/// Tile 1 is plain, and [`SHAPES`] follow it.
pub(crate) const FIRST_SHAPE: u16 = 2;
pub(crate) const FAR: CellPos = CellPos::new(1_000_000_000, -1_000_000_000);

pub(crate) fn builder(extent: Extent) -> MapBuilder {
    let shaped = SHAPES.iter().zip(1..).map(|(shape, index)| {
        let mut info = TileInfo::default();
        info.shapes.push(Object::polygon(shape.iter().map(|&[x, y]| Vec2::new(x, y))));
        (index, info)
    });
    let atlas = Atlas::new("a.png", 8, 8, PixelSize::new(16, 16)).unwrap();
    Map::builder(extent).tileset(Tileset::from(atlas).with_tiles(shaped))
}

pub(crate) fn solid(tiles: impl IntoIterator<Item = (CellPos, Tile)>) -> Layer {
    let mut field = Field::new();
    tiles.into_iter().for_each(|(cell, tile)| field.set(cell, tile));
    Layer::new("solid").with_role(Role::Colliding).with_tiles(field)
}

/// Noise round the corner of four chunks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Yard {
    seed: u64,
    /// With none it has shapes, and a second layer with an offset.
    pub(crate) grid: Option<Layout>,
    /// In tenths.
    density: u64,
}

impl Yard {
    pub(crate) fn shaped() -> impl Strategy<Value = Yard> {
        (any::<u64>(), 1..7u64).prop_map(|(seed, density)| Yard { seed, grid: None, density })
    }

    pub(crate) fn any() -> impl Strategy<Value = Yard> {
        let grids = prop::option::of(prop::sample::select(layouts()));
        (Yard::shaped(), grids).prop_map(|(yard, grid)| Yard { grid, ..yard })
    }

    pub(crate) fn rect() -> CellRect {
        CellRect::between(CellPos::new(-5, -5), CellPos::new(5, 5))
    }

    fn offsets(self) -> Vec<Vec2> {
        let second = if self.seed.is_multiple_of(2) { Vec2::ZERO } else { Vec2::new(20.0, -3.0) };
        if self.grid.is_some() { vec![Vec2::ZERO] } else { vec![Vec2::ZERO, second] }
    }

    fn tiles(self, layer: usize) -> impl Iterator<Item = (CellPos, Tile)> {
        Yard::rect().cells().filter_map(move |cell| {
            let [chance, kind, flips, ..] = noise(self.seed ^ layer as u64, cell).to_le_bytes();
            let id =
                if self.grid.is_some() { 1 } else { u32::from(kind % 14).saturating_sub(3).max(1) };
            let is_there = u64::from(chance) % 10 < self.density >> layer;
            is_there.then(|| (cell, Tile::from_bits(id | u32::from(flips) << 29)))
        })
    }

    pub(crate) fn map_at(self, place: CellPos) -> Map {
        let layer = |(index, offset)| {
            let mut info = LayerInfo::new("solid");
            info.offset = offset;
            let tiles = self.tiles(index).map(|(cell, tile)| (cell.offset(place.x, place.y), tile));
            solid(tiles).with_info(info)
        };
        let builder = builder(Extent::Unbounded).layout(self.grid.unwrap_or_default());
        self.offsets()
            .into_iter()
            .enumerate()
            .map(layer)
            .fold(builder, MapBuilder::layer)
            .build()
            .unwrap()
    }

    pub(crate) fn map(self) -> Map {
        self.map_at(CellPos::default())
    }

    pub(crate) fn polygons(self) -> Polygons {
        let (layout, mut all) = (self.grid.unwrap_or_default(), Vec::new());
        for (layer, offset) in self.offsets().into_iter().enumerate() {
            for (cell, tile) in self.tiles(layer) {
                let corners = match tile.id().checked_sub(FIRST_SHAPE.into()) {
                    Some(shape) => flipped(SHAPES[shape as usize], tile.flips()),
                    None => layout.outline().collect(),
                };
                let place = layout.corner(cell) + offset / 16.0;
                all.push((cell, corners.into_iter().map(|at| place + at).collect()));
            }
        }
        Polygons(all)
    }

    /// A world position from two numbers between 0 and 1.
    pub(crate) fn point(self, x: f64, y: f64) -> Vec2 {
        let bounds = self.grid.unwrap_or_default().bounds(Yard::rect());
        bounds.min + Vec2::new(bounds.size().x * x, bounds.size().y * y)
    }
}

pub(crate) struct Polygons(pub(crate) Vec<(CellPos, Vec<Vec2>)>);

impl Polygons {
    pub(crate) fn cells_at(&self, point: Vec2) -> Vec<CellPos> {
        let holding = self.0.iter().filter(|(_, polygon)| winding(sides(polygon), point) != 0);
        let mut cells: Vec<_> = holding.map(|&(cell, _)| cell).collect();
        cells.sort();
        cells.dedup();
        cells
    }

    pub(crate) fn contain(&self, point: Vec2) -> bool {
        !self.cells_at(point).is_empty()
    }
}
