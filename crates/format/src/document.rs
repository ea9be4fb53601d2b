use crate::Folder;
use std::path::{Path, PathBuf};
use tilewright_autotile::Terrains;
use tilewright_store::{Image, Map};

/// The contents of a map file.
///
/// To save changes, put the changed map back into the document that it came from. The document
/// keeps the parts of the file that a [`Map`] cannot hold, and knows where the images are.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// The cells, layers and tilesets.
    pub map: Map,
    /// The terrains, if any.
    pub terrains: Terrains,
    /// Whether loading frames every terrain tile, that is, chooses it again from its neighbours. In
    /// a loaded document, `map` has been framed already.
    pub frame_on_load: bool,
    /// Where the images of a native map are, if that is known.
    pub(crate) images: Option<Folder>,
    /// The path of the Tiled or LDtk file that was read. File properties are relative to it.
    pub(crate) imported_from: Option<String>,
    /// Everything that a Tiled map's file held besides its cells.
    #[cfg(feature = "tiled")]
    pub(crate) original: Option<std::sync::Arc<crate::tiled::OriginalFile>>,
}

impl Document {
    /// Creates a document for a map that was not loaded from a file.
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

    /// Whether the map's images are named relative to an images folder, as in a native map.
    /// Otherwise their paths can be opened as they are.
    pub(crate) fn has_native_images(&self) -> bool {
        self.imported_from.is_none()
            && (self.images.is_some() || self.map.layout().cell_pixels().is_none())
    }

    /// Returns the path of an image's file. If the images folder is not known, this assumes the one
    /// that a native map at `path` would use.
    pub(crate) fn image_path(&self, image: &Image, path: &Path) -> PathBuf {
        if !self.has_native_images() {
            return image.path().into();
        }
        self.images.clone().unwrap_or_else(|| Folder::images_of(path)).path().join(image.path())
    }
}
