//! Reads the `autotile` section of a native map.

use crate::LoadErrorKind::{self, Count, OutOfRange};
use crate::json::{Cursor, ParseError, ParseResult, Spanned};
use tilewright_autotile::{Connect, Terrain, TerrainError, Terrains};
use tilewright_grid::Tile;

type FrameIds = Spanned<Vec<Spanned<u32>>>;

/// The section as the file has it. Its tile ids are checked later, when the atlas is known.
#[derive(Default)]
pub(super) struct AutotileSection {
    pub(super) frame_on_load: bool,
    terrains: Vec<TerrainEntry>,
}

struct TerrainEntry {
    name: Spanned<String>,
    connect: Connect,
    frames: [FrameIds; 16],
}

impl AutotileSection {
    pub(super) fn read(cursor: &mut Cursor<'_>) -> ParseResult<AutotileSection> {
        let (mut frame_on_load, mut terrains) = (false, None);
        let object = cursor.fields(&["frame_on_load", "terrains"], |name, cursor| {
            match name {
                "terrains" => terrains = Some(cursor.array(TerrainEntry::read)?.value),
                _ => frame_on_load = cursor.boolean()?,
            }
            Ok(())
        })?;
        Ok(AutotileSection { frame_on_load, terrains: object.require("terrains", terrains)? })
    }

    pub(super) fn into_terrains(self, max_id: u32) -> ParseResult<Terrains> {
        let checked = |(index, entry): (usize, &TerrainEntry)| {
            entry.to_terrain(max_id).map_err(|error| error.in_element(index))
        };
        let terrains: Vec<_> =
            self.terrains.iter().enumerate().map(checked).collect::<ParseResult<_>>()?;
        Terrains::new(terrains).map_err(|error| self.locate_error(&error))
    }

    fn locate_error(&self, error: &TerrainError) -> ParseError {
        let kind = LoadErrorKind::Terrain;
        let entry = &self.terrains[error.terrain()];
        let in_entry = match error.mask() {
            Some(mask) => entry.frames[mask].error(kind, error).in_element(mask).in_field("frames"),
            None => entry.name.error(kind, error).in_field("name"),
        };
        in_entry.in_element(error.terrain())
    }
}

impl TerrainEntry {
    fn read(cursor: &mut Cursor<'_>) -> ParseResult<TerrainEntry> {
        let (mut name, mut connect, mut frames) = (None, Connect::Any, None);
        let object = cursor.fields(&["name", "connect", "frames"], |field, cursor| {
            match field {
                "name" => name = Some(cursor.spanned(Cursor::string)?),
                "connect" => connect = read_connect(cursor)?,
                _ => frames = Some(read_frames(cursor)?),
            }
            Ok(())
        })?;
        Ok(TerrainEntry {
            name: object.require("name", name)?,
            connect,
            frames: object.require("frames", frames)?,
        })
    }

    fn to_terrain(&self, max_id: u32) -> ParseResult<Terrain> {
        let mut frames: [Vec<Tile>; 16] = Default::default();
        for (mask, (tiles, frame)) in frames.iter_mut().zip(&self.frames).enumerate() {
            for (index, id) in frame.value.iter().enumerate() {
                let Some(tile) = Tile::new(id.value).filter(|_| id.value <= max_id) else {
                    let cause =
                        format!("found {}, expected an integer from 1 to {max_id}", id.value);
                    return Err(id
                        .error(OutOfRange, cause)
                        .in_element(index)
                        .in_element(mask)
                        .in_field("frames"));
                };
                tiles.push(tile);
            }
        }
        Ok(Terrain::new(&self.name.value, frames).with_connect(self.connect))
    }
}

fn read_connect(cursor: &mut Cursor<'_>) -> ParseResult<Connect> {
    let word = cursor.spanned(Cursor::string)?;
    match word.value.as_str() {
        "any" => Ok(Connect::Any),
        "same" => Ok(Connect::Same),
        other => {
            Err(word.error(OutOfRange, format!("found {other:?}, expected \"any\" or \"same\"")))
        }
    }
}

fn read_frames(cursor: &mut Cursor<'_>) -> ParseResult<[FrameIds; 16]> {
    let id = |cursor: &mut Cursor<'_>| cursor.spanned(|cursor| cursor.integer(1..=Tile::MAX_ID));
    let Spanned { value: frames, offset } = cursor.array(|cursor| cursor.array(id))?;
    let count = frames.len();
    frames.try_into().map_err(|_| {
        ParseError::new(offset, Count, format!("found {count} frames, expected exactly 16"))
    })
}
