//! Dijkstra's search in floats, and the public maps of the Moving AI Lab.

use crate::scenes::noise;
use crate::shared_folder;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::f64::consts::SQRT_2;
use std::fs;
use tilewright_grid::{CellPos, CellRect, Layout};

/// The open cells of a map with their costs, and its links.
#[derive(Clone, Debug, Default)]
pub struct Maze {
    /// Its grid.
    pub layout: Layout,
    /// How many of the two cells beside a diagonal step must be open. With 3 there are none.
    pub open_beside: usize,
    /// The cost of entering each open cell.
    pub costs: BTreeMap<CellPos, f64>,
    /// Each link, both ways round.
    pub links: BTreeMap<[CellPos; 2], f64>,
}

impl Maze {
    /// The cells that a walker of some size covers.
    pub fn covered(&self, cell: CellPos, size: u32) -> Vec<CellPos> {
        if !self.layout.has_hexagons() {
            let square =
                CellRect::new(self.layout.to_axes(cell), size, size).expect("it is in range");
            return square.cells().map(|place| self.layout.from_axes(place)).collect();
        }
        (1..size).fold(vec![cell], |cells, _| {
            cells.iter().flat_map(|&it| self.layout.neighbors(it).chain([it])).collect()
        })
    }

    /// This maze as a walker of some size finds it.
    pub fn for_size(&self, size: u32) -> Maze {
        let cost = |cell| {
            self.covered(cell, size)
                .iter()
                .try_fold(0.0, |most, it| Some(self.costs.get(it)?.max(most)))
        };
        Maze {
            costs: self.costs.keys().filter_map(|&cell| Some((cell, cost(cell)?))).collect(),
            ..self.clone()
        }
    }

    /// The cells that one step or link leads to from an open one, and what that costs.
    pub fn steps(&self, cell: CellPos) -> Vec<(CellPos, f64)> {
        let mut near: Vec<_> = self.layout.neighbors(cell).map(|near| (near, 1.0)).collect();
        let at = |dx, dy| self.layout.from_axes(self.layout.to_axes(cell).offset(dx, dy));
        for (dx, dy) in
            [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter(|_| !self.layout.has_hexagons())
        {
            let beside =
                [at(dx, 0), at(0, dy)].into_iter().filter(|it| self.costs.contains_key(it));
            near.extend((beside.count() >= self.open_beside).then_some((at(dx, dy), SQRT_2)));
        }
        let steps = near
            .into_iter()
            .filter_map(|(near, length)| Some((near, self.costs.get(&near)? * length)));
        let links = self
            .links
            .iter()
            .filter(|([from, to], _)| *from == cell && self.costs.contains_key(to));
        steps.chain(links.map(|(&[_, to], &cost)| (to, cost))).collect()
    }

    /// The cost of the cheapest step or link between two cells.
    pub fn step(&self, from: CellPos, to: CellPos) -> Option<f64> {
        self.steps(from)
            .into_iter()
            .filter(|&(near, _)| near == to)
            .map(|(_, cost)| cost)
            .reduce(f64::min)
    }

    /// What it costs from a cell to each that can be reached.
    pub fn costs_from(&self, start: CellPos) -> BTreeMap<CellPos, f64> {
        dijkstra(self.costs.contains_key(&start).then_some(start), |cell| self.steps(cell))
    }

    /// What it costs from each cell to the cheapest of some goals.
    pub fn costs_to(&self, goals: &[CellPos]) -> BTreeMap<CellPos, f64> {
        let back = |cell| {
            self.steps(cell)
                .into_iter()
                .filter_map(|(near, _)| Some((near, self.step(near, cell)?)))
                .collect()
        };
        dijkstra(goals.iter().copied().filter(|goal| self.costs.contains_key(goal)), back)
    }
}

/// The least sum of `steps` from any of the `starts` to each cell.
pub fn dijkstra(
    starts: impl IntoIterator<Item = CellPos>,
    steps: impl Fn(CellPos) -> Vec<(CellPos, f64)>,
) -> BTreeMap<CellPos, f64> {
    // The bits of floats that are not negative sort as the floats do.
    let mut waiting: BinaryHeap<_> = starts.into_iter().map(|start| Reverse((0, start))).collect();
    let mut costs = BTreeMap::new();
    while let Some(Reverse((bits, cell))) = waiting.pop() {
        if !costs.contains_key(&cell) {
            let cost = *costs.entry(cell).or_insert(f64::from_bits(bits));
            waiting.extend(
                steps(cell)
                    .into_iter()
                    .map(|(near, step)| Reverse(((cost + step).to_bits(), near))),
            );
        }
    }
    costs
}

/// A start and a goal.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    /// The start.
    pub from: CellPos,
    /// The goal.
    pub to: CellPos,
    /// The published length of the shortest path, if there is one.
    pub length: Option<f64>,
}

/// A map of square cells to find paths on.
#[derive(Clone, Debug)]
pub struct PathMap {
    /// Its name.
    pub name: String,
    /// Its cells.
    pub rect: CellRect,
    /// Whether each is a wall, row by row.
    pub walls: Vec<bool>,
    /// Pairs of open cells.
    pub queries: Vec<Query>,
}

impl PathMap {
    /// The maps of N. R. Sturtevant, "Benchmarks for Grid-Based Pathfinding" (2012), if they are there.
    pub fn public() -> Option<Vec<PathMap>> {
        let files = fs::read_dir(shared_folder()?.join("paths")).expect("the folder has paths");
        let mut paths: Vec<_> = files.flatten().map(|file| file.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "map"));
        paths.sort();
        let read = |path: &std::path::PathBuf| {
            let [map, queries] = ["map", "map.scen"]
                .map(|ending| fs::read_to_string(path.with_extension(ending)).unwrap());
            let rows: Vec<_> = map.lines().skip(4).collect();
            let query = |line: &str| {
                let numbers: Vec<f64> =
                    line.split_whitespace().skip(4).map(|it| it.parse().unwrap()).collect();
                let [from, to] =
                    [0, 2].map(|at| CellPos::new(numbers[at] as i32, numbers[at + 1] as i32));
                Query { from, to, length: Some(numbers[4]) }
            };
            PathMap {
                name: path.file_stem().unwrap().to_string_lossy().into(),
                rect: CellRect::sized(rows[0].len() as u16, rows.len() as u16),
                walls: rows.concat().bytes().map(|letter| letter != b'.').collect(),
                queries: queries.lines().skip(1).map(query).collect(),
            }
        };
        Some(paths.iter().map(read).collect())
    }

    /// Rooms, a maze, caves and scattered rocks, of 512x512 cells each. A query may have no path.
    pub fn generated() -> Vec<PathMap> {
        let is_in_room_wall = |cell: CellPos| {
            let door = (noise(1, CellPos::new(cell.x / 16, cell.y / 16)) % 15) as i32 + 1;
            cell.x % 16 == 0 && cell.y % 16 != door || cell.y % 16 == 0 && cell.x % 16 != door
        };
        // Each square has a wall to its left or above it, so all lead to the top and the left.
        let is_in_maze_wall = |cell: CellPos| {
            let is_left = noise(2, CellPos::new(cell.x / 8, cell.y / 8)).is_multiple_of(2);
            let [on_left, on_top] = [cell.x, cell.y].map(|at| at % 8 == 0);
            cell.x.min(cell.y) >= 8 && (on_left && on_top || if is_left { on_left } else { on_top })
        };
        let is_in_rock = |cell: CellPos| noise(3, CellPos::new(cell.x / 7, cell.y / 7)) % 10 < 3;
        vec![
            PathMap::from_fn("rooms", is_in_room_wall),
            PathMap::from_fn("maze", is_in_maze_wall),
            PathMap::from_fn("caves", is_in_rock),
            PathMap::from_fn("random", |cell| noise(4, cell).is_multiple_of(10)),
        ]
    }

    fn from_fn(name: &str, is_wall: impl Fn(CellPos) -> bool) -> PathMap {
        let rect = CellRect::sized(512, 512);
        let somewhere = |turn| {
            CellPos::new(
                (noise(5, CellPos::new(turn, 0)) % 512) as i32,
                (noise(5, CellPos::new(turn, 1)) % 512) as i32,
            )
        };
        let open: Vec<_> = (0..).map(somewhere).filter(|&cell| !is_wall(cell)).take(400).collect();
        let queries =
            open.chunks(2).map(|pair| Query { from: pair[0], to: pair[1], length: None }).collect();
        PathMap { name: name.to_owned(), rect, walls: rect.cells().map(is_wall).collect(), queries }
    }

    /// Whether a cell is inside the map and no wall.
    #[inline]
    pub fn is_open(&self, cell: CellPos) -> bool {
        self.rect.index_of(cell).is_some_and(|index| !self.walls[index])
    }
}
