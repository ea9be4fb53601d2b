use std::time::Duration;
use tilewright::prelude::{CellPos, CellRect, LayerId, View};
use tilewright::store::Stamp;
use tilewright_author::Pen;

/// Everything that the picture of the maps depends on. The picture is drawn again only when this
/// changes.
#[derive(PartialEq)]
pub(super) struct PictureInputs {
    pub(super) view: View,
    /// For each instance, its map's stamp and whether each layer is visible.
    pub(super) maps: Vec<(Stamp, Vec<bool>)>,
    pub(super) pending_edit: Option<PendingEdit>,
    pub(super) light: Option<Light>,
    pub(super) play_time: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Light {
    pub(super) torch: Option<CellPos>,
}

/// An edit that the next click or release would make.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PendingEdit {
    Rectangle(Pen, CellRect),
    Paste(LayerId, CellPos),
}
