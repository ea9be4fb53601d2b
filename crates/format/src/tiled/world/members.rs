//! Lists the maps of a world, and their positions.

use crate::LoadErrorKind::{Limit, MissingField, OutOfRange, Syntax, WrongType};
use crate::import::{ImportError, Importer};
use crate::paths;
use regex_lite::Regex;
use serde_json::Value;
use tilewright_grid::Vec2;

const MAX_MAPS: usize = 16_384;

/// One map of a world.
#[derive(Clone)]
pub(super) struct Member {
    /// The map's path, as the world file has it.
    pub(super) file: String,
    /// The map's position in the world, in pixels.
    pub(super) in_world: [i32; 2],
    /// The map's position in the merged map, in pixels.
    pub(super) corner: [i32; 2],
    /// The map's size in pixels, if the world file gives it.
    pub(super) size: Option<Vec2>,
}

impl Member {
    fn new(file: &str, corner: [i32; 2], [width, height]: [i32; 2]) -> Member {
        let size = (width > 0 && height > 0).then(|| Vec2::new(width.into(), height.into()));
        Member { file: file.to_owned(), in_world: corner, corner, size }
    }

    /// The name of the map's file, without the folder and the ending.
    pub(super) fn name(&self) -> &str {
        let name = self.file.rsplit(['/', '\\']).next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }
}

/// Returns the maps that the world at `path` lists, and then those in its folder that match a
/// pattern.
pub(super) fn of(
    path: &str,
    world: &Value,
    importer: &mut Importer<'_>,
) -> Result<Vec<Member>, ImportError> {
    let entries = |key: &'static str| {
        world[key].as_array().into_iter().flatten().enumerate().map(move |(at, entry)| Entry {
            entry,
            key,
            at,
        })
    };
    let listed = entries("maps").map(|it| {
        let size = [it.pixels("width", 0)?, it.pixels("height", 0)?];
        Ok(Member::new(it.text("fileName")?, [it.pixels("x", 0)?, it.pixels("y", 0)?], size))
    });
    let mut members = listed.collect::<Result<Vec<_>, ImportError>>()?;
    let names = entries("patterns")
        .next()
        .map(|_| importer.list(&paths::resolve(path, ".")))
        .transpose()?;
    for pattern in entries("patterns") {
        importer.spend_bytes(names.iter().flatten().map(String::len).sum())?;
        members.extend(pattern.matches(names.as_deref().unwrap_or_default())?);
    }
    match members.len() {
        0 => Err(ImportError::new(
            MissingField,
            "the world lists no map, and no file in its folder fits a pattern",
        )),
        1..=MAX_MAPS => Ok(members),
        _ => Err(ImportError::new(Limit, format!("the world passes the limit of {MAX_MAPS} maps"))),
    }
}

/// An item of `maps` or of `patterns`.
#[derive(Clone, Copy)]
struct Entry<'a> {
    entry: &'a Value,
    key: &'static str,
    at: usize,
}

impl<'a> Entry<'a> {
    fn refuse(
        self,
        kind: crate::LoadErrorKind,
        field: &str,
        cause: impl std::fmt::Display,
    ) -> ImportError {
        ImportError::new(kind, format!("{}[{}].{field}: {cause}", self.key, self.at))
    }

    fn text(self, field: &str) -> Result<&'a str, ImportError> {
        self.entry[field].as_str().ok_or_else(|| self.refuse(MissingField, field, "expected text"))
    }

    fn pixels(self, field: &str, default: i32) -> Result<i32, ImportError> {
        let Some(stated) = self.entry.get(field) else { return Ok(default) };
        let whole = stated.as_f64().filter(|&pixels| f64::from(pixels as i32) == pixels);
        whole.map(|pixels| pixels as i32).ok_or_else(|| {
            self.refuse(WrongType, field, "expected a whole number that fits 32 bits")
        })
    }

    fn matches(self, names: &[String]) -> Result<Vec<Member>, ImportError> {
        let pattern = Regex::new(self.text("regexp")?)
            .map_err(|error| self.refuse(Syntax, "regexp", error))?;
        if pattern.captures_len() != 3 {
            return Err(self.refuse(
                Syntax,
                "regexp",
                "it needs two groups: one for the column and one for the row",
            ));
        }
        let steps = [self.pixels("multiplierX", 1)?, self.pixels("multiplierY", 1)?];
        let offsets = [self.pixels("offsetX", 0)?, self.pixels("offsetY", 0)?];
        let size = [
            self.pixels("mapWidth", steps[0].saturating_abs())?,
            self.pixels("mapHeight", steps[1].saturating_abs())?,
        ];
        // Editors leave backups such as `a.tmx.bak`, which a loose pattern would match too.
        let maps = names.iter().filter(|name| {
            matches!(crate::Format::of(name), Ok(crate::Format::Tmx | crate::Format::Tmj))
        });
        let member = |(name, groups): (&String, regex_lite::Captures<'_>)| {
            let pixel = |axis: usize| {
                let line: i32 = groups.get(axis + 1)?.as_str().parse().ok()?;
                line.checked_mul(steps[axis])?.checked_add(offsets[axis])
            };
            let corner = pixel(0).zip(pixel(1)).map(<[i32; 2]>::from);
            let far = || {
                self.refuse(
                    OutOfRange,
                    "regexp",
                    format!("it gives {name} no place that fits 32 bits"),
                )
            };
            Ok(Member::new(name, corner.ok_or_else(far)?, size))
        };
        maps.filter_map(|name| Some((name, pattern.captures(name)?))).map(member).collect()
    }
}
