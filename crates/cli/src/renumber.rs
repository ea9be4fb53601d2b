//! `renumber`, which adapts native maps to atlases that have gained or lost columns or rows.

use crate::{Outcome, output};
use std::path::PathBuf;
use tilewright::format::{self, Folder, LoadOptions, Renumbering, SaveOptions};

#[derive(clap::Args)]
pub(crate) struct Renumber {
    /// The native maps. Each tile keeps its column and its row in the atlas
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The folder of the maps' images [default: `images` beside the map's `maps` folder, or beside the map]
    #[arg(long, value_name = "DIR")]
    images: Option<PathBuf>,
}

impl Renumber {
    pub(crate) fn run(self) -> Outcome {
        let (mut loading, mut saving) = (LoadOptions::default(), SaveOptions::default());
        loading.images = self.images.map(Folder::new);
        saving.images.clone_from(&loading.images);
        // Every map is checked before the first is written, so that a bad one changes nothing.
        let plans = self.files.iter().map(|file| Renumbering::of(file, &loading));
        let plans = plans.collect::<Result<Vec<_>, _>>()?;
        for (file, plan) in self.files.iter().zip(plans) {
            let Some(plan) = plan else {
                output::message(format_args!("{} fits its atlas already.", file.display()));
                continue;
            };
            format::save(file, &plan.document, &saving)?;
            let have_ids_changed = plan.old.columns() != plan.new.columns();
            let advice = if have_ids_changed {
                " Change the tile ids in your scripts to match."
            } else {
                ""
            };
            output::message(format_args!("Renumbered {}: {plan}.{advice}", file.display()));
        }
        Ok(())
    }
}
