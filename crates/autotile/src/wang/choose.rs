//! Chooses a Wang tile from the colours of a cell and its eight neighbours.

use super::{Group, WangId, WangSet};
use crate::state::Underlying;
use crate::variant::{self, WeightedChoice};
use crate::{CellState, Terrains};
use tilewright_grid::{CellPos, Tile};

/// What the cells that share an edge or a corner ask of its colour.
#[derive(Clone, Copy, Default)]
struct ColorRequest {
    /// The highest-numbered of the cells' colours.
    color: u8,
    /// Whether any of the cells is painted.
    is_painted: bool,
    /// Whether any of the cells is empty, or holds something from outside the set.
    has_outsider: bool,
}

impl ColorRequest {
    #[inline]
    fn and(self, other: ColorRequest) -> ColorRequest {
        ColorRequest {
            color: self.color.max(other.color),
            is_painted: self.is_painted | other.is_painted,
            has_outsider: self.has_outsider | other.has_outsider,
        }
    }
}

impl Terrains {
    /// [`Terrains::frame_cell`] for a cell that shows a Wang tile.
    #[inline]
    pub(crate) fn frame_wang(
        &self,
        cell: CellPos,
        own: CellState,
        around: [Option<CellState>; 8],
    ) -> CellState {
        let underlying = self.underlying(own);
        // Inside a painted area, every edge and corner has the same colour.
        if let Underlying::Painted { set, color } = underlying
            && around.iter().flatten().all(|other| other.paint == own.paint)
        {
            let set = &self.wang_sets[set];
            return underlying.showing(set.choose(set.filled(color), color, cell).1);
        }
        let around = around.map(|state| state.map(|state| self.underlying(state)));
        let Some(index) = self.set_for(underlying, &around) else { return own };
        let set = &self.wang_sets[index];
        let request = |underlying| set.request(index, underlying);
        let (center, requests) =
            (request(underlying), around.map(|at| at.map(request).unwrap_or_default()));
        let before = match underlying {
            Underlying::Painted { .. } => WangId::NONE,
            Underlying::Unpainted(tile) => set.ids[&tile.id()].flipped(tile.flips()),
        };
        let wanted = set.wanted(before, center, requests);
        let (id, tile) = set.choose(wanted, center.color, cell);
        match underlying {
            Underlying::Unpainted(tile) if wanted == before || id == before => tile.into(),
            _ => underlying.showing(tile),
        }
    }

    /// The index of the Wang set that frames a cell. An unpainted tile may be in several sets. It
    /// then follows the last of those that is painted beside it, or else the first.
    fn set_for(&self, underlying: Underlying, around: &[Option<Underlying>; 8]) -> Option<usize> {
        let tile = match underlying {
            Underlying::Painted { set, .. } => return Some(set),
            Underlying::Unpainted(tile) => tile,
        };
        let has_tile = |&set: &usize| self.wang_sets[set].ids.contains_key(&tile.id());
        let painted = around.iter().filter_map(|underlying| match underlying {
            Some(Underlying::Painted { set, .. }) => Some(*set),
            _ => None,
        });
        painted.filter(has_tile).max().or_else(|| (0..self.wang_sets.len()).find(has_tile))
    }
}

impl WangSet {
    #[inline]
    fn filled(&self, color: u8) -> WangId {
        WangId::new([color; 8]).within(self.parts)
    }

    /// What one cell asks of the edges and corners that it shares. `index` is this set's index.
    #[inline]
    fn request(&self, index: usize, underlying: Underlying) -> ColorRequest {
        let (color, is_painted) = match underlying {
            Underlying::Painted { set, color } if set == index => (color, true),
            Underlying::Painted { .. } => (0, false),
            Underlying::Unpainted(tile) => {
                (self.ids.get(&tile.id()).map_or(0, |id| id.lowest_color()), false)
            }
        };
        ColorRequest { color, is_painted, has_outsider: color == 0 }
    }

    /// The colours that a cell should show. `before` has those of its original tile, if it is
    /// unpainted.
    #[inline]
    fn wanted(&self, before: WangId, center: ColorRequest, around: [ColorRequest; 8]) -> WangId {
        let color = |part: usize| {
            let mut shared = center.and(around[part]);
            if part % 2 == 1 {
                shared = shared.and(around[part - 1]).and(around[(part + 1) % 8]);
            }
            if shared.has_outsider && self.has_borders {
                0
            } else if shared.is_painted {
                shared.color
            } else {
                before.colors()[part]
            }
        };
        let wanted = WangId::new(std::array::from_fn(color)).within(self.parts);
        if wanted == WangId::NONE { self.filled(center.color) } else { wanted }
    }

    /// Picks a tile with the colours `wanted`, or else with the nearest colours that exist, for a
    /// cell whose own colour is `own`.
    #[inline]
    fn choose(&self, wanted: WangId, own: u8, cell: CellPos) -> (WangId, Tile) {
        let exact = self.group_of.get(&wanted).map(|&group| &self.groups[group]);
        let group = exact.unwrap_or_else(|| self.nearest(wanted, own, cell));
        (group.id, group.tiles[group.choice.pick(variant::hash(cell))].0)
    }

    fn nearest(&self, wanted: WangId, own: u8, cell: CellPos) -> &Group {
        let rank = |group: &Group| (group.id.distance(wanted), group.id.distance(self.filled(own)));
        let best = self.groups.iter().map(rank).min();
        let tied: Vec<_> = self.groups.iter().filter(|group| Some(rank(group)) == best).collect();
        tied[WeightedChoice::new(tied.iter().map(|group| group.weight))
            .pick(variant::second_hash(cell))]
    }
}
