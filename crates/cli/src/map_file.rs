use crate::progress;
use std::path::{Path, PathBuf};
use tilewright::OpenError;
use tilewright::format::{Document, Folder, LoadOptions};
use tilewright::prelude::Textures;

/// How to open the maps on the command line.
#[derive(clap::Args)]
pub(crate) struct Loading {
    /// The folder of a native map's images [default: `images` beside the map's `maps` folder, or beside the map]
    #[arg(long, value_name = "DIR")]
    images: Option<PathBuf>,
    /// The one level of an LDtk project, or map of a Tiled world, to open [default: all, at their places in the world]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

impl Loading {
    /// Returns the images folder, if the command line names one.
    pub(crate) fn named_images(&self) -> Option<Folder> {
        self.images.clone().map(Folder::new)
    }

    pub(crate) fn images_of(&self, map: &Path) -> Folder {
        self.named_images().unwrap_or_else(|| Folder::images_of(map))
    }

    /// Loads a map and decodes its images.
    pub(crate) fn open(&self, map: &Path, textures: &mut Textures) -> Result<Document, OpenError> {
        let mut options = LoadOptions::default();
        options.level.clone_from(&self.level);
        options.images = self.named_images();
        let load = || tilewright::open_document(map, &options, textures);
        progress::show("Loading", map, load)
    }
}
