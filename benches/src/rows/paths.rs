//! Paths, regions and flow fields. A time is the geometric mean over the maps, for one query.

use crate::{Contest, Job};
use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use hierarchical_pathfinding::prelude::{MooreNeighborhood, PathCache, PathCacheConfig};
use std::hint::black_box;
use std::rc::Rc;
use std::time::{Duration, Instant};
use tilewright::path::{CellCost, FlowField, Ground, Navigator, PathOptions, Search};
use tilewright::prelude::*;
use tilewright_oracles::paths::{PathMap, Query};
use tilewright_oracles::scenes::noise;

/// Of each map's queries, one in this many is timed.
const THINNING: usize = 10;
/// The lengths of a straight and of a diagonal step for the peer, whose costs are integers too.
const LENGTHS: [u32; 2] = [985, 1393];

pub(super) fn maps() -> Vec<PathMap> {
    PathMap::public().unwrap_or_else(PathMap::generated)
}

/// Does some of a map's work, and returns how many queries that was.
pub(super) type Round = Box<dyn FnMut() -> usize>;

pub(super) fn count_done<T>(results: impl Iterator<Item = T>) -> usize {
    results.fold(0, |count, result| (black_box(result), count + 1).1)
}

/// Our round and the peer's for each map. Each side always does whole rounds, and so the same work.
pub(super) fn over_maps(rounds: impl IntoIterator<Item = (Round, Round)>) -> Contest {
    let job = |mut rounds: Vec<Round>| -> Job {
        Box::new(move |times| {
            let maps = rounds.len();
            let seconds_a_query = |round: &mut Round| {
                let (start, mut queries) = (Instant::now(), 0);
                while queries * maps < times as usize {
                    queries += round();
                }
                start.elapsed().as_secs_f64() / queries as f64
            };
            let mean = rounds.iter_mut().map(|round| seconds_a_query(round).ln()).sum::<f64>()
                / maps as f64;
            Duration::from_secs_f64(mean.exp() * times as f64)
        })
    };
    let (ours, peer) = rounds.into_iter().unzip();
    Contest { ours: job(ours), peer: job(peer) }
}

/// A map as a user of the peers would keep it: the cost of each cell, with 0 for a wall.
struct Costs {
    rect: CellRect,
    cells: Vec<u8>,
}

impl Costs {
    fn new(map: &PathMap, cost_at: impl Fn(CellPos) -> u8) -> Costs {
        let cells = map.rect.cells().map(|cell| if map.is_open(cell) { cost_at(cell) } else { 0 });
        Costs { rect: map.rect, cells: cells.collect() }
    }

    #[inline]
    fn at(&self, cell: CellPos) -> u8 {
        self.rect.index_of(cell).map_or(0, |index| self.cells[index])
    }

    /// The neighbours of a cell, each with the cost of the step.
    #[inline]
    fn steps(&self, cell: CellPos) -> impl Iterator<Item = (CellPos, u32)> + use<'_> {
        let ways = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        ways.into_iter().filter_map(move |(dx, dy)| {
            let (cost, is_diagonal) = (self.at(cell.offset(dx, dy)), dx != 0 && dy != 0);
            let has_room = || {
                !is_diagonal || self.at(cell.offset(dx, 0)) > 0 && self.at(cell.offset(0, dy)) > 0
            };
            (cost > 0 && has_room())
                .then(|| (cell.offset(dx, dy), u32::from(cost) * LENGTHS[usize::from(is_diagonal)]))
        })
    }

    fn astar(&self, Query { from, to, .. }: Query) -> Option<f64> {
        let estimate = |cell: &CellPos| {
            let (across, down) = (cell.x.abs_diff(to.x), cell.y.abs_diff(to.y));
            across.max(down) * LENGTHS[0] + across.min(down) * (LENGTHS[1] - LENGTHS[0])
        };
        let found = pathfinding::prelude::astar(
            &from,
            |&cell| self.steps(cell),
            estimate,
            |&cell| cell == to,
        );
        found.map(|(_, cost)| f64::from(cost) / f64::from(LENGTHS[0]))
    }

    fn navigator(&self) -> Navigator {
        let ground =
            |cell| CellCost::new(self.at(cell).into()).map_or(Ground::Blocked, Ground::Open);
        let mut navigator = Navigator::new(Layout::default(), Default::default()).unwrap();
        navigator.set_cells(self.rect.cells().map(|cell| (cell, ground(cell)))).unwrap();
        navigator
    }
}

impl BaseMap for Costs {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let width = self.rect.width() as usize;
        let steps = self.steps(CellPos::new((index % width) as i32, (index / width) as i32));
        steps
            .map(|(cell, cost)| {
                (cell.y as usize * width + cell.x as usize, cost as f32 / LENGTHS[0] as f32)
            })
            .collect()
    }
}

fn path_rounds(costs: Costs, queries: impl Iterator<Item = Query>) -> (Round, Round) {
    let (navigator, mut search) = (costs.navigator(), Search::new());
    let mut find = move |Query { from, to, .. }| {
        navigator
            .find_path(from, to, PathOptions::default(), &mut search)
            .ok()
            .map(|path| path.cost().in_cells())
    };
    let queries: Rc<[Query]> = queries.collect();
    for &query in queries.iter() {
        let [ours, theirs] = [find(query), costs.astar(query)].map(|cost| cost.unwrap_or(-1.0));
        assert!((ours - theirs).abs() < 0.01, "{ours} and {theirs}");
    }
    let same = queries.clone();
    (
        Box::new(move || count_done(queries.iter().map(|&query| find(query)))),
        Box::new(move || count_done(same.iter().map(|&query| costs.astar(query)))),
    )
}

fn paths(maps: impl IntoIterator<Item = PathMap>, cost_at: fn(CellPos) -> u8) -> Contest {
    over_maps(maps.into_iter().map(|map| {
        let costs = Costs::new(&map, cost_at);
        let navigator = costs.navigator();
        let queries =
            map.queries.into_iter().filter(|query| navigator.is_connected(query.from, query.to));
        path_rounds(costs, queries.skip(THINNING / 2).step_by(THINNING))
    }))
}

pub(super) fn uniform() -> Contest {
    paths(maps(), |_| 1)
}

pub(super) fn noisy() -> Contest {
    paths(maps().into_iter().filter(|map| map.name.starts_with("random")), |_| 1)
}

pub(super) fn weighted() -> Contest {
    paths(maps(), |cell| {
        [1, 1, 2, 4][noise(6, CellPos::new(cell.x / 12, cell.y / 12)) as usize % 4]
    })
}

pub(super) fn unreachable() -> Contest {
    over_maps(maps().into_iter().map(|mut map| {
        let query = map.queries[map.queries.len() / 2];
        for cell in CellRect::of_cell(query.to).grown(1).cells().filter(|&cell| cell != query.to) {
            map.rect.index_of(cell).into_iter().for_each(|index| map.walls[index] = true);
        }
        let (mut ours, peer) = path_rounds(Costs::new(&map, |_| 1), [query].into_iter());
        (Box::new(move || (0..1000).map(|_| ours()).sum()) as Round, peer)
    }))
}

/// A wall goes up on each of some open cells, and comes down again.
pub(super) fn regions_edit() -> Contest {
    over_maps(maps().into_iter().map(|map| {
        let mut costs = Costs::new(&map, |_| 1);
        let mut navigator = costs.navigator();
        let edits =
            [0, 1].map(|cost| map.queries.iter().step_by(2).map(move |query| (query.from, cost)));
        let edits: Rc<[_]> = edits.into_iter().flatten().collect();
        let (same, size) = (edits.clone(), (map.rect.width() as usize, map.rect.height() as usize));
        let cost_in = |costs: &Costs, (x, y): (usize, usize)| {
            if costs.at(CellPos::new(x as i32, y as i32)) == 0 { -1 } else { 1 }
        };
        let neighbors = MooreNeighborhood::new(size.0, size.1);
        let mut cache =
            PathCache::new(size, |at| cost_in(&costs, at), neighbors, PathCacheConfig::default());
        // With every wall up, and again with all of them down, both join the same cells.
        let place = |cell: CellPos| (cell.x as usize, cell.y as usize);
        for half in edits.chunks(edits.len() / 2) {
            for &(cell, cost) in half {
                navigator.set(cell, Ground::blocked_if(cost == 0)).unwrap();
                costs.cells[costs.rect.index_of(cell).unwrap()] = cost;
                cache.tiles_changed(&[place(cell)], |at| cost_in(&costs, at));
            }
            for &Query { from, to, .. } in map.queries.iter().step_by(THINNING + 1) {
                let theirs = cache.find_path(place(from), place(to), |at| cost_in(&costs, at));
                assert_eq!(navigator.is_connected(from, to), theirs.is_some(), "{}", map.name);
            }
        }
        let ours = move || {
            edits.iter().for_each(|&(cell, cost)| {
                navigator.set(cell, Ground::blocked_if(cost == 0)).unwrap()
            });
            edits.len()
        };
        let peer = move || {
            for &(cell, cost) in same.iter() {
                costs.cells[costs.rect.index_of(cell).unwrap()] = cost;
                cache
                    .tiles_changed(&[(cell.x as usize, cell.y as usize)], |at| cost_in(&costs, at));
            }
            same.len()
        };
        (Box::new(ours) as Round, Box::new(peer) as Round)
    }))
}

pub(super) fn flow_field() -> Contest {
    over_maps(maps().into_iter().map(|map| {
        let (costs, goal) = (Costs::new(&map, |_| 1), map.queries[map.queries.len() / 2].to);
        let (navigator, mut field, rect) = (costs.navigator(), FlowField::new(), map.rect);
        let mut theirs = DijkstraMap::new_empty(rect.width(), rect.height(), f32::MAX);
        let ours = move |field: &mut FlowField| {
            navigator.flow_field(&[goal], None, field).map(|()| 1usize).unwrap()
        };
        let peer = move |field: &mut DijkstraMap| {
            DijkstraMap::clear(field);
            DijkstraMap::build(field, &[rect.index_of(goal).unwrap()], &costs);
            1usize
        };
        ours(&mut field);
        peer(&mut theirs);
        for (cell, &cost) in rect.cells().zip(&theirs.map).filter(|&(cell, _)| cell != goal) {
            assert!(
                (field.cost(cell).map_or(f32::MAX, |it| it.in_cells() as f32) - cost).abs() < 0.5
            );
        }
        (Box::new(move || ours(&mut field)) as Round, Box::new(move || peer(&mut theirs)) as Round)
    }))
}
