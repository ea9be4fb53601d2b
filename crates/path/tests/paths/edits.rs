//! Paths, fields and regions through random edits, on every grid.

use crate::{assert_close, at};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use tilewright_grid::{CellPos, CellRect, Layout, PixelSize};
use tilewright_oracles::{grids::layouts, paths::Maze, scenes::noise, seeded};
use tilewright_path::{
    Beyond, CellCost, Cost, Diagonals, FlowField, Ground, Navigator, NavigatorOptions, NoPath,
    PathOptions, Search,
};

const SIDE: i32 = 40;

#[derive(Clone, Debug)]
enum Edit {
    Fill(CellRect, Ground),
    Link([CellPos; 2], f64),
    Unlink(prop::sample::Index),
    /// Cells that are set one by one, each with whether it is a wall.
    Sprinkle(Vec<(CellPos, bool)>),
}

fn cell() -> impl Strategy<Value = CellPos> {
    (0..SIDE, 0..SIDE).prop_map(|(x, y)| at(x, y))
}

fn edit() -> impl Strategy<Value = Edit> {
    let costly = prop::sample::select(&[0.5, 3.0, 500.0][..])
        .prop_map(|cost| Ground::Open(CellCost::new(cost).unwrap()));
    let ground = prop_oneof![6 => Just(Ground::Blocked), 4 => Just(Ground::PLAIN), 1 => Just(Ground::Absent), 1 => costly];
    let size =
        prop_oneof![Just((1, 1)), (1..60u32, 1..3u32), (1..3u32, 1..60u32), (1..12u32, 1..12u32)];
    let fill = (cell(), size, ground).prop_map(|(cell, (width, height), ground)| {
        Edit::Fill(
            CellRect::new(cell.offset(-(width as i32) / 2, -(height as i32) / 2), width, height)
                .unwrap(),
            ground,
        )
    });
    let link = ([cell(), cell()], 0..60u8).prop_map(|(ends, cost)| Edit::Link(ends, cost.into()));
    let sprinkle = prop::collection::vec((cell(), any::<bool>()), 1..200).prop_map(Edit::Sprinkle);
    prop_oneof![8 => fill, 3 => sprinkle, 2 => link, 1 => any::<prop::sample::Index>().prop_map(Edit::Unlink)]
}

/// A navigator, and what it has been given.
struct Model {
    navigator: Navigator,
    options: NavigatorOptions,
    layout: Layout,
    rect: CellRect,
    grounds: BTreeMap<CellPos, Ground>,
    links: BTreeMap<[CellPos; 2], f64>,
}

impl Model {
    fn place(&self, cell: CellPos) -> CellPos {
        self.rect.origin().offset(cell.x, cell.y)
    }

    fn apply(&mut self, edit: &Edit) {
        match *edit {
            Edit::Fill(rect, ground) => {
                let cells = rect
                    .cells()
                    .map(|cell| (self.place(cell), ground))
                    .filter(|(cell, _)| self.rect.contains(*cell));
                let cells: Vec<_> = cells.collect();
                self.navigator.set_cells(cells.clone()).unwrap();
                self.grounds.extend(cells);
            }
            Edit::Link(ends, cost) => {
                let [a, b] = ends.map(|end| self.place(end));
                if self.navigator.add_link(a, b, Cost::new(cost).unwrap()).is_ok() {
                    self.links.extend([([a, b], cost), ([b, a], cost)]);
                }
            }
            Edit::Unlink(index) if !self.links.is_empty() => {
                let [a, b] = *self.links.keys().nth(index.index(self.links.len())).unwrap();
                assert!(self.navigator.remove_link(a, b) && !self.navigator.remove_link(b, a));
                self.links.retain(|&ends, _| ends != [a, b] && ends != [b, a]);
            }
            Edit::Unlink(_) => {}
            Edit::Sprinkle(ref cells) => {
                for &(cell, is_wall) in cells {
                    self.apply(&Edit::Fill(CellRect::of_cell(cell), Ground::blocked_if(is_wall)));
                }
            }
        }
    }

    /// A navigator that has had no other cells than today's.
    fn fresh(&self) -> Navigator {
        let mut fresh = Navigator::new(self.layout, self.options).unwrap();
        self.links
            .iter()
            .for_each(|(&[a, b], &cost)| fresh.add_link(a, b, Cost::new(cost).unwrap()).unwrap());
        fresh.set_cells(self.grounds.clone().into_iter().rev()).unwrap();
        fresh
    }

    /// Open ground without end is a margin here.
    fn maze(&self) -> Maze {
        let places = self.rect.cells().map(|cell| CellRect::of_cell(self.layout.to_axes(cell)));
        let all = places.fold(CellRect::default(), CellRect::union).grown(2 * self.options.size);
        let area = all.cells().map(|place| self.layout.from_axes(place));
        let area =
            area.filter(|&cell| self.options.beyond == Beyond::Open || self.rect.contains(cell));
        let cost = |cell| match self.grounds.get(&cell).unwrap_or(&Ground::PLAIN) {
            Ground::Open(cost) => Some((cell, cost.in_cells())),
            _ => None,
        };
        let open_beside = match self.options.diagonals {
            Diagonals::None => 3,
            Diagonals::RoundCorners => 2,
            Diagonals::CutCorners => 1,
        };
        let costs = area.filter_map(cost).collect();
        Maze { layout: self.layout, open_beside, costs, links: self.links.clone() }
            .for_size(self.options.size)
    }

    fn check_region(&self, maze: &Maze, from: CellPos, reached: &BTreeMap<CellPos, f64>) {
        for cell in self.rect.cells() {
            assert_eq!(
                self.navigator.is_connected(from, cell),
                reached.contains_key(&cell),
                "{from} and {cell}"
            );
        }
        let Some(region) = self.navigator.region(from) else { return assert!(reached.is_empty()) };
        if reached.keys().any(|&cell| !self.rect.contains(cell)) {
            return assert_eq!(
                (region.size, region.is_enclosed, self.navigator.region_cells(from)),
                (None, false, None)
            );
        }
        let bounds = reached.keys().map(|&cell| CellRect::of_cell(cell)).reduce(CellRect::union);
        assert_eq!((region.size, Some(region.bounds)), (Some(reached.len() as u64), bounds));
        assert_eq!(Some(&region.first), reached.keys().next());
        assert_eq!(self.navigator.region_cells(from), Some(reached.keys().copied().collect()));
        let is_absent = |cell| {
            let under: Vec<_> = maze
                .covered(cell, self.options.size)
                .iter()
                .map(|it| self.grounds.get(it).copied().unwrap_or_default())
                .collect();
            self.options.beyond != Beyond::Open
                && under.contains(&Ground::Absent)
                && !under.contains(&Ground::Blocked)
        };
        assert_eq!(
            region.is_enclosed,
            !reached.keys().flat_map(|&cell| self.layout.neighbors(cell)).any(is_absent)
        );
    }

    fn check_paths(&self, maze: &Maze, [from, to]: [CellPos; 2], reached: &BTreeMap<CellPos, f64>) {
        let (search, mut options) = (&mut Search::new(), PathOptions::default());
        let found = self.navigator.find_path(from, to, options, search).cloned();
        assert_eq!(found.is_ok(), reached.contains_key(&to));
        assert_eq!(found, self.fresh().find_path(from, to, options, search).cloned());
        assert!(
            found != Err(NoPath::Budget)
                && (found != Err(NoPath::NotLoaded) || self.options.beyond == Beyond::NotLoaded)
        );

        options.nearest = true;
        let Ok(path) = self.navigator.find_path(from, to, options, search).cloned() else {
            return assert!(reached.is_empty());
        };
        let end = *path.cells().last().unwrap();
        let squared = |cell| {
            let [a, b] = [cell, to].map(|it| self.layout.to_lattice(it));
            (a.x - b.x).pow(2)
                + (a.y - b.y).pow(2)
                + i32::from(self.layout.has_hexagons()) * (a.x - b.x) * (a.y - b.y)
        };
        assert_eq!(
            (path.cells()[0], Some(squared(end))),
            (from, reached.keys().copied().map(squared).min())
        );
        assert_close(path.cost().in_cells(), reached[&end]);
        assert_close(
            path.cells().windows(2).map(|pair| maze.step(pair[0], pair[1]).unwrap()).sum(),
            reached[&end],
        );
        assert!(self.navigator.is_clear(path.cells()));

        options.any_angle = true;
        let lines = self.navigator.find_path(from, to, options, search).unwrap();
        assert!(self.navigator.is_clear(lines.cells()) && lines.cost() <= path.cost());
        assert_eq!([lines.cells()[0], *lines.cells().last().unwrap()], [from, end]);
        assert!(BTreeSet::from_iter(lines.cells()).is_subset(&path.cells().iter().collect()));
    }

    fn check_field(&self, maze: &Maze, goals: [CellPos; 2], limit: f64) {
        let (mut field, plain) = (FlowField::new(), maze.costs_to(&goals));
        self.navigator.flow_field(&goals, Some(Cost::new(limit).unwrap()), &mut field).unwrap();
        for cell in self.rect.cells() {
            let expected = plain.get(&cell).filter(|&&cost| cost <= limit);
            assert_eq!(field.cost(cell).is_some(), expected.is_some(), "at {cell}");
            let Some(&cost) = expected else { continue };
            assert_close(field.cost(cell).unwrap().in_cells(), cost);
            match field.next(cell) {
                Some(next) => assert_close(maze.step(cell, next).unwrap() + plain[&next], cost),
                None => assert!(goals.contains(&cell)),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn all_answers_are_those_of_a_plain_search(
        layout in prop_oneof![Just(Layout::default()), prop::sample::select(layouts(PixelSize::new(32, 16)))],
        diagonals in prop::sample::select(&[Diagonals::None, Diagonals::CutCorners, Diagonals::RoundCorners, Diagonals::RoundCorners][..]),
        beyond in prop::sample::select(&[Beyond::Nothing, Beyond::NotLoaded, Beyond::Open][..]),
        size in prop::sample::select(&[1, 1, 1, 2, 3][..]),
        corner in prop::sample::select(&[-4, -20, 999_999_990, -1_000_000_003][..]),
        (seed, one_in) in (any::<u64>(), prop::sample::select(&[3, 4, 10, 200][..])),
        rounds in prop::collection::vec((prop::collection::vec(edit(), 1..6), [cell(), cell()]), 1..6),
    ) {
        let mut options = NavigatorOptions::default();
        (options.diagonals, options.beyond, options.size) = (diagonals, beyond, size);
        let rect = CellRect::new(at(corner, corner), SIDE as u32, SIDE as u32).unwrap();
        let is_wall = |cell| noise(seed, cell).is_multiple_of(one_in * u64::from(size * size));
        let grounds = rect.cells().map(|cell| (cell, Ground::blocked_if(is_wall(cell)))).collect();
        let navigator = Navigator::new(layout, options).unwrap();
        let mut model = Model { navigator, options, layout, rect, grounds, links: BTreeMap::new() };
        model.navigator = model.fresh();
        for (edits, ends) in rounds {
            edits.iter().for_each(|edit| model.apply(edit));
            let (maze, ends) = (model.maze(), ends.map(|end| model.place(end)));
            let reached = maze.costs_from(ends[0]);
            model.check_region(&maze, ends[0], &reached);
            model.check_paths(&maze, ends, &reached);
            model.check_field(&maze, ends, if beyond == Beyond::Open { 60.25 } else { 1e6 });
        }
    }
}
