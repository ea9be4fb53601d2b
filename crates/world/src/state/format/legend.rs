//! A legend, as bytes.

use super::{DecodeError, Reader, Writer};
use crate::state::update::{LayerKey, Legend, TilesetKey, WangKey};
use tilewright_grid::CellPos;
use tilewright_store::{IdSource, Level};

/// Stored bytes depend on this order.
const ID_SOURCES: [Option<IdSource>; 4] =
    [None, Some(IdSource::Tiled), Some(IdSource::Ldtk), Some(IdSource::Conversion)];

impl Writer {
    pub(super) fn legend(&mut self, legend: &Legend) {
        self.rect(legend.cells);
        self.list(&legend.layers, |body, layer| {
            body.text(&layer.name);
            body.text(&layer.group);
            body.number(
                ID_SOURCES.iter().position(|&source| source == layer.id_source).unwrap_or(0) as u64,
            );
            body.number(layer.id.into());
        });
        self.list(&legend.tilesets, |body, tileset| {
            body.text(&tileset.name);
            body.text(&tileset.image);
            [tileset.first_id, tileset.count, tileset.columns]
                .into_iter()
                .for_each(|n| body.number(n.into()));
        });
        self.list(&legend.wang_sets, |body, set| {
            body.text(&set.name);
            body.number(set.tile_id.into());
            body.list(&set.colors, |body, color| body.text(color));
        });
        self.list(&legend.levels, |body, level| {
            body.text(&level.id);
            body.text(&level.name);
            body.rect(level.cells);
            body.number(level.in_world.is_some().into());
            level
                .in_world
                .iter()
                .flat_map(|cell| [cell.x, cell.y])
                .for_each(|part| body.signed(part));
        });
    }
}

impl Reader<'_> {
    pub(super) fn legend(&mut self) -> Result<Legend, DecodeError> {
        Ok(Legend {
            cells: self.rect()?,
            layers: self.short_list(|body| {
                Ok(LayerKey {
                    name: body.text()?,
                    group: body.text()?,
                    id_source: body.checked("a number from 0 to 3", |body| {
                        Ok(ID_SOURCES.get(body.number::<usize>()?).copied())
                    })?,
                    id: body.number()?,
                })
            })?,
            tilesets: self.short_list(|body| {
                Ok(TilesetKey {
                    name: body.text()?,
                    image: body.text()?,
                    first_id: body.number()?,
                    count: body.number()?,
                    columns: body.number()?,
                })
            })?,
            wang_sets: self.short_list(|body| {
                Ok(WangKey {
                    name: body.text()?,
                    tile_id: body.number()?,
                    colors: body.short_list(Reader::text)?,
                })
            })?,
            levels: self.short_list(|body| {
                let (id, name, cells) = (body.text()?, body.text()?, body.rect()?);
                let in_world = if body.flag()? {
                    Some(CellPos::new(body.signed()?, body.signed()?))
                } else {
                    None
                };
                Ok(Level { id, name, cells, in_world })
            })?,
        })
    }

    /// Reads all that a head of version 1 says about its map: its rectangle and the names of its
    /// layers.
    pub(super) fn legend_of_version_1(&mut self) -> Result<Legend, DecodeError> {
        let cells = self.rect()?;
        let layers =
            self.short_list(|body| Ok(LayerKey { name: body.text()?, ..LayerKey::default() }))?;
        Ok(Legend { cells, layers, ..Legend::default() })
    }
}
