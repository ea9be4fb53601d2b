//! The 47 ways for a cell to join its eight neighbours. The bits of a mask go clockwise from the
//! top side.

const SIDES: u8 = 0b0101_0101;

pub(crate) const MASKS: [u8; 47] = {
    let (mut masks, mut found, mut joins) = ([0; 47], 0, 0);
    while found < masks.len() {
        if visible(joins as u8) == joins as u8 {
            masks[found] = joins as u8;
            found += 1;
        }
        joins += 1;
    }
    masks
};

/// `joins` without the corners that do not lie between two joined sides.
const fn visible(joins: u8) -> u8 {
    joins & (SIDES | joins.rotate_left(1) & joins.rotate_right(1))
}

/// The frame that is nearest to the mask `joins`, among those that `exists` accepts. It must accept
/// at least one.
pub(crate) fn nearest(joins: u8, exists: impl Fn(usize) -> bool) -> usize {
    let distance = |&frame: &usize| {
        let differ = MASKS[frame] ^ visible(joins);
        ((differ & SIDES).count_ones(), (differ & !SIDES).count_ones())
    };
    (0..MASKS.len()).filter(|&frame| exists(frame)).min_by_key(distance).unwrap_or_default()
}
