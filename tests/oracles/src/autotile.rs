//! Framing, one cell after another.

use crate::scenes::Scene;
use tilewright_grid::{CellPos, CellRect, Layout, Tile};

/// One terrain.
#[derive(Clone, Debug)]
pub struct Rule {
    /// Whether it joins only itself.
    pub same: bool,
    /// The variants for each mask.
    pub frames: [Vec<Tile>; 16],
}

impl Rule {
    /// A terrain of `16 * variants` consecutive ids.
    pub fn consecutive(first_id: u16, variants: u16, same: bool) -> Rule {
        let frame = |mask| {
            (0..variants).map(|n| Tile::from(first_id + mask as u16 * variants + n)).collect()
        };
        Rule { same, frames: std::array::from_fn(frame) }
    }
}

fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x85EB_CA6B);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0xC2B2_AE35);
    bits ^ (bits >> 16)
}

/// Chooses every terrain tile of `scene` again.
pub fn frame(rules: &[Rule], scene: &mut Scene) {
    let mut owners = Vec::new();
    for (index, rule) in rules.iter().enumerate() {
        for tile in rule.frames.iter().flatten() {
            owners.resize(owners.len().max(tile.id() as usize + 1), None);
            owners[tile.id() as usize] = Some(index);
        }
    }
    let owner = |tile: Tile| owners.get(tile.id() as usize).copied().flatten();
    let (width, height) = (scene.rect.width() as usize, scene.rect.height() as usize);
    let tiles = &mut scene.tiles;
    for y in 0..height {
        for x in 0..width {
            let at = y * width + x;
            let Some(terrain) = owner(tiles[at]) else { continue };
            let rule = &rules[terrain];
            let joins = |tile: Tile| {
                if rule.same { owner(tile) == Some(terrain) } else { !tile.is_empty() }
            };
            let mask = usize::from(y == 0 || joins(tiles[at - width]))
                | usize::from(x + 1 == width || joins(tiles[at + 1])) << 1
                | usize::from(y + 1 == height || joins(tiles[at + width])) << 2
                | usize::from(x == 0 || joins(tiles[at - 1])) << 3;
            let cell = scene.rect.origin().offset(x as i32, y as i32);
            let hash = mix(mix(cell.y as u32 ^ 0x5BD1_E995).wrapping_add(cell.x as u32));
            let variants = &rule.frames[mask];
            tiles[at] = variants[((hash >> 16) as usize * variants.len()) >> 16];
        }
    }
}

/// For each edge and corner of a four-sided cell, clockwise from its first edge, the cells that
/// have it too. It goes by where the outlines lie, and knows nothing of how cells are numbered.
pub fn sharers(layout: Layout, cell: CellPos) -> [Vec<CellPos>; 8] {
    let corners = |cell| layout.outline().map(move |corner| corner + layout.corner(cell));
    let own: Vec<_> = corners(cell).collect();
    std::array::from_fn(|part| {
        let ends = [own[part.div_ceil(2) % 4], own[(part / 2 + 1) % 4]];
        let near = CellRect::between(cell.offset(-2, -2), cell.offset(3, 3)).cells();
        near.filter(|&other| ends.iter().all(|end| corners(other).any(|at| at == *end))).collect()
    })
}
