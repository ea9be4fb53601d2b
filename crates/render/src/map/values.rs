//! Draws the values of an IntGrid in their colours, where LDtk has no tiles to show for them.

use super::{LayerView, Scene};
use crate::{DrawList, Sprite, TextureId};
use tilewright_grid::{Bounds, CHUNK_SIDE, CellPos, CellRect};
use tilewright_store::{Extent, LayerId};

pub(super) fn draw(scene: &Scene<'_>, id: LayerId, layer_view: LayerView, list: &mut DrawList) {
    let layer = scene.map.layer(id);
    let Some(ldtk) = layer.info().ldtk.as_deref().filter(|ldtk| ldtk.is_int_grid) else { return };
    let (layout, is_bounded) =
        (scene.map.layout(), matches!(scene.map.extent(), Extent::Bounded(_)));
    let mut draw_run = |cells: CellRect, value| {
        let Some(color) = ldtk.colors.get(&value).filter(|_| value != 0) else { return };
        let Bounds { min, max } = layout.bounds(cells);
        let sprite = Sprite::new(
            TextureId::WHITE,
            layer_view.origin + min * layer_view.scale,
            (max - min) * layer_view.scale,
        );
        list.sprite(
            &layer_view.apply_to(Sprite { tint: *color, ..sprite }),
            scene.textures,
            scene.view,
        );
    };
    let parts = scene.map.level_parts(id).zip(0..);
    for (part, level) in parts.filter(|(part, _)| part.shows_values && !part.is_hidden) {
        let cells = layout.cells_in(layer_view.visible).intersection(part.cells());
        if cells.is_empty() || layer_view.level.is_some_and(|only| only != level) {
            continue;
        }
        let planes: Vec<_> = match is_bounded {
            true => cells
                .chunks()
                .filter_map(|chunk| Some((chunk, layer.values().plane(chunk)?)))
                .collect(),
            false => layer.values().planes().collect(),
        };
        for (chunk, plane) in planes {
            let shown = cells.intersection(CellRect::of_chunk(chunk));
            for y in shown.rows().filter(|_| !shown.is_empty()) {
                let (row, mut x) = (plane.row(y as usize % CHUNK_SIDE), shown.origin().x);
                for run in
                    row[shown.origin().local().x()..][..shown.width() as usize].chunk_by(u32::eq)
                {
                    let end = x + run.len() as i32;
                    draw_run(
                        CellRect::between(CellPos::new(x, y), CellPos::new(end, y + 1)),
                        run[0],
                    );
                    x = end;
                }
            }
        }
    }
}
