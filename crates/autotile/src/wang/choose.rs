//! From the colours of nine cells to a tile.

use super::{Group, WangId, WangSet};
use crate::state::Ground;
use crate::variant::{self, Odds};
use crate::{CellState, Terrains};
use tilewright_grid::{CellPos, Tile};

/// What some cells ask of a part that they share.
#[derive(Clone, Copy, Default)]
struct Claim {
    /// The latest of their colours.
    color: u8,
    is_painted: bool,
    /// One of them is empty, or holds something from outside the set.
    has_stranger: bool,
}

impl Claim {
    #[inline]
    fn and(self, other: Claim) -> Claim {
        Claim {
            color: self.color.max(other.color),
            is_painted: self.is_painted | other.is_painted,
            has_stranger: self.has_stranger | other.has_stranger,
        }
    }
}

impl Terrains {
    /// [`Terrains::fit`] for a cell that shows a Wang tile.
    #[inline]
    pub(crate) fn fit_wang(
        &self,
        cell: CellPos,
        own: CellState,
        around: [Option<CellState>; 8],
    ) -> CellState {
        let ground = self.ground(own);
        // Inside a painted area every part has the one colour.
        if let Ground::Painted { set, color } = ground
            && around.iter().flatten().all(|other| other.paint == own.paint)
        {
            let set = &self.wang_sets[set];
            return ground.showing(set.choose(set.filled(color), color, cell).1);
        }
        let around = around.map(|state| state.map(|state| self.ground(state)));
        let Some(index) = self.set_for(ground, &around) else { return own };
        let set = &self.wang_sets[index];
        let claim = |ground| set.claim(index, ground);
        let (center, claims) = (claim(ground), around.map(|at| at.map(claim).unwrap_or_default()));
        let before = match ground {
            Ground::Painted { .. } => WangId::NONE,
            Ground::Unpainted(tile) => set.ids[&tile.id()].flipped(tile.flips()),
        };
        let wanted = set.wanted(before, center, claims);
        let (id, tile) = set.choose(wanted, center.color, cell);
        match ground {
            Ground::Unpainted(tile) if wanted == before || id == before => tile.into(),
            _ => ground.showing(tile),
        }
    }

    /// A tile may be in several sets. It follows the latest that is painted beside it, or the first.
    fn set_for(&self, ground: Ground, around: &[Option<Ground>; 8]) -> Option<usize> {
        let tile = match ground {
            Ground::Painted { set, .. } => return Some(set),
            Ground::Unpainted(tile) => tile,
        };
        let has_tile = |&set: &usize| self.wang_sets[set].ids.contains_key(&tile.id());
        let painted = around.iter().filter_map(|ground| match ground {
            Some(Ground::Painted { set, .. }) => Some(*set),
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

    /// `index` is this set's place.
    #[inline]
    fn claim(&self, index: usize, ground: Ground) -> Claim {
        let (color, is_painted) = match ground {
            Ground::Painted { set, color } if set == index => (color, true),
            Ground::Painted { .. } => (0, false),
            Ground::Unpainted(tile) => {
                (self.ids.get(&tile.id()).map_or(0, |id| id.earliest()), false)
            }
        };
        Claim { color, is_painted, has_stranger: color == 0 }
    }

    /// The id for a cell whose own tile has the id `before`, if it is unpainted.
    #[inline]
    fn wanted(&self, before: WangId, center: Claim, around: [Claim; 8]) -> WangId {
        let color = |part: usize| {
            let mut claim = center.and(around[part]);
            if part % 2 == 1 {
                claim = claim.and(around[part - 1]).and(around[(part + 1) % 8]);
            }
            if claim.has_stranger && self.has_borders {
                0
            } else if claim.is_painted {
                claim.color
            } else {
                before.colors()[part]
            }
        };
        let wanted = WangId::new(std::array::from_fn(color)).within(self.parts);
        if wanted == WangId::NONE { self.filled(center.color) } else { wanted }
    }

    /// A tile with the id `wanted` or the nearest there is, for a cell of the colour `own`.
    #[inline]
    fn choose(&self, wanted: WangId, own: u8, cell: CellPos) -> (WangId, Tile) {
        let exact = self.group_of.get(&wanted).map(|&group| &self.groups[group]);
        let group = exact.unwrap_or_else(|| self.nearest(wanted, own, cell));
        (group.id, group.tiles[group.odds.pick(variant::hash(cell))].0)
    }

    fn nearest(&self, wanted: WangId, own: u8, cell: CellPos) -> &Group {
        let rank = |group: &Group| (group.id.distance(wanted), group.id.distance(self.filled(own)));
        let best = self.groups.iter().map(rank).min();
        let tied: Vec<_> = self.groups.iter().filter(|group| Some(rank(group)) == best).collect();
        tied[Odds::new(tied.iter().map(|group| group.weight)).pick(variant::second_hash(cell))]
    }
}
