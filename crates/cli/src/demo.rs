//! `demo` and `new`: the projects that are built into the command.

use crate::run::Play;
use crate::{Outcome, output};
use include_dir::{Dir, include_dir};
use std::path::{Path, PathBuf};
use std::{fs, io};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum BuiltIn {
    /// Dig, build and flood a cave world
    #[default]
    Caves,
    /// Place, move and remove buildings on a staggered Tiled map
    Town,
    /// Survive in a world without edges that keeps what you break
    Endless,
}

impl BuiltIn {
    fn name(self) -> &'static str {
        match self {
            BuiltIn::Caves => "caves",
            BuiltIn::Town => "town",
            BuiltIn::Endless => "endless",
        }
    }

    fn files(self) -> &'static Dir<'static> {
        static CAVES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/demos/caves");
        static TOWN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/demos/town");
        static ENDLESS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/demos/endless");
        match self {
            BuiltIn::Caves => &CAVES,
            BuiltIn::Town => &TOWN,
            BuiltIn::Endless => &ENDLESS,
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct Demo {
    /// The project
    #[arg(value_enum, default_value_t)]
    name: BuiltIn,
    #[command(flatten)]
    play: Play,
}

impl Demo {
    pub(crate) fn run(self) -> Outcome {
        let folder = tempfile::Builder::new().prefix("tilewright-").tempdir()?;
        self.name
            .files()
            .extract(&folder)
            .map_err(|error| format!("{}: {error}", folder.path().display()))?;
        self.play.project(folder.path(), self.name.name(), self.name.name())
    }
}

#[derive(clap::Args)]
pub(crate) struct New {
    /// The folder to make. If it exists it must be empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The project to copy
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    template: BuiltIn,
}

impl New {
    pub(crate) fn run(self) -> Outcome {
        let folder = self.folder.display();
        copy_out(self.template.files(), &self.folder)
            .map_err(|error| format!("{folder}: {error}"))?;
        output::message(format_args!("Made {folder}. Play it with: tilewright run {folder}"));
        Ok(())
    }
}

fn copy_out(files: &Dir<'_>, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    if fs::read_dir(folder)?.next().is_some() {
        return Err(io::Error::other("the folder is not empty, and `new` never overwrites"));
    }
    // Staged, so that a full disk leaves no half of a project.
    let stage = tempfile::tempdir_in(folder)?;
    files.extract(&stage)?;
    files.entries().iter().try_for_each(|entry| {
        fs::rename(stage.path().join(entry.path()), folder.join(entry.path()))
    })
}
