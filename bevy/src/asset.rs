//! Map files as Bevy's assets.

use bevy::asset::io::{AssetSourceId, Reader};
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::prelude::*;
use bevy::tasks::futures_lite::StreamExt;
use std::io;
use std::path::Path;
use std::sync::Arc;
use tilewright::format::{self, FetchedFiles, Format, LoadOptions, Missing};
use tilewright::prelude::{LiveMap, Textures};

/// A native, Tiled or LDtk map as its file has it. Each entity that shows it gets cells of its own.
#[derive(Asset, TypePath, Debug)]
pub struct TilemapFile {
    map: LiveMap,
    pub(crate) textures: Arc<Textures>,
    path: String,
    /// Kept for a file with levels, so that one of them can be loaded alone.
    files: FetchedFiles,
}

impl TilemapFile {
    /// The whole map, or one level of it.
    pub(crate) fn instantiate(&self, level: Option<&str>) -> Result<LiveMap> {
        if level.is_none() {
            return Ok(self.map.clone());
        }
        if !has_levels(&self.path) {
            return Err(
                format!("{}: only an LDtk project or a Tiled world has levels", self.path).into()
            );
        }
        let document = format::import(&self.path, &self.files, level)?;
        Ok(LiveMap::new(document.map, document.terrains)?)
    }
}

fn has_levels(path: &str) -> bool {
    matches!(Format::of(path), Ok(Format::Ldtk | Format::World))
}

#[derive(TypePath)]
pub(crate) struct TilemapLoader(AssetServer);

impl FromWorld for TilemapLoader {
    fn from_world(world: &mut World) -> Self {
        TilemapLoader(world.resource::<AssetServer>().clone())
    }
}

impl AssetLoader for TilemapLoader {
    type Asset = TilemapFile;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<TilemapFile> {
        let path = context.path().path().to_string_lossy().replace('\\', "/");
        let (mut bytes, mut files) = (Vec::new(), FetchedFiles::new());
        reader.read_to_end(&mut bytes).await?;
        files.add_file(path.clone(), Ok(bytes));
        self.fetch_the_rest(&path, &mut files, context).await?;

        let (options, mut textures) = (LoadOptions::from_files(files.clone()), Textures::new());
        let document = match cfg!(feature = "render") {
            true => tilewright::open_document(&path, &options, &mut textures)?,
            false => format::load(&path, &options)?,
        };
        let map = LiveMap::new(document.map, document.terrains)?;
        map.warnings().iter().for_each(|warning| warn!("{path}: {warning}"));
        let files = if has_levels(&path) { files } else { FetchedFiles::new() };
        Ok(TilemapFile { map, textures: textures.into(), path, files })
    }

    fn extensions(&self) -> &[&str] {
        &["tilemap.json", "tmx", "tmj", "world", "ldtk"]
    }
}

impl TilemapLoader {
    /// Reading through the context makes each file a dependency, so that its changes reload the map.
    async fn fetch_the_rest(
        &self,
        map: &str,
        files: &mut FetchedFiles,
        context: &mut LoadContext<'_>,
    ) -> Result {
        let source = context.path().source().clone_owned();
        loop {
            let missing = files.missing(map)?;
            if missing.is_empty() {
                return Ok(());
            }
            for item in missing {
                match item {
                    Missing::File(path) => {
                        let asset = AssetPath::from_path_buf(path.clone().into())
                            .with_source(source.clone());
                        let bytes = match asset.is_unapproved() {
                            true => Err(io::Error::other("the path leads out of the assets")),
                            false => {
                                context.read_asset_bytes(asset).await.map_err(io::Error::other)
                            }
                        };
                        files.add_file(path, bytes);
                    }
                    Missing::Folder(path) => {
                        let names = self.list(&source, Path::new(&path)).await;
                        files.add_folder(path, names.unwrap_or_default());
                    }
                }
            }
        }
    }

    /// `None` where folders cannot be listed, as on the web.
    async fn list(&self, source: &AssetSourceId<'static>, folder: &Path) -> Option<Vec<String>> {
        if AssetPath::from_path(folder).is_unapproved() {
            return None;
        }
        let paths = self.0.get_source(source).ok()?.reader().read_directory(folder).await.ok()?;
        Some(paths.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect().await)
    }
}
