//! The names of a game's own kinds of liquid. Saves, deltas and the hash identify those kinds by
//! name, since their numbers depend on the order in which they were defined.
//!
//! A live map's table of kinds only grows. So the numbers that its clones, snapshots and base use
//! stay valid in it.

use std::collections::BTreeSet;
use std::sync::Arc;
use tilewright_grid::{ChunkPos, Plane, StateHasher};
use tilewright_liquid::{Liquid, LiquidKind, Liquids};

use super::{Code, PlaneCells};

/// The names of the kinds that follow the built-in ones, in the order of their numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindNames(pub(crate) Vec<Arc<str>>);

fn kind_in(code: u64) -> Option<LiquidKind> {
    Liquid::from_code(code as u16)?.kind()
}

impl KindNames {
    pub(crate) fn of(liquids: &Liquids) -> KindNames {
        KindNames(liquids.own_names().map(|(_, name)| name.clone()).collect())
    }

    fn name(&self, kind: LiquidKind) -> Option<&Arc<str>> {
        self.0.get(usize::from(kind.number()).checked_sub(LiquidKind::BUILT_IN.len() + 1)?)
    }

    /// Whether a code is that of a dry cell, of a built-in kind, or of a kind that is named here.
    pub(crate) fn holds(&self, code: u64) -> bool {
        let is_named = |kind: LiquidKind| kind.is_built_in() || self.name(kind).is_some();
        code.try_into()
            .ok()
            .and_then(Liquid::from_code)
            .is_some_and(|it| it.kind().is_none_or(is_named))
    }

    /// Reserves each name in a table. Returns `None` if there are too many, or if a name is not
    /// allowed.
    pub(crate) fn reserve_in(&self, liquids: &mut Liquids) -> Option<()> {
        self.0.iter().try_for_each(|name| liquids.reserve(name).ok().map(drop))
    }

    /// Converts a code that is numbered by these names into the code for the same liquid in
    /// `liquids`, which must have the names reserved.
    pub(crate) fn translate(&self, code: u64, liquids: &Liquids) -> u64 {
        let same = |kind| self.name(kind).and_then(|name| liquids.reserved(name)).unwrap_or(kind);
        Code::code(<Liquid as Code>::from_code(code).map_kind(same))
    }

    /// Returns only the names that `codes` use, sorted, together with the codes renumbered to
    /// match.
    pub(crate) fn only_used_by(&self, codes: &[u64]) -> (KindNames, Vec<u64>) {
        let used: BTreeSet<_> =
            codes.iter().filter_map(|&code| self.name(kind_in(code)?)).collect();
        let (names, mut table) =
            (KindNames(used.into_iter().cloned().collect()), Liquids::default());
        names.reserve_in(&mut table);
        (names, codes.iter().map(|&code| self.translate(code, &table)).collect())
    }
}

/// The term for a chunk's liquid in the state hash. The built-in kinds together count as the plane
/// with this `number`, and the amounts of each other kind count as a plane of their own.
pub(super) fn liquid_term(
    number: u64,
    chunk: ChunkPos,
    mut liquid: Plane<Liquid>,
    liquids: &Liquids,
) -> u64 {
    let mut sum = 0u64;
    if liquids.own_names().next().is_some() {
        let own = |held: Liquid| held.code() >> 8 > LiquidKind::BUILT_IN.len() as u16;
        while let Some(kind) =
            liquid.select(own).cells().next().and_then(|cell| liquid.get(cell).kind())
        {
            let (cells, mut amounts) =
                (liquid.select(|held| held.kind() == Some(kind)), Plane::default());
            amounts.set_cells(&cells, |cell| liquid.get(cell).amount());
            liquid.set_cells(&cells, |_| Liquid::NONE);
            let named = StateHasher::of(&(liquids.name(kind), u64::MAX - 2));
            sum = sum.wrapping_add(PlaneCells::U8(amounts).term(named, chunk));
        }
    }
    sum.wrapping_add(PlaneCells::Liquid(liquid).term(number, chunk))
}
