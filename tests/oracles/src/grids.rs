//! Every kind of grid, and the plain order of buildings.

use tilewright_grid::{
    Axis, Bounds, CellPos, CellRect, Layout, Orientation, Parity, PixelSize, Stagger, Vec2,
};

/// The ten kinds of grid, with cells of `size`. A hexagon's side is half of its length.
pub fn layouts(size: PixelSize) -> Vec<Layout> {
    let mut kinds = vec![Orientation::Orthogonal, Orientation::Isometric { rows: 7 }];
    for (axis, length) in [(Axis::X, size.width), (Axis::Y, size.height)] {
        for stagger in [Parity::Odd, Parity::Even].map(|shifted| Stagger { axis, shifted }) {
            kinds.push(Orientation::Staggered(stagger));
            kinds.push(Orientation::Hexagonal { stagger, side: length / 4 * 2 });
        }
    }
    kinds.into_iter().map(|kind| Layout::new(kind, size).expect("the size is usable")).collect()
}

/// Whether the building on `a` must be drawn before the one on `b`.
pub fn is_behind(a: Bounds, b: Bounds) -> bool {
    let share_columns =
        a.min.x - a.max.y < b.max.x - b.min.y && b.min.x - b.max.y < a.max.x - a.min.y;
    share_columns && (a.max.x <= b.min.x || a.max.y <= b.min.y)
}

/// The indices of buildings from back to front, by Kahn's algorithm over all pairs. Ties go by
/// depth and then by index. Buildings in a circle, and those in front of it, are left out.
pub fn back_to_front(grounds: &[Bounds]) -> Vec<usize> {
    let all = 0..grounds.len();
    let after = |a: usize| all.clone().filter(move |&b| is_behind(grounds[a], grounds[b]));
    let edges: Vec<Vec<_>> = all.clone().map(|a| after(a).collect()).collect();
    let mut waiting = vec![0; grounds.len()];
    edges.iter().flatten().for_each(|&b| waiting[b] += 1);
    let depth = |index: usize| grounds[index].center().x + grounds[index].center().y;
    let mut free: Vec<_> = all.clone().filter(|&index| waiting[index] == 0).collect();
    let mut order = Vec::new();
    while let Some(&next) =
        free.iter().min_by(|&&a, &&b| depth(a).total_cmp(&depth(b)).then(a.cmp(&b)))
    {
        free.retain(|&index| index != next);
        order.push(next);
        for &b in &edges[next] {
            waiting[b] -= 1;
            free.extend((waiting[b] == 0).then_some(b));
        }
    }
    order
}

/// So many buildings of 1x1 to 4x4 cells on the lots of a square town.
pub fn town(count: u16, seed: u64) -> Vec<Bounds> {
    let side = count.isqrt() + 1;
    let building = |lot: CellPos| {
        let [w, h, x, y, ..] = crate::scenes::noise(seed, lot).to_le_bytes();
        let (width, height) = (w % 4 + 1, h % 4 + 1);
        let start =
            |lot: i32, shift: u8, size: u8| f64::from(lot * 4 + i32::from(shift % (5 - size)));
        Bounds::from_min_size(
            Vec2::new(start(lot.x, x, width), start(lot.y, y, height)),
            Vec2::new(width.into(), height.into()),
        )
    };
    CellRect::sized(side, side).cells().take(count.into()).map(building).collect()
}
