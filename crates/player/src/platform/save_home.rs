//! Chooses a game's folder inside the folder that holds all of a user's saves.

use crate::PlayError;
use crate::project::Project;
use crate::saves::names;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{fs, io};
use tilewright::grid::StateHasher;
use tilewright::stream::SaveFolder;

/// The prefix of an empty marker file. The rest of its name is the folder that the saves beside it
/// were copied to.
const COPIED_TO: &str = "copied-to-";

/// Returns the folder inside `all_saves` for the saves of the project in `project`.
///
/// The folder is named after the project's `game_id`. Without one it is named after the title and
/// the project's folder, and without a title after the project's path. If the project has saves
/// under one of the later names, they are copied to the new folder, once.
pub fn user_save_dir(project: &Path, all_saves: &Path) -> Result<PathBuf, PlayError> {
    let config = Project::on_disk(project).game_config()?;
    let path = project.canonicalize().map_err(|error| PlayError::file(project, error))?;
    let folder = path.file_name().unwrap_or("game".as_ref()).to_string_lossy();
    let title = Some(&config.game_title).filter(|title| !title.is_empty());
    let by_title = title.map(|title| names::unique(title, &[title, &folder]));
    let by_path =
        format!("{folder}-{:08x}", StateHasher::of(&path.as_os_str().as_encoded_bytes()) as u32);
    let names: Vec<_> =
        config.game_id.map(|id| id.0).into_iter().chain(by_title).chain([by_path]).collect();

    let (own, newest) =
        (all_saves.join(&names[0]), names.iter().position(|name| all_saves.join(name).exists()));
    if let Some(index @ 1..) = newest {
        let old = all_saves.join(&names[index]);
        // If the saves were copied before and that copy is gone, the user has deleted it to start
        // again.
        if !names[..index].iter().any(|name| old.join(format!("{COPIED_TO}{name}")).exists()) {
            let lock = SaveFolder::new(&old);
            lock.lock("").map_err(|error| PlayError::Io(io::Error::other(error)))?;
            take_over(&old, all_saves, &names[0]).map_err(|error| PlayError::file(&old, error))?;
        }
    }
    Ok(own)
}

/// Copies the saves in `old` to the folder `name`. The old folder stays, since another project with
/// the same title may use it too.
fn take_over(old: &Path, all_saves: &Path, name: &str) -> io::Result<()> {
    let draft = tempfile::tempdir_in(all_saves)?;
    copy_saves(old, &draft.path().join(name))?;
    fs::rename(draft.path().join(name), all_saves.join(name))?;
    fs::write(old.join(format!("{COPIED_TO}{name}")), "")
}

fn copy_saves(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (name, copy) =
            (entry.file_name().to_string_lossy().into_owned(), to.join(entry.file_name()));
        if entry.file_type()?.is_dir() {
            copy_saves(&entry.path(), &copy)?;
        } else if name != SaveFolder::LOCK_FILE && !name.starts_with(COPIED_TO) {
            let mut copy = fs::File::create_new(copy)?;
            io::copy(&mut fs::File::open(entry.path())?, &mut copy)?;
            copy.sync_all()?;
        }
    }
    Ok(())
}

/// Makes a unique `game_id` for a new project with this name.
pub fn new_game_id(name: &str) -> String {
    let name = names::sanitize(name).trim_matches('_').to_ascii_lowercase();
    format!(
        "{}-{:016x}",
        if name.is_empty() { "game" } else { &name },
        RandomState::new().hash_one(0)
    )
}
