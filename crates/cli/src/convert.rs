use crate::map_file::Loading;
use crate::{Outcome, output, progress};
use std::path::{Path, PathBuf};
use tilewright::format::{self, Document, Encoding, SaveOptions};
use tilewright::prelude::Textures;

#[derive(clap::Args)]
pub(crate) struct Convert {
    /// The map
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, which ends in .tilemap.json, .tmx, .tmj or .json
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    loading: Loading,
}

impl Convert {
    pub(crate) fn run(self) -> Outcome {
        format::check_save_name(&self.output)?;
        let document = self.loading.open(&self.input, &mut Textures::new())?;
        self.saving.save([&self.input, &self.output], &document, &self.loading, Vec::new())
    }
}

/// How to write a map.
#[derive(clap::Args)]
pub(crate) struct Saving {
    /// Leave out what the written format cannot hold, and say what that is
    #[arg(long)]
    lossy: bool,
    /// How a written Tiled map holds its cells [default: as they were read, or csv]
    #[arg(long, value_enum)]
    encoding: Option<EncodingName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EncodingName {
    Csv,
    Base64,
    Zlib,
    Gzip,
    Zstd,
}

impl Saving {
    /// Writes a map that was read from `source` to `path`. `unwritten` describes the map's state
    /// that no file can hold, such as its liquid, which counts as lost.
    pub(crate) fn save(
        &self,
        [source, path]: [&Path; 2],
        document: &Document,
        loading: &Loading,
        unwritten: Vec<String>,
    ) -> Outcome {
        let mut options = SaveOptions::default();
        (options.lossy, options.unwritten) = (self.lossy, unwritten);
        options.images = loading.named_images();
        options.encoding = self.encoding.map(|name| match name {
            EncodingName::Csv => Encoding::Csv,
            EncodingName::Base64 => Encoding::Base64,
            EncodingName::Zlib => Encoding::Zlib,
            EncodingName::Gzip => Encoding::Gzip,
            EncodingName::Zstd => Encoding::Zstd,
        });
        let copied = format::copied_pictures(path, document, &options);
        let saved = progress::show("Writing", path, || format::save(path, document, &options));
        let losses = saved.map_err(|error| {
            format!("{error}{}", if error.is_loss() { " (--lossy writes the rest)" } else { "" })
        })?;
        losses.iter().for_each(|loss| output::message(format_args!("warning: lost {loss}")));
        // A map from an untrusted source may name any picture on this machine, so the user is told
        // of each one that was copied from outside the map's folder.
        let map_folder = source.canonicalize()?.with_file_name("");
        for picture in copied
            .iter()
            .filter_map(|picture| picture.canonicalize().ok())
            .filter(|it| !it.starts_with(&map_folder))
        {
            output::message(format_args!(
                "Copied {}, which is outside the map's folder",
                picture.display()
            ));
        }
        Ok(())
    }
}
