//! Public maps, whose shortest paths are published.

use tilewright_grid::Layout;
use tilewright_oracles::paths::{PathMap, Query};
use tilewright_path::{CellCost, Ground, Navigator, PathOptions, Search};

#[test]
fn every_query_gets_its_published_length_from_both_searches() {
    let (search, mut count) = (&mut Search::new(), 0);
    let Some(maps) = PathMap::public() else { return };
    for map in maps {
        let mut jumping = Navigator::new(Layout::default(), Default::default()).unwrap();
        jumping
            .set_cells(map.rect.cells().map(|cell| (cell, Ground::blocked_if(!map.is_open(cell)))))
            .unwrap();
        // One cell of another cost is enough for A* to be chosen.
        let mut flooding = jumping.clone();
        flooding.set(map.rect.origin().offset(-9, 0), Ground::Open(CellCost::MAX)).unwrap();
        for (Query { from, to, length }, turn) in map.queries.into_iter().zip(0..) {
            for navigator in [&jumping].into_iter().chain((turn % 5 == 0).then_some(&flooding)) {
                let path = navigator.find_path(from, to, PathOptions::default(), search).unwrap();
                assert!(
                    (path.cost().in_cells() - length.unwrap()).abs() < 0.006,
                    "{}: {from} to {to}",
                    map.name
                );
                assert!(navigator.is_clear(path.cells()));
            }
            count += 1;
        }
    }
    assert_eq!(count, 1600);
}
