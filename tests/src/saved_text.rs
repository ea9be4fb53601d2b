//! Holds the readers of saved fog and liquid to plain ones.

use crate::maps;
use tilewright::grid::StateHasher;
use tilewright::prelude::*;
use tilewright_oracles::scenes::Scene;

/// Over a chunk border, and small enough for a fuzzer to cover by chance.
const RECT: CellRect = CellRect::sized(33, 3);

/// Asserts that `load_revealed` takes `text` exactly if the plain reader does, and with its cells.
pub fn assert_fog(text: &str) -> bool {
    let runs = text
        .split(',')
        .zip([0, 1].into_iter().cycle())
        .map(|(length, value)| Some((number(length)?, value)));
    check(
        expand(runs),
        text,
        |map, text| map.load_revealed(text).is_ok(),
        |map| map.save_revealed().ok(),
        |map, cell| map.is_revealed(cell).into(),
    )
}

/// [`assert_fog`] for `load_liquid`.
pub fn assert_liquid(text: &str) -> bool {
    let runs = text.split(',').map(|run| {
        let (count, code) = run.split_once(':')?;
        let (count, code) = (number(count)?, number(code)?);
        let is_liquid = code == 0 || (1..=3).contains(&(code / 256)) && code % 256 != 0;
        (count > 0 && is_liquid).then_some((count, code))
    });
    check(
        expand(runs),
        text,
        |map, text| map.load_liquid(text).is_ok(),
        |map| map.save_liquid().ok(),
        |map, cell| map.liquid().get(cell).code().into(),
    )
}

fn number(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

fn expand(runs: impl Iterator<Item = Option<(u32, u32)>>) -> Option<Vec<u32>> {
    let runs: Vec<_> = runs.collect::<Option<_>>()?;
    let covers = runs.iter().map(|&(count, _)| u64::from(count)).sum::<u64>() == RECT.area();
    covers
        .then(|| runs.into_iter().flat_map(|(count, value)| vec![value; count as usize]).collect())
}

fn check(
    expected: Option<Vec<u32>>,
    text: &str,
    load: impl Fn(&mut LiveMap, &str) -> bool,
    save: impl Fn(&LiveMap) -> Option<String>,
    read: impl Fn(&LiveMap, CellPos) -> u32,
) -> bool {
    let empty = Scene::from_fn(RECT, |_| 0);
    let mut map = LiveMap::from(maps::two_layers(&empty, &empty, Layout::default()));
    map.set_liquid(CellPos::new(32, 1), Liquid::full(LiquidKind::Honey));
    map.reveal(CellPos::new(31, 1), 1).expect("the radius is small");
    let mut again = map.clone();
    assert_eq!(load(&mut map, text), expected.is_some());
    if let Some(cells) = &expected {
        assert!(RECT.cells().map(|cell| read(&map, cell)).eq(cells.iter().copied()));
        assert!(load(&mut again, &save(&map).expect("the map is bounded")));
    }
    // Either the text survived a save and a load, or its refusal changed nothing.
    assert_eq!(StateHasher::of(&map), StateHasher::of(&again));
    expected.is_some()
}
