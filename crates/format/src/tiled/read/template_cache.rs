use std::{collections::BTreeMap, rc::Rc};
use tilewright_store::Object;

/// A Tiled template: an object that other objects take their defaults from.
#[derive(Clone, Default)]
pub(super) struct Template {
    /// The object. Its tile has the id that it would have if `tileset` started at 1.
    pub(super) object: Object,
    pub(super) tileset: Option<TilesetFile>,
}

#[derive(Clone)]
pub(super) struct TilesetFile {
    pub(super) path: String,
    /// The absolute path, by which a map's own reference to the same tileset is recognised.
    pub(super) absolute: String,
}

/// The templates of one load, each of which is read once.
#[derive(Default)]
pub(super) struct TemplateCache {
    pub(super) read: BTreeMap<String, Rc<Template>>,
    /// The paths of the templates that are being read, from the outermost. They reveal a cycle.
    pub(super) chain: Vec<String>,
}
