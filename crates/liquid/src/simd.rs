//! SIMD kernels that test and copy whole rows of cells.

use crate::liquid::KindSet;
use crate::row::{BLOCKED, Row};
use crate::{Liquid, LiquidKind};
use fearless_simd::{Simd, dispatch, mask16x32, prelude::*, u16x32};
use std::array;
use tilewright_grid::{CHUNK_SIDE, LocalPos, Mask, Plane, machine};

/// The kinds that a chunk holds.
pub(crate) fn kinds_in(plane: Option<&Plane<Liquid>>) -> KindSet {
    let Some(plane) = plane else { return KindSet::default() };
    let combined = LiquidKind((all_bits(plane) >> 8) as u8);
    // If the OR of all the kinds' numbers has a single bit, only one kind can be present.
    if combined.0.is_power_of_two() {
        return KindSet::of(combined);
    }
    let (mut kinds, mut left) = (KindSet::default(), *plane.occupied());
    while let Some(kind) = left.cells().next().and_then(|cell| plane.get(cell).kind()) {
        (kinds, left) = (kinds.with(KindSet::of(kind)), left & !cells_of(Some(plane), kind));
    }
    kinds
}

/// The cells of a chunk that hold a kind.
pub(crate) fn cells_of(plane: Option<&Plane<Liquid>>, kind: LiquidKind) -> Mask {
    match plane.map(|plane| (plane, plane.dense())) {
        Some((_, Some(cells))) => {
            dispatch!(machine::simd(), simd => cells_with(simd, cells.as_chunks().0, kind))
        }
        Some((plane, None)) if plane.get(LocalPos::new(0, 0)).kind() == Some(kind) => Mask::FULL,
        _ => Mask::EMPTY,
    }
}

/// Whether a chunk holds anything but water.
pub(crate) fn holds_non_water(plane: Option<&Plane<Liquid>>) -> bool {
    plane.is_some_and(|plane| all_bits(plane) >> 9 != 0)
}

/// The bitwise OR of the codes of all cells.
fn all_bits(plane: &Plane<Liquid>) -> u16 {
    match plane.dense() {
        Some(cells) => dispatch!(machine::simd(), simd => union(simd, cells.as_chunks().0)),
        None => plane.get(LocalPos::new(0, 0)).code(),
    }
}

/// Does what [`Mask::count`] does, using the CPU's instruction for counting bits.
pub(crate) fn count(cells: &Mask) -> u32 {
    dispatch!(machine::simd(), _ => {
        let mut count = 0;
        for &[low, high] in cells.rows.as_chunks().0 {
            count += (u64::from(low) | u64::from(high) << 32).count_ones();
        }
        count
    })
}

#[inline(always)]
fn union<S: Simd>(_: S, rows: &[[Liquid; CHUNK_SIDE]]) -> u16 {
    rows.as_flattened().iter().fold(0, |all, cell| all | cell.code())
}

#[inline(always)]
fn cells_with<S: Simd>(simd: S, rows: &[[Liquid; CHUNK_SIDE]], kind: LiquidKind) -> Mask {
    let mut cells = Mask::EMPTY;
    for (row, cells) in rows.iter().zip(&mut cells.rows) {
        *cells = (load(simd, row) >> 8).simd_eq(u16::from(kind.0)).to_bitmask() as u32;
    }
    cells
}

/// Copies a chunk's codes into working rows, and marks the blocked ones.
pub(crate) fn copy_in(plane: Option<&Plane<Liquid>>, blocked: &Mask, rows: &mut [Row; CHUNK_SIDE]) {
    dispatch!(machine::simd(), simd => copy_rows(simd, plane, blocked, rows));
}

#[inline(always)]
fn copy_rows<S: Simd>(
    simd: S,
    plane: Option<&Plane<Liquid>>,
    blocked: &Mask,
    rows: &mut [Row; CHUNK_SIDE],
) {
    let dense = plane.and_then(Plane::dense).map(|cells| cells.as_chunks().0);
    let uniform = u16x32::splat(simd, plane.map_or(0, |p| p.get(LocalPos::new(0, 0)).code()));
    for (y, row) in rows.iter_mut().enumerate() {
        let mut codes = if let Some(dense) = dense { load(simd, &dense[y]) } else { uniform };
        if blocked.rows[y] != 0 {
            let blocked = mask16x32::from_bitmask(simd, blocked.rows[y].into());
            codes = blocked.select(codes | BLOCKED, codes);
        }
        codes.store_slice(&mut row[1..=CHUNK_SIDE]);
    }
}

/// Copies working rows back into their chunk. Copying all rows is quicker than finding the changed
/// ones.
pub(crate) fn copy_out(rows: &[Row; CHUNK_SIDE], plane: &mut Plane<Liquid>) {
    plane.rewrite(
        |cells| dispatch!(machine::simd(), simd => store_rows(simd, rows, cells.as_chunks_mut().0)),
    );
}

#[inline(always)]
fn store_rows<S: Simd>(
    simd: S,
    rows: &[Row; CHUNK_SIDE],
    cells: &mut [[Liquid; CHUNK_SIDE]],
) -> Mask {
    let mut wet = Mask::EMPTY;
    for ((row, cells), wet) in rows.iter().zip(cells).zip(&mut wet.rows) {
        let codes = u16x32::from_slice(simd, &row[1..=CHUNK_SIDE]) & !BLOCKED;
        for (cell, code) in cells.iter_mut().zip(codes.to_array()) {
            *cell = Liquid(code);
        }
        *wet = !codes.simd_eq(0).to_bitmask() as u32;
    }
    wet
}

/// Returns the cells of `row` that have room below them, or a neighbour that holds at least 2 units
/// less. The bits of dry and blocked cells mean nothing.
pub(crate) fn movable(row: &Row, floor: &Row) -> u32 {
    dispatch!(machine::simd(), simd => movable_cells(simd, row, floor))
}

#[inline(always)]
fn movable_cells<S: Simd>(simd: S, row: &Row, floor: &Row) -> u32 {
    let here = u16x32::from_slice(simd, &row[1..=CHUNK_SIDE]);
    let kind = here & 0xFF00;
    let lower = amounts_for(simd, &row[..CHUNK_SIDE], kind).min(amounts_for(simd, &row[2..], kind));
    let falls = amounts_for(simd, &floor[1..=CHUNK_SIDE], kind).simd_lt(255);
    (falls | (lower + 2).simd_le(here & 0xFF)).to_bitmask() as u32
}

/// Gives the amount of each cell that `kind` can enter, and more than 255 for every other cell.
#[inline(always)]
fn amounts_for<S: Simd>(simd: S, codes: &[u16], kind: u16x32<S>) -> u16x32<S> {
    let codes = u16x32::from_slice(simd, codes);
    codes.simd_eq(0).select(codes, codes ^ kind)
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &[Liquid; CHUNK_SIDE]) -> u16x32<S> {
    u16x32::load_array(simd, array::from_fn(|x| row[x].code()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use tilewright_grid::CellPos;
    use tilewright_oracles::scenes::noise;

    #[test]
    fn every_instruction_set_agrees_with_single_cells() {
        let random = |seed, index: usize| noise(seed, CellPos::new(index as i32, 0)) as usize;
        let cells = array::from_fn(|index| {
            let amount = [0, 1, 2, 3, 253, 254, 255][random(1, index) % 7];
            Liquid::new(LiquidKind::BUILT_IN[random(2, index / 4) % 3], amount)
        });
        let plane = Plane::from_values(&cells);
        let blocked = Mask::from_fn(|cell| random(3, cell.index()) % 5 == 0);

        machine::on_every_level(|level| {
            for kind in LiquidKind::BUILT_IN {
                let found = dispatch!(level, simd => cells_with(simd, cells.as_chunks().0, kind));
                assert_eq!(found, plane.select(|cell| cell.kind() == Some(kind)));
            }

            let mut rows = [[BLOCKED; _]; _];
            dispatch!(level, simd => copy_rows(simd, Some(&plane), &blocked, &mut rows));
            let mut stored = [[Liquid::NONE; _]; CHUNK_SIDE];
            let wet = dispatch!(level, simd => store_rows(simd, &rows, &mut stored));
            assert_eq!((stored.as_flattened(), &wet), (&cells[..], plane.occupied()));
            for cell in Mask::FULL.cells() {
                let (x, y) = (cell.x() + 1, cell.y());
                let flag = if blocked.get(cell) { BLOCKED } else { 0 };
                assert_eq!(rows[y][x], plane.get(cell).code() | flag);

                let (row, floor) = (&rows[y], &rows[(y + 1) % CHUNK_SIDE]);
                let Some(kind) = Liquid(row[x]).kind() else { continue };
                let amounts_for = |code| Liquid(code).amount_for(kind).map(u16::from);
                let is_lower =
                    |code| amounts_for(code).is_some_and(|held| held + 2 <= row[x] & 0xFF);
                let falls = amounts_for(floor[x]).is_some_and(|held| held < 255);
                let movable = dispatch!(level, simd => movable_cells(simd, row, floor));
                assert_eq!(
                    movable >> cell.x() & 1 != 0,
                    falls || is_lower(row[x - 1]) || is_lower(row[x + 1])
                );
            }
        });
    }
}
