//! Reads object templates.

use super::object_attributes::{apply, own_tile};
use super::reader::Reader;
use super::template_cache::{Template, TemplateCache, TilesetFile};
use crate::LoadErrorKind::{Cycle, Limit, OutOfRange};
use crate::import::ImportError;
use crate::json::ParseResult;
use crate::paths;
use crate::tiled::{Element, syntax};
use std::rc::Rc;
use tilewright_grid::Tile;
use tilewright_store::Shape;

/// The most templates that may build on each other.
const MAX_CHAIN: usize = 16;

impl Reader<'_, '_> {
    /// Reads the template that an object in the file `path` refers to, if it has one.
    pub(super) fn template_of(
        &mut self,
        path: &str,
        object: &Element,
    ) -> ParseResult<Option<Rc<Template>>> {
        let file = object.get("template").map(|source| paths::resolve(path, source));
        file.map(|file| self.template_file(file))
            .transpose()
            .map_err(|error| object.error_from(error))
    }

    fn template_file(&mut self, path: String) -> Result<Rc<Template>, ImportError> {
        let TemplateCache { read, chain } = &mut self.templates;
        if let Some(template) = read.get(&path) {
            return Ok(template.clone());
        } else if chain.contains(&path) {
            return Err(ImportError::new(
                Cycle,
                format!("the template {path} refers to itself in a cycle"),
            ));
        } else if chain.len() == MAX_CHAIN {
            return Err(ImportError::new(
                Limit,
                format!("more than {MAX_CHAIN} templates build on each other"),
            ));
        }
        chain.push(path.clone());
        let template = self.read_template(&path);
        // A missing template need not end the load, so the chain is unwound after a failure too.
        self.templates.chain.pop();
        let template = Rc::new(template?);
        self.templates.read.insert(path, template.clone());
        Ok(template)
    }

    fn read_template(&mut self, path: &str) -> Result<Template, ImportError> {
        let bytes = self.importer.read(path)?;
        let template = syntax::parse(path, &bytes, "template", |mut tree, _| {
            self.resolve_properties(path, &mut tree);
            self.template(path, &tree)
        })?;
        self.importer.spend_object(&template.object)?;
        Ok(template)
    }

    fn template(&mut self, path: &str, tree: &Element) -> ParseResult<Template> {
        let element = tree.child("object").ok_or_else(|| tree.missing("object"))?;
        let base = self.template_of(path, element)?.unwrap_or_default();
        let mut template = Template::clone(&base);
        apply(element, &mut template.object)?;
        let Some(tile) = own_tile(element)? else { return Ok(template) };

        let mut owner = None;
        for set in tree.children_named("tileset") {
            let first_id = set.integer("firstgid", 1..=Tile::MAX_ID)?.unwrap_or(1);
            if first_id <= tile.id() && owner.is_none_or(|(best, _)| best <= first_id) {
                owner = Some((first_id, set));
            }
        }
        let (first_id, set) = owner.ok_or_else(|| {
            element.error(OutOfRange, format!("gid {} is in no tileset of the template", tile.id()))
        })?;
        let path = paths::resolve(path, set.get("source").ok_or_else(|| set.missing("source"))?);
        template.tileset = Some(TilesetFile { absolute: paths::absolute(&path), path });
        template.object.shape = Shape::Tile(Tile::from_bits(tile.bits() - (first_id - 1)));
        Ok(template)
    }
}
