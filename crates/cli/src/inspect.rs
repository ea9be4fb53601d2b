//! `check` and `info`.

use crate::map_file::Loading;
use crate::{Outcome, output};
use serde_json::json;
use std::path::PathBuf;
use tilewright::prelude::{Extent, LiveMap, Textures};

#[derive(clap::Args)]
pub(crate) struct Check {
    /// The maps
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    loading: Loading,
}

impl Check {
    pub(crate) fn run(self) -> Outcome {
        let mut failed = 0;
        for file in &self.files {
            match self.loading.open(file, &mut Textures::new()) {
                Ok(document) => {
                    for warning in LiveMap::new(document.map, document.terrains)?.warnings() {
                        output::message(format_args!("warning: {}: {warning}", file.display()));
                    }
                    output::result(format_args!("{}: ok", output::printable(file.display())))?;
                }
                Err(error) if self.files.len() == 1 => return Err(error.into()),
                Err(error) => {
                    output::message(format_args!("error: {error}"));
                    failed += 1;
                }
            }
        }
        if failed == 0 {
            Ok(())
        } else {
            Err(format!("{failed} of {} maps failed", self.files.len()).into())
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct Info {
    /// The map
    file: PathBuf,
    #[command(flatten)]
    loading: Loading,
}

impl Info {
    pub(crate) fn run(self) -> Outcome {
        let map = self.loading.open(&self.file, &mut Textures::new())?.map;
        let layers = || map.layers().map(|(_, layer)| layer);
        let rect = map.info().declared.unwrap_or(map.extent().rect());
        Ok(output::result(json!({
            "width": rect.width(),
            "height": rect.height(),
            "orientation": map.layout().orientation().name(),
            "infinite": !matches!(map.extent(), Extent::Bounded(_)),
            "layers": layers().map(|layer| json!({"name": layer.name(), "tiles": layer.tile_count()})).collect::<Vec<_>>(),
            "tiles": layers().map(|layer| layer.tile_count()).sum::<u64>(),
        }))?)
    }
}
