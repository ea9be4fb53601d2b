//! Mirroring and turning tiles, and blocks of them.

use std::collections::BTreeMap;
use tilewright_autotile::Paint;
use tilewright_grid::{CellPos, CellRect, Flips, Layout, Tile};
use tilewright_world::{Clip, ClipCell, MapError};

/// One way to mirror or turn what is painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Left and right change places.
    FlipAcross,
    /// Top and bottom change places.
    FlipDown,
    /// A quarter turn to the right. On a hexagonal grid, a tile turns by a sixth.
    Clockwise,
    /// The same turn to the left.
    Counterclockwise,
}

impl Turn {
    /// Whether this is a turn, and not a mirror.
    pub fn rotates(self) -> bool {
        matches!(self, Turn::Clockwise | Turn::Counterclockwise)
    }

    /// Returns `tile` with the flips that show its present picture mirrored or turned.
    pub fn tile(self, layout: Layout, tile: Tile) -> Tile {
        let flips = tile.flips();
        tile.with_flips(if layout.has_hexagons() {
            self.on_hexagon(flips)
        } else {
            self.on_square(flips)
        })
    }

    /// Returns a clip whose cells have changed places and whose tiles are mirrored or turned. Its
    /// origin is (0, 0). It fails if the moved cells lie in more chunks than a clip may have.
    pub fn clip(self, layout: Layout, clip: &Clip) -> Result<Clip, MapError> {
        let bounds = clip.region().bounds();
        let turned = |(cell, old): (CellPos, ClipCell)| {
            // Paint that remembers a covered tile would bring that tile back as it was before the turn.
            let is_covered = matches!(Paint::from_bits(old.paint), Some(Paint::Covered(_)));
            let paint = if is_covered { 0 } else { old.paint };
            (self.place(bounds, cell), ClipCell { tile: self.tile(layout, old.tile), paint, ..old })
        };
        let cells: BTreeMap<_, _> = clip.cells().map(turned).collect();
        Clip::new(cells.keys().copied().collect(), |cell| cells[&cell])
    }

    /// Returns where a cell of `block` ends up, counted from the top left of the turned block.
    pub(crate) fn place(self, block: CellRect, cell: CellPos) -> CellPos {
        let (from_left, from_top) = (cell.x - block.origin().x, cell.y - block.origin().y);
        let (from_right, from_bottom) =
            (block.columns().end - 1 - cell.x, block.rows().end - 1 - cell.y);
        match self {
            Turn::FlipAcross => CellPos::new(from_right, from_top),
            Turn::FlipDown => CellPos::new(from_left, from_bottom),
            Turn::Clockwise => CellPos::new(from_bottom, from_left),
            Turn::Counterclockwise => CellPos::new(from_top, from_right),
        }
    }

    /// The turn that takes this one back.
    pub(crate) fn reversed(self) -> Turn {
        match self {
            Turn::Clockwise => Turn::Counterclockwise,
            Turn::Counterclockwise => Turn::Clockwise,
            mirror => mirror,
        }
    }

    fn on_square(self, flips: Flips) -> Flips {
        let [across, down, diagonal, _] = split(flips);
        join(match self {
            Turn::FlipAcross => [!across, down, diagonal, false],
            Turn::FlipDown => [across, !down, diagonal, false],
            Turn::Clockwise => [!down, across, !diagonal, false],
            Turn::Counterclockwise => [down, !across, !diagonal, false],
        })
    }

    /// A hexagon's picture is mirrored first and turned afterwards, so a mirror reverses its turn.
    fn on_hexagon(self, flips: Flips) -> Flips {
        let [across, down, by_one, by_two] = split(flips);
        let sixths = u8::from(by_one) + 2 * u8::from(by_two);
        let (across, down, sixths) = match self {
            Turn::FlipAcross => (!across, down, 6 - sixths),
            Turn::FlipDown => (across, !down, 6 - sixths),
            Turn::Clockwise => (across, down, sixths + 1),
            Turn::Counterclockwise => (across, down, sixths + 5),
        };
        // Half a turn is the same as both mirrors.
        let has_half = sixths % 6 >= 3;
        join([across != has_half, down != has_half, sixths % 3 == 1, sixths % 3 == 2])
    }
}

const EACH_FLIP: [Flips; 4] =
    [Flips::HORIZONTAL, Flips::VERTICAL, Flips::DIAGONAL, Flips::HEX_TURN];

fn split(flips: Flips) -> [bool; 4] {
    EACH_FLIP.map(|flip| flips.contains(flip))
}

fn join(is_set: [bool; 4]) -> Flips {
    let set = EACH_FLIP.into_iter().zip(is_set).filter(|&(_, is_set)| is_set);
    set.fold(Flips::NONE, |all, (flip, _)| all | flip)
}
