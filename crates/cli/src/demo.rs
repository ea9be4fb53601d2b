//! `demo`, and the projects that are built into the command.

use crate::Outcome;
use include_dir::{Dir, include_dir};
use tilewright_runtime::{GameSource, Play};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(crate) enum BuiltIn {
    /// Dig, build and flood a cave world
    #[default]
    Caves,
    /// Place, move and remove buildings on a staggered Tiled map
    Town,
    /// Survive in a world without edges that keeps what you break
    Endless,
    /// Wall in rooms while 300 colonists find their ways round them
    Colony,
    /// A few hills and nothing else, to start from
    Blank,
}

impl BuiltIn {
    /// Returns the project's name, which is also the `game_id` in its `game.config`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            BuiltIn::Caves => "caves",
            BuiltIn::Town => "town",
            BuiltIn::Endless => "endless",
            BuiltIn::Colony => "colony",
            BuiltIn::Blank => "blank",
        }
    }

    pub(crate) fn files(self) -> &'static Dir<'static> {
        static CAVES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/demos/caves");
        static TOWN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/demos/town");
        static ENDLESS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/demos/endless");
        static COLONY: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/demos/colony");
        static BLANK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/demos/blank");
        match self {
            BuiltIn::Blank => &BLANK,
            BuiltIn::Caves => &CAVES,
            BuiltIn::Colony => &COLONY,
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
        self.play.play(GameSource::Project(folder.path()), self.name.name())
    }
}
