use super::placement::PlacedLevel;
use super::schema::{LayerDefinition, LayerInstance};
use crate::LoadError;
use crate::LoadErrorKind::OutOfRange;
use crate::import::ImportError;
use std::collections::BTreeMap;

/// One layer of one level: LDtk's layer instance, with its definition and its level.
#[derive(Clone, Copy)]
pub(super) struct LevelLayer<'a> {
    pub(super) placed: &'a PlacedLevel,
    /// The index of that level among the map's levels.
    pub(super) level: usize,
    pub(super) definition: &'a LayerDefinition,
    pub(super) instance: &'a LayerInstance,
}

impl LevelLayer<'_> {
    /// The map pixel that positions in this layer instance count from.
    pub(super) fn origin(self) -> [i64; 2] {
        let ([x, y], instance) = (self.placed.corner, self.instance);
        [x + i64::from(instance.px_offset_x), y + i64::from(instance.px_offset_y)]
    }

    pub(super) fn label(self) -> String {
        format!("level {:?}, layer {:?}", self.placed.level.identifier, self.definition.identifier)
    }

    pub(super) fn tileset_uid(self) -> Option<u32> {
        let definition = self.definition;
        self.instance
            .tileset_def_uid
            .or(definition.tileset_def_uid)
            .or(definition.auto_tileset_def_uid)
    }
}

/// Groups the layer instances of all levels by their layer, from the lowest layer up.
pub(super) fn by_layer<'a>(
    path: &str,
    layers: &'a [LayerDefinition],
    levels: &'a [PlacedLevel],
) -> Result<Vec<Vec<LevelLayer<'a>>>, LoadError> {
    let by_uid: BTreeMap<_, _> =
        layers.iter().rev().enumerate().map(|(index, layer)| (layer.uid, (index, layer))).collect();
    let mut level_layers = vec![Vec::new(); layers.len()];
    for (level, placed) in levels.iter().enumerate() {
        for instance in placed.level.layers() {
            let &(index, definition) = by_uid.get(&instance.layer_def_uid).ok_or_else(|| {
                let cause = format!(
                    "found a layer with the uid {}, which the project does not define",
                    instance.layer_def_uid
                );
                ImportError::new(OutOfRange, cause)
                    .at(path, format!("level {:?}", placed.level.identifier))
            })?;
            level_layers[index].push(LevelLayer { placed, level, definition, instance });
        }
    }
    Ok(level_layers)
}
