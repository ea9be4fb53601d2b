//! Which file each map is saved in.

use super::ActorId;
use crate::project::components::TilemapSpec;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fs, io};
use tempfile::TempDir;
use tilewright::grid::StateHasher;
use tilewright::lua::LuaMap;
use tilewright::stream::{SqliteStorage, StorageError};
use tilewright::world::StateError;

/// The most characters of an actor's name in a file's.
const MAX_NAME: usize = 40;

#[derive(Default)]
pub(crate) struct Saves {
    folder: Arc<Folder>,
    /// The file of each living map.
    files: HashMap<ActorId, String>,
    reported: HashSet<String>,
}

/// It is made when the first file is.
#[derive(Default)]
struct Folder {
    /// Without one, a scratch folder keeps changed chunks out of memory until the game ends.
    chosen: Option<PathBuf>,
    scratch: OnceLock<TempDir>,
}

impl Folder {
    fn path(&self) -> Option<&Path> {
        self.chosen.as_deref().or(self.scratch.get().map(TempDir::path))
    }

    fn make(&self) -> io::Result<&Path> {
        if let Some(path) = self.path() {
            return fs::create_dir_all(path).map(|()| path);
        }
        let scratch = tempfile::Builder::new().prefix("tilewright-").tempdir()?;
        Ok(self.scratch.get_or_init(|| scratch).path())
    }
}

impl Saves {
    pub(crate) fn in_folder(folder: &Path) -> Saves {
        let folder = Folder { chosen: Some(folder.to_owned()), ..Folder::default() };
        Saves { folder: folder.into(), ..Saves::default() }
    }

    /// Gives a new map its file, and resumes the save in that if there is one. `leaving` gives an
    /// actor's map if that is about to be removed; such a map hands its file over.
    pub(super) fn attach(
        &mut self,
        actor: ActorId,
        name: &str,
        spec: &TilemapSpec,
        map: &LuaMap,
        leaving: impl Fn(ActorId) -> Option<LuaMap>,
    ) -> Result<(), StateError> {
        let stem = stem(name, spec);
        let twins = (2..).map(|number| format!("{stem}-{number}.world"));
        let mut names = std::iter::once(format!("{stem}.world")).chain(twins);
        let staying = self.files.iter().filter(|&(&holder, _)| leaving(holder).is_none());
        let taken: HashSet<_> = staying.map(|(_, file)| file).collect();
        let file =
            names.find(|file| !taken.contains(file)).expect("there are more numbers than maps");
        let is_saved = self.folder.path().is_some_and(|folder| folder.join(&file).exists());
        for (holder, _) in self.files.extract_if(|_, held| *held == file) {
            leaving(holder).filter(|_| is_saved).inspect(LuaMap::destroy);
        }
        self.files.insert(actor, file.clone());

        let folder = self.folder.clone();
        map.set_storage(move || {
            let refuse = |error| {
                StorageError::failed(
                    folder.path().unwrap_or(&std::env::temp_dir()).display(),
                    error,
                )
            };
            SqliteStorage::open(folder.make().map_err(refuse)?.join(&file))
        });
        if is_saved { map.resume() } else { Ok(()) }
    }

    pub(super) fn release(&mut self, actor: ActorId) {
        self.files.remove(&actor);
    }

    /// Whether a failure has not been reported yet. It comes again at every tick.
    pub(super) fn is_news(&mut self, error: &StateError) -> bool {
        self.reported.insert(error.to_string())
    }
}

/// What any file system takes of the actor's name, and a hash of all of it and of the resource.
fn stem(actor: &str, spec: &TilemapSpec) -> String {
    let plain = actor
        .chars()
        .take(MAX_NAME)
        .map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' });
    let identity =
        [actor, &spec.map_resource, spec.level.as_deref().unwrap_or_default()].map(str::as_bytes);
    format!("{}-{:08x}", plain.collect::<String>(), StateHasher::of(&identity) as u32)
}
