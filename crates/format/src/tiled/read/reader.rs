use super::classes::Classes;
use super::missing_file::MissingFile;
use super::template_cache::TemplateCache;
use crate::import::Importer;
use crate::json::ParseResult;
use crate::tiled::Element;
use tilewright_store::Properties;

/// The state that one load shares among all the files that it reads.
pub(super) struct Reader<'a, 'b> {
    /// The file that file properties are made relative to: the map's, or its world's.
    pub(super) base: &'a str,
    pub(super) importer: &'a mut Importer<'b>,
    pub(super) templates: TemplateCache,
    pub(super) classes: Classes,
    pub(super) missing_files: Vec<MissingFile>,
    pub(super) left_out: Vec<String>,
}

impl Reader<'_, '_> {
    /// Prepares the properties in the tree of the file `path`: sets the types of class members, and
    /// makes file properties relative to `base`.
    pub(super) fn resolve_properties(&self, path: &str, tree: &mut Element) {
        tree.visit(&mut |element| match element.get("type") {
            Some("file") if path != self.base => element.rebase("value", path, self.base),
            Some("class") => self.classes.type_members(element),
            _ => {}
        });
    }

    /// Adds class defaults to an element's properties, and charges the properties to the budget.
    pub(super) fn add_class_defaults(
        &mut self,
        properties: &mut Properties,
        element: &Element,
    ) -> ParseResult<()> {
        self.classes.add_defaults(properties);
        self.importer.spend_properties(properties).map_err(|error| element.error_from(error))
    }
}
