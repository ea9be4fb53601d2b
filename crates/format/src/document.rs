use crate::Folder;
use std::path::{Path, PathBuf};
use tilewright_autotile::Terrains;
use tilewright_store::{Image, Map};

/// What a map file holds.
///
/// To save changes, put the changed map in the document that it came from. That keeps what a map has
/// no place for, and knows where its images are.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// The cells, layers and tilesets.
    pub map: Map,
    /// The terrains, if any.
    pub terrains: Terrains,
    /// Whether loading chooses every terrain tile again. `map` has been through that already.
    pub frame_on_load: bool,
    /// Where the images of a native map are, if that is known.
    pub(crate) images: Option<Folder>,
    /// The file that an imported map's file properties start from.
    pub(crate) imported_from: Option<String>,
    /// All that a Tiled map's file had besides its cells.
    #[cfg(feature = "tiled")]
    pub(crate) original: Option<std::sync::Arc<crate::tiled::Original>>,
}

impl Document {
    /// A document that no file has given.
    pub fn new(map: Map, terrains: Terrains) -> Document {
        Document {
            map,
            terrains,
            frame_on_load: false,
            images: None,
            imported_from: None,
            #[cfg(feature = "tiled")]
            original: None,
        }
    }

    /// Whether its images have names in an images folder, and not paths that can be opened.
    pub(crate) fn has_native_images(&self) -> bool {
        self.imported_from.is_none()
            && (self.images.is_some() || self.map.layout().cell_pixels().is_none())
    }

    /// Where an image is. If nothing says so, it is where a native map at `path` would have it.
    pub(crate) fn image_path(&self, image: &Image, path: &Path) -> PathBuf {
        if !self.has_native_images() {
            return image.path().into();
        }
        self.images.clone().unwrap_or_else(|| Folder::images_of(path)).path().join(image.path())
    }
}
