use crate::{LoadError, LoadErrorKind, files};
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::path::Path;

/// A kind of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Tilewright's own: `.tilemap.json`.
    Native,
    /// Tiled's XML: `.tmx`.
    Tmx,
    /// Tiled's JSON: `.tmj`, or any other `.json`.
    Tmj,
    /// A Tiled world, whose maps are read as one: `.world`.
    World,
    /// An LDtk project, which is only read: `.ldtk`.
    Ldtk,
}

impl Format {
    /// Whether this format can be loaded but not saved.
    pub fn is_read_only(self) -> bool {
        matches!(self, Format::World | Format::Ldtk)
    }

    /// Returns the format that a file name's ending stands for, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Result<Format, LoadError> {
        const ENDINGS: [(&str, Format); 6] = [
            (".tilemap.json", Format::Native),
            (".tmx", Format::Tmx),
            (".tmj", Format::Tmj),
            (".json", Format::Tmj),
            (".world", Format::World),
            (".ldtk", Format::Ldtk),
        ];
        let name = path.as_ref().to_string_lossy().to_ascii_lowercase();
        let known = ENDINGS.into_iter().find(|(ending, _)| name.ends_with(ending));
        known.map(|(_, format)| format).ok_or_else(|| {
            let cause =
                "a map's file name must end in .tilemap.json, .tmx, .tmj, .json, .world or .ldtk";
            LoadError::whole_file(path.as_ref(), LoadErrorKind::FileName, cause)
        })
    }

    /// Detects the format from a file's contents. A file that is not recognised as Tiled's or
    /// LDtk's counts as native.
    pub(crate) fn of_contents(bytes: &[u8]) -> Format {
        let text = files::to_text(bytes, encoding_rs::UTF_8).unwrap_or_default();
        // An XML file in an encoding other than UTF-8 may fail to decode, so check its bytes too.
        if bytes.starts_with(b"<") || text.trim_ascii_start().starts_with('<') {
            return Format::Tmx;
        }
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(&text).unwrap_or_default();
        let marks = [
            ("atlas", Format::Native),
            ("tilewidth", Format::Tmj),
            ("defs", Format::Ldtk),
            ("maps", Format::World),
            ("patterns", Format::World),
        ];
        let found = marks.into_iter().find(|(field, _)| fields.contains_key(*field));
        found.map_or(Format::Native, |(_, format)| format)
    }
}
