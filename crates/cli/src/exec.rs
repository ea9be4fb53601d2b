use crate::convert::Saving;
use crate::map_file::Loading;
use crate::{Outcome, output};
use std::path::{Path, PathBuf};
use tilewright::format::{self, Document};
use tilewright::prelude::{LiveMap, Map, Textures};
use tilewright_player::{Limits, Options};
use tilewright_runtime::ScriptLimits;

#[derive(clap::Args)]
pub(crate) struct Exec {
    /// The map, which the script sees as `map`
    file: PathBuf,
    /// The script, which may call `tick()` to commit its edits
    #[arg(value_name = "SCRIPT.lua")]
    script: PathBuf,
    /// Commit, and write the map to this .tilemap.json, .tmx or .tmj file
    #[arg(long, value_name = "OUT")]
    save: Option<PathBuf>,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    limits: ScriptLimits,
    /// Calls of `tick()`
    #[arg(long, value_name = "N", default_value_t = Limits::default().exec_ticks)]
    max_ticks: u64,
}

impl Exec {
    pub(crate) fn run(self) -> Outcome {
        self.save.as_deref().map(format::check_save_name).transpose()?;
        let mut document = self.loading.open(&self.file, &mut Textures::new())?;
        let mut options = self.limits.options();
        options.limits.exec_ticks = self.max_ticks;

        let map = run_script(&document, &self.file, &self.loading, &self.script, &options)?;
        (document.map, document.terrains) = (Map::clone(&map), map.terrains().clone());
        self.save.map_or(Ok(()), |path| {
            self.saving.save(
                [&self.file, &path],
                &document,
                &self.loading,
                map.state_beyond_files(),
            )
        })
    }
}

/// Runs a script against a document's map, and returns the map with the script's edits committed.
pub(crate) fn run_script(
    document: &Document,
    file: &Path,
    loading: &Loading,
    script: &Path,
    options: &Options,
) -> Result<LiveMap, Box<dyn std::error::Error>> {
    let map = LiveMap::new(document.map.clone(), document.terrains.clone())?;
    for warning in map.warnings() {
        output::message(format_args!("warning: {}: {warning}", file.display()));
    }
    let resource = file.file_name().unwrap_or_default().to_string_lossy();
    Ok(tilewright_player::exec(map, &resource, loading.images_of(file), script, options)?)
}
