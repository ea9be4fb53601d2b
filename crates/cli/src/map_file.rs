use std::path::{Path, PathBuf};
use tilewright::OpenError;
use tilewright::format::{Document, Folder};
use tilewright::prelude::Textures;

/// Where the images of the maps on the command line are.
#[derive(clap::Args)]
pub(crate) struct Images {
    /// The folder of images [default: `images` beside the map's `maps` folder, or beside the map]
    #[arg(long, value_name = "DIR")]
    images: Option<PathBuf>,
}

impl Images {
    pub(crate) fn of(&self, map: &Path) -> Folder {
        self.images.clone().map_or_else(|| Folder::images_of(map), Folder::new)
    }

    /// Loads a map and decodes its atlas.
    pub(crate) fn open(&self, map: &Path, textures: &mut Textures) -> Result<Document, OpenError> {
        tilewright::open_document(map, &self.of(map), textures)
    }
}
