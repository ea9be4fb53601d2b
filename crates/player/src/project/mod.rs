//! The files of a project.

pub(crate) mod actors;
pub(crate) mod components;
pub(crate) mod json;
mod roles;
pub(crate) mod sprites;
pub(crate) mod view;

use crate::PlayError;
use crate::platform::Files;
use json::Positive;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};
use tilewright::format::{Folder, PathError};
use tilewright::prelude::{PixelSize, Rgba};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GameConfig {
    #[serde(default, rename = "version")]
    _version: Version,
    pub(crate) game_id: Option<GameId>,
    #[serde(default)]
    pub(crate) game_title: String,
    pub(crate) initial_scene: String,
}

/// The format version of a project's files. A project that states none has version 1.
#[derive(Default, Deserialize)]
#[serde(try_from = "u64")]
struct Version;

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(found: u64) -> Result<Self, String> {
        let cause = || format!("found {found}, but this release plays projects of version 1");
        (found == 1).then_some(Version).ok_or_else(cause)
    }
}

/// The name of the game's folder of saves. It has only characters that every file system accepts.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct GameId(pub(crate) String);

impl TryFrom<String> for GameId {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        let is_plain =
            id.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-".contains(letter));
        if is_plain && (1..=64).contains(&id.len()) && !id.starts_with('.') && !id.ends_with('.') {
            Ok(GameId(id))
        } else {
            Err(format!(
                "found {id:?}, expected 1 to 64 of a-z, A-Z, 0-9, _, - and dots, with no dot at either end"
            ))
        }
    }
}

/// The number of pixels along one side of the screen.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "u32")]
struct Resolution(u32);

impl TryFrom<u32> for Resolution {
    type Error = String;

    fn try_from(pixels: u32) -> Result<Self, String> {
        const MAX: u32 = 8192;
        (1..=MAX)
            .contains(&pixels)
            .then_some(Self(pixels))
            .ok_or_else(|| format!("found {pixels}, expected 1 to {MAX}"))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RenderingConfig {
    x_resolution: Resolution,
    y_resolution: Resolution,
    clear_color_r: Option<u8>,
    clear_color_g: Option<u8>,
    clear_color_b: Option<u8>,
    pub(crate) zoom_factor: Positive,
    pub(crate) fullscreen: bool,
}

impl Default for RenderingConfig {
    fn default() -> Self {
        let (x_resolution, y_resolution) = (Resolution(640), Resolution(360));
        Self {
            x_resolution,
            y_resolution,
            clear_color_r: None,
            clear_color_g: None,
            clear_color_b: None,
            zoom_factor: Positive(1.0),
            fullscreen: false,
        }
    }
}

impl RenderingConfig {
    pub(crate) fn resolution(&self) -> PixelSize {
        PixelSize::new(self.x_resolution.0, self.y_resolution.0)
    }

    /// Returns `None` if the file sets none of the three channels.
    pub(crate) fn clear_color(&self) -> Option<Rgba> {
        let channels = [self.clear_color_r, self.clear_color_g, self.clear_color_b];
        let [r, g, b] = channels.map(Option::unwrap_or_default);
        (channels != [None; 3]).then_some(Rgba::opaque(r, g, b))
    }
}

/// A folder of scenes, templates, scripts, maps and images.
#[derive(Clone, Debug)]
pub(crate) struct Project {
    pub(crate) root: PathBuf,
    pub(crate) files: Files,
}

/// The files and folders that the player reads at a project's root.
const ROOT_ENTRIES: [&str; 9] = [
    "game.config",
    "rendering.config",
    "actor_templates",
    "component_types",
    "fonts",
    "images",
    "maps",
    "scenes",
    "sounds",
];

impl Project {
    pub(crate) fn on_disk(root: &Path) -> Project {
        Project { root: root.to_owned(), files: Files::Disk }
    }

    /// Returns the path of the file `name` in one of the project's folders. It fails if the path
    /// leads out of that folder.
    pub(crate) fn resolve(&self, folder: &str, name: &str) -> Result<PathBuf, PathError> {
        self.files.resolve(&self.folder(folder), name)
    }

    fn read_json<T: DeserializeOwned>(&self, path: &Path) -> Result<T, PlayError> {
        json::parse(&self.files.read_text(path)?, 1).map_err(|cause| PlayError::file(path, cause))
    }

    fn refuse_link_out(&self, name: &str) -> Result<(), PlayError> {
        match self.resolve("", name) {
            Err(PathError::Escapes(path)) => {
                Err(PlayError::file(&path, "a link leads out of the project"))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn game_config(&self) -> Result<GameConfig, PlayError> {
        if self.files.is_file(&self.root) {
            let cause = "this is a file; a project is the folder that holds game.config";
            return Err(PlayError::file(&self.root, cause));
        }
        ROOT_ENTRIES.into_iter().try_for_each(|name| self.refuse_link_out(name))?;
        self.read_json(&self.root.join("game.config"))
    }

    pub(crate) fn rendering_config(&self) -> Result<RenderingConfig, PlayError> {
        let path = self.optional("rendering.config");
        path.map_or_else(|| Ok(RenderingConfig::default()), |path| self.read_json(&path))
    }

    /// Returns the path of an optional file or folder, or `None` if the project lacks it. A name
    /// that differs only in letter case counts as present, so that reading it reports the mismatch.
    fn optional(&self, name: &str) -> Option<PathBuf> {
        self.files.has(&self.root, name).then(|| self.root.join(name))
    }

    pub(crate) fn folder(&self, name: &str) -> Folder {
        Folder::new(self.root.join(name))
    }

    /// The names of the Lua files in `component_types`, in order.
    pub(crate) fn component_scripts(&self) -> Result<Vec<String>, PlayError> {
        const FOLDER: &str = "component_types";
        let Some(folder) = self.optional(FOLDER) else { return Ok(Vec::new()) };
        if let Err(PathError::Io(path, cause)) = self.resolve("", FOLDER) {
            return Err(PlayError::file(&path, cause));
        }
        let mut names =
            self.files.list(&folder).map_err(|error| PlayError::file(&folder, error))?;
        // Editors and archivers leave hidden files with the same ending.
        names.retain(|name| {
            !name.starts_with('.')
                && Path::new(name).extension().is_some_and(|end| end.eq_ignore_ascii_case("lua"))
        });
        names.sort();
        Ok(names)
    }

    fn find(&self, folder: &str, name: &str, ending: &str) -> Result<PathBuf, PlayError> {
        self.refuse_link_out(folder)?;
        self.resolve(folder, &format!("{name}.{ending}")).map_err(|error| match error {
            PathError::Io(path, cause) => PlayError::file(&path, cause),
            other => PlayError::file(&self.root.join(folder), other),
        })
    }
}
