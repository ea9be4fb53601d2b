use crate::losses::Losses;
use crate::tiled::OriginalFile;
use crate::{Document, SaveOptions};
use tilewright_store::Map;

/// The state that all steps of one save share.
pub(super) struct Writer<'a> {
    pub(super) document: &'a Document,
    pub(super) map: &'a Map,
    pub(super) original: Option<&'a OriginalFile>,
    pub(super) options: &'a SaveOptions,
    /// The file that is written.
    pub(super) path: &'a str,
    /// The file that the tree's paths are relative to while it is built. They are made relative to
    /// `path` at the end.
    pub(super) base: &'a str,
    pub(super) losses: &'a mut Losses,
    pub(super) next_object_id: u32,
}
