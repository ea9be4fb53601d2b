//! `new`, which copies a built-in project to a folder and sets it up for code editors.

use crate::demo::BuiltIn;
use crate::{Outcome, output};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The files that tell a code editor about the Lua API and the map format, each with its path in a
/// project.
const EDITOR_FILES: [(&str, &str); 4] = [
    (".tilewright/tilewright.lua", include_str!("../assets/tilewright.lua")),
    (".tilewright/tilemap.schema.json", include_str!("../assets/tilemap.schema.json")),
    (".luarc.json", include_str!("../assets/luarc.json")),
    (".vscode/settings.json", include_str!("../assets/settings.json")),
];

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
        copy_out(self.template, &self.folder).map_err(|error| format!("{folder}: {error}"))?;
        output::message(format_args!("Made {folder}. Play it with: tilewright run {folder}"));
        Ok(())
    }
}

fn copy_out(template: BuiltIn, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    if fs::read_dir(folder)?.next().is_some() {
        return Err(io::Error::other("the folder is not empty, and `new` never overwrites"));
    }
    // The files go to a temporary folder first, so that a full disk does not leave half a project.
    let staging = tempfile::tempdir_in(folder)?;
    template.files().extract(&staging)?;
    let (config, name) = (staging.path().join("game.config"), folder.canonicalize()?);
    let id =
        tilewright_player::new_game_id(&name.file_name().unwrap_or_default().to_string_lossy());
    let with_id = |id| format!("\"game_id\": \"{id}\"");
    fs::write(
        &config,
        fs::read_to_string(&config)?.replace(&with_id(template.name()), &with_id(&id)),
    )?;
    for (name, text) in EDITOR_FILES {
        let path = staging.path().join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)?;
    }
    let entries: Vec<_> = fs::read_dir(&staging)?.collect::<Result<_, _>>()?;
    entries.iter().try_for_each(|entry| fs::rename(entry.path(), folder.join(entry.file_name())))
}
