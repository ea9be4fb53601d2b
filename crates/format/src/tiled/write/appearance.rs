//! Writes a layer's visibility, opacity, tint, offset and other settings. A map holds them combined
//! with those of the layer's groups, so the groups' share is taken out again here.

use super::properties;
use crate::import::color_text;
use crate::tiled::Element;
use crate::tiled::words::{BLEND_MODES, word_for};
use tilewright_grid::{Rgba, Vec2};
use tilewright_store::LayerInfo;

fn channels(Rgba { r, g, b, a }: Rgba) -> [u8; 4] {
    [r, g, b, a]
}

/// Whether a layer's combined settings are possible inside a group. A visible layer cannot be in a
/// hidden group, for example.
pub(super) fn can_nest_in(layer: &LayerInfo, group: &LayerInfo) -> bool {
    let can_scale = |from: f64, to: f64| from != 0.0 || to == 0.0;
    (group.visible || !layer.visible)
        && layer.opacity <= group.opacity
        && channels(layer.tint).into_iter().zip(channels(group.tint)).all(|(own, most)| own <= most)
        && can_scale(group.parallax.x, layer.parallax.x)
        && can_scale(group.parallax.y, layer.parallax.y)
}

/// A layer and the group that it is in. Outside any group, `group` has default settings.
#[derive(Clone, Copy)]
pub(super) struct LayerInGroup<'a> {
    pub(super) layer: &'a LayerInfo,
    pub(super) group: &'a LayerInfo,
}

impl LayerInGroup<'_> {
    /// Writes the settings that differ from `old`, which was read from the element. The others are
    /// left alone, since dividing out the group's share would round them.
    pub(super) fn update(self, element: &mut Element, old: LayerInGroup<'_>) {
        let LayerInGroup { layer, group } = self;
        let ratio = |all: f64, outer: f64| if outer == 0.0 { 1.0 } else { all / outer };
        element.set("name", &layer.name);
        if self.differs(old, |info| info.visible) {
            element.set_unless("visible", u8::from(layer.visible), 1);
        }
        if self.differs(old, |info| info.opacity) {
            element.set_unless("opacity", ratio(layer.opacity, group.opacity), 1.0);
        }
        if self.differs(old, |info| info.tint) {
            let (all, outer) = (channels(layer.tint), channels(group.tint));
            let own = |channel: usize| {
                (255.0 * ratio(all[channel].into(), outer[channel].into())).round() as u8
            };
            let tint = Rgba::new(own(0), own(1), own(2), own(3));
            element.set_or_remove("tintcolor", (tint != Rgba::WHITE).then(|| color_text(tint)));
        }
        if layer.blend != old.layer.blend {
            element.set_or_remove("mode", word_for(BLEND_MODES, layer.blend));
        }
        if self.differs(old, |info| info.offset) {
            element.set_vector(["offsetx", "offsety"], layer.offset - group.offset, 0.0);
        }
        if self.differs(old, |info| info.parallax) {
            let (all, outer) = (layer.parallax, group.parallax);
            let own = Vec2::new(ratio(all.x, outer.x), ratio(all.y, outer.y));
            element.set_vector(["parallaxx", "parallaxy"], own, 1.0);
        }
        properties::update(element, &layer.properties, Some(&old.layer.properties));
    }

    fn differs<T: PartialEq>(self, old: LayerInGroup<'_>, look: impl Fn(&LayerInfo) -> T) -> bool {
        look(self.layer) != look(old.layer) || look(self.group) != look(old.group)
    }
}
