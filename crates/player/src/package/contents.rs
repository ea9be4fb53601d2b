//! Which of a project's files go into its package. Those that no game can read stay out, such as
//! notes, the sources of its art, saves and earlier exports.

use crate::PlayError;
use crate::assets::{FONT_ENDINGS, IMAGE_ENDINGS, SOUND_ENDINGS, has_ending};
use crate::project::Project;
use std::collections::BTreeSet;
use tilewright::format::{Format, LoadOptions, needed_files};

/// A link to a folder that holds it would else lead on for ever.
const MAX_DEPTH: usize = 32;

/// The paths in the project, with `/` between their parts.
pub(super) fn list(project: &Project) -> Result<BTreeSet<String>, PlayError> {
    let mut all = BTreeSet::new();
    add_folder(project, "", 0, &mut all)?;
    let mut wanted: BTreeSet<_> = all.iter().filter(|name| can_be_named(name)).cloned().collect();
    let mut options = LoadOptions::from_files(project.files.below(&project.root));
    options.images = Some(tilewright::format::Folder::new("images"));
    for map in all.iter().filter(|name| name.starts_with("maps/") && Format::of(name).is_ok()) {
        // A file that is not there is for the check to report, if the map cannot do without it.
        let needed = needed_files(map, &options).unwrap_or_default();
        wanted.extend(needed.into_iter().filter(|name| {
            !name.starts_with("../")
                && !name.starts_with('/')
                && project.files.is_file(&project.root.join(name))
        }));
    }
    Ok(wanted)
}

/// Whether a script or a scene can name a file. Maps name the others that a game needs.
fn can_be_named(name: &str) -> bool {
    has_ending(name, &["lua"])
        || match name.split_once('/') {
            None => ["game.config", "rendering.config"].contains(&name),
            Some(("scenes", _)) => has_ending(name, &["scene"]),
            Some(("actor_templates", _)) => has_ending(name, &["template"]),
            Some(("images", _)) => has_ending(name, IMAGE_ENDINGS),
            Some(("fonts", _)) => has_ending(name, FONT_ENDINGS),
            Some(("sounds", _)) => has_ending(name, SOUND_ENDINGS),
            Some(_) => false,
        }
}

/// Hidden files and folders are passed over, and so are links that lead out of the project.
fn add_folder(
    project: &Project,
    folder: &str,
    depth: usize,
    all: &mut BTreeSet<String>,
) -> Result<(), PlayError> {
    let path = project.root.join(folder);
    if depth > MAX_DEPTH {
        return Err(PlayError::file(&path, format_args!("folders lie more than {MAX_DEPTH} deep")));
    }
    let names = project.files.list(&path).map_err(|error| PlayError::file(&path, error))?;
    for name in
        names.iter().filter(|name| !name.starts_with('.')).map(|name| format!("{folder}{name}"))
    {
        if project.files.is_file(&project.root.join(&name)) {
            all.insert(name);
        } else if project.resolve("", &name).is_ok_and(|path| project.files.list(&path).is_ok()) {
            add_folder(project, &format!("{name}/"), depth + 1, all)?;
        }
    }
    Ok(())
}
