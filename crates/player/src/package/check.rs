//! Loads all that a package holds, so that a broken file is found before a player finds it.

use super::Package;
use crate::assets::{FONT_ENDINGS, IMAGE_ENDINGS, SOUND_ENDINGS, has_ending};
use crate::runtime::Runtime;
use crate::{Options, PlayError, PrintTo};
use std::path::Path;

pub(super) fn check(package: &Package) -> Result<(), PlayError> {
    let game = package.load(&Options { print_to: PrintTo::Stderr, ..Options::default() })?;
    package.names().try_for_each(|name| check_file(game.runtime(), name))
}

fn check_file(Runtime { sandbox, stage }: &Runtime, path: &str) -> Result<(), PlayError> {
    if has_ending(path, &["lua"]) {
        return sandbox.check_file(Path::new(path), path);
    }
    let (stage, failed) = (&mut *stage.borrow_mut(), |error| PlayError::Script(format!("{error}")));
    let Some((folder, name)) = path.split_once('/') else { return Ok(()) };
    match (folder, name.rsplit_once('.').map_or(name, |(stem, _)| stem)) {
        ("scenes", stem) if has_ending(name, &["scene"]) => {
            stage.prepare(&sandbox.lua, &stage.project.scene(stem)?.actors)
        }
        ("actor_templates", stem) if has_ending(name, &["template"]) => {
            stage.prepare(&sandbox.lua, &[stage.project.template(stem, Default::default())?])
        }
        ("images", _) if has_ending(name, IMAGE_ENDINGS) => {
            stage.canvas.assets.picture(name).map(drop).map_err(failed)
        }
        ("fonts", _) if has_ending(name, FONT_ENDINGS) => {
            stage.canvas.reload_font(name).map_err(failed)
        }
        ("sounds", _) if has_ending(name, SOUND_ENDINGS) => {
            crate::audio::Audio::new().load(&stage.canvas.assets, name).map_err(failed)
        }
        _ => Ok(()),
    }
}
