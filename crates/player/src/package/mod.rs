//! A game's files as one archive, which an exported game carries.

mod check;
mod contents;

use crate::platform::Files;
use crate::project::Project;
use crate::{Game, Options, PlayError};
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// The most bytes in all of a package's files, which a game holds in memory.
const MAX_BYTES: u64 = 1 << 30;

/// The files that a game can read, in memory. It is stored as a zip archive.
#[derive(Clone)]
pub struct Package {
    files: Arc<BTreeMap<String, Vec<u8>>>,
    title: String,
    game_id: String,
}

impl std::fmt::Debug for Package {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Package").field("game_id", &self.game_id).finish_non_exhaustive()
    }
}

impl Package {
    /// The archive's comment, with which its bytes end. Every program that can play a package holds this text, so
    /// it also tells such a runtime from other files, and from those of other versions.
    pub const MARK: &str = concat!("A game for Tilewright ", env!("CARGO_PKG_VERSION"), ".");

    /// Gathers the files of a project, and checks that all of its scenes, templates, scripts, maps, images, fonts
    /// and sounds load from them.
    pub fn of_project(folder: &Path) -> Result<Package, PlayError> {
        let project = Project::on_disk(folder);
        project.game_config()?;
        let (mut files, mut bytes) = (BTreeMap::new(), 0);
        for name in contents::list(&project)? {
            let path =
                project.resolve("", &name).map_err(|error| PlayError::file(folder, error))?;
            let contents =
                project.files.read(&path).map_err(|error| PlayError::file(&path, error))?;
            bytes += contents.len() as u64;
            if bytes > MAX_BYTES {
                return Err(PlayError::file(folder, "its files come to more than 1 GiB"));
            }
            files.insert(name, contents);
        }
        let package = Package::new(files)?;
        check::check(&package).map(|()| package)
    }

    /// Reads an archive, which may stand at the end of a longer file. Errors name `path`.
    pub fn read(archive: impl Read + Seek, path: &Path) -> Result<Package, PlayError> {
        let read = || -> io::Result<_> {
            let (mut archive, mut files, mut room) =
                (ZipArchive::new(archive)?, BTreeMap::new(), MAX_BYTES);
            for index in 0..archive.len() {
                let (mut file, mut bytes) = (archive.by_index(index)?, Vec::new());
                room = room
                    .checked_sub(file.size())
                    .ok_or_else(|| io::Error::other("it holds more than 1 GiB"))?;
                let size = file.size();
                file.by_ref().take(size + 1).read_to_end(&mut bytes)?;
                files.insert(file.name()?.into_owned(), bytes);
            }
            Ok(files)
        };
        Package::new(read().map_err(|error| {
            PlayError::file(path, format_args!("the game in it is damaged: {error}"))
        })?)
    }

    /// The archive. The same files always give the same bytes.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in self.files.iter() {
            archive.start_file(name, SimpleFileOptions::default())?;
            archive.write_all(bytes)?;
        }
        archive.set_comment(Package::MARK)?;
        Ok(archive.finish()?.into_inner())
    }

    /// Loads the game from these files.
    pub fn load(&self, options: &Options) -> Result<Game, PlayError> {
        Game::load("", &Options { files: Some(self.files.clone()), ..options.clone() })
    }

    /// The paths of its files in the project.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// The title of its window.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The name that its saves go by.
    pub fn game_id(&self) -> &str {
        &self.game_id
    }

    fn new(files: BTreeMap<String, Vec<u8>>) -> Result<Package, PlayError> {
        let files = Arc::new(files);
        let config =
            Project { root: "".into(), files: Files::Source(files.clone()) }.game_config()?;
        let no_id = || {
            PlayError::file(
                Path::new("game.config"),
                r#"an exported game finds its saves by its id; add one, as in "game_id": "my-game""#,
            )
        };
        Ok(Package {
            files,
            title: config.game_title,
            game_id: config.game_id.ok_or_else(no_id)?.0,
        })
    }
}
