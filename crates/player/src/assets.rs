//! Finds the images, fonts and sounds that scripts name, and remembers which files they came from.

use crate::platform::Files;
use crate::project::Project;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use tilewright::OpenError;
use tilewright::format::{Folder, PathError};
use tilewright::lua::MemoryLimit;
use tilewright::prelude::Picture;

pub(crate) const IMAGE_ENDINGS: &[&str] = &["png", "bmp", "jpg", "jpeg", "gif"];
pub(crate) const FONT_ENDINGS: &[&str] = &["ttf", "otf"];
pub(crate) const SOUND_ENDINGS: &[&str] = &["wav", "ogg"];

/// Whether a name has one of some endings, in any letter case.
pub(crate) fn has_ending(name: &str, endings: &[&str]) -> bool {
    Path::new(name)
        .extension()
        .is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// A file's path in its folder, perhaps without its ending.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AssetName {
    Image(String),
    Font(String),
    Sound(String),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum AssetError {
    #[error("the image {0:?} has not been computed yet")]
    NotComputed(String),
    #[error(transparent)]
    Image(#[from] OpenError),
    #[error(transparent)]
    Path(#[from] PathError),
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, String),
    #[error("{0:?} could be {1} or {2}; give its ending")]
    Ambiguous(String, String, String),
    #[error("the {0} {1:?} would pass the limit of memory; --max-memory raises it")]
    Memory(&'static str, String),
}

pub(crate) struct Assets {
    project: Project,
    pub(crate) images: Folder,
    pub(crate) memory: Option<MemoryLimit>,
    loaded: RefCell<BTreeMap<AssetName, PathBuf>>,
}

impl Assets {
    pub(crate) fn new(project: Project, images: Folder, memory: Option<MemoryLimit>) -> Assets {
        Assets { project, images, memory, loaded: RefCell::default() }
    }

    /// All that has been loaded, with the file of each.
    pub(crate) fn loaded(&self) -> BTreeMap<AssetName, PathBuf> {
        self.loaded.borrow().clone()
    }

    pub(crate) fn picture(&self, name: &str) -> Result<Picture, AssetError> {
        let files = &self.project.files;
        let file = with_ending(files, &self.images, name, IMAGE_ENDINGS)?;
        if let Some(size) =
            files.image_size(&self.images, &file).filter(|size| size.area() <= Picture::MAX_AREA)
        {
            self.require("image", &file, size.area() * 4)?;
        }
        let picture = files.picture(&self.images, &file)?;
        self.loaded
            .borrow_mut()
            .insert(AssetName::Image(name.into()), self.images.path().join(file));
        Ok(picture)
    }

    pub(crate) fn font_file(&self, name: &str) -> Result<AssetFile, AssetError> {
        self.read(AssetName::Font(name.into()), "fonts", name, FONT_ENDINGS)
    }

    pub(crate) fn sound_file(&self, name: &str) -> Result<AssetFile, AssetError> {
        self.read(AssetName::Sound(name.into()), "sounds", name, SOUND_ENDINGS)
    }

    /// Fails if so many more bytes would pass the limit of memory.
    pub(crate) fn require(
        &self,
        kind: &'static str,
        name: &str,
        bytes: u64,
    ) -> Result<(), AssetError> {
        let fits =
            |memory: &MemoryLimit| memory.require(bytes.try_into().unwrap_or(usize::MAX)).is_ok();
        self.memory
            .as_ref()
            .is_none_or(fits)
            .then_some(())
            .ok_or_else(|| AssetError::Memory(kind, name.into()))
    }

    fn read(
        &self,
        asset: AssetName,
        folder: &str,
        name: &str,
        endings: &[&str],
    ) -> Result<AssetFile, AssetError> {
        let file = with_ending(&self.project.files, &self.project.folder(folder), name, endings)?;
        let path = self.project.resolve(folder, &file)?;
        let bytes = self
            .project
            .files
            .read(&path)
            .map_err(|error| AssetError::File(path.clone(), error.to_string()))?;
        self.loaded.borrow_mut().insert(asset, path.clone());
        Ok(AssetFile { path, bytes })
    }
}

pub(crate) struct AssetFile {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
}

/// The name of the file that a name without an ending stands for. The first ending wins over the others, and is
/// also what an error names if there is no such file.
fn with_ending(
    files: &Files,
    folder: &Folder,
    name: &str,
    endings: &[&str],
) -> Result<String, AssetError> {
    let is_known = |ending: &str| endings.iter().any(|known| ending.eq_ignore_ascii_case(known));
    if has_ending(name, endings) {
        return Ok(name.to_owned());
    }
    let (inner, stem) = name.rsplit_once(['/', '\\']).unwrap_or(("", name));
    let path = match inner {
        "" => Some(folder.path().to_owned()),
        inner => files.resolve(folder, inner).ok(),
    };
    let names = path.and_then(|path| files.list(&path).ok()).unwrap_or_default();
    let found = names.iter().filter_map(|file| file.strip_prefix(stem)?.strip_prefix('.'));
    let mut found: Vec<_> = found.filter(|ending| is_known(ending)).collect();
    found.sort_unstable();
    let named = |ending: &str| format!("{name}.{ending}");
    match found[..] {
        _ if found.is_empty() || found.contains(&endings[0]) => Ok(named(endings[0])),
        [first, second, ..] => Err(AssetError::Ambiguous(name.into(), named(first), named(second))),
        _ => Ok(named(found[0])),
    }
}
